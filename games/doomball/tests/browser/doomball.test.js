import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, endTurn, startGame } from '../../../../tests/support/games.js';
import {
  actionsOf, assertApart, assertInSight, checkSideways, pointAt,
} from '../../../../tests/browser/boards.js';
import { assertPlaysOffline } from '../../../../tests/browser/failed-moves.js';
import { checkScreen, screenshot, tapHastily, useSite } from '../../../../tests/browser/support.js';
import { button, region, see, seeStatus } from '../../../../tests/browser/tables.js';

const site = useSite();
const cell = (page, name) => page.locator(`[data-cell="${name}"]`);
const offer = (page, label) => page.locator(`[data-cell][aria-label^="${label}"]`);
const panel = (page) => page.locator('.doom-panel');
const keptDrafts = (page) =>
  page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes('doomball-draft')));
const PARTS = ['.doom-field', '.doom-seat', '.doom-result', '.doom-rival', '.doom-panel'];

test('on a phone, a player drafts, deploys, and plays a round to its end', async () => {
  const [me, rival] = await site.server.guests(2);
  const options = { factions: ['dwarf', 'undead'], armies: 'draft' };
  const game = await startGame([me, rival], { ruleset: 'doomball', options });
  const page = await site.open(`/games/${game.id}`, { as: me, device: 'phone' });
  const legal = async () => (await rival.get(`/games/${game.id}/legal`)).items;

  for (const name of ['Dwarves', 'Dwarves', 'Dwarves']) await button(page, `Add ${name}`).tap();
  assert.ok(await button(page, 'Add Dwarves').isDisabled());
  // The rival's draft must not clear a half-made one.
  await act(rival, game, (await legal())[0]);
  for (const name of ['Mad dwarves', 'Mad dwarves']) await button(page, `Add ${name}`).tap();
  await see(page, '6 of 9');
  await page.reload();
  await see(page, '6 of 9');
  for (const name of ['Gyrocopters', 'Gyrocopters']) await button(page, `Add ${name}`).tap();
  assert.ok(await button(page, 'Take this army').isDisabled());
  await button(page, 'Add Cannon').tap();
  await checkScreen(page, 'doomball-draft');
  await assertInSight(page.locator('.doom-field'));
  await button(page, 'Take this army').tap();
  await see(page, 'is to deploy');
  assert.deepEqual(await keptDrafts(page), []);
  for (const to of ['00', '01', '02', '10', '11', '12', '21', '22', '23']) {
    await act(rival, game, { ...(await legal())[0], to });
  }

  await button(page, 'Gyrocopters: 2 left').tap();
  for (const to of ['54', '55', '60', '61', '62', '64', '65', '51', '63']) {
    await offer(page, `Deploy on ${to}`).tap();
    await page.locator(`[data-cell="${to}"].held`).waitFor();
  }
  // A second tap on the last cell deployed on does not give that unit the artifact.
  await tapHastily(page, await offer(page, 'Give the artifact to 63').boundingBox());
  await offer(page, 'Give the artifact to 54').tap();

  /** The rival stands still, and the carrier flies on. */
  async function flyOn(from, to) {
    await see(page, 'is to play');
    await endTurn(rival, game);
    await see(page, 'Pick a unit');
    await cell(page, from).tap();
    await offer(page, `Move to ${to}`).tap();
  }
  /** The cannon has a target, so ending the turn takes a second tap. */
  async function holdFire() {
    await button(page, 'End turn').tap();
    await see(panel(page), '1 unit can still attack.');
    await button(page, 'End turn').tap();
  }
  // Of two taps that wait for their odds, only the later counts.
  const held = [];
  await page.route(/dryRun/, (route) => held.push(route));
  await flyOn('54', '44');
  await see(panel(page), 'Nothing is played until they come.');
  await offer(page, 'Move to 34').tap();
  while (!held.some((route) => route.request().postDataJSON().to === '34')) await page.title();
  for (const route of held) await route.continue();
  await page.unroute(/dryRun/);
  await page.locator('[data-cell="34"].held').waitFor();
  await holdFire();
  const isAttackPreview = (request) => request.postDataJSON().action === 'attack';
  await page.route(/dryRun/, (route) =>
    isAttackPreview(route.request()) ? route.fulfill({ status: 500 }) : route.fallback());
  await flyOn('34', '14');
  await offer(page, 'Attack 23').tap();
  await see(panel(page), 'The odds did not load, so nothing was played.');
  await screenshot(page, 'doomball-no-odds');
  await Promise.all([page.waitForResponse(/dryRun/), offer(page, 'Attack 23').tap()]);
  await see(panel(page), 'The odds did not load');
  await page.unroute(/dryRun/);
  await button(page, 'Try again').tap();
  await see(panel(page), 'Necromancer: defence 1, a hit pins it');
  await button(page, 'Cancel').tap();
  await offer(page, 'Attack 23').tap();
  await button(page, 'Attack').waitFor();
  await tapHastily(page, await cell(page, '23').boundingBox());
  await see(panel(page), '75% destroyed');
  await checkScreen(page, 'doomball-attack');
  await checkSideways(page, 'doomball-attack', PARTS);
  assert.ok(!(await actionsOf(me, game)).includes('attack'));
  await button(page, 'Attack').tap();
  await panel(page).locator('.doom-coins').waitFor();
  await holdFire();
  await flyOn('14', '04');
  await see(region(page, 'Result'), 'The artifact reached the back row.');
  await see(region(page, 'Result'), 'You win!');
});

test('on one device, drafts stay apart, and a double tap ends one turn', async () => {
  const as = await site.server.guest();
  const game = await as.post('/games', {
    ruleset: 'doomball',
    seats: [{ kind: 'me' }, { kind: 'me' }],
    options: { factions: ['dwarf', 'dwarf'], armies: 'draft', rounds: 3 },
  });
  const path = `/games/${game.id}`;
  /** Plays for the seat to move, for as long as `goesOn` holds of the game. */
  async function playWhile(goesOn, choose = (items) => items[0]) {
    for (let now = await as.get(path); goesOn(now);) {
      const query = `?seat=${now.toMove[0]}`;
      const { items } = await as.get(`${path}/legal${query}`);
      now = await as.post(`${path}/actions${query}`, choose(items, now.toMove[0]));
    }
  }
  const page = await site.open(path, { as, device: 'phone' });
  const takeDevice = () => page.getByRole('button', { name: /^I am/ }).tap();

  await takeDevice();
  await button(page, 'Add Dwarves').tap();
  await see(page, '2 of 9');
  await playWhile(({ toMove }) => toMove.includes(0));
  await takeDevice();
  await see(page, 'Draft an army to defend');
  assert.equal(await page.locator('.doom-draft-foot span').textContent(), '1 of 9, in secret');
  await playWhile(({ state }) => state.phase === 'draft');

  await button(page.getByRole('group', { name: 'The other army' }), 'Cannon: 2 left').tap();
  await assertInSight(panel(page).locator('.doom-card').filter({ hasText: 'Cannon' }));
  await checkScreen(page, 'doomball-deploy');
  await assertApart(page, PARTS);
  await checkSideways(page, 'doomball-deploy', PARTS);

  // The armies stand out of each other's range, so that End turn gives no warning.
  await playWhile(({ state }) => state.phase !== 'battle', (items, seat) => items.at(seat - 1));
  await page.reload();
  await see(page, 'Keep the artifact from your back row');
  const endTurnButton = await button(page, 'End turn').boundingBox();
  await button(page, 'End turn').tap();
  await see(page, 'Bring the artifact to the far row');
  await tapHastily(page, endTurnButton);
  await page.locator('.doom-offer.ready').first().waitFor({ state: 'attached' });
  await pointAt(page, / deployed the /);
  assert.equal(await page.locator('.doom-veil').count(), 47);
  await screenshot(page, 'doomball-pointed');
  const move = (await as.get(`${path}/legal?seat=0&action=move`)).items[0];
  await cell(page, move.from).tap();
  await offer(page, `Move to ${move.to}`).tap();
  await page.locator(`[data-cell="${move.to}"].held`).waitFor();
  assert.deepEqual((await actionsOf(as, game)).slice(-3), ['giveArtifact', 'endTurn', 'move']);

  await page.goto('about:blank');
  await playWhile(({ state }) => state.round === 1, () => ({ action: 'endTurn' }));
  await page.goto(path);
  await takeDevice();
  await assertInSight(page.getByText('won round 1, by holding out').locator('visible=true'));
  await assertInSight(page.locator('.doom-field'));
  await screenshot(page, 'doomball-second-draft');
  await checkSideways(page, 'doomball-second-draft', PARTS);
});

const SCENARIO = [
  'The ford',
  ...['......', '......', '..=...', '......', '..Y...', '......', '......', '......'],
  'thane 2 2',
  'human mage 5 2',
].join('\r\n');

test('a hasty tap neither follows Skip onto End turn, nor passes its warning', async () => {
  const [me, rival] = await site.server.guests(2);
  const { id: map } = await me.post('/maps?ruleset=doomball', SCENARIO);
  const game = await startGame([me, rival], { ruleset: 'doomball', options: { map } });
  await act(me, game, { action: 'giveArtifact', to: '52' });
  const page = await site.open(`/games/${game.id}`,
    { as: me, device: 'phone', reducedMotion: 'no-preference' });
  await see(page, 'is to play');
  // With the animations frozen, Skip stays until it is tapped.
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Animation.setPlaybackRate', { playbackRate: 0 });
  await act(rival, game, { action: 'move', from: '22', to: '32' });
  await endTurn(rival, game);
  await seeStatus(page, 'Your turn');

  const place = await button(page, 'Skip').boundingBox();
  await button(page, 'Skip').tap();
  await page.locator('.doom-offer.ready').waitFor({ state: 'attached' });
  await tapHastily(page, place, 200);
  assert.equal(await button(page, 'Cancel').count(), 0);

  await button(page, 'End turn').tap();
  await see(panel(page), '1 unit can still attack.');
  await tapHastily(page, place);
  await button(page, 'Cancel').tap();
  await offer(page, '52').tap();
  await offer(page, 'Attack 32').tap();
  await button(page, 'Attack').waitFor();
  assert.deepEqual(await actionsOf(me, game), ['giveArtifact', 'move', 'endTurn']);
});

test('a scenario is imported, edited and played on one device, with its coins shown', async () => {
  const as = await site.server.guest();
  const page = await site.open('/maps/new?ruleset=doomball',
    { as, reducedMotion: 'no-preference' });
  await button(page, 'Import or export').click();
  const file = { name: 'ford.txt', mimeType: 'text/plain', buffer: Buffer.from(SCENARIO) };
  await page.locator('input[type=file]').setInputFiles(file);
  const { x, y } = await page.locator('.bd-label', { hasText: 'Thane' }).boundingBox();
  const paintOnThane = async (tool) => {
    await button(page, tool).click();
    await page.mouse.click(x + 10, y - 15);
  };
  await paintOnThane('Mountain');
  await see(page, 'The unit "thane 2 2" stands on a mountain.');
  await paintOnThane('Tower');
  await see(page.locator('.editor-verdict'), 'Ready');
  await screenshot(page, 'doomball-editor');
  await button(page, 'Save and play').click();
  await page.getByRole('radio', { name: 'One device' }).check();
  await screenshot(page, 'doomball-new');
  await button(page, 'Create the table').click();

  await offer(page, 'Give the artifact to 52').click();
  await button(page, 'End turn').click();
  await page.locator('.doom-seat.seat-0.to-move').waitFor();
  await cell(page, '52').click();
  await offer(page, 'Move to 42').hover();
  await see(panel(page), '50% retreats');
  await offer(page, 'Attack 22').click();
  await see(panel(page), 'defence 4 (3 + 1 tower)');
  await page.evaluate(() => {
    const field = document.querySelector('.doom-field');
    new MutationObserver(() => {
      const { length } = field.querySelectorAll('.doom-coin');
      if (length > 0) document.body.dataset.coins = length;
    }).observe(field, { childList: true, subtree: true });
  });
  await page.keyboard.press('Enter');
  await page.locator('body[data-coins="4"]').waitFor();
  await see(page.locator('.log-entry'), /attacked the Thane on 22 with the Mage: \(heads, /);
});

test('a unit is moved with no connection', () =>
  assertPlaysOffline(site, 'doomball', 'move', async (page, { from, to }) => {
    await cell(page, from).tap();
    await button(page, new RegExp(`^Move to ${to}`)).tap();
    await button(page, 'Play it anyway').tap();
  }));
