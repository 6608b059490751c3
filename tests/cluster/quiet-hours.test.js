import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { postgresProgram } from '../support/postgres.js';
import { Device } from '../support/push.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { clusterFor, until } from './cluster.js';

const MORNING = Date.UTC(2030, 0, 7, 20);

test('ending quiet hours frees a notice that another server is just putting off', async (t) => {
  const cluster = await clusterFor(t, { size: 1, env: REACH_LOOPBACK });
  const [ann, bob] = await cluster.servers[0].guests(2);
  await bob.patch('/me', { quietHours: { from: '10:00', to: '20:00' } });
  const phone = await new Device(await receiverFor(t), '/phone').subscribe(bob);
  await endTurn(ann, await startGame([ann, bob], { name: 'Late' }));
  await cluster.advance(0);

  // The notice falls due, and that server's claim writes this.
  cluster.servers[0].sql('UPDATE channels SET due_at = 0; UPDATE outbox SET ready_at = 0');
  const other = spawn(postgresProgram('psql'), ['-Xq', cluster.db]);
  t.after(() => other.kill());
  other.stdin.write(`BEGIN; UPDATE channels SET due_at = ${MORNING};
                     UPDATE outbox SET ready_at = ${MORNING}; SELECT 1;\n`);
  await once(other.stdout, 'data');
  let isChanged = false;
  const changing = bob.patch('/me', { quietHours: null }).finally(() => (isChanged = true));
  await until(() => isChanged || cluster.countWaitingForLocks() > 0);
  other.stdin.end('COMMIT;\n');
  await Promise.all([changing, once(other, 'exit')]);
  await cluster.advance(0);
  assert.deepEqual(phone.takeSentences(), ['Your turn in "Late".']);
});
