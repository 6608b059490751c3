import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { storedText } from '../support/databases.js';
import { endTurn, startGame } from '../support/games.js';
import { PASSWORD, serverFor, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const logIn = (name, password = PASSWORD) =>
  server.anonymous.send('POST', '/tokens', { name, password });
const signUpGuest = (name) => server.anonymous.send('POST', '/guests', { name });

test('a user signs up, logs in elsewhere, and logs out of one device', async () => {
  const phone = await server.register('North');
  const laptop = new Client(server, (await logIn(' NORTH ')).body);
  assert.deepEqual(await laptop.get('/me'), await phone.get('/me'));
  await phone.delete('/tokens/current');
  const refusal = await assertRefused(phone.send('GET', '/me'), 401, 'invalidToken');
  assert.equal(refusal.headers['www-authenticate'], 'Bearer');
  assert.equal((await laptop.get('/me')).name, 'North');
  await assertRefused(server.anonymous.send('GET', '/me'), 401, 'notLoggedIn');
});

test('a wrong password, an unknown name and a guest are refused alike', async () => {
  const [user, guest] = [await server.register(), await server.guest()];
  const replies = [
    await logIn(user.name, 'wrong'),
    await logIn('nobody'),
    await logIn(guest.name, ''),
  ];
  for (const reply of [...replies, await logIn('Server admin', '')]) {
    assert.deepEqual([reply.status, reply.text], [401, replies[0].text]);
  }
});

test('the database holds no token and no password', async () => {
  const user = await server.register();
  const headers = { 'idempotency-key': 'a' };
  const second = await user.post('/tokens', { name: user.name, password: PASSWORD }, { headers });
  const stored = storedText(server);
  for (const secret of [user.token, second.token, PASSWORD]) assert.ok(!stored.includes(secret));
  assert.match(stored, /\$argon2id\$/);
  assert.deepEqual(
    await user.post('/tokens', { name: user.name, password: PASSWORD }, { headers }),
    second,
  );
});

test('names are unique after normalising and case folding', async () => {
  assert.equal((await signUpGuest('  Stra\u00dfe \u00a0 Zoe\u0308 ')).body.user.name, 'Straße Zoë');
  for (const twin of [
    'STRASSE ZOË',
    'ｓtraße zoë',
    'Stra\u200bße Zoë',
    'Random Bot',
    'deleted  player',
  ]) {
    await assertRefused(signUpGuest(twin), 409, 'nameTaken');
  }
  for (const name of ['李小龍', '🎲'.repeat(32), '<b>"Bob"</b>', "'; DROP TABLE users; --"]) {
    assert.equal((await signUpGuest(name)).body.user.name, name);
  }
});

test('of several who race for a name, one gets it', async () => {
  const replies = await Promise.all(Array.from({ length: 8 }, () => signUpGuest('wanted')));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [201, ...Array(7).fill(409)]);
});

test('a bad name or password is refused with the reason', async () => {
  const reasons = {
    '': /visible/,
    '\u200b ': /visible/,
    'a\nb': /one line/,
    'a\u202eb': /one line/,
  };
  for (const [name, reason] of Object.entries({ ...reasons, ['x'.repeat(33)]: /32/ })) {
    await assertRefused(signUpGuest(name), 400, 'invalidField', reason);
  }
  await assertRefused(signUpGuest(`a${'\u0301'.repeat(20_000)}`), 400, 'invalidField', /32/);
  await assertRefused(signUpGuest(undefined), 400, 'missingField', /"name"/);
  const short = server.anonymous.send('POST', '/users', { name: 'short', password: '1234567' });
  await assertRefused(short, 400, 'invalidField', /8 to 256/);
});

test('a password is the same however its accents are typed', async () => {
  const user = await server.register(undefined, 'cr\u00e8me br\u00fbl\u00e9e');
  assert.equal((await logIn(user.name, 'cre\u0300me bru\u0302le\u0301e')).status, 201);
});

test('a new password needs the old one, and ends the other log-ins and their streams', async () => {
  const user = await server.register();
  const thief = new Client(server, (await logIn(user.name)).body);
  const stream = await thief.stream('/me/events');
  const password = 'another password';
  await assertRefused(
    user.send('PATCH', '/me', { password }),
    400,
    'missingField',
    /currentPassword/,
  );
  await assertRefused(
    user.send('PATCH', '/me', { password, currentPassword: 'no' }),
    403,
    'wrongPassword',
  );
  await user.patch('/me', { password, currentPassword: PASSWORD });
  assert.equal((await stream.next()).event, 'ready');
  assert.equal(await stream.next(), null);
  await assertRefused(thief.send('GET', '/me'), 401, 'invalidToken');
  assert.deepEqual(
    [(await logIn(user.name)).status, (await logIn(user.name, password)).status],
    [401, 201],
  );
  assert.equal((await user.get('/me')).id, user.id);
});

test('a guest becomes a full account, and keeps their games', async () => {
  const [guest, other] = await server.guests(2);
  const game = await startGame([guest, other]);
  const before = await other.send('GET', `/games/${game.id}`);
  await assertRefused(guest.send('PATCH', '/me', { name: other.name }), 409, 'nameTaken');
  assert.equal((await guest.patch('/me', { name: 'Settled', password: PASSWORD })).guest, false);
  const user = new Client(server, (await logIn('settled')).body);
  assert.deepEqual(
    (await user.all('/me/games')).map(({ id }) => id),
    [game.id],
  );
  const headers = { 'if-none-match': before.headers.etag };
  assert.equal((await other.get(`/games/${game.id}`, { headers })).seats[0].name, 'Settled');
});

test("deleting an account keeps other people's games whole", async () => {
  const [leaver, second, third] = [await server.register('Leaver'), ...(await server.guests(2))];
  const live = await startGame([leaver, second, third]);
  await endTurn(leaver, live);
  const open = {
    ruleset: 'sample',
    seats: [{ kind: 'me' }, { kind: 'open' }, { kind: 'open' }],
  };
  const [hosted, joined] = [await leaver.post('/games', open), await second.post('/games', open)];
  await leaver.post(`/games/${joined.id}/join`);

  await assertRefused(leaver.send('DELETE', '/me', { password: 'no' }), 403, 'wrongPassword');
  await leaver.delete('/me', { password: PASSWORD });
  await server.restart();
  await server.settle();

  await assertRefused(leaver.send('GET', '/me'), 401, 'invalidToken');
  const game = await endTurn(second, live);
  assert.deepEqual(
    [game.seats[0].name, game.seats[0].playing, game.toMove],
    ['Deleted player', false, [2]],
  );
  const history = await second.send('GET', `/games/${live.id}/history`);
  assert.equal(history.body.items.length, game.version);
  assert.doesNotMatch(history.text, /Leaver/);
  assert.equal((await second.get(`/games/${hosted.id}`)).status, 'aborted');
  assert.equal((await second.get(`/games/${joined.id}`)).seats[1].kind, 'open');
  assert.equal((await signUpGuest('Leaver')).status, 201);
});

test('without an admin token there is no admin', async (t) => {
  const plain = await serverFor(t, { env: { TURNKEEP_ADMIN_TOKEN: '' } });
  for (const authorization of ['Bearer ', 'Bearer admin', 'Bearer  ', 'admin']) {
    const reply = plain.anonymous.send('GET', '/admin/games', undefined, {
      headers: { authorization },
    });
    await assertRefused(reply, 401, 'invalidToken');
  }
});
