import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, startGame } from '../../../../tests/support/games.js';
import { assertPlaysOffline } from '../../../../tests/browser/failed-moves.js';
import { checkScreen, screenshot, tapHastily, useSite } from '../../../../tests/browser/support.js';
import {
  assertRefusedAt, button, chooseFromMenu, failNextPreview, region, see,
} from '../../../../tests/browser/tables.js';

const site = useSite();
// With this seed, the first seat has Association in slot 4, Build in slot 5, and the Green Iguana.
const GAME = { ruleset: 'zoo', seed: 'zoo 12' };

const cell = (page, id) => page.locator(`[data-cell="${id}"]`);
const offered = (page, key) => page.locator(`.offered[data-key="${key}"]`);
const prompt = (page) => page.locator('.zoo-text');
const chain = (page) => page.locator('.zoo-chain li')
  .evaluateAll((links) => links.map((link) => `${link.className}: ${link.title}`));

/** Taps each thing in turn, and then the button that sends the action. */
async function tapAndSend(page, verb, ...things) {
  for (const thing of things) await thing.tap();
  await button(page, verb).tap();
}

test('on a phone, a short game is played to its end, through a chain of bonuses', async () => {
  const player = await site.server.guest();
  const game = await startGame([player], { ...GAME, options: { targetScore: 10, soloAppeal: 18 } });
  const page = await site.open(`/games/${game.id}`, { as: player, device: 'phone' });
  const use = (card) => tapAndSend(page, 'Use it', offered(page, `row-${card}`));

  await see(prompt(page), 'To score 10, build enclosures');
  await offered(page, 'row-animals').tap();
  await see(prompt(page), 'Too weak to play an animal.');
  await use('association');
  await tapAndSend(page, 'Take it', offered(page, 'university-science'));
  await use('build');
  await offered(page, 'piece-size2').tap();
  await cell(page, '2,1').tap();
  await see(prompt(page), 'Your first building goes on the border.');
  assert.equal(await page.locator('.zoo-ghost.clashes').count(), 1);
  assert.ok(await button(page, 'Place').isDisabled());
  await tapAndSend(page, 'Place', cell(page, '0,3'), button(page, 'Rotate'));
  await button(page, '1,2: size 2 enclosure: empty. Touches 1 rock, 0 water').waitFor();
  await use('animals');
  await tapAndSend(page, 'Play', offered(page, 'card-greenIguana'));
  await page.locator('.zoo-map .occupied .zoo-portrait').waitFor();

  await use('build');
  await tapAndSend(page, 'Place', offered(page, 'piece-size2'), cell(page, '1,1'));
  await see(prompt(page), 'Place a free kiosk.');
  await tapAndSend(page, 'Place', cell(page, '0,2'));
  await see(prompt(page), 'Choose an action card to turn to side II.');
  const rest = ['now: An upgrade, from reputation 5', 'waiting: Build: 0 left'];
  assert.deepEqual(await chain(page),
    ['done: A free kiosk, from the map', 'done: 1 reputation, from the map', ...rest]);
  await checkScreen(page, 'zoo-chain');
  await button(page, 'Undo').tap();
  await see(prompt(page), 'Place a free kiosk.');
  assert.deepEqual(await chain(page), ['now: A free kiosk, from the map', rest[1]]);
  await tapAndSend(page, 'Place', cell(page, '0,2'));
  await offered(page, 'row-build').waitFor();
  await page.reload();
  await offered(page, 'row-build').waitFor();
  assert.deepEqual((await chain(page)).slice(-2), rest);
  await tapAndSend(page, 'Upgrade', offered(page, 'row-build'));

  await see(prompt(page), 'Your turn');
  await tapAndSend(page, 'Take X token', offered(page, 'row-cards'));
  await button(page, 'Cards, in slot 1').waitFor();
  await offered(page, 'row-build').tap();
  await button(page, 'Spend one more X token').tap();
  await see(prompt(page), 'Build II at 3.');
  await button(page, 'Use it').tap();
  await tapAndSend(page, 'Place', offered(page, 'piece-pavilion'), cell(page, '0,4'));
  await see(page.locator('.zoo-chain'), 'Build II: 2 left');
  await button(page, 'End Build').tap();
  await see(region(page, 'Result'), 'You win!');
  await screenshot(page, 'zoo-result');
  const { result } = await player.get(`/games/${game.id}`);
  assert.deepEqual(result, { winners: [0], scores: [10], reason: 'targetScore' });
});

test('mouse and keyboard place buildings, and a rival’s zoo is a click away', async () => {
  const [player, rival] = await site.server.guests(2);
  const game = await startGame([player, rival], GAME);
  const page = await site.open(`/games/${game.id}`, { as: player });
  const built = async () => (await player.get(`/games/${game.id}`)).state.players[0].buildings;

  await offered(page, 'row-build').click();
  await button(page, 'Use it').click();
  await offered(page, 'piece-pettingZoo').click();
  await cell(page, '2,1').hover();
  await page.locator('.zoo-ghost.clashes').waitFor();
  await page.keyboard.press('r');
  await page.keyboard.press('r');
  await cell(page, '1,1').click({ button: 'right' });
  await prompt(page).getByRole('img', { name: 'a free kiosk' }).waitFor();
  await screenshot(page, 'zoo-ghost');
  await cell(page, '1,1').click();
  await see(prompt(page), 'Place a free kiosk.');
  await cell(page, '1,1').focus();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await see(prompt(page), 'Waiting for');
  assert.deepEqual((await built()).map(({ cells }) => cells.join(' ')), ['0,2 1,0 1,1', '1,2']);

  await act(rival, game, { action: 'choose', card: 'build' });
  await act(rival, game, { action: 'place', building: 'pavilion', cells: [[7, 2]] });
  await see(page.locator('.log'), 'pavilion for 2, and gained 1 appeal and 5 money (the map).');
  await page.locator('.zoo-tab[data-news]').click();
  await button(page, '7,2: pavilion').waitFor();
  await see(region(page, 'Hand'), '4 cards in hand');
  await checkScreen(page, 'zoo-rival');
  await button(page, 'Back to your zoo').click();
  await button(page, '1,2: kiosk').waitFor();
});

test('a player with no animal to play is warned, and ends the action in one tap', async () => {
  const [player, rival] = await site.server.guests(2);
  const game = await startGame([player, rival], GAME);
  await act(player, game, { action: 'takeToken', card: 'build' });
  await act(rival, game, { action: 'takeToken', card: 'build' });
  const page = await site.open(`/games/${game.id}`, { as: player, device: 'phone' });
  await offered(page, 'row-animals').tap();
  await see(prompt(page), 'You could do nothing with it now.');
  await button(page, 'Use it').tap();
  await see(prompt(page), 'You have no animal that you can play.');
  await checkScreen(page, 'zoo-no-animal');
  await button(page, 'End Animals').tap();
  await see(prompt(page), 'Waiting for');
});

/** A row of hexes, with a bonus or nothing on each. The nth is the cell [n, -floor(n / 2)]. */
function rowOfHexes(bonuses) {
  const cells = bonuses.map((bonus, column) => ({
    id: `c${column}`,
    polygon: [0, 1, 2, 3, 4, 5].map((corner) => [
      1.5 * column + Math.cos((corner * Math.PI) / 3),
      ((column % 2) * Math.sqrt(3)) / 2 + Math.sin((corner * Math.PI) / 3),
    ]),
    elements: bonus ? [bonus] : [],
  }));
  return { name: 'A row', cells };
}

test('a hasty tap or a lost preview plays nothing, and reputation stops at 15', async () => {
  const fame = { type: 'reputation', parameters: { amount: '3' } };
  const bonuses = [...Array(5).fill(fame), { type: 'freeKiosk' }, fame, ...Array(9).fill(null)];
  const { id: map } = await site.server.admin.post('/maps?ruleset=zoo', rowOfHexes(bonuses));
  const player = await site.server.guest();
  let game = await startGame([player], { ...GAME, options: { map, targetScore: 120 } });
  const play = async (action) => (game = await act(player, game, action));
  const upgrades = ['cards', 'build'];
  for (let column = 0; column < 5; column++) {
    await play({ action: 'choose', card: 'build' });
    await play({ action: 'place', building: 'size1', cells: [[column, -(column >> 1)]] });
    if (game.state.pending.length > 0) await play({ action: 'upgrade', card: upgrades.shift() });
  }
  await play({ action: 'takeToken', card: 'association' });
  const page = await site.open(`/games/${game.id}`, { as: player, device: 'phone' });
  const lastActions = async () =>
    (await player.get(`/games/${game.id}/history?after=${game.version}`)).items
      .map(({ action }) => action.action);

  /** Taps one button, and hastily again once another is ready in its place. */
  async function tapTwice(first, second) {
    await button(page, first).tap({ trial: true });
    const box = await button(page, first).boundingBox();
    await button(page, first).tap();
    await button(page, second).and(page.locator(':not([aria-disabled=true])')).waitFor();
    const under = await page.evaluate(({ x, y, width, height }) =>
      document.elementFromPoint(x + width / 2, y + height / 2).textContent, box);
    assert.equal(under, second);
    await tapHastily(page, box);
  }

  await chooseFromMenu(page, 'Rules');
  await page.getByRole('row', { name: 'Target score 120' }).waitFor();
  await screenshot(page, 'zoo-counts');
  await page.getByRole('dialog').getByLabel('Close').tap();

  await failNextPreview(page);
  await offered(page, 'row-build').tap();
  await see(prompt(page), 'The preview of this move did not load.');
  assert.equal(await button(page, 'Use it').count(), 0);
  await screenshot(page, 'zoo-no-preview');
  await tapAndSend(page, 'Use it', button(page, 'Try again'));
  await tapAndSend(page, 'Place', offered(page, 'piece-pavilion'), cell(page, '5,-2'));
  await tapTwice('Decline', 'End Build');
  await offered(page, 'piece-size1').tap();
  await cell(page, '6,-3').tap();
  await prompt(page).getByRole('img', { name: '3 appeal' }).waitFor();
  assert.equal(await prompt(page).getByRole('img', { name: 'reputation' }).count(), 0);
  await button(page, 'Place').tap();
  await see(prompt(page), 'Break!');
  assert.deepEqual(await lastActions(), ['choose', 'place', 'done', 'place']);
  const log = await page.locator('.log').textContent();
  assert.match(log, /gained 2 reputation \(the map\), .*1 appeal \(reputation past 15\)/);
  assert.match(log, /for 2, and gained 3 appeal \(reputation past 15\)\./);

  game = await player.get(`/games/${game.id}`);
  while (game.state.phase === 'break') {
    await play({ action: 'discard', card: game.state.players[0].hand[0] });
  }
  await see(prompt(page), 'Your turn');
  await offered(page, 'row-association').tap();
  await tapTwice('Use it', 'Take it');
  await button(page, 'End Association').tap();
  await see(prompt(page), 'Your turn');
  assert.deepEqual(await lastActions(), ['choose', 'done']);
});

test('a card picked in a break stays picked while a rival discards', async () => {
  const players = await site.server.guests(2);
  let game = await startGame(players, GAME);
  const play = async (seat, action) => (game = await act(players[seat], game, action));
  while (game.state.phase !== 'break') {
    const [seat] = game.toMove;
    await play(seat, { action: 'choose', card: 'sponsors' });
    await play(seat, { action: 'takeMoney' });
  }
  const page = await site.open(`/games/${game.id}`, { as: players[0], device: 'phone' });
  await offered(page, 'card-greenIguana').tap();
  const { items: [discard] } = await players[1].get(`/games/${game.id}/legal`);
  await play(1, discard);
  await page.locator('.log-entry', { hasText: 'discarded' }).waitFor({ state: 'attached' });
  await button(page, 'Discard').tap();
  await page.locator('[data-key=card-greenIguana]').waitFor({ state: 'detached' });
});

test('a map is drawn in the editor, mended, and built on', async () => {
  const page = await site.open('/maps/new?ruleset=zoo', { as: await site.server.guest() });
  const verdict = page.locator('.editor-verdict');
  await see(verdict, 'Ready');
  const { x, y, width, height } = await page.locator('.editor-canvas .bd-ground').boundingBox();
  // The board is 15.5 sides across and 5.5 cells down, and its first cell is at the top left.
  const paint = async (tool, row) => {
    await button(page, tool).click();
    await page.mouse.click(x + width / 15.5, y + (height * (row + 0.5)) / 5.5);
  };
  await paint('Money', 0);
  await paint('Water', 0);
  await see(region(page, 'Problems'), 'A bonus cannot lie on rock or water.');
  await paint('Water', 0);
  await paint('Water', 1);
  await see(verdict, 'Ready');
  await screenshot(page, 'zoo-editor');
  await button(page, 'Save and play').click();
  await page.getByRole('radio', { name: 'Bots' }).check();
  await page.getByLabel('Shuffle the seats').uncheck();
  await button(page, 'Create the table').click();

  await button(page, '0,1: water').waitFor();
  await offered(page, 'row-build').click();
  await button(page, 'Use it').click();
  await offered(page, 'piece-size1').click();
  await page.route(/dryRun/, (route) => route.fulfill({ status: 500, json: {} }));
  await button(page, '0,0: cover it for 5 money').click();
  await see(prompt(page), 'The preview of this move did not load.');
  await page.unroute(/dryRun/);
  await button(page, '0,0: cover it for 5 money').click();
  await see(page.locator('.log'), 'gained 5 money (the map)');
});

test('an action card is used with no connection', () =>
  assertPlaysOffline(site, 'zoo', 'choose', async (page) => {
    await page.locator('[data-key=row-sponsors]').tap();
    await see(page, 'There is no preview without a connection.');
    await button(page, 'Use it').tap();
  }));

test('the form refuses a target that a lone player starts beyond', async () => {
  const as = await site.server.guest();
  const page = await site.open('/new?ruleset=zoo', { as, device: 'phone' });
  await page.getByRole('radio', { name: '1', exact: true }).tap();
  await page.getByLabel('Target score', { exact: true }).fill('20');
  const sentence = '“Target score” must be more than 36';
  await assertRefusedAt(page, 'Create the table', 'Target score', sentence);
});
