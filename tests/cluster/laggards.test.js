// A server that is behind the others, in its clock, its release or its writing, holds none back.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { endTurn, startGame } from '../support/games.js';
import { psql } from '../support/postgres.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { at, clusterFor, isReady, until } from './cluster.js';

const HOUR = 60 * 60;

test('a late beat makes no outage', async (t) => {
  const cluster = await clusterFor(t);
  const [punctual, late] = cluster.servers;
  await punctual.advance(HOUR);
  await late.advance(1);
  await late.restart({ downSeconds: HOUR - 1 });
  assert.deepEqual(punctual.sql('SELECT downtime FROM service'), [{ downtime: 0 }]);
});

test('a game whose rules only a newer server has is soon offered to the others', async (t) => {
  const [old] = (await clusterFor(t, { size: 1 })).servers;
  const players = await old.guests(2);
  const { id } = await startGame(players, { clock: { perTurnSeconds: 60 } });
  old.sql(`INSERT INTO setups VALUES ('newer', '{}', '{}');
           UPDATE games SET rules_version = 99, setup_id = 'newer'`);
  await old.restart();
  await assertRefused(players[0].send('GET', `/games/${id}`), 503, 'busy', /newer server/);
  await old.advance(60);
  assert.deepEqual(old.sql('SELECT due_at, version FROM games'), [
    { due_at: old.now + 5000, version: 2 },
  ]);

  old.sql('UPDATE games SET rules_version = 0');
  await old.restart();
  await assertRefused(players[0].send('GET', `/games/${id}`), 500, 'damaged');
});

test('a notice that was sent while the database was away is not sent again', async (t) => {
  const receiver = await receiverFor(t);
  const cluster = await clusterFor(t, { size: 1, proxied: true, env: REACH_LOOPBACK });
  const [[server], [proxy]] = [cluster.servers, cluster.proxies];
  const players = await server.guests(2);
  await receiver.listen(players[1], '/bob');
  await endTurn(players[0], await startGame(players));
  receiver.answers['/bob'] = (response) => {
    proxy.cut();
    response.end();
  };
  await Promise.all([server.advance(1), once(receiver, '/bob')]);
  receiver.answer('/bob', 200);
  proxy.mend();
  await until(() => server.advance(1).then(() => isReady(server)));
  await server.advance(1);
  await server.advance(HOUR);
  assert.equal(receiver.take('/bob').length, 1);
});

const skip = !process.env.TEST_LONG && "It waits for PostgreSQL's own clock.";
test('a server that freezes in mid-batch loses its locks', { skip }, async (t) => {
  const cluster = await clusterFor(t, { proxied: true });
  const [frozen, healthy] = cluster.servers;
  const players = await frozen.guests(2);
  const game = await startGame(players);
  const pass = (user) => user.send('POST', `/games/${game.id}/actions`, { action: 'pass' });
  cluster.proxies[0].lose('sync', /INSERT INTO entries/);
  const lost = pass(players[0]);
  const waiting = `SELECT 1 FROM pg_stat_activity WHERE datname = current_database()
                   AND state = 'active' AND wait_event = 'ClientRead'`;
  await until(() => psql(cluster.db, waiting).length > 0);
  process.kill(frozen.pid, 'SIGSTOP');
  const statuses = [];
  try {
    while (statuses.length < 2) statuses.push((await pass(at(healthy, players[0]))).status);
  } finally {
    process.kill(frozen.pid, 'SIGCONT');
  }
  assert.deepEqual([...statuses, (await lost).status], [503, 200, 503]);
});
