import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { failWrites, skipOnPostgres } from '../support/databases.js';
import { act, endTurn, startGame } from '../support/games.js';
import { serverFor } from '../support/server.js';

const HOUR = 60 * 60;
const DAY = 24 * HOUR;

async function timedTable(t, clock, seats = 2) {
  const server = await serverFor(t, { fakeClock: true });
  const players = await server.guests(seats);
  const game = await startGame(players, { clock });
  const path = `/games/${game.id}`;
  return {
    server,
    players,
    game,
    path,
    look: () => players[0].get(path),
    secondsLeft: async () =>
      (Date.parse((await players[0].get(path)).deadline) - server.now) / 1000,
    // From the database, so that asking cannot be what sets a timeout off.
    stored: () =>
      server
        .sql(`SELECT kind FROM entries WHERE version > ${game.version} ORDER BY version`)
        .map(({ kind }) => kind),
  };
}

test('a time a turn covers both actions, and starts anew with each turn', async (t) => {
  const { server, players, game, secondsLeft } = await timedTable(t, { perTurnSeconds: DAY });
  await server.advance(HOUR);
  await act(players[0], game, { action: 'pass' });
  assert.equal(await secondsLeft(), 23 * HOUR);
  const next = await endTurn(players[0], game);
  assert.deepEqual(
    next.seats.map(({ deadline }) => deadline),
    [null, next.deadline],
  );
  assert.equal(await secondsLeft(), DAY);
});

test('a bank is charged, and gains its increment up to its cap', async (t) => {
  const clock = { bankSeconds: 1000, incrementSeconds: 300, maxSeconds: 1100 };
  const { server, players, game, secondsLeft } = await timedTable(t, clock);
  await server.advance(700);
  await endTurn(players[0], game);
  await server.advance(50);
  const { seats } = await endTurn(players[1], game);
  assert.deepEqual(
    seats.map(({ timeLeftSeconds }) => timeLeftSeconds),
    [600, 1100],
  );
  assert.equal(await secondsLeft(), 600);
});

test('a timeout fires once, on time, with no request made, and wakes listeners', async (t) => {
  const { server, players, game, path, stored, secondsLeft } = await timedTable(t, {
    perTurnSeconds: DAY,
  });
  await server.restart();
  await server.advance(DAY - 1);
  assert.deepEqual(stored(), []);
  await server.restart();
  await server.advance(1);
  assert.deepEqual(stored(), ['timeout', 'action']);
  await server.restart();
  await server.advance(1);
  assert.deepEqual(stored(), ['timeout', 'action']);
  assert.equal(await secondsLeft(), DAY - 1);
  const [timeout, pass] = await players[0].all(`${path}/history?after=${game.version}`);
  assert.deepEqual([timeout.policy, pass.action, pass.auto], ['pass', { action: 'endTurn' }, true]);
  await assertRefused(players[0].send('POST', `${path}/undo`), 409, 'undoClosed');

  const stream = await players[0].stream(`${path}/events?after=${pass.version}`);
  await server.advance(DAY);
  assert.equal((await stream.next()).id, pass.version + 1);
});

test('a timeout fires on the real clock', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(2);
  const game = await startGame(players, { clock: { perTurnSeconds: 1, onTimeout: 'resign' } });
  const end = await players[1].get(`/games/${game.id}?after=${game.version + 1}&wait=60`);
  assert.deepEqual(end.result.winners, [1]);
  assert.ok(end.updatedAt >= game.deadline);
});

test('a bank with no cap says so, and grows', async (t) => {
  const clock = { bankSeconds: 1000, incrementSeconds: 300, onTimeout: 'pass' };
  const { players, game } = await timedTable(t, clock);
  assert.deepEqual(game.clock, clock);
  assert.equal((await endTurn(players[0], game)).seats[0].timeLeftSeconds, 1300);
});

test('an empty bank gets a tenth back, so that a late player can play on', async (t) => {
  const { server, players, game, secondsLeft } = await timedTable(t, { bankSeconds: 1000 });
  await server.advance(1000);
  await endTurn(players[1], game);
  assert.equal(await secondsLeft(), 100);
});

test('"resign" takes the late seat out', async (t) => {
  const { server, look, stored } = await timedTable(
    t,
    { perTurnSeconds: DAY, onTimeout: 'resign' },
    3,
  );
  await server.advance(DAY);
  assert.deepEqual(stored(), ['timeout', 'resigned']);
  assert.deepEqual(
    (await look()).seats.map(({ playing }) => playing),
    [false, true, true],
  );
});

test('"remind" leaves the turn with the late seat', async (t) => {
  const table = await timedTable(t, { perTurnSeconds: DAY, onTimeout: 'remind' });
  await table.server.advance(DAY);
  await table.server.advance(30 * DAY);
  assert.deepEqual(table.stored(), ['timeout']);
  assert.equal(await table.secondsLeft(), -30 * DAY);
  await endTurn(table.players[0], table.game);
  assert.equal(await table.secondsLeft(), DAY);
});

test('"bot" plays the seat until its player returns', async (t) => {
  const table = await timedTable(t, { perTurnSeconds: DAY, onTimeout: 'bot' });
  const { server, players, game, path, look } = table;
  await server.advance(DAY);
  await endTurn(players[1], game);
  await server.settle();
  const covered = await look();
  assert.deepEqual([covered.seats[0].covered, covered.toMove, covered.state.round], [true, [1], 2]);
  assert.equal((await players[0].post(`${path}/reclaim`)).seats[0].covered, false);
  await endTurn(players[1], game);
  await server.settle();
  assert.deepEqual([(await look()).toMove, await table.secondsLeft()], [[0], DAY]);
});

test('deadlines move by the length of an outage', async (t) => {
  const { server, stored, secondsLeft } = await timedTable(t, { perTurnSeconds: DAY });
  await server.advance(10 * HOUR);
  await server.restart({ downSeconds: 3 * DAY });
  await server.restart({ downSeconds: HOUR });
  assert.equal(await secondsLeft(), 14 * HOUR);
  await server.advance(14 * HOUR - 1);
  assert.deepEqual(stored(), []);
  await server.advance(1);
  assert.deepEqual(stored(), ['timeout', 'action']);
});

test('a vacation stops my clocks, in turns that begin during it too', async (t) => {
  const { server, players, game, look, secondsLeft } = await timedTable(t, { perTurnSeconds: DAY });
  await server.advance(4 * HOUR);
  const { vacation } = await players[0].post('/me/vacation', { days: 5 });
  assert.equal(vacation.daysLeft, 25);
  await server.restart();
  await server.advance(2 * DAY);
  assert.equal((await look()).seats[0].awayUntil, vacation.until);
  assert.equal(await secondsLeft(), 3 * DAY + 20 * HOUR);
  await endTurn(players[0], game);
  assert.equal(await secondsLeft(), DAY);
  await endTurn(players[1], game);
  assert.equal(await secondsLeft(), 4 * DAY);

  await server.advance(HOUR);
  assert.deepEqual((await players[0].delete('/me/vacation')).vacation, {
    until: null,
    daysLeft: 27,
    daysPerYear: 30,
  });
  await server.settle();
  assert.equal(await secondsLeft(), DAY);
});

test('vacation days are limited in each year', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const user = await server.guest();
  await user.post('/me/vacation', { days: 20 });
  await assertRefused(
    user.send('POST', '/me/vacation', { days: 11 }),
    422,
    'notEnoughVacation',
    /10/,
  );
  const { vacation } = await user.post('/me/vacation', { days: 10 });
  assert.equal(Date.parse(vacation.until), server.now + 30 * DAY * 1000);
  await server.advance(365 * DAY);
  assert.equal((await user.get('/me')).vacation.daysLeft, 30);
});

test('a table pauses when all agree, and anyone resumes it', async (t) => {
  const { server, players, path, stored, secondsLeft } = await timedTable(t, {
    perTurnSeconds: DAY,
  });
  assert.equal((await players[0].post(`${path}/pause`)).paused, false);
  await players[0].post(`${path}/pause`);
  await server.advance(HOUR);
  const paused = await players[1].post(`${path}/pause`, { paused: true });
  assert.deepEqual([paused.paused, paused.deadline], [true, null]);
  await server.advance(40 * DAY);
  const pass = players[0].send('POST', `${path}/actions`, { action: 'pass' });
  await assertRefused(pass, 409, 'wrongStatus', /paused/);
  assert.deepEqual(await players[0].all('/me/games?turn=mine'), []);
  await players[1].post(`${path}/pause`, { paused: false });
  assert.equal(await secondsLeft(), 23 * HOUR);
  assert.deepEqual(stored(), ['pauseRequested', 'paused', 'resumed']);
});

test('more deadlines than the cache or one sweep holds all fire', async (t) => {
  const server = await serverFor(t, { fakeClock: true, env: { TURNKEEP_STORE_CACHED_GAMES: 5 } });
  const user = await server.guest();
  const table = { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'me' }] };
  const clock = { perTurnSeconds: 60, onTimeout: 'resign' };
  await Promise.all(Array.from({ length: 270 }, () => user.post('/games', { ...table, clock })));
  await server.advance(60);
  assert.deepEqual(server.sql('SELECT status, version, count(*) AS n FROM games GROUP BY 1, 2'), [
    { status: 'finished', version: 3, n: 270 },
  ]);
});

test('the games that are due are found by an index', async (t) => {
  if (skipOnPostgres(t, "It reads SQLite's plan.")) return;
  const server = await serverFor(t);
  const file = new URL('../../server/store/games/due_games.c', import.meta.url);
  const source = readFileSync(file, 'utf8');
  const query = /"(SELECT due_at.*?)" SQL_LOCKING/s.exec(source)[1].replace(/"\s+"/g, '');
  const plan = execFileSync('sqlite3', [server.db, `EXPLAIN QUERY PLAN ${query}`]).toString();
  assert.match(plan, /SEARCH games USING INDEX games_due/);
  assert.doesNotMatch(plan, /SCAN|TEMP/);
});

test('games that stay due, more than one sweep holds, keep no timeout from firing', async (t) => {
  const server = await serverFor(t);
  const user = await server.guest();
  const table = { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'me' }] };
  await Promise.all(Array.from({ length: 260 }, () => user.post('/games', table)));
  server.sql('UPDATE games SET due_at = 1');
  failWrites(server, 'UPDATE ON games', 'old.due_at = 1 AND new.revision <> old.revision');
  await server.restart();
  const { id } = await user.post('/games', { ...table, clock: { perTurnSeconds: 1 } });
  assert.ok((await user.get(`/games/${id}?after=1&wait=30`)).version > 1);
});
