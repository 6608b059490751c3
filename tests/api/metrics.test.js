import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { tool } from '../support/commands.js';
import { fillDisk, holdWrites } from '../support/databases.js';
import { endTurn, startGame } from '../support/games.js';
import { serverFor } from '../support/server.js';
import { readMetrics } from '../support/watching.js';

const outside = (client, path) => client.send('GET', path, undefined, { prefix: '' });
const readiness = async (server) => (await outside(server.anonymous, '/readyz')).status;

test('the metrics are for admins, count what happened, and pass promtool', async (t) => {
  const env = { TURNKEEP_NOTICES_ALLOW_PRIVATE_ADDRESSES: 'on' };
  const server = await serverFor(t, { fakeClock: true, env });
  const players = await server.guests(2);
  await assertRefused(outside(server.anonymous, '/metrics'), 401, 'notLoggedIn');
  await assertRefused(outside(players[0], '/metrics'), 403, 'notAdmin');
  await players[1].post('/me/channels', { kind: 'ntfy', target: `${server.url}/nowhere` });
  const game = await startGame(players);
  const stream = await players[0].stream(`/games/${game.id}/events`);
  await players[1].send('POST', `/games/${game.id}/actions`, { action: 'pass' });
  await endTurn(players[0], game);
  await server.advance(5);
  const metrics = await readMetrics(server);
  stream.close();
  const actions = 'method="POST",route="/api/v1/games/{id}/actions"';
  const events = 'method="GET",route="/api/v1/games/{id}/events"';
  const times = 'turnkeep_http_request_duration_seconds';
  for (const [name, value] of Object.entries({
    [`turnkeep_http_requests_total{${actions},status="200"}`]: 1,
    [`turnkeep_http_requests_total{${actions},status="409"}`]: 1,
    [`turnkeep_http_requests_total{${events},status="200"}`]: 1,
    [`${times}_bucket{${actions},le="+Inf"}`]: 2,
    [`${times}_count{${events}}`]: 0,
    'turnkeep_listeners{kind="stream"}': 1,
    'turnkeep_listeners{kind="poll"}': 0,
    'turnkeep_games{status="active"}': 1,
    'turnkeep_games{status="open"}': 0,
    'turnkeep_queue_length{queue="bots"}': 0,
    'turnkeep_queue_limit{queue="passwords"}': 256,
    turnkeep_games_cached: 1,
    turnkeep_users: 2,
    turnkeep_outbox_notices: 1,
    turnkeep_outbox_oldest_age_seconds: 5,
    turnkeep_commit_failures_total: 0,
    turnkeep_ready: 1,
  }))
    assert.equal(metrics[name], value, name);
  assert.ok(metrics[`${times}_sum{${actions}}`] > 0);
  assert.ok(metrics.turnkeep_commit_batch_writes_sum >= 6);
  assert.ok(metrics.turnkeep_commit_duration_seconds_sum > 0);

  const { text: input } = await server.admin.send('GET', '/admin/metrics');
  const checked = spawnSync(tool('promtool'), ['check', 'metrics'], { input, encoding: 'utf8' });
  assert.deepEqual([checked.status, checked.stdout, checked.stderr], [0, '', '']);
});

test('callers cannot make new series', async (t) => {
  const server = await serverFor(t);
  const send = (method, path) => fetch(server.url + path, { method }).then((it) => it.text());
  const names = async (word, method) => {
    for (const path of ['/', '/a.', '/api/v1/', '/api/v1/games/']) await send('GET', path + word);
    await send(method, `/api/v1/${word}`);
    await readMetrics(server);
    return Object.keys(await readMetrics(server));
  };
  assert.deepEqual(await names('one', 'PURGE'), await names('two', 'MERGE'));
});

test('/readyz fails while nothing can be written, and recovers with no traffic', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  await server.guest('taken');
  await server.settle();
  const makeRoom = fillDisk(server);
  await server.advance(1);
  assert.equal(await readiness(server), 503);
  // This writes nothing, and so proves nothing.
  const again = server.anonymous.send('POST', '/guests', { name: 'taken' });
  await assertRefused(again, 409, 'nameTaken');
  const metrics = await readMetrics(server);
  assert.deepEqual([metrics.turnkeep_ready, metrics.turnkeep_commit_failures_total], [0, 1]);
  assert.equal(await readiness(server), 503);
  assert.equal((await outside(server.anonymous, '/healthz')).status, 200);
  makeRoom();
  await server.advance(1);
  assert.equal(await readiness(server), 200);
});

test('/readyz fails while a write hangs, but not for one damaged row', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const players = await server.guests(2);
  const game = await startGame(players);
  server.sql(`INSERT INTO entries (game_id, version, kind, seat, at, progress)
              VALUES ('${game.id}', ${game.version + 1}, 'action', 0, 0, '')`);
  const passed = players[0].send('POST', `/games/${game.id}/actions`, { action: 'pass' });
  await assertRefused(passed, 503, 'storeFailed');
  assert.equal(await readiness(server), 200);

  const release = await holdWrites(t, server);
  const advances = [server.advance(11), server.advance(11)];
  while ((await readiness(server)) === 200);
  assert.equal((await readMetrics(server)).turnkeep_commit_failures_total, 1);
  release();
  await Promise.all(advances);
  assert.equal(await readiness(server), 200);
});
