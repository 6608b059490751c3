import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { endTurn, startGame } from '../support/games.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { serverFor, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true, env: REACH_LOOPBACK });

test('a channel is added, listed, changed and removed, and its secret is shown once', async (t) => {
  const receiver = await receiverFor(t);
  const ann = await server.guest();
  const { secret, ...hook } = await receiver.listen(ann, '/hook');
  assert.match(secret, /^whsec_[\w+/]{43}=$/);
  assert.deepEqual(hook.notices, ['turn', 'invitation', 'deadline', 'end']);
  await server.advance(1);
  const chat = await receiver.listen(ann, '/chat', { kind: 'discord', notices: ['end', 'turn'] });
  assert.deepEqual([chat.notices, chat.verified, chat.secret], [['turn', 'end'], true, undefined]);
  assert.deepEqual(await ann.all('/me/channels?limit=1'), [hook, chat]);

  const changed = await ann.patch(`/me/channels/${hook.id}`, { notices: [] });
  assert.deepEqual(changed, { ...hook, notices: [] });
  await ann.delete(`/me/channels/${chat.id}`);
  assert.deepEqual(await ann.all('/me/channels'), [changed]);
});

test('a repeated Idempotency-Key gives the same channel and secret', async (t) => {
  const body = { kind: 'webhook', target: (await receiverFor(t)).url };
  const ann = await server.guest();
  const add = () => ann.post('/me/channels', body, { headers: { 'idempotency-key': 'once' } });
  assert.deepEqual(await add(), await add());
});

test('nobody else, nor an API token, can see or touch a channel', async (t) => {
  const receiver = await receiverFor(t);
  const [ann, bob] = [await server.register(), await server.guest()];
  const path = `/me/channels/${(await receiver.listen(ann, '/ann')).id}`;
  const bot = new Client(server, await ann.post('/me/tokens', { name: 'bot' }));
  const calls = [['PATCH', path, { notices: [] }], ['DELETE', path], ['POST', `${path}/test`]];
  for (const call of calls) {
    await assertRefused(bob.send(...call), 404, 'notFound');
    await assertRefused(bot.send(...call), 403, 'needsLogIn');
  }
  await assertRefused(ann.send('DELETE', `${path}x`), 404, 'notFound');
  await assertRefused(bot.send('GET', '/me/channels'), 403, 'needsLogIn');
  await assertRefused(bot.send('POST', '/me/channels', { kind: 'email' }), 403, 'needsLogIn');
  assert.deepEqual(await bob.all('/me/channels'), []);
  assert.equal((await ann.all('/me/channels'))[0].notices.length, 4);
});

test('a bad channel is refused with its cause, as are a repeat and an eleventh', async (t) => {
  const receiver = await receiverFor(t);
  const ann = await server.guest();
  const add = (fields) =>
    ann.send('POST', '/me/channels', { kind: 'ntfy', target: `${receiver.url}/0`, ...fields });
  await assertRefused(add({ kind: 'pigeon' }), 400, 'invalidField', /kind/);
  await assertRefused(add({ notices: ['gossip'] }), 400, 'invalidField', /notices.*turn/);
  await assertRefused(add({ notices: [1] }), 400, 'invalidField', /notices/);
  await assertRefused(add({ target: null }), 400, 'missingField', /target/);
  for (const target of ['', receiver.url.replace('http', 'ftp'), `${receiver.url}/\r\nX-A: b`]) {
    await assertRefused(add({ target }), 400, 'invalidField', /target.*URL/);
  }
  for (let count = 0; count < 10; count++) {
    await receiver.listen(ann, `/${count}`, { kind: 'ntfy' });
  }
  await assertRefused(add(), 409, 'conflict', /already/);
  await assertRefused(add({ kind: 'slack' }), 429, 'quotaReached', /10 channels/);
});

test('with no SMTP, the session says so, and mail is refused', async () => {
  const ann = await server.guest();
  const email = 'ann@example.org';
  assert.equal((await ann.get('/session')).features.email, false);
  const adding = ann.send('POST', '/me/channels', { kind: 'email', target: email });
  await assertRefused(adding, 422, 'notAvailable', /no email/);
  await assertRefused(ann.send('POST', '/password-resets', { email }), 422, 'notAvailable');
});

test('removing a channel, or the account, empties its outbox', async (t) => {
  const receiver = await receiverFor(t);
  const [ann, bob] = await server.guests(2);
  const first = await receiver.listen(bob, '/bob');
  await receiver.listen(bob, '/bob', { kind: 'slack' });
  const game = await startGame([ann, bob]);
  await endTurn(ann, game);
  const waiting = () => server.sql(`SELECT 1 FROM outbox WHERE game_id = '${game.id}'`).length;
  assert.equal(waiting(), 2);
  await bob.delete(`/me/channels/${first.id}`);
  assert.equal(waiting(), 1);
  await bob.delete('/me');
  await server.advance(60);
  assert.deepEqual([waiting(), receiver.connections], [0, 0]);
  assert.deepEqual(server.sql(`SELECT 1 FROM channels WHERE user_id = '${bob.id}'`), []);
});

test('tests are rate limited', async (t) => {
  const env = { ...REACH_LOOPBACK, TURNKEEP_LIMITS_RATE: 'on' };
  const ann = await (await serverFor(t, { fakeClock: true, env })).guest();
  const path = `/me/channels/${(await (await receiverFor(t)).listen(ann, '/ann')).id}/test`;
  for (let count = 0; count < 20; count++) await ann.post(path);
  await assertRefused(ann.send('POST', path), 429, 'rateLimited', /tests/);
});
