import { test } from 'node:test';
import { startGame } from '../support/games.js';
import { mazeFile, provincesCsv } from '../support/maps.js';
import { assertApart } from './boards.js';
import { screenshot, useSite } from './support.js';

const site = useSite();
const SIZES = [[360, 740], [360, 620], [740, 360], [900, 1100]];

async function assertUncovered(page, name, selector) {
  await page.locator(selector).first().waitFor({ state: 'attached' });
  await screenshot(page, name);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await assertApart(page, ['.viewport-buttons'], [selector]);
  }
}

test('the zoom buttons cover nothing of a generated map, in play or in the editor', async () => {
  const players = await site.server.guests(2);
  const landlocked = provincesCsv().replace(/^firth.*\r\n/m, '').replaceAll(';firth', ';');
  const { id: map } = await players[0].post('/maps', landlocked);
  const game = await startGame(players, { options: { map, setup: 'deal' } });
  const page = await site.open(`/games/${game.id}`, { as: players[0], device: 'phone' });
  await assertUncovered(page, 'viewport-generated', '.mt-map [data-place]');
  await page.goto('/maps/new?ruleset=maze');
  await assertUncovered(page, 'viewport-editor', '.editor-canvas .bd-ground');
});

test('a maze too large to open whole shows the robot clear of the zoom button', async () => {
  const as = await site.server.guest();
  const row = '.'.repeat(35);
  const rows = [`S${row}`, ...Array(44).fill(`.${row}`), `${row}E`];
  const { id: map } = await as.post('/maps', mazeFile(rows));
  const seats = [{ kind: 'me' }];
  const game = await as.post('/games', { ruleset: 'maze', seats, options: { map } });
  const page = await site.open(`/games/${game.id}`, { as, device: 'phone' });
  await page.locator('.viewport:not(.whole) .mz-target').first().waitFor();
  await assertApart(page, ['.mz-piece', '.mz-target'], ['.viewport-buttons']);
});
