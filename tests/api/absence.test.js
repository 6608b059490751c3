// Nobody gains by being absent, and no game plays itself.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { contestedGame, endTurn, PLAIN, startGame } from '../support/games.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

const HOUR = 60 * 60;
const DAY = 24 * HOUR;

async function club(t, count = 2) {
  const server = await serverFor(t, { fakeClock: true, env: REACH_LOOPBACK });
  const players = await Promise.all(Array.from({ length: count }, () => server.register()));
  return {
    server,
    players,
    look: ({ id }) => server.anonymous.get(`/games/${id}`),
    ratings: () =>
      Promise.all(players.map(async (it) => (await it.get(`/users/${it.id}`)).ratings[0])),
    since: async ({ id, version }) =>
      (await server.anonymous.all(`/games/${id}/history?after=${version}`)).map(({ kind }) => kind),
    async days(number) {
      for (let day = 0; day < number; day++) await server.advance(DAY);
    },
  };
}

const daily = (onTimeout, fields) => ({ clock: { perTurnSeconds: DAY, onTimeout }, ...fields });

test('under "pass" the third miss in a row forfeits, and a move wipes the count', async (t) => {
  const { server, players, look, ratings } = await club(t);
  const [ann, bob] = players;
  const game = await contestedGame(players, daily('pass'));
  async function annMisses() {
    await server.advance(DAY);
    return (await endTurn(bob, game)).seats[0];
  }
  await annMisses();
  assert.equal((await annMisses()).missed, 2);
  const [seat] = (await endTurn(ann, game)).seats;
  assert.deepEqual([seat.missed, seat.absent], [0, false]);
  await endTurn(bob, game);

  await annMisses();
  await server.restart();
  assert.equal((await annMisses()).absent, true);
  // Only a move wipes the count.
  assert.equal((await ann.post(`/games/${game.id}/reclaim`)).seats[0].absent, false);
  await server.advance(DAY);
  const end = await look(game);
  assert.deepEqual([end.result.winners, end.rated], [[1], true]);
  const [timeout, last] = await ann.all(`/games/${game.id}/history?after=${end.version - 2}`);
  assert.deepEqual([timeout.policy, last.kind, last.auto], ['resign', 'resigned', true]);
  assert.deepEqual(
    (await ratings()).map(({ wins }) => wins),
    [0, 1],
  );
  await assertVerifies(server.db);
});

test('a game that both have left is soon called off, unrated, with few notices', async (t) => {
  const { server, players, look, ratings, since, days } = await club(t);
  const game = await contestedGame(players, daily('pass', { name: 'Winter' }));
  const receiver = await receiverFor(t);
  await receiver.listen(players[0], '/ann');
  await days(2);
  const deserted = await look(game);
  assert.equal(deserted.deadline, null);
  assert.equal(Date.parse(deserted.expiresAt), server.now + 2 * DAY * 1000);
  await server.advance(1);
  const told = receiver.takeNotices('/ann');
  assert.equal(
    told.at(-1).text,
    'Nobody is playing "Winter". ' +
    'It will be called off unless a player is back by Fri 11 Jan, 12:00 UTC.',
  );
  await days(10);
  assert.deepEqual(await since(game), ['timeout', 'action', 'timeout', 'action', 'aborted']);
  assert.deepEqual([(await look(game)).rated, await ratings()], [false, [undefined, undefined]]);
  assert.deepEqual(
    [...told, ...receiver.takeNotices('/ann')].map(({ kind }) => kind),
    ['overdue', 'deserted', 'end'],
  );
});

test('a deserted game goes on when either player is back', async (t) => {
  const { server, players, look, days } = await club(t);
  const games = [
    await contestedGame(players, daily('pass')),
    await contestedGame(players, daily('pass')),
  ];
  await days(3);
  await endTurn(players[0], games[0]);
  await players[1].post(`/games/${games[1].id}/reclaim`);
  for (const game of games) {
    const { expiresAt, deadline } = await look(game);
    assert.deepEqual([expiresAt, Date.parse(deadline) - server.now], [null, DAY * 1000]);
  }
});

test('a vacation, or an admin, puts off calling a deserted game off', async (t) => {
  const { server, players, look, days } = await club(t);
  const game = await contestedGame(players, daily('pass'));
  await days(2);
  await players[1].post('/me/vacation', { days: 5 });
  await server.admin.post(`/admin/games/${game.id}/extend`, { seconds: DAY });
  await days(7);
  assert.equal((await look(game)).status, 'active');
  await days(1);
  assert.equal((await look(game)).status, 'aborted');
});

test('under "bot" two missed turns stop the game, and do not finish it', async (t) => {
  const { players, look, since, days } = await club(t);
  const game = await startGame(players, daily('bot', { options: PLAIN }));
  await days(3);
  assert.deepEqual(await since(game), ['timeout', 'action', 'timeout']);
  await days(1);
  assert.equal((await look(game)).status, 'aborted');
});

test('a bot does not play on against a person who is absent', async (t) => {
  const { server, players, look, since } = await club(t, 1);
  const seats = [{ kind: 'me' }, { kind: 'bot', level: 'easy' }];
  const table = daily('pass', { ruleset: 'sample', options: PLAIN, seats });
  const game = await players[0].post('/games', table);
  await server.advance(DAY);
  await server.restart();
  await server.advance(HOUR);
  assert.deepEqual(await since(game), ['timeout', 'action']);
  await players[0].post(`/games/${game.id}/reclaim`);
  await server.settle();
  assert.deepEqual((await look(game)).toMove, [0]);
});

test('a seat that wins while it is absent is rated as having resigned', async (t) => {
  const { server, players, look, ratings } = await club(t);
  let game = await contestedGame(players, daily('bot', { options: { maxRounds: 5 } }));
  await endTurn(players[0], game);
  const receiver = await receiverFor(t);
  for (const each of players) await receiver.listen(each, `/${each.id}`, { notices: ['end'] });
  await server.advance(DAY);
  for (game = await look(game); game.status === 'active'; game = await look(game)) {
    await endTurn(players[0], game);
    await server.settle();
  }
  assert.deepEqual([game.result.winners, game.seats[1].absent, game.rated], [[1], true, true]);
  const [present, absent] = await ratings();
  assert.deepEqual([absent.wins, present.wins, absent.mu < present.mu], [0, 1, true]);
  await server.advance(1);
  const [toPresent, toAbsent] = players.map(({ id }) => receiver.takeNotices(`/${id}`)[0].text);
  assert.match(toAbsent, /^Game over: .* You were absent at the end/);
  assert.match(toPresent, /Its winner was absent, and is rated as having resigned/);
});

test('a game is unrated if some seat never acted, or if nobody present is left', async (t) => {
  const { server, players, look, ratings } = await club(t);
  const [ann, bob] = players;
  const beforeAnyMove = await startGame(players, daily('resign'));
  const afterOneMove = await endTurn(ann, await startGame(players, daily('resign')));
  const passedFor = await startGame(players, daily('pass'));
  const leftToTheAbsent = await contestedGame(players, daily('pass'));
  await server.advance(DAY);
  await endTurn(bob, passedFor);
  await ann.post(`/games/${passedFor.id}/resign`);
  await bob.post(`/games/${leftToTheAbsent.id}/resign`);
  for (const game of [beforeAnyMove, afterOneMove, passedFor, leftToTheAbsent]) {
    const { status, rated } = await look(game);
    assert.deepEqual([status, rated], ['finished', false]);
  }
  assert.deepEqual(await ratings(), [undefined, undefined]);
});

test('seats that miss one deadline together are both absent', async (t) => {
  const { server, players, look } = await club(t);
  const game = await startGame(players, daily('resign', { options: { setup: 'draft' } }));
  assert.deepEqual(game.toMove, [0, 1]);
  await server.advance(DAY);
  const { result, seats } = await look(game);
  assert.equal(seats[result.winners[0]].absent, true);
});

test('under "remind" a game waits, however long', async (t) => {
  const { server, players, look } = await club(t, 1);
  const seats = [{ kind: 'me' }, { kind: 'bot' }];
  const game = await players[0].post('/games', daily('remind', { ruleset: 'sample', seats }));
  await server.advance(DAY);
  await server.advance(100 * DAY);
  const { status, expiresAt } = await look(game);
  assert.deepEqual([status, expiresAt], ['active', null]);
});

test('a vacation stops only clocks of an hour or more', async (t) => {
  const { server, players, look } = await club(t);
  const start = (perTurnSeconds) =>
    startGame(players, { clock: { perTurnSeconds, onTimeout: 'resign' } });
  const [begun, slow] = [await start(HOUR - 1), await start(HOUR)];
  await players[0].post('/me/vacation', { days: 10 });
  const fast = await start(60);
  assert.equal(fast.seats[0].awayUntil, null);
  await server.advance(HOUR);
  assert.deepEqual(
    (await Promise.all([begun, fast, slow].map(look))).map(({ status }) => status),
    ['finished', 'finished', 'active'],
  );
});

test('a seat may undo or ask to pause a hundred times before another seat acts', async (t) => {
  const { server, players } = await club(t);
  const [ann, bob] = players;
  const game = await startGame(players, { options: PLAIN });
  const path = `/games/${game.id}`;
  const move = (player) => player.post(`${path}/actions`, { action: 'pass' });
  for (let count = 0; count < 50; count++) {
    await move(ann);
    await ann.post(`${path}/undo`);
    await ann.post(`${path}/pause`);
    await ann.post(`${path}/pause`, { paused: false });
  }
  await assertRefused(ann.send('POST', `${path}/pause`), 429, 'quotaReached', /100 times/);
  assert.equal((await move(ann)).canUndo, false);
  await assertRefused(ann.send('POST', `${path}/undo`), 429, 'quotaReached', /100 times/);
  await move(bob);
  assert.equal((await move(ann)).canUndo, true);

  await server.kill();
  server.sql('UPDATE games SET version = 10000');
  await server.start();
  await assertRefused(bob.send('POST', `${path}/pause`), 429, 'quotaReached', /10000 entries/);
});

test('a table whose history has grown past its limit is called off', async (t) => {
  const { server, players, look } = await club(t);
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  const open = await players[0].post('/games', { ruleset: 'sample', seats });
  const active = await startGame(players);
  await server.kill();
  server.sql('UPDATE games SET version = CASE status WHEN \'open\' THEN 999 ELSE 99998 END');
  await server.start();
  await players[0].post(`/games/${open.id}/invite`);
  await endTurn(players[0], active);
  await server.settle();
  for (const game of [open, active]) assert.equal((await look(game)).status, 'aborted');
});

test('a seat that resigned is not rated as the winner after a rewind', async (t) => {
  const { server, players, look, ratings } = await club(t, 3);
  const game = await contestedGame(players, daily('pass'));
  const { version } = await players[2].post(`/games/${game.id}/resign`);
  await server.admin.post(`/admin/games/${game.id}/rewind`, { version, reason: 'A slip.' });
  await server.advance(DAY);
  await players[1].post(`/games/${game.id}/resign`);
  assert.deepEqual([(await look(game)).rated, (await ratings())[2]], [false, undefined]);
});

test('after moves through a server that keeps no attendance, all count as present', async (t) => {
  const { server, players, look, days } = await club(t);
  const game = await startGame(players, daily('pass'));
  await days(2);
  await server.kill();
  server.sql('UPDATE games SET version = version + 1');
  await server.start();
  const { expiresAt, seats } = await look(game);
  assert.deepEqual([expiresAt, seats[0].absent, seats[1].missed], [null, false, 0]);
  assert.equal((await players[0].post(`/games/${game.id}/resign`)).rated, true);
});

test('the move that ends a desertion cannot be undone, which would give time back', async (t) => {
  const { players, days } = await club(t);
  const game = await contestedGame(players, daily('pass'));
  await days(2);
  const { canUndo } = await players[0].post(`/games/${game.id}/actions`, { action: 'pass' });
  assert.equal(canUndo, false);
});

test('a clock that is ahead for a while ends no vacation, and no grace after a ban', async (t) => {
  const { server, players, look } = await club(t, 3);
  const [ann, bob, cy] = players;
  const games = [await startGame([ann, bob], daily('pass')), await startGame([ann, cy])];
  await bob.post('/me/vacation', { days: 10 });
  await server.admin.post(`/admin/users/${cy.id}/ban`);
  await server.settle();
  await server.jump(30 * DAY);
  await server.advance(HOUR);
  for (const game of games) await endTurn(ann, game);
  await server.jump(-30 * DAY);
  await server.advance(2 * DAY);
  assert.equal((await look(games[0])).seats[1].missed, 0);
  assert.equal((await look(games[1])).status, 'active');
});
