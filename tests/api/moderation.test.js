// What an admin does to accounts, chat, maps and the outbox, and the audit log of it all.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client, assertRefused } from '../support/client.js';
import { addAdmin } from '../support/commands.js';
import { failWrites, storedText } from '../support/databases.js';
import { endTurn, startGame } from '../support/games.js';
import { sampleBoard } from '../support/maps.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { PASSWORD, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true, env: REACH_LOOPBACK });
const { admin, anonymous } = server;

const logIn = ({ name }, password = PASSWORD) =>
  anonymous.send('POST', '/tokens', { name, password });
const programOf = async (user) => new Client(server, await user.post('/me/tokens', { name: 'x' }));

/** Oldest first. */
async function audited(query) {
  return (await admin.all(`/admin/audit?limit=2&${query}`)).reverse();
}
const acts = (notes) => notes.map(({ act }) => act);

test('a ban shuts every door at once, says why, and can be lifted', async (t) => {
  const [ann, bob] = [await server.guest(), await server.register()];
  const receiver = await receiverFor(t);
  await receiver.listen(bob, '/bob', { kind: 'ntfy' });
  const program = await programOf(bob);
  const game = await startGame([ann, bob]);
  const stream = await bob.stream(`/games/${game.id}/events`);
  await stream.next();
  await admin.post(`/admin/users/${bob.id}/ban`, { reason: 'Rude.' });
  assert.equal(await stream.next(), null);
  for (const caller of [bob, program]) {
    await assertRefused(caller.send('GET', `/games/${game.id}`), 403, 'banned', /Rude/);
  }
  await assertRefused(logIn(bob), 403, 'banned', /Rude/);
  await assertRefused(logIn(bob, 'a wrong password'), 401, 'wrongCredentials');
  const headers = { cookie: `turnkeep=${bob.token}` };
  assert.equal((await anonymous.get(`/games/${game.id}`, { headers })).you, null);
  await endTurn(ann, game);
  await server.advance(60);
  assert.deepEqual(receiver.take('/bob'), []);
  assert.deepEqual(
    (await admin.all('/admin/users?only=banned')).map(({ id }) => id),
    [bob.id],
  );

  await admin.post(`/admin/users/${bob.id}/unban`);
  await endTurn(program, game);
  await assertRefused(admin.send('POST', `/admin/users/${bob.id}/unban`), 409, 'conflict');
  await assertRefused(admin.send('POST', '/admin/users/admin/ban'), 404, 'notFound');
  const notes = await audited(`user=${bob.id}`);
  assert.deepEqual(acts(notes), ['ban', 'unban']);
  assert.deepEqual(
    [notes[0].adminName, notes[0].userName, notes[0].reason],
    ['Server admin', bob.name, 'Rude.'],
  );
});

test('a reset password is shown once, stored nowhere, and ends every token', async () => {
  const ann = await server.register();
  const program = await programOf(ann);
  await program.get('/me');
  const reset = () =>
    admin.post(
      `/admin/users/${ann.id}/reset-password`,
      {},
      { headers: { 'idempotency-key': 'a' } },
    );
  const { password } = await reset();
  assert.deepEqual(await reset(), { password });
  for (const old of [ann, program])
    await assertRefused(old.send('GET', '/me'), 401, 'invalidToken');
  await assertRefused(logIn(ann), 401, 'wrongCredentials');
  assert.equal((await logIn(ann, password)).status, 201);
  assert.deepEqual(acts(await audited(`user=${ann.id}`)), ['resetPassword']);
  assert.ok(!storedText(server).includes(password));
  assert.ok(!server.log.includes(password));
});

test('tokens are revoked, and the password stays', async () => {
  const ann = await server.register('100% Ann_');
  const program = await programOf(ann);
  const tokens = async () => {
    const { logIns, apiTokens } = await admin.get(`/admin/users/${ann.id}`);
    return [logIns, apiTokens];
  };
  assert.deepEqual(await tokens(), [1, 1]);
  await admin.post(`/admin/users/${ann.id}/revoke-tokens`);
  assert.deepEqual(await tokens(), [0, 0]);
  for (const old of [ann, program])
    await assertRefused(old.send('GET', '/me'), 401, 'invalidToken');
  assert.equal((await logIn(ann)).status, 201);
  for (const part of ['%25', '_', 'ANN']) {
    assert.deepEqual(
      (await admin.all(`/admin/users?name=${part}`)).map(({ id }) => id),
      [ann.id],
    );
  }
  await assertRefused(admin.send('GET', '/admin/users/nobody'), 404, 'notFound');
});

test("one admin can neither ban another nor take another's account", async () => {
  const [one, other] = [await addAdmin(server, 'One'), await addAdmin(server, 'Other')];
  for (const act of ['ban', 'reset-password']) {
    await assertRefused(
      one.send('POST', `/admin/users/${other.id}/${act}`),
      409,
      'conflict',
      /an admin/,
    );
  }
  assert.equal((await other.get('/me')).admin, true);
});

test('a chat line is removed, also from open pages', async () => {
  const [ann, bob] = await server.guests(2);
  const { id } = await startGame([ann, bob]);
  const chat = `/games/${id}/chat`;
  for (const text of ['Hello.', 'Something vile.']) await ann.post(chat, { text });
  const stream = await bob.stream(`/games/${id}/events`);
  await stream.next();
  const [hello, vile] = await admin.all(`/admin${chat}`);
  await admin.delete(`/admin${chat}/${vile.id}`, { reason: 'Vile.' });
  assert.deepEqual(await stream.next(), { event: 'chatRemoved', data: { id: vile.id } });
  stream.close();
  assert.deepEqual(await bob.all(chat), [hello]);
  assert.equal((await bob.all('/me/games'))[0].unread, 1);
  for (const line of [vile.id, 'x'])
    await assertRefused(admin.send('DELETE', `/admin${chat}/${line}`), 404, 'notFound');
  assert.deepEqual(
    (await audited(`game=${id}`)).map(({ act, userId }) => [act, userId]),
    [
      ['readChat', null],
      ['removeChatLine', ann.id],
    ],
  );
});

test("looking at another's map and removing it are both recorded", async () => {
  const ann = await server.guest();
  const { id } = await ann.post('/maps', sampleBoard(['H$H']));
  const [listed] = await admin.all(`/admin/maps?user=${ann.id}`);
  assert.deepEqual([listed.id, listed.ownerName], [id, ann.name]);
  await ann.get(`/maps/${id}`);
  await admin.get(`/maps/${id}`);
  await admin.delete(`/admin/maps/${id}`);
  assert.deepEqual(await ann.all('/maps'), []);
  assert.deepEqual(
    (await audited(`user=${ann.id}`)).map(({ act, detail }) => [act, detail.mapId]),
    [
      ['lookAtMap', id],
      ['removeMap', id],
    ],
  );
});

test('the outbox shows what fails but not its address, and is retried on demand', async (t) => {
  const [ann, bob] = await server.guests(2);
  const receiver = await receiverFor(t);
  const channel = await receiver.listen(bob, '/secret-topic', { kind: 'ntfy' });
  receiver.answer('/secret-topic', 500);
  const game = await endTurn(ann, await startGame([ann, bob]));
  await server.advance(30);
  const waiting = () => admin.all(`/admin/outbox?user=${bob.id}`);
  const [notice] = await waiting();
  assert.deepEqual([notice.kind, notice.gameId, notice.attempts], ['turn', game.id, 1]);
  assert.match(notice.lastError, /500/);
  assert.doesNotMatch(JSON.stringify(notice), /secret-topic/);
  receiver.take('/secret-topic');

  assert.deepEqual(await admin.post('/admin/outbox/retry'), { channels: 1 });
  await server.settle();
  assert.equal(receiver.take('/secret-topic').length, 1);
  receiver.answer('/secret-topic', 200);
  const retry = () => admin.send('POST', '/admin/outbox/retry', { channelId: channel.id });
  await retry();
  await server.settle();
  assert.deepEqual([receiver.take('/secret-topic').length, await waiting()], [1, []]);
  await assertRefused(retry(), 404, 'notFound');
  assert.equal((await audited('act=retryOutbox')).length, 2);
});

test("each look at a live game's secrets is recorded, and each repair", async () => {
  const [ann, bob] = await server.guests(2);
  const { id } = await startGame([ann, bob], { seed: 7, clock: { perTurnSeconds: 100 } });
  const path = `/admin/games/${id}`;
  const parts = ['?seat=1&version=2', '/history', '/setup', '/diff?from=1'];
  for (const part of parts) await admin.get(path + part);
  await admin.get(path);
  await admin.post(`${path}/extend`, { seconds: 5 });
  await admin.post(`${path}/rewind`, { version: 3, reason: 'A slip.' });
  await admin.post(`${path}/replace`, { seat: 1, bot: 'easy' });
  await assertRefused(
    admin.send('POST', `${path}/rewind`, { version: 1, reason: 'x' }),
    409,
    'wrongStatus',
  );
  await admin.post(`${path}/abort`);
  for (const part of parts) await admin.get(path + part);
  await admin.get(`${path}/export`);
  const look = (detail) => ['look', null, { latest: 3, playsInIt: false, ...detail }];
  assert.deepEqual(
    (await audited(`game=${id}`)).map(({ act, userId, detail }) => [act, userId, detail]),
    [
      ['chooseSeed', null, {}],
      look({ part: 'position', seat: 1, version: 2 }),
      look({ part: 'history' }),
      look({ part: 'setup' }),
      look({ part: 'diff', from: 1 }),
      look({ part: 'position' }),
      ['extend', ann.id, { seconds: 5 }],
      ['rewind', null, { version: 3, from: 4 }],
      ['replace', bob.id, { seat: 1, bot: 'easy' }],
      ['abort', null, {}],
      ['export', null, {}],
    ],
  );
});

test('what cannot be recorded is neither done nor shown', async (t) => {
  const [ann, bob] = await server.guests(2);
  const { id } = await startGame([ann, bob]);
  t.after(failWrites(server, 'INSERT ON audit'));
  for (const [method, path] of [
    ['GET', `/admin/games/${id}`],
    ['GET', `/admin/games/${id}/export`],
    ['POST', `/admin/games/${id}/abort`],
    ['POST', `/admin/users/${ann.id}/ban`],
  ]) {
    await assertRefused(admin.send(method, path), 503, 'storeFailed');
  }
  assert.deepEqual(server.sql(`SELECT banned_at FROM users WHERE id = '${ann.id}'`), [
    { banned_at: null },
  ]);
  assert.equal((await ann.get(`/games/${id}`)).status, 'active');
});
