// One server's connections to the database break, while another's hold.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { persist } from '../faults/ledger.js';
import { assertRefused } from '../support/client.js';
import { act, endTurn, startGame } from '../support/games.js';
import { psql } from '../support/postgres.js';
import { at, isReady, until, useCluster } from './cluster.js';

const cluster = useCluster({ proxied: true, fakeClock: false });
const PASS = { action: 'pass' };
const MOVE = /INSERT INTO entries/;

/** Bob is at the server whose connections break, and listens there. */
async function table() {
  const [ann, bob] = await cluster.guests();
  const game = await startGame([ann, bob]);
  const path = `/games/${game.id}`;
  const stream = await bob.stream(`${path}/events`);
  await stream.next();
  return { ann, bob, game, path, stream, proxy: cluster.proxies[1] };
}

/** As a client does, while the server finds its connections again. */
async function retrying(send) {
  let reply;
  await until(async () => (reply = await send()).status !== 503);
  return reply;
}

/** A server that cannot read a game may end its streams, which a client then resumes. */
function resuming(stream, user, { id, version }) {
  return async function next() {
    const event = await stream.next();
    if (event) version = event.id;
    else stream = await persist(() => user.stream(`/games/${id}/events?after=${version}`));
    return event ?? next();
  };
}

async function untilRecovered() {
  for (const server of cluster.servers) await until(() => isReady(server));
}

test('cut off, a server refuses to answer; then it catches up unasked', async () => {
  const { ann, bob, game, path, stream, proxy } = await table();
  const [leaver] = await cluster.guests();
  const ending = await at(bob.server, leaver).stream('/me/events');
  await ending.next();
  proxy.cut();
  await act(ann, game, PASS);
  await endTurn(ann, game);
  const line = await ann.post(`${path}/chat`, { text: 'Your turn' });
  await leaver.delete('/tokens/current');
  await assertRefused(bob.send('GET', path), 503, 'storeFailed');
  assert.equal(await isReady(bob.server), false);

  proxy.mend();
  const events = [await stream.next(), await stream.next(), await stream.next()];
  assert.deepEqual(events.flatMap(({ id }) => id ?? []), [game.version + 1, game.version + 2]);
  assert.deepEqual(events.find(({ event }) => event === 'chat').data, line);
  assert.equal(await ending.next(), null);
  await untilRecovered();
  assert.equal((await endTurn(bob, game)).version, game.version + 3);
  assert.ok(!bob.server.log.includes(new URL(cluster.db).password));
});

test('a server that has missed more news than is kept forgets all that it knew', async () => {
  const { ann, bob, game, path, stream, proxy } = await table();
  const [leaver] = await cluster.guests();
  await at(bob.server, leaver).get('/me');
  proxy.cut();
  await endTurn(ann, game);
  await leaver.delete('/tokens/current');
  await cluster.servers[0].guest('Latest');
  psql(cluster.db, 'DELETE FROM news WHERE id < (SELECT max(id) FROM news)');

  proxy.mend();
  assert.equal(await stream.next(), null);
  await untilRecovered();
  await assertRefused(at(bob.server, leaver).send('GET', '/me'), 401, 'invalidToken');
  const headers = { 'last-event-id': game.version };
  const resumed = await bob.stream(`${path}/events`, { headers });
  assert.equal((await resumed.next()).id, game.version + 1);
});

for (const [lost, what, isStored] of [
  ['answer', 'the answer to COMMIT', true],
  ['commit', 'COMMIT', false],
]) {
  for (const [where, retryAt] of [['there', 1], ['elsewhere', 0]]) {
    test(`when ${what} is lost, a move that is sent again ${where} is played once`, async () => {
      const { ann, bob, game, path, stream, proxy } = await table();
      const headers = { 'idempotency-key': 'a' };
      const pass = (server) => at(server, ann).send('POST', `${path}/actions`, PASS, { headers });
      const nextEvent = resuming(stream, bob, game);
      proxy.lose(lost, MOVE, { thenCut: true });
      await assertRefused(pass(bob.server), 503, 'storeFailed');
      proxy.mend();
      if (isStored) assert.equal((await nextEvent()).id, game.version + 1);
      await untilRecovered();
      for (const player of [ann, bob])
        assert.equal((await player.get(path)).version, game.version + Number(isStored));

      const again = await retrying(() => pass(cluster.servers[retryAt]));
      assert.deepEqual(
        [again.body.version, 'idempotency-replayed' in again.headers],
        [game.version + 1, isStored],
      );
      if (!isStored) assert.equal((await nextEvent()).id, game.version + 1);
      await ann.post(`${path}/resign`);
      const { id, data } = await nextEvent();
      assert.deepEqual([id, data.status], [game.version + 2, 'finished']);
    });
  }
}

test('a server that loses the answer to COMMIT never plays the move again', async () => {
  const { ann, bob, game, path, proxy } = await table();
  const pass = (headers) => at(bob.server, ann).send('POST', `${path}/actions`, PASS, { headers });
  proxy.lose('answer', MOVE);
  await assertRefused(pass(), 503, 'storeFailed');
  assert.equal((await bob.get(path)).version, game.version + 1);
  // With a key it can find out, from the receipt.
  proxy.lose('answer', MOVE);
  const { body, headers } = await pass({ 'idempotency-key': 'a' });
  assert.deepEqual([body.version, headers['idempotency-replayed']], [game.version + 2, 'true']);
  assert.equal((await ann.get(path)).version, game.version + 2);
});

test('a COMMIT that lands after the move was sent again does not double it', async () => {
  const { ann, bob, game, path, stream, proxy } = await table();
  const headers = { 'idempotency-key': 'a' };
  const pass = () => at(bob.server, ann).send('POST', `${path}/actions`, PASS, { headers });
  proxy.lose('time', MOVE);
  await assertRefused(pass(), 503, 'storeFailed');
  const again = pass();
  await until(() => cluster.countWaitingForLocks() > 0);
  proxy.deliver();
  const reply = await again;
  assert.equal(reply.body.version, game.version + 1);
  assert.equal(reply.headers['idempotency-replayed'], 'true');
  assert.equal((await stream.next()).id, game.version + 1);
  assert.equal((await ann.get(path)).version, game.version + 1);
});

test('when the answer to its COMMIT is lost, a log-out still holds on that server', async () => {
  const { bob, stream, proxy } = await table();
  proxy.lose('answer', /DELETE FROM tokens/);
  await assertRefused(bob.send('DELETE', '/tokens/current'), 503, 'storeFailed');
  await assertRefused(retrying(() => bob.send('GET', '/me')), 401, 'invalidToken');
  assert.equal(await stream.next(), null);
});
