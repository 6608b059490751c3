import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { storedText } from '../support/databases.js';
import { startGame } from '../support/games.js';
import { PASSWORD, serverFor, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });

/** A client that calls with a new API token. */
async function program(owner, name = 'My bot') {
  const { id, token } = await owner.post('/me/tokens', { name });
  return Object.assign(new Client(owner.server, { token, user: owner }), {
    address: `/me/tokens/${id}`,
  });
}

test('a token is shown once, and plays as its user', async () => {
  const [ann, bob] = await server.guests(2);
  const { token, ...listed } = await ann.post('/me/tokens', { name: ' My  bot ' });
  assert.deepEqual(listed, {
    id: listed.id,
    name: 'My bot',
    createdAt: new Date(server.now).toISOString(),
  });
  assert.deepEqual([await ann.all('/me/tokens'), await bob.all('/me/tokens')], [[listed], []]);
  await server.restart();
  const game = await startGame([bob, new Client(server, { token })]);
  assert.equal(game.seats[game.you].userId, ann.id);
});

test('a repeat gives the same token, which is nowhere in the database', async () => {
  const ann = await server.guest();
  const post = () =>
    ann.post('/me/tokens', { name: 'Findable name' }, { headers: { 'idempotency-key': 'k' } });
  const made = await post();
  assert.deepEqual(await post(), made);
  assert.equal((await ann.all('/me/tokens')).length, 1);
  const stored = storedText(server);
  assert.deepEqual([stored.includes(made.name), stored.includes(made.token)], [true, false]);
});

test('tokens are paged, oldest first, and need a name', async () => {
  const ann = await server.guest();
  const names = ['c', 'a', 'é'.repeat(80)];
  for (const name of names) {
    await program(ann, name);
    await server.advance(1);
  }
  const post = (name) => ann.send('POST', '/me/tokens', { name });
  await assertRefused(post(), 400, 'missingField', /name/);
  await assertRefused(post(' '), 400, 'invalidField', /blank/);
  await assertRefused(post('x'.repeat(81)), 400, 'invalidField', /80 characters/);
  await assertRefused(post('a\nb'), 400, 'invalidField', /one line/);
  assert.deepEqual(
    (await ann.all('/me/tokens?limit=2')).map(({ name }) => name),
    names,
  );
});

test('revoking ends a token and its streams at once, and no other', async () => {
  const [ann, bob] = await server.guests(2);
  const [doomed, spared] = [await program(ann), await program(ann)];
  const game = `/games/${(await startGame([ann, bob])).id}`;
  const [ofGame, ofUser, other] = await Promise.all(
    [
      [doomed, game],
      [doomed, '/me'],
      [spared, game],
    ].map(async ([client, topic]) => {
      const stream = await client.stream(`${topic}/events`);
      await stream.next();
      return stream;
    }),
  );
  await assertRefused(bob.send('DELETE', doomed.address), 404, 'notFound');
  await doomed.get('/me');

  await ann.delete(doomed.address);
  await assertRefused(doomed.send('GET', game), 401, 'invalidToken');
  await assertRefused(ann.send('DELETE', doomed.address), 404, 'notFound');
  await bob.post(`${game}/resign`);
  assert.deepEqual([await ofGame.next(), await ofUser.next()], [null, null]);
  assert.equal((await other.next()).data.status, 'finished');
  assert.equal((await spared.all('/me/tokens')).length, 1);
});

test('a stream that is opening as its token is revoked does not stay open', async () => {
  const [ann, bob] = await server.guests(2);
  const bot = await program(ann);
  const games = await Promise.all(Array.from({ length: 20 }, () => startGame([ann, bob])));
  // The games are then no longer in memory, so each stream waits for its own.
  await server.restart();
  await Promise.all(games.flatMap(() => [ann.get('/me'), bot.get('/me')]));
  const revoked = ann.delete(bot.address);
  const opening = games.map(({ id, version }) =>
    bot
      .stream(`/games/${id}/events?after=${version}`)
      .catch(({ message }) => assert.match(message, /invalidToken/)),
  );
  const [, ...streams] = await Promise.all([revoked, ...opening]);
  await Promise.all(games.map(({ id }) => bob.post(`/games/${id}/resign`)));
  for (const stream of streams.filter(Boolean)) assert.equal(await stream.next(), null);
});

test('a token cannot change the account or its tokens', async () => {
  const ann = await server.guest();
  const bot = await program(ann);
  const before = await ann.get('/me');
  for (const [method, address, body] of [
    ['POST', '/me/tokens', { name: 'Another' }],
    ['DELETE', bot.address],
    ['DELETE', '/tokens/current'],
    ['PATCH', '/me', { name: 'Taken over' }],
    ['PATCH', '/me', { password: PASSWORD }],
    ['DELETE', '/me'],
    ['POST', '/me/vacation', { days: 1 }],
    ['DELETE', '/me/vacation'],
  ]) {
    await assertRefused(bot.send(method, address, body), 403, 'needsLogIn', /API token/);
  }
  assert.deepEqual(await bot.get('/me'), before);
});

test('a token outlives a log-out, but not the account', async () => {
  const ann = await server.register();
  const bot = await program(ann);
  await ann.delete('/tokens/current');
  assert.equal((await bot.get('/me')).id, ann.id);
  const again = new Client(
    server,
    await server.anonymous.post('/tokens', { name: ann.name, password: PASSWORD }),
  );
  await again.delete('/me', { password: PASSWORD });
  await assertRefused(bot.send('GET', '/me'), 401, 'invalidToken');
});

test('the admin token makes none', async () => {
  await assertRefused(
    server.admin.send('POST', '/me/tokens', { name: 'Spare' }),
    422,
    'notAvailable',
  );
});

test('a user may have only so many', async (t) => {
  const strict = await serverFor(t, {
    env: { TURNKEEP_LIMITS_RATE: 'on', TURNKEEP_LIMITS_API_TOKENS_PER_USER: '2' },
  });
  const ann = await strict.guest();
  const replies = await Promise.all(
    [1, 2, 3].map(() => ann.send('POST', '/me/tokens', { name: 'Bot' })),
  );
  replies.sort((a, b) => a.status - b.status);
  await assertRefused(replies[2], 429, 'quotaReached', /2 API tokens/);
  await ann.delete(`/me/tokens/${replies[1].body.id}`);
  await program(ann);
});

async function ownerAndThief() {
  const owner = await server.register();
  const logIn = await server.anonymous.post('/tokens', { name: owner.name, password: PASSWORD });
  return [owner, new Client(server, logIn)];
}

test('a new password ends the tokens that a stolen log-in made, and their streams', async () => {
  const [owner, thief] = await ownerAndThief();
  const planted = await program(thief);
  const stream = await planted.stream('/me/events');
  assert.equal((await stream.next()).event, 'ready');
  await owner.patch('/me', { password: 'a better password', currentPassword: PASSWORD });
  assert.equal(await stream.next(), null);
  await assertRefused(planted.send('GET', '/me'), 401, 'invalidToken');
  assert.deepEqual(await owner.all('/me/tokens'), []);
});

test('a log-in that ends while its request is under way changes nothing', async () => {
  const [owner, thief] = await ownerAndThief();
  await thief.get('/me');
  // Behind the server's back, so that it still takes the log-in for good when a request comes.
  server.sql(`DELETE FROM tokens WHERE user_id = '${owner.id}'`);
  await thief.get('/me');
  for (const [method, address, body] of [
    ['POST', '/me/tokens', { name: 'Planted' }],
    ['PATCH', '/me', { password: 'the password of a thief', currentPassword: PASSWORD }],
    ['DELETE', '/me', { password: PASSWORD }],
  ]) {
    await assertRefused(thief.send(method, address, body), 401, 'invalidToken');
  }
  assert.deepEqual(server.sql(`SELECT 1 FROM tokens WHERE user_id = '${owner.id}'`), []);
  await server.anonymous.post('/tokens', { name: owner.name, password: PASSWORD });
});
