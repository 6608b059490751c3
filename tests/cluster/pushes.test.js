import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { startGame } from '../support/games.js';
import { Device } from '../support/push.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { at, clusterFor, joinAsEarlierServer } from './cluster.js';

test('servers share one key and push once, and take no subscription in an upgrade', async (t) => {
  const receiver = await receiverFor(t);
  const cluster = await clusterFor(t, { env: REACH_LOOPBACK });
  const [ann, bob] = await cluster.guests();
  const phone = await new Device(receiver, '/phone').subscribe(ann, { notices: ['turn', 'chat'] });
  assert.equal((await bob.get('/session')).push.publicKey, phone.publicKey);
  const [, seen] = [await startGame([ann, bob], { name: 'Told' }), await startGame([ann, bob])];
  const sighting = { gameId: seen.id, version: seen.version };
  await at(bob.server, ann).post(`/me/channels/${phone.channel.id}/seen`, sighting);
  await cluster.advance(30);
  assert.deepEqual(phone.takeSentences(), ['Your turn in "Told".']);

  // It would take a push channel for a webhook, and a notice of chat for one of a turn.
  await joinAsEarlierServer(t, cluster.db);
  await assertRefused(bob.send('POST', '/me/channels', phone.subscription), 503, 'busy', /upgrade/);
  await bob.post(`/games/${seen.id}/chat`, { text: 'Hello' });
  assert.deepEqual(bob.server.sql('SELECT kind FROM outbox'), []);
});
