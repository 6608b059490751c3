import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, endTurn, startGame } from '../support/games.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { button, region, see } from './tables.js';

const site = useSite();
const cell = (page, name) => page.locator(`[data-cell="${name}"]`);
const offer = (page, label) => page.locator(`[data-cell][aria-label^="${label}"]`);
const panel = (page) => page.locator('.doom-panel');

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
  for (const name of ['Mad dwarves', 'Mad dwarves', 'Gyrocopters', 'Gyrocopters']) {
    await button(page, `Add ${name}`).tap();
  }
  assert.ok(await button(page, 'Take this army').isDisabled());
  await button(page, 'Add Cannon').tap();
  await checkScreen(page, 'doomball-draft');
  await button(page, 'Take this army').tap();
  await see(page, 'is to deploy');
  for (const to of ['00', '01', '02', '10', '11', '12', '21', '22', '23']) {
    await act(rival, game, { ...(await legal())[0], to });
  }

  await button(page, 'Gyrocopters: 2 left').tap();
  for (const to of ['54', '55', '60', '61', '62', '64', '65', '51', '63']) {
    await offer(page, `Deploy on ${to}`).tap();
    await page.locator(`[data-cell="${to}"].held`).waitFor();
  }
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
  await flyOn('54', '34');
  await page.locator('[data-cell="34"].held').waitFor();
  await holdFire();
  await flyOn('34', '14');
  await offer(page, 'Attack 23').tap();
  await see(panel(page), 'Necromancer: defence 1, a hit pins it');
  await see(panel(page), '75% destroyed');
  await checkScreen(page, 'doomball-attack');
  await button(page, 'Attack').tap();
  await panel(page).locator('.doom-coins').waitFor();
  await holdFire();
  await flyOn('14', '04');
  await see(region(page, 'Result'), 'The artifact reached the back row.');
  await see(region(page, 'Result'), 'You win!');
});

const SCENARIO = [
  'The ford',
  ...['......', '......', '..=...', '......', '..Y...', '......', '......', '......'],
  'thane 2 2',
  'human mage 5 2',
].join('\r\n');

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
