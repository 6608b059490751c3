import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, startGame } from '../support/games.js';
import { useSite } from './support.js';
import { button, checkAroundBoard, seeStatus } from './tables.js';

const site = useSite();

test('a hint is told in words, and can be closed or played', async () => {
  const players = await site.server.guests(2);
  const start = await startGame(players, { seed: 'hints' });
  const { version } = await act(players[0], start, { action: 'pass' });
  const page = await site.open(`/games/${start.id}`, { as: players[0], device: 'phone' });
  const banner = page.locator('.hint-banner');

  await button(page, 'Hint').click();
  assert.match(await banner.textContent(), new RegExp(`^Suppose .*${players[0].name} \\w+`));
  await checkAroundBoard(page, 'hint');
  await button(page, 'Close the hint').click();
  await banner.waitFor({ state: 'detached' });

  await button(page, 'Hint').click();
  await button(page, 'Play it').click();
  await banner.waitFor({ state: 'detached' });
  assert.equal((await players[0].get(`/games/${start.id}`)).version, version + 1);
});

test('a rated game offers no hint', async () => {
  const players = [await site.server.register(), await site.server.register()];
  const { id } = await startGame(players);
  const page = await site.open(`/games/${id}`, { as: players[0] });
  await seeStatus(page, 'Your turn');
  await page.locator('.board-root svg').first().waitFor();
  assert.equal(await button(page, 'Hint').count(), 0);
});
