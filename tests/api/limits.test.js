import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { PASSWORD, serverFor } from '../support/server.js';

const TABLE = { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'open' }] };

function limited(t, env) {
  return serverFor(t, { fakeClock: true, env: { TURNKEEP_LIMITS_RATE: 'on', ...env } });
}

test('sign-ups are limited for each address, until Retry-After has passed', async (t) => {
  const server = await limited(t, { TURNKEEP_LIMITS_SIGN_UPS_PER_HOUR: 2 });
  await server.guests(2);
  const headers = { 'x-forwarded-for': '192.0.2.1' };
  const signUp = () => server.anonymous.send('POST', '/guests', { name: 'third' }, { headers });
  const refusal = await assertRefused(signUp(), 429, 'rateLimited', /sign-ups/);
  assert.equal(refusal.headers['retry-after'], '1800');
  await server.advance(1799);
  assert.equal((await signUp()).status, 429);
  await server.advance(1);
  assert.equal((await signUp()).status, 201);
});

test('behind a proxy, log-ins are limited for each network and for each account', async (t) => {
  const server = await limited(t, {
    TURNKEEP_LIMITS_LOG_INS_PER_MINUTE: 1,
    TURNKEEP_SERVER_TRUSTED_PROXIES: '127.0.0.1',
  });
  const { name } = await server.register();
  const statuses = [];
  const sources = ['2001:db8::1', '192.0.2.9, 2001:db8::2', '192.0.2.1', '192.0.2.2', '192.0.2.3'];
  for (const source of sources) {
    const options = { headers: { 'x-forwarded-for': source } };
    const reply = await server.anonymous.send(
      'POST',
      '/tokens',
      { name, password: 'guess' },
      options,
    );
    statuses.push(reply.status);
  }
  assert.deepEqual(statuses, [401, 429, 401, 401, 429]);
  await server.advance(60);
  await server.anonymous.post('/tokens', { name, password: PASSWORD });
});

test("one user's requests do not use up another's", async (t) => {
  const server = await limited(t, { TURNKEEP_LIMITS_REQUESTS_PER_MINUTE: 5 });
  const [eager, calm] = await server.guests(2);
  for (let count = 0; count < 5; count++) await eager.get('/me');
  await assertRefused(eager.send('GET', '/me'), 429, 'rateLimited', /requests/);
  await calm.get('/me');
});

test('a user may be in only so many games, and make only so many', async (t) => {
  const server = await limited(t, {
    TURNKEEP_LIMITS_GAMES_PER_USER: 1,
    TURNKEEP_LIMITS_NEW_GAMES_PER_HOUR: 2,
  });
  const [first, second] = await server.guests(2);
  const [own, other] = [await first.post('/games', TABLE), await second.post('/games', TABLE)];
  await assertRefused(first.send('POST', '/games', TABLE), 429, 'quotaReached');
  await assertRefused(first.send('POST', `/games/${other.id}/join`), 429, 'quotaReached');
  assert.equal((await first.get(`/games/${other.id}`)).version, 1);
  await first.post(`/games/${own.id}/leave`);
  await assertRefused(first.send('POST', '/games', TABLE), 429, 'rateLimited', /new games/);
  assert.equal((await first.post(`/games/${other.id}/join`)).status, 'active');
});

test('a user may have only so many listeners', async (t) => {
  const server = await limited(t, { TURNKEEP_LIMITS_LISTENERS_PER_USER: 1 });
  const user = await server.guest();
  const game = await user.post('/games', TABLE);
  await user.stream('/me/events');
  await assertRefused(user.send('GET', `/games/${game.id}?after=1`), 429, 'quotaReached');
});
