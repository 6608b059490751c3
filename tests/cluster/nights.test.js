import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { postgresProgram } from '../support/postgres.js';
import { clusterFor } from './cluster.js';

test('no clock stops at night while a server of an earlier schema is running', async (t) => {
  const { db, servers } = await clusterFor(t, { size: 1 });
  const { admin } = servers[0];
  const ann = await servers[0].guest();
  const open = (stopsAtNight) =>
    ann.send('POST', '/games', {
      ruleset: 'sample',
      seats: [{ kind: 'me' }, { kind: 'me' }],
      clock: { perTurnSeconds: 3600, stopsAtNight },
    });
  const file = await admin.get(`/admin/games/${(await open(true)).body.id}/export`);

  // All that such a server shows of itself is the lock that every writer holds.
  const earlier = spawn(postgresProgram('psql'), ['-Xq', db]);
  t.after(() => earlier.kill());
  earlier.stdin.write('SELECT pg_advisory_lock_shared(1414680139, 4);\n');
  await once(earlier.stdout, 'data');
  await assertRefused(open(true), 409, 'wrongStatus', /upgrade/);
  await assertRefused(admin.send('POST', '/admin/games/import', file), 409, 'wrongStatus', /upgrade/);
  assert.equal((await open(false)).status, 201);
});
