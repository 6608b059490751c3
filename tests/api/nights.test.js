// Clocks that stop from 23:00 to 08:00. All times here are UTC, in 2030, from noon on 7 January.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { act, endTurn, startGame } from '../support/games.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

const HOUR = 60 * 60;
const DAY = 24 * HOUR;
const TOKYO = 'Asia/Tokyo'; // its night is from 14:00 to 23:00
const NEW_YORK = 'America/New_York'; // from 04:00 to 13:00 in winter

const time = (text) => new Date(`2030 ${text} UTC`).toISOString();
const night = (from, until, hoursLeft) => ({
  from: time(from),
  until: time(until),
  timeLeftSeconds: hoursLeft * HOUR,
});

/** A player for each zone, of which null is unknown. */
async function nightTable(t, clock, zones, { begins, ...fields } = {}) {
  const server = await serverFor(t, { fakeClock: true, env: REACH_LOOPBACK });
  const at = (text) => server.advance((Date.parse(time(text)) - server.now) / 1000);
  if (begins) await at(begins);
  const players = await server.guests(zones.length);
  for (const [seat, timeZone] of zones.entries()) await players[seat].patch('/me', { timeZone });
  const game = await startGame(players, { clock: { ...clock, stopsAtNight: true }, ...fields });
  const path = `/games/${game.id}`;
  const look = () => players[0].get(path);
  return {
    server,
    players,
    game,
    path,
    at,
    look,
    assertDeadline: async (text) => assert.equal((await look()).deadline, time(text)),
    timeouts: () => server.sql("SELECT seat FROM entries WHERE kind = 'timeout'").length,
  };
}

test("each clock stops in its own player's night, and runs out when it said", async (t) => {
  const table = await nightTable(t, { perTurnSeconds: DAY }, [null, TOKYO]);
  const { server, players, game, path, at, look, assertDeadline, timeouts } = table;
  assert.equal(game.clock.stopsAtNight, true);
  await assertDeadline('Jan 8 21:00');
  await at('Jan 8 03:00');
  const asleep = await players[0].send('GET', path);
  assert.deepEqual(
    asleep.body.seats.map((seat) => seat.night),
    [night('Jan 7 23:00', 'Jan 8 08:00', 13), null],
  );
  await at('Jan 8 08:00');
  const headers = { 'if-none-match': asleep.headers.etag };
  assert.equal((await players[0].send('GET', path, undefined, { headers })).status, 200);
  assert.equal((await look()).seats[0].night, null);

  await endTurn(players[0], game);
  await assertDeadline('Jan 10 02:00');
  assert.doesNotMatch(JSON.stringify([await look(), await players[0].all(`${path}/history`)]), /Tokyo/);
  await at('Jan 10 01:59:59');
  await server.restart();
  assert.equal(timeouts(), 0);
  await server.advance(1);
  assert.equal(timeouts(), 1);
});

test('a change to summer time shortens the night, and a change back lengthens it', async (t) => {
  const zones = ['Europe/Berlin', 'Australia/Sydney'];
  const clock = { perTurnSeconds: 12 * HOUR };
  const table = await nightTable(t, clock, zones, { begins: 'Mar 30 17:00' });
  const { players, game, at, look, assertDeadline, timeouts } = table;
  assert.deepEqual(game.seats[0].night, night('Mar 30 22:00', 'Mar 31 06:00', 7));
  await assertDeadline('Mar 31 13:00');
  await at('Mar 31 12:59:59');
  assert.equal(timeouts(), 0);
  for (const player of players) await player.post(`/games/${game.id}/pause`);
  await at('Apr 6 10:00');
  await players[0].post(`/games/${game.id}/pause`, { paused: false });
  await endTurn(players[0], game);
  assert.deepEqual((await look()).seats[1].night, night('Apr 6 12:00', 'Apr 6 22:00', 10));
  await at('Apr 7 07:59:59');
  assert.equal(timeouts(), 0);
  await at('Apr 7 08:00');
  assert.equal(timeouts(), 1);
});

test('a bank pays only by day, through undo, added time, a vacation and a rewind', async (t) => {
  const clock = { bankSeconds: 20 * HOUR, incrementSeconds: HOUR };
  const table = await nightTable(t, clock, [null, TOKYO]);
  const { server, players, game, path, at, assertDeadline } = table;
  await assertDeadline('Jan 8 17:00');
  await at('Jan 7 22:00');
  await act(players[0], game, { action: 'pass' });
  await at('Jan 8 02:00');
  await players[0].post(`${path}/undo`);
  await assertDeadline('Jan 8 17:00');
  await server.admin.post(`/admin${path}/extend`, { seconds: 7 * HOUR });
  await assertDeadline('Jan 9 09:00');
  await players[0].post('/me/vacation', { days: 2 });
  await assertDeadline('Jan 11 09:00');
  await at('Jan 10 10:00');
  const { seats } = await endTurn(players[0], game);
  assert.equal(seats[0].timeLeftSeconds, 15 * HOUR);
  await server.admin.post(`/admin${path}/rewind`, { version: game.version, reason: 'A slip.' });
  await assertDeadline('Jan 11 15:00');
  await assertVerifies(server.db);
});

test('a new zone moves no deadline, and gives no second night in a day', async (t) => {
  const table = await nightTable(t, { bankSeconds: 20 * HOUR }, [TOKYO, null]);
  const { players, game, at, look, assertDeadline } = table;
  await assertDeadline('Jan 9 02:00');
  await at('Jan 7 22:00');
  await players[0].patch('/me', { timeZone: null });
  await act(players[0], game, { action: 'pass' });
  await assertDeadline('Jan 9 02:00');
  await at('Jan 7 23:00');
  for (const player of players) await endTurn(player, game);
  // It is night in UTC now, but this clock has only just woken.
  assert.deepEqual((await look()).seats[0].night, null);
  await assertDeadline('Jan 8 17:00');
  await at('Jan 8 16:00');
  await players[0].patch('/me', { timeZone: 'Asia/Kolkata' });
  await table.server.admin.post(`/admin${table.path}/extend`, { seconds: 2 * HOUR });
  for (const player of players) await endTurn(player, game);
  assert.deepEqual((await look()).seats[0].night, night('Jan 8 17:30', 'Jan 9 02:30', 1.5));
});

test('seats that move at once keep their own deadlines, whoever takes a choice back', async (t) => {
  const zones = [null, TOKYO, NEW_YORK];
  const table = await nightTable(t, { perTurnSeconds: 12 * HOUR }, zones, { ruleset: 'bids' });
  const { server, players, game, path, at, look } = table;
  const deadlines = async () => (await look()).seats.map(({ deadline }) => deadline);
  const expected = ['Jan 8 09:00', 'Jan 8 09:00', 'Jan 8 01:00'].map(time);
  assert.deepEqual(await deadlines(), expected);
  await at('Jan 7 15:00');
  for (const seat of [1, 2]) await act(players[seat], game, { action: 'bid', card: 5 });
  await at('Jan 8 00:00');
  for (const seat of [1, 2]) await players[seat].post(`${path}/undo`);
  assert.deepEqual(await deadlines(), expected);
  await assertVerifies(server.db);
});

test('a warning comes by day, and a notice has the true deadline after an outage', async (t) => {
  const clock = { perTurnSeconds: 4 * HOUR };
  const table = await nightTable(t, clock, [null, null], { begins: 'Jan 7 20:00' });
  const { server, players, game, at } = table;
  const receiver = await receiverFor(t);
  for (const player of players) await receiver.listen(player, '/hook');
  const told = async (text) => {
    await at(text);
    await server.advance(120);
    return receiver.takeNotices('/hook').map(({ kind, deadline }) => [kind, deadline]);
  };
  assert.deepEqual(await told('Jan 8 07:55'), []);
  assert.deepEqual(await told('Jan 8 08:00'), [['deadline', time('Jan 8 09:00')]]);
  await at('Jan 8 08:30');
  await endTurn(players[0], game);
  await server.restart({ downSeconds: 16 * HOUR });
  await server.settle();
  assert.deepEqual(await told('Jan 9 00:31'), [['turn', time('Jan 9 12:00')]]);
});

test('an outage gives back only daytime, and a move that waited for it still counts', async (t) => {
  const table = await nightTable(t, { perTurnSeconds: DAY }, [null, null]);
  const { server, players, game, path, at, look, assertDeadline } = table;
  await server.restart({ downSeconds: 20 });
  assert.equal((await look()).version, game.version);
  await at('Jan 7 22:00:20');
  await server.restart({ downSeconds: 5 * HOUR });
  await server.settle();
  const { seats, version } = await look();
  assert.equal(version, game.version + 1);
  assert.deepEqual(seats[0].night, night('Jan 7 23:00', 'Jan 8 08:00', 14));
  await assertDeadline('Jan 8 22:00');
  const headers = { 'if-match': `"${game.version}."` };
  await act(players[0], game, { action: 'pass' }, { headers });
  await players[0].post(`${path}/undo`);
  await assertDeadline('Jan 8 22:00');
});

test("a newcomer, an imported copy and a rematch have their own players' nights", async (t) => {
  const table = await nightTable(t, { perTurnSeconds: 12 * HOUR }, [NEW_YORK, null]);
  const { server, players, path, at, look } = table;
  const { admin } = server;
  const newcomer = await server.guest();
  await newcomer.patch('/me', { timeZone: TOKYO });
  await at('Jan 7 13:30');
  const { seats } = await admin.post(`/admin${path}/replace`, { seat: 0, userId: newcomer.id });
  assert.deepEqual(seats[0].night, night('Jan 7 14:00', 'Jan 7 23:00', 11.5));

  const file = await admin.get(`/admin${path}/export`);
  assert.doesNotMatch(JSON.stringify(file), /Tokyo/);
  await players[1].post(`${path}/resign`);
  const copy = await admin.post('/admin/games/import', file);
  assert.deepEqual((await newcomer.get(`/games/${copy.id}`)).seats[0].night, seats[0].night);
  await admin.post('/admin/games/import', await admin.get(`/admin/games/${copy.id}/export`));

  await newcomer.post(`${path}/rematch`);
  const { id } = await players[1].post(`${path}/rematch`);
  const rematch = await newcomer.get(`/games/${id}`);
  assert.deepEqual(rematch.seats[0].night, night('Jan 7 23:00', 'Jan 8 08:00', 2.5));
  assert.equal((await look()).seats[0].night, null);
  await assertVerifies(server.db);
});

test('a deserted game is not called off while its players sleep', async (t) => {
  const clock = { perTurnSeconds: HOUR, onTimeout: 'bot' };
  const { at, look } = await nightTable(t, clock, [null, null], { begins: 'Jan 7 20:30' });
  await at('Jan 7 21:30');
  await at('Jan 7 22:30');
  assert.equal((await look()).expiresAt, time('Jan 8 09:30'));
});

test('a clock of months stops at night too, and one of under an hour cannot', async (t) => {
  const { players, assertDeadline } = await nightTable(t, { bankSeconds: 200 * DAY }, [null, null]);
  await assertDeadline('Nov 23 12:00');
  const clock = { perTurnSeconds: HOUR - 1, stopsAtNight: true };
  const table = { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'open' }], clock };
  await assertRefused(players[0].send('POST', '/games', table), 400, 'invalidField', /an hour/);
});
