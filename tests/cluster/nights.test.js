import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { clusterFor, joinAsEarlierServer } from './cluster.js';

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

  await joinAsEarlierServer(t, db);
  await assertRefused(open(true), 409, 'wrongStatus', /upgrade/);
  await assertRefused(admin.send('POST', '/admin/games/import', file), 409, 'wrongStatus', /upgrade/);
  assert.equal((await open(false)).status, 201);
});
