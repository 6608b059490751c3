import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertInSight } from '../../../../tests/browser/boards.js';
import { lit, playUntil, promptOf } from '../../../../tests/browser/kit.js';
import { checkScreen, useSite } from '../../../../tests/browser/support.js';
import { button, see } from '../../../../tests/browser/tables.js';
import { act, startGame } from '../../../../tests/support/games.js';

const site = useSite();

test('cards are passed and played by pointing, and a barred one says why', async () => {
  const players = await site.server.guests(4);
  const game = await startGame(players, { ruleset: 'hearts', seed: 'table' });
  const path = `/games/${game.id}`;
  const page = await site.open(path, { as: players[0], device: 'phone' });
  await lit(page).first().tap();
  await lit(page).first().tap();
  assert.ok(await button(page, 'Pass').isDisabled());
  // Another's sealed answer leaves a half-made choice as it is.
  await act(players[1], game, (await players[1].get(`${path}/legal`)).items[0]);
  await page.getByRole('img', { name: 'Has chosen' }).waitFor();
  await see(page, '2 of 3 chosen.');
  await lit(page).first().tap();
  await checkScreen(page, 'hearts-pass');
  await button(page, 'Pass').tap();
  await see(promptOf(page), 'You chose');
  assert.equal(await page.getByRole('img', { name: /, chosen$/ }).count(), 3);

  const { version } = await playUntil(players, game, (it) => it.version > 12 && it.toMove[0] === 0);
  const { choices } = (await players[0].get(path)).state.offers[0].field;
  const open = choices.filter(({ barred }) => !barred);
  await page.locator('.kit-item.barred').first().tap({ force: true });
  await see(promptOf(page), choices.find(({ barred }) => barred).barred);
  assert.equal(await lit(page).count(), open.length);
  await lit(page).first().tap();
  await see(page, 'Tap it again to confirm.');
  await assertInSight(page.locator('.kit-seat.near'));
  assert.equal((await players[0].get(path)).version, version);
  await page.locator('.kit-item.chosen').tap();
  await page.locator('.kit-item.chosen').waitFor({ state: 'detached' });
  assert.equal((await players[0].get(path)).version, version + 1);
});

test('a spectator sees a whole trick before it is taken, and no hand', async () => {
  const players = await site.server.guests(4);
  const game = await startGame(players, { ruleset: 'hearts', visibility: 'public' });
  const trickOf = ({ state }) => state.piles.find(({ name }) => name === 'trick').items;
  await playUntil(players, game, (it) => trickOf(it).length === 1);
  const page = await site.open(`/games/${game.id}`, { reducedMotion: 'no-preference' });
  await page.locator('.kit-trick > *').waitFor();
  const sizes = await page.evaluateHandle(() => {
    const seen = new Set();
    const trick = document.querySelector('.kit-trick');
    new MutationObserver(() => seen.add(trick.children.length)).observe(trick, { childList: true });
    return seen;
  });
  await playUntil(players, game, (it) => trickOf(it).length === 0);
  await page.getByRole('group', { name: 'The last trick' }).getByRole('img').nth(3).waitFor();
  assert.deepEqual(await sizes.evaluate((seen) => [...seen]), [2, 3, 4, 0]);
  assert.equal(await page.getByRole('img', { name: 'Hidden card' }).count(), 4);
});
