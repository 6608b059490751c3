import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mazeFile } from '../maps.js';
import {
  actionsOf, assertApart, checkSideways, pointAt,
} from '../../../../tests/browser/boards.js';
import { screenshot, tapHastily, useSite } from '../../../../tests/browser/support.js';
import { button, see } from '../../../../tests/browser/tables.js';

const site = useSite();
const PARTS = ['.viewport', '.mz-players > li', '.mz-prompt', '.mz-pad'];
const openWays = (page) => page.locator('.mz-way[aria-disabled=false]');

async function openMaze(as, seats, options) {
  const game = await as.post('/games', { ruleset: 'maze', seats, options });
  const page = await site.open(`/games/${game.id}`, { as, device: 'phone' });
  await openWays(page).first().waitFor();
  return { game, page };
}

async function seeRound(page, round) {
  await see(page.locator('.mz-round'), `Round ${round}`);
  await openWays(page).first().waitFor();
}

/** Then takes a step, so that whatever the taps played has reached the server before it. */
async function doubleTapEndTurn(page, round, afterTaps = () => {}) {
  const place = await button(page, 'End turn').boundingBox();
  await button(page, 'End turn').tap();
  await seeRound(page, round + 1);
  await tapHastily(page, place);
  afterTaps();
  await openWays(page).first().tap();
  await see(page, '2 steps left');
  assert.equal(await page.locator('.mz-round').textContent(), `Round ${round + 1}`);
}

test('alone, the pad takes quick steps, and a double tap ends one turn', async () => {
  const as = await site.server.guest();
  const { id: map } = await as.post('/maps', mazeFile(['S.$...', '.....E']));
  const { game, page } = await openMaze(as, [{ kind: 'me' }], { map });
  const place = await button(page, 'Step right').boundingBox();
  await button(page, 'Step right').tap();
  await button(page, 'Step right, onto treasure').waitFor();
  await tapHastily(page, place, 150);
  await see(page, '1 step left');
  await tapHastily(page, place, 150);
  await seeRound(page, 2);

  await pointAt(page, 'took 3 steps');
  const walk = await page.locator('.mz-walk .line path').getAttribute('d');
  assert.equal(walk, 'M40,40 80,40 120,40 160,40');
  await screenshot(page, 'maze-pointed');

  await doubleTapEndTurn(page, 2);

  // The stream brings the next turn while the reply to the first tap is held up.
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route(/\/actions/, async (route) => {
    const response = await route.fetch();
    await held;
    await route.fulfill({ response });
  }, { times: 1 });
  await doubleTapEndTurn(page, 3, release);
  assert.deepEqual((await actionsOf(as, game)).slice(3), ['endTurn', 'step', 'endTurn', 'step']);
});

test('against bots, a double tap ends one turn, and no robot is under a button', async () => {
  const seats = [{ kind: 'me' }, { kind: 'bot' }, { kind: 'bot' }, { kind: 'bot' }];
  const { page } = await openMaze(await site.server.guest(), seats, { map: 'labyrinth' });
  // A browser's own bars take this much of the phone.
  await page.setViewportSize({ width: 360, height: 620 });
  await assertApart(page, ['.mz-floor'], ['.viewport-buttons']);
  await screenshot(page, 'maze-labyrinth');
  await checkSideways(page, 'maze', PARTS);
  await doubleTapEndTurn(page, 1);
});
