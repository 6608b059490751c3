// What surrounds the board: the log, undo, the result, replays, one device, clocks, chat and notes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn, play, seededRandom, startGame } from '../support/games.js';
import { useSite } from './support.js';
import {
  DAY, HOSTILE_NAME, OPEN_GAME, SHORT_GAME, assertNoMarkup, boardOf, button, checkAroundBoard,
  chooseFromMenu, createTable, endTurnByClicking, firstStep, handOf, link, makeQuietMove, region,
  see, seeStatus, seeTitle, startDuel,
} from './tables.js';

const site = useSite({ fakeClock: true });

const logOf = (page) => page.getByRole('group', { name: 'Moves' });

test('a move arrives with no reload, in the title, the bar and the log', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server, { name: 'Duel' });
  const page = await site.open(path, { as: waiter, device: 'phone' });
  await seeStatus(page, `${mover.name} to move`);
  await seeTitle(page, 'Duel · Turnkeep');
  await makeQuietMove(mover, game);
  await endTurn(mover, game);
  await seeStatus(page, 'Your turn');
  await seeTitle(page, '● Your turn · Duel · Turnkeep');

  await button(page, 'Log, 2 new').click();
  await see(logOf(page), 'Since your last turn');
  await see(page.locator('.log-entry.new'), mover.name);
  await checkAroundBoard(page, 'log');
  await page.goBack();
  await logOf(page).waitFor({ state: 'hidden' });
  await boardOf(page).waitFor();

  await makeQuietMove(waiter, game);
  await button(page, 'Log').waitFor();
  await button(page, 'Undo').click();
  await button(page, 'Undo').waitFor({ state: 'hidden' });
  await button(page, 'Log, 2 new').click();
  await see(logOf(page), 'took back a move');
  await see(page.locator('.log-entry.undone'), waiter.name);

  const another = await startGame([waiter, mover]);
  await endTurn(waiter, game);
  await link(page, 'Next game').click();
  await page.waitForURL(`**/games/${another.id}`);
});

test('the result has its parts and a chart, and leads to a replay and a rematch', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server, {
    ...SHORT_GAME,
    seed: 'result',
  });
  const { result } = await play([mover, waiter], game, seededRandom(1));
  const page = await site.open(path, { as: mover, device: 'phone' });
  const chart = page.getByRole('slider', { name: 'Scores over the game' });
  const atEnd = await chart.getAttribute('aria-valuetext');
  for (const score of result.scores) assert.ok(atEnd.includes(` ${score}`), atEnd);
  const totals = await page.getByRole('row', { name: 'Total' }).getByRole('cell').allTextContents();
  assert.deepEqual(totals.map(Number).sort(), [...result.scores].sort());
  await checkAroundBoard(page, 'result');
  await chart.press('ArrowLeft');
  assert.notEqual(await chart.getAttribute('aria-valuetext'), atEnd);

  await link(page, 'Replay').click();
  await see(region(page, 'Replay'), /^Move 0 of/);
  const atStart = await boardOf(page).innerText();
  await button(page, 'Next move').click();
  await see(region(page, 'Replay'), /^Move 1 of/);
  await page.getByRole('slider', { name: 'Move' }).press('End');
  await page.waitForURL(`**${path}?version=${(await mover.get(path)).version}`);
  await page.reload();
  await see(region(page, 'Replay'), /^Move (\d+) of \1$/);
  assert.notEqual(await boardOf(page).innerText(), atStart);
  await checkAroundBoard(page, 'replay');
  await page.goBack();

  await button(page, 'Rematch').waitFor();
  const rematch = await waiter.post(`${path}/rematch`);
  await button(page, 'Join the rematch').click();
  await seeStatus(page, /Your turn|to move/);
  assert.ok(page.url().endsWith(rematch.id));
});

test('a spectator follows a long game with no hand, and can read back to its start', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  for (let turn = 0; turn < 50; turn++) await endTurn([mover, waiter][turn % 2], game);
  const page = await site.open(path);
  await seeStatus(page, 'Watching');
  await button(page, 'Show earlier moves').click();
  await see(logOf(page), 'The game began.');
  assert.equal(await handOf(page).count(), 0);
  assert.equal(await button(page, 'Chat').count(), 0);

  await site.server.admin.post(`/admin${path}/rewind`, { version: 50, reason: HOSTILE_NAME });
  await see(logOf(page), `An administrator rewound the game: ${HOSTILE_NAME}`);
  assert.equal(await page.locator('.log-entry.undone').count(), 2);

  await button(page, 'Close the side panel').press('Enter');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await see(page.getByRole('dialog'), 'Link for spectators');
  await page.keyboard.press('Escape');
  await button(page, 'Table menu').and(page.locator(':focus')).waitFor();

  await mover.post(`${path}/resign`);
  await see(region(page, 'Result'), `${waiter.name} wins`);
  // The chart fetches the earlier moves, which must not carry the log away from its end.
  await button(page, 'Log').click();
  await page.reload();
  await see(logOf(page), 'The game began.');
  await page.waitForFunction((log) => log.scrollHeight - log.scrollTop - log.clientHeight < 2,
    await logOf(page).elementHandle());
});

test('on one device, a cover hides each hand and its log', async () => {
  const me = await site.server.guest('Sofa');
  const { id, toMove } = await createTable(me, [{ kind: 'me' }]);
  const page = await site.open(`/games/${id}`, { as: me });
  async function seeHandOf(seat) {
    const { state } = await me.get(`/games/${id}?seat=${seat}`);
    assert.equal(await handOf(page).innerText(), state.players[seat].hand.join(', '));
  }
  await button(page, `I am Sofa ${toMove[0] + 1}`).click();
  await seeHandOf(toMove[0]);
  await endTurnByClicking(page);

  await see(page, `Pass the device to Sofa ${2 - toMove[0]}`);
  assert.equal(await page.locator('.board-root, .log-entry').count(), 0);
  await checkAroundBoard(page, 'cover');
  await button(page, `I am Sofa ${2 - toMove[0]}`).click();
  await seeHandOf(1 - toMove[0]);
  await see(logOf(page), 'Since your last turn');
  await endTurnByClicking(page);
  await see(page, `Pass the device to Sofa ${toMove[0] + 1}`);
});

test('a game with no secrets changes hands on one device with no cover', async () => {
  const me = await site.server.guest('Bench');
  const { id, toMove } = await createTable(me, [{ kind: 'me' }], OPEN_GAME);
  const page = await site.open(`/games/${id}`, { as: me });
  await button(page, 'Notes').click();
  await firstStep(page).click();
  await seeStatus(page, `Bench ${2 - toMove[0]} to move`);
  assert.equal(await page.getByLabel('Your notes').isVisible(), false);
  await firstStep(page).click();
  await seeStatus(page, `Bench ${toMove[0] + 1} to move`);
});

test('clocks run, pause by agreement, and hand a late seat to a bot until its return', async () => {
  const clock = { perTurnSeconds: 2 * DAY, onTimeout: 'bot' };
  const { path, mover, waiter } = await startDuel(site.server, { clock });
  const page = await site.open(path, { as: mover, device: 'phone' });
  const other = await site.open(path, { as: waiter });
  await seeStatus(page, /(2d|1d 23h) left/);
  await button(page, 'Table menu').click();
  await see(page.getByRole('dialog'), '2 days a turn');
  await checkAroundBoard(page, 'menu');
  await button(page, 'Ask to pause').click();
  await see(other, 'would like to pause');
  await button(other, 'Agree').click();
  await seeStatus(page, 'Paused');
  await checkAroundBoard(page, 'paused');
  await button(page, 'Resume').click();
  await seeStatus(page, 'Your turn');

  await mover.post('/me/vacation', { days: 3 });
  await seeStatus(other, 'away until');
  await mover.delete('/me/vacation');
  await site.server.advance(2 * DAY + 60);
  await see(logOf(other), 'ran out of time, so a bot took over');
  await button(page, 'Take my seat back').click();
  await see(logOf(other), 'is back');

  await chooseFromMenu(page, 'Resign');
  await button(page.getByRole('dialog', { name: 'Resign this game?' }), 'Resign').click();
  await see(region(other, 'Result'), 'You win!');
});

test('chat marks what is unread, stays text and can be muted; notes are kept', async () => {
  const players = await Promise.all([site.server.guest(), site.server.guest(HOSTILE_NAME)]);
  const [me, rude] = players;
  const { path } = await startDuel(site.server, {}, players);
  await rude.post(`${path}/chat`, { text: 'Good luck!' });
  const page = await site.open(path, { as: me, device: 'phone' });
  await button(page, 'Chat, 1 new').waitFor();
  await rude.post(`${path}/chat`, { text: `<img src=x>${'W'.repeat(80)}` });
  const marked = page.waitForResponse('**/chat/read');
  await button(page, 'Chat, 2 new').click();
  await marked;
  assert.equal((await me.get('/me/games')).items[0].unread, 0);
  await page.getByLabel('Message', { exact: true }).fill('And to you.');
  await page.keyboard.press('Enter');
  await see(page.locator('.chat-line.mine'), 'And to you.');
  await checkAroundBoard(page, 'chat');
  await assertNoMarkup(page);

  await button(page, `Mute ${HOSTILE_NAME}`).click();
  await button(page, 'Mute').click();
  await page.locator('.chat-line:not(.mine)').first().waitFor({ state: 'detached' });

  await button(page, 'Notes').click();
  await page.getByLabel('Your notes').fill('Build in the north.');
  await see(page, 'Saved.');
  assert.equal((await me.get(`${path}/notes`)).text, 'Build in the north.');
  await page.reload();
  await page.waitForFunction(
    () => document.querySelector('textarea')?.value === 'Build in the north.',
  );

  await page.goto('/account');
  await button(page, `Unmute ${HOSTILE_NAME}`).click();
  await see(region(page, 'Muted players'), 'Nobody.');
  assert.deepEqual((await me.get('/me/mutes')).items, []);
});
