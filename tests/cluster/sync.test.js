import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { turnkeep } from '../support/commands.js';
import { endTurn, startGame } from '../support/games.js';
import { postgresProgram } from '../support/postgres.js';
import { serverFor } from '../support/server.js';
import { App, syncedApp } from '../support/sync.js';
import { at, useCluster } from './cluster.js';

const cluster = useCluster();

test('a change that is begun first and committed last is not missed', async (t) => {
  const [me, you] = await cluster.guests();
  const seats = [{ kind: 'me' }, { kind: 'invite', name: me.name }];
  const table = await you.post('/games', { ruleset: 'sample', seats });
  const game = await startGame([me, you]);
  const app = await syncedApp(me);

  // As a server of the release before, which knows nothing of `player_changes`.
  const old = spawn(postgresProgram('psql'), ['-Xq', cluster.db]);
  t.after(() => old.kill());
  old.stdin.write(`BEGIN; UPDATE seats SET kind = 'open', user_id = NULL
                   WHERE game_id = '${table.id}' AND seat = 1; SELECT 1;\n`);
  await once(old.stdout, 'data');
  await you.post(`/games/${game.id}/resign`);
  await app.assertGets([game]);

  old.stdin.end('COMMIT;\n');
  await once(old, 'close');
  await app.assertGets([], [table], { user: at(cluster.servers[1], me) });
});

test('an app that asks each server in turn keeps up with games that end on both', async () => {
  const [me, you] = await cluster.guests();
  const app = await syncedApp(me);
  const here = (turn, user) => at(cluster.servers[turn % 2], user);
  const playOut = async (_, turn) => {
    const game = await startGame([here(turn, me), here(turn + 1, you)]);
    await endTurn(here(turn, me), game);
    await here(turn, you).post(`/games/${game.id}/chat`, { text: 'Enough.' });
    await here(turn + 1, you).post(`/games/${game.id}/resign`);
  };
  let isPlaying = true;
  // More than are followed once they are over.
  const played = Promise.all(Array.from({ length: 30 }, playOut))
    .finally(() => (isPlaying = false));
  for (let turn = 0; isPlaying; turn++)
    await app.page(`since=${app.since}&limit=3`, here(turn, me));
  await played;
  await app.assertCatchesUp();
  assert.equal(app.games.size, 30);
  await app.assertGets([], [], { user: here(1, me) });
});

test('an app starts over at a copy of the site', async (t) => {
  const [me, you] = await cluster.guests();
  const game = await startGame([me, you]);
  const { since } = await syncedApp(me);
  const db = path.join(cluster.servers[0].folder, 'copy.db');
  await Promise.all(cluster.servers.map((server) => server.kill('SIGTERM')));
  const { status, stderr } = await turnkeep('copy', '--from', cluster.db, '--to', db);
  assert.equal(status, 0, stderr);

  const moved = at(await serverFor(t, { db, fakeClock: true }), me);
  await assertRefused(moved.send('GET', `/me/sync?since=${since}`), 410, 'startOver');
  await new App(moved).assertGets([game]);
});
