// A room full of people shares one address. The limits let them in, and a guesser gains nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { startGame } from '../support/games.js';
import { askForMail, startMailServer } from '../support/receivers.js';
import { PASSWORD, serverFor } from '../support/server.js';

const ROOM = 50;
const NEW_PASSWORD = 'another long password';

// The clock stands still, so all of a test happens within the same minute.
function defaultServer(t, env) {
  return serverFor(t, { fakeClock: true, env: { TURNKEEP_LIMITS_RATE: 'on', ...env } });
}

const together = (count, act) => Promise.all(Array.from({ length: count }, (_, at) => act(at)));

function tally(replies) {
  const counts = {};
  for (const { status } of replies) counts[status] = (counts[status] ?? 0) + 1;
  return counts;
}

function logIn(server, name, password, address) {
  const headers = address && { 'x-forwarded-for': address };
  return server.anonymous.send('POST', '/tokens', { name, password }, { headers });
}

test('a room signs up, logs in and changes its passwords, all at once', async (t) => {
  const server = await defaultServer(t);
  await together(ROOM, (at) => server.register(`player ${at}`));
  const typos = await together(9, (at) => logIn(server, `player ${at}`, 'a slip'));
  assert.deepEqual(tally(typos), { 401: 9 });
  const logIns = await together(ROOM, (at) => logIn(server, `player ${at}`, PASSWORD));
  assert.deepEqual(tally(logIns), { 201: ROOM });
  const change = { password: NEW_PASSWORD, currentPassword: PASSWORD };
  await together(ROOM, (at) => new Client(server, logIns[at].body).patch('/me', change));
});

test('a room of guests tries taken names, watches, plays, draws maps and gets mail', async (t) => {
  const smtp = await startMailServer();
  t.after(() => smtp.stop());
  const server = await defaultServer(t, smtp.env);
  const { anonymous } = server;
  await server.guest('Alex');
  for (let round = 0; round < 3; round++) {
    const replies = await together(ROOM, () => anonymous.send('POST', '/guests', { name: 'Alex' }));
    assert.deepEqual(tally(replies), { 409: ROOM });
  }
  const guests = await server.guests(ROOM);
  const games = await together(ROOM / 2, (at) => startGame(guests.slice(2 * at, 2 * at + 2)));
  for (const game of games.slice(0, 3)) {
    await together(ROOM, () => anonymous.stream(`/games/${game.id}/events`));
    await together(ROOM, (at) => guests[at].stream(`/games/${game.id}/events`));
    await together(ROOM, () => anonymous.get('/session'));
    for (let at = 0; at < ROOM; at++)
      await anonymous.post('/tilings/cut', { tiling: 'hex', radius: 1 });
  }
  await together(ROOM, (at) => askForMail(guests[at], `guest${at}@example.org`));
  await together(ROOM, (at) => anonymous.post('/password-resets', { email: `${at}@example.org` }));
});

test('a refused name is no sign-up, but a wrong invitation is', async (t) => {
  const server = await defaultServer(t, {
    TURNKEEP_LIMITS_SIGN_UPS_PER_HOUR: 2,
    TURNKEEP_ACCOUNTS_REGISTRATION: 'invite',
  });
  const { code } = await server.admin.post('/admin/invitations', { uses: 9 });
  async function signUp(name, invitation = code) {
    const body = { name, password: PASSWORD, invitation };
    return (await server.anonymous.send('POST', '/users', body)).status;
  }
  assert.deepEqual([await signUp('Ann'), await signUp('Ann'), await signUp('')], [201, 409, 400]);
  assert.deepEqual([await signUp('Bob', 'a guess'), await signUp('Bob')], [403, 429]);
});

test('an address gets ten wrong passwords at once, and one more every six seconds', async (t) => {
  const server = await defaultServer(t);
  const [ann, own] = [await server.register('Ann'), await server.register()];
  const guesses = () => together(40, (at) => logIn(server, at % 2 ? 'Ann' : `no${at}`, 'a guess'));
  assert.deepEqual(tally(await guesses()), { 401: 10, 429: 30 });

  // Now a right one must look the same as a wrong one, by any route.
  const refusal = await assertRefused(logIn(server, 'Ann', PASSWORD), 429, 'rateLimited');
  assert.equal(refusal.headers['retry-after'], '6');
  await assertRefused(ann.send('DELETE', '/me', { password: PASSWORD }), 429, 'rateLimited');

  // Logging in to an account of one's own earns no more.
  await server.advance(6);
  assert.deepEqual(tally(await together(5, () => logIn(server, own.name, PASSWORD))), { 201: 5 });
  assert.deepEqual(tally(await guesses()), { 401: 1, 429: 39 });
});

test('an account gets thirty wrong passwords at once, from all addresses together', async (t) => {
  const server = await defaultServer(t, { TURNKEEP_SERVER_TRUSTED_PROXIES: '127.0.0.1' });
  await server.register('Ann');
  await server.register('Bob');
  const guesses = await together(60, (at) => logIn(server, 'Ann', 'a guess', `192.0.2.${at}`));
  assert.deepEqual(tally(guesses), { 401: 30, 429: 30 });

  // Her tries while it is locked are not held against her neighbours.
  const tries = await together(12, () => logIn(server, 'Ann', PASSWORD, '198.51.100.1'));
  assert.deepEqual(tally(tries), { 429: 12 });
  assert.equal((await logIn(server, 'Bob', PASSWORD, '198.51.100.1')).status, 201);
});

test("a stolen log-in cannot use up the owner's chance to change the password", async (t) => {
  const server = await defaultServer(t);
  const ann = await server.register();
  const renamings = await together(31, (at) => ann.send('PATCH', '/me', { name: `Ann ${at}` }));
  assert.deepEqual(tally(renamings), { 200: 30, 429: 1 });
  await ann.patch('/me', { password: NEW_PASSWORD, currentPassword: PASSWORD });
});
