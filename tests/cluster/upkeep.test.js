// What nobody asks for is done once, by whichever server is there.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { assertVerifies } from '../support/commands.js';
import { failWrites } from '../support/databases.js';
import { endTurn, startGame } from '../support/games.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { at, clusterFor, isReady, until } from './cluster.js';

const HOUR = 60 * 60;
const GAME_LEASE = 15;
const CHANNEL_LEASE = 120;
const OUTBOX_LOOK = 5;

// From the database, so that asking cannot be what sets anything off.
function countEntries({ servers }, kind) {
  return servers[0].sql(`SELECT 1 FROM entries WHERE kind = '${kind}'`).length;
}

test('with three servers, each warning and timeout comes once, and is told once', async (t) => {
  const receiver = await receiverFor(t);
  const cluster = await clusterFor(t, { size: 3, env: REACH_LOOPBACK });
  const [other] = await cluster.guests();
  const late = [...(await cluster.guests()), ...(await cluster.guests())];
  const clock = { perTurnSeconds: 8 * HOUR, onTimeout: 'pass' };
  for (const player of late) {
    await receiver.listen(player, '/hook', { notices: ['deadline'] });
    await startGame([player, at(player.server, other)], { clock });
  }
  async function assertEachIsTold(kind) {
    await cluster.advance(OUTBOX_LOOK);
    const notices = receiver.takeNotices('/hook');
    assert.deepEqual(notices.map((notice) => notice.kind), Array(late.length).fill(kind));
    assert.equal(new Set(notices.map(({ game }) => game.id)).size, late.length);
  }
  await cluster.advance(7 * HOUR);
  await assertEachIsTold('deadline');
  assert.equal(countEntries(cluster, 'timeout'), 0);
  await cluster.advance(HOUR);
  await assertEachIsTold('overdue');
  await cluster.advance(HOUR);
  assert.deepEqual([countEntries(cluster, 'timeout'), receiver.take('/hook')], [late.length, []]);
});

test("a killed server's deadlines are kept by another, and do not move", async (t) => {
  const cluster = await clusterFor(t);
  const [doomed, survivor] = cluster.servers;
  const players = await doomed.guests(2);
  const game = await startGame(players, { clock: { perTurnSeconds: HOUR } });
  await doomed.kill();
  await cluster.advance(HOUR - 1);
  assert.equal(countEntries(cluster, 'timeout'), 0);
  await cluster.advance(1);
  assert.equal(countEntries(cluster, 'timeout'), 1);

  const { deadline } = await at(survivor, players[0]).get(`/games/${game.id}`);
  await doomed.start({ downSeconds: HOUR });
  assert.equal((await players[0].get(`/games/${game.id}`)).deadline, deadline);
});

test('deadlines move by the time in which every server was down, once', async (t) => {
  const cluster = await clusterFor(t);
  const [first] = cluster.servers;
  const players = await first.guests(2);
  const game = await startGame(players, { clock: { perTurnSeconds: 10 * HOUR } });
  await first.kill();
  await cluster.advance(HOUR);
  await cluster.servers[1].kill();
  first.now = cluster.servers[1].now;
  await Promise.all(cluster.servers.map((server) => server.start({ downSeconds: 3 * HOUR })));
  for (const server of cluster.servers) {
    const { deadline } = await at(server, players[0]).get(`/games/${game.id}`);
    assert.equal(Date.parse(deadline) - Date.parse(game.deadline), 3 * HOUR * 1000);
  }
});

test('deadlines move while no server reaches the database, and not while one does', async (t) => {
  const cluster = await clusterFor(t, { proxied: true });
  const players = await cluster.guests();
  const game = await startGame(players, { clock: { perTurnSeconds: 10 * HOUR } });
  async function secondsMovedAfterCutting(proxies) {
    await cluster.advance(0);
    proxies.forEach((proxy) => proxy.cut());
    await cluster.advance(HOUR);
    proxies.forEach((proxy) => proxy.mend());
    let waited = 0;
    for (const server of cluster.servers)
      await until(() => cluster.advance(1).then(() => ++waited && isReady(server)));
    const seen = await Promise.all(players.map((player) => player.get(`/games/${game.id}`)));
    assert.equal(seen[0].deadline, seen[1].deadline);
    return { moved: (Date.parse(seen[0].deadline) - Date.parse(game.deadline)) / 1000, waited };
  }
  assert.equal((await secondsMovedAfterCutting(cluster.proxies.slice(1))).moved, 0);
  const { moved, waited } = await secondsMovedAfterCutting(cluster.proxies);
  assert.ok(moved >= HOUR && moved <= HOUR + waited, `${moved} s`);
});

/** The first server ends while a game of bots is its to play, before it has made a move. */
async function leaveBots(t, signal) {
  const cluster = await clusterFor(t, { size: 3 });
  const [leaver, stayer] = cluster.servers;
  leaver.env.PGAPPNAME = 'leaver';
  await leaver.restart();
  const isItsMove = "new.kind = 'action' AND current_setting('application_name') = 'leaver'";
  failWrites(stayer, 'INSERT ON entries', isItsMove);
  const seats = Array(2).fill({ kind: 'bot', level: 'random' });
  await (await leaver.guest()).post('/games', { ruleset: 'sample', seats });
  await leaver.kill(signal);
  return { cluster, status: () => stayer.sql('SELECT status FROM games')[0].status };
}

test("a killed server's bots wait out its lease, and then take each turn once", async (t) => {
  const { cluster, status } = await leaveBots(t, 'SIGKILL');
  await cluster.advance(GAME_LEASE - 1);
  assert.equal(countEntries(cluster, 'action'), 0);
  await cluster.advance(1);
  assert.equal(status(), 'finished');
  assert.equal(await assertVerifies(cluster.db), 1);
  for (const { log } of cluster.running) assert.equal(log, '');
});

test('a server that is stopped hands its bots over at once', async (t) => {
  const { cluster, status } = await leaveBots(t, 'SIGTERM');
  await cluster.advance(1);
  assert.equal(status(), 'finished');
});

test('a webhook is with one server at a time, and goes again if that one is killed', async (t) => {
  const receiver = await receiverFor(t);
  const cluster = await clusterFor(t, { env: REACH_LOOPBACK });
  const [doomed, survivor] = cluster.servers;
  const players = await doomed.guests(2);
  await receiver.listen(players[1], '/bob');
  await endTurn(players[0], await startGame(players));
  receiver.answers['/bob'] = () => {};
  const hanging = doomed.advance(1).catch(() => {});
  await once(receiver, '/bob');
  const [first] = receiver.take('/bob');
  receiver.answer('/bob', 200);
  await survivor.advance(OUTBOX_LOOK + 1);
  assert.deepEqual(receiver.take('/bob'), []);

  await Promise.all([doomed.kill(), hanging]);
  await cluster.advance(CHANNEL_LEASE);
  await cluster.advance(HOUR);
  const ids = receiver.take('/bob').map(({ headers }) => headers['webhook-id']);
  assert.deepEqual(ids, [first.headers['webhook-id']]);
});
