import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  actionsOf, assertApart, checkSideways, pointAt,
} from '../../../../tests/browser/boards.js';
import { penOn, seeVerdict } from '../../../../tests/browser/editor.js';
import { assertSaysItFailed } from '../../../../tests/browser/failed-moves.js';
import { checkScreen, screenshot, tapHastily, useSite } from '../../../../tests/browser/support.js';
import { button, region, see } from '../../../../tests/browser/tables.js';
import { mazeFile } from '../maps.js';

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

async function step(page, way) {
  const enabled = page.getByRole('button', { name: `Step ${way}`, exact: true, disabled: false });
  await Promise.all([page.waitForResponse(/\/actions/), enabled.click()]);
}

test('a maze is drawn, mended, saved and played to the end', async () => {
  const page = await site.open('/maps/new?ruleset=maze', { as: await site.server.guest() });
  await see(region(page, 'Problems'), 'A maze needs an end.');
  const pen = await penOn(page, 10);
  await page.getByLabel('Map name').fill('Hook');
  await pen.drag([0, 2], [3, 2], [3, 0]);
  for (const [tool, x, y] of [
    ['Start', 1, 1],
    ['End', 4, 2],
    ['Treasure spot', 2, 1],
  ]) {
    await button(page, tool).click();
    await pen.tap(x, y);
  }
  await see(region(page, 'Problems'), 'No way leads from this start to an end.');
  await page.locator('.editor-problem.error').waitFor();
  await checkScreen(page, 'editor-maze');
  await button(page, 'Save').click();
  await see(page.getByRole('dialog', { name: 'Not saved yet' }), 'No way leads');
  await button(page, 'Close').click();

  await button(page, 'Erase').click();
  await pen.drag([3, 0.4], [3, 1.6]);
  await seeVerdict(page, 'Ready');
  await button(page, 'Undo').click();
  await seeVerdict(page, '1 problem');
  await page.keyboard.press('Control+y');
  await seeVerdict(page, 'Ready');
  await button(page, 'Save and play').click();
  await see(page, 'This map has room for one player.');
  await button(page, 'Create the table').click();

  await step(page, 'right, onto treasure');
  await screenshot(page, 'maze-own');
  await step(page, 'right');
  await page.keyboard.press('ArrowRight');
  await see(page.locator('.mz-round'), 'Round 2');
  await page.locator('.mz-target').nth(2).waitFor();
  await page.locator('.mz-end').click({ force: true });
  await see(page.locator('.mz-steps'), '2 steps left');
  await button(page, 'End turn').click();
  await see(region(page, 'Result'), 'A robot reached the end');
  const { result } = await site.server.admin.get(new URL(page.url()).pathname);
  assert.deepEqual(result.scores, [5]);
});

test('a start on the rim of a hole is marked in place', async () => {
  const page = await site.open('/maps/new?ruleset=maze');
  await seeVerdict(page, '2 problems');
  await button(page, 'Cut out').press('Enter');
  const board = page.getByRole('application');
  for (const key of ['ArrowRight', 'Enter']) await board.press(key);
  await button(page, 'Start').press('Enter');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter']) await board.press(key);
  await see(region(page, 'Problems'), 'This start is on the rim');
  const centre = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2].map(Math.round);
  };
  assert.deepEqual(
    await centre('.editor-glow.faulty circle'),
    await centre('.editor-canvas .bd-disc'),
  );
  await board.press('Delete');
  await seeVerdict(page, '2 problems');
});

test('four robots race on triangles', async () => {
  const ann = await site.server.guest();
  const seats = [{ kind: 'me' }, { kind: 'bot' }, { kind: 'bot' }, { kind: 'bot' }];
  const game = await ann.post('/games', { ruleset: 'maze', seats, options: { map: 'citadel' } });
  const page = await site.open(`/games/${game.id}`, { as: ann });
  const open = page.getByRole('group', { name: 'Steps' }).getByRole('button', { disabled: false });
  await open.click();
  assert.equal(await page.locator('.mz-way').count(), 6);
  await see(page.locator('.mz-steps'), '2 steps left');
  await open.first().waitFor();
  await button(page, 'End turn').click();
  await see(page.locator('.mz-round'), 'Round 2');
  await button(page, 'Hint').click();
  await see(page.locator('.hint-banner'), /^Suppose \w/);
  await screenshot(page, 'maze-citadel');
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

test('the first turn gives the goal, and an End turn that fails can be tried again', async () => {
  const { page } = await openMaze(await site.server.guest(), [{ kind: 'me' }]);
  await see(page, 'Race to the flag');
  await checkScreen(page, 'maze-phone');
  const nextRound = page.locator('.mz-round', { hasText: 'Round 2' });
  await assertSaysItFailed(page, () => button(page, 'End turn').tap(), nextRound);
});
