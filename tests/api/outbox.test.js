// The outbox survives a restart, retries, merges bursts and drops what has gone stale.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { failWrites } from '../support/databases.js';
import { act, endTurn, startGame } from '../support/games.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

const DELAY = 30;
const HOUR = 60 * 60;
const DAY = 24 * HOUR;

/** Bob listens at /bob. */
async function listening(t, kind, fields) {
  const receiver = await receiverFor(t);
  const server = await serverFor(t, { fakeClock: true, env: REACH_LOOPBACK });
  const [ann, bob] = [await server.guest('Ann'), await server.guest('Bob')];
  const channel = await receiver.listen(bob, '/bob', { kind, ...fields });
  return {
    receiver,
    server,
    ann,
    bob,
    sendTest: () => bob.post(`/me/channels/${channel.id}/test`),
    look: async () => (await bob.get('/me/channels')).items[0],
    async bobsTurn(table) {
      return endTurn(ann, await startGame([ann, bob], table));
    },
    async requestsAfter(seconds) {
      await server.advance(seconds);
      return receiver.take('/bob');
    },
  };
}

test('notices survive a crash, go as one message, and go once', async (t) => {
  const { server, bobsTurn, requestsAfter } = await listening(t, 'ntfy');
  await bobsTurn({ name: 'One' });
  assert.deepEqual(await requestsAfter(DELAY - 1), []);
  await bobsTurn({ name: 'Two' });
  await server.restart();
  const [{ text }, ...others] = await requestsAfter(1);
  assert.deepEqual(text.match(/^Your.*/gm), ['Your turn in "One".', 'Your turn in "Two".']);
  await server.restart();
  assert.deepEqual([...others, ...(await requestsAfter(DAY))], []);
});

test('a move and its notice stand or fall together', async (t) => {
  const { server, ann, bob } = await listening(t, 'webhook');
  const game = await startGame([ann, bob]);
  failWrites(server, 'INSERT ON outbox');
  const { status } = await ann.send('POST', `/games/${game.id}/actions`, { action: 'endTurn' });
  assert.equal(status, 503);
  assert.deepEqual(server.sql('SELECT version FROM games'), [{ version: game.version }]);
});

test('a failure is tried again after growing waits, with the same id', async (t) => {
  const { receiver, server, look, bobsTurn, requestsAfter } = await listening(t, 'webhook');
  receiver.answer('/bob', 500);
  await bobsTurn();
  const [first] = await requestsAfter(1);
  assert.equal((await look()).lastError, 'The receiver answered 500.');
  await server.restart();
  for (const wait of [5, 30, 120, 600, 1800, HOUR, 3 * HOUR, 3 * HOUR]) {
    assert.deepEqual(await requestsAfter(wait * 0.8), []);
    const [{ headers, text }] = await requestsAfter(wait * 0.2);
    assert.deepEqual([headers['webhook-id'], text], [first.headers['webhook-id'], first.text]);
    assert.equal(headers['webhook-timestamp'] * 1000, server.now);
  }
  receiver.answer('/bob', 200);
  assert.equal((await requestsAfter(3 * HOUR)).length, 1);
  assert.deepEqual([(await look()).lastError, await requestsAfter(DAY)], [null, []]);
});

test('a notice is given up after thirty tries', async (t) => {
  const { receiver, bobsTurn, requestsAfter } = await listening(t, 'webhook');
  receiver.answers['/bob'] = (response) => response.destroy();
  await bobsTurn();
  let tries = 0;
  while (tries < 40 && (await requestsAfter(3 * HOUR)).length > 0) tries++;
  assert.equal(tries, 30);
});

test('Retry-After holds back everything for that channel, a test too', async (t) => {
  const { receiver, sendTest, bobsTurn, requestsAfter } = await listening(t, 'discord');
  receiver.answer('/bob', 429, { 'retry-after': '900' });
  await bobsTurn();
  assert.equal((await requestsAfter(DELAY)).length, 1);
  receiver.answer('/bob', 200);
  await bobsTurn();
  await sendTest();
  assert.deepEqual(await requestsAfter(899), []);
  const sent = (await requestsAfter(1)).map(({ body }) => body.content.match(/A test|Your turn/g));
  assert.deepEqual(sent, [['A test'], ['Your turn', 'Your turn']]);
});

test('a webhook that has been deleted has its notices turned off', async (t) => {
  const { receiver, look, bobsTurn, requestsAfter } = await listening(t, 'slack');
  receiver.answer('/bob', 404);
  await bobsTurn();
  assert.equal((await requestsAfter(DELAY)).length, 1);
  await bobsTurn();
  assert.deepEqual(await requestsAfter(DAY), []);
  const { notices, lastError } = await look();
  assert.deepEqual(notices, []);
  assert.match(lastError, /404.*turned off/);
});

test('a notice that is no longer true, or no longer news, is dropped', async (t) => {
  const { server, ann, bob, bobsTurn, requestsAfter } = await listening(t, 'ntfy', {
    notices: ['turn', 'invitation'],
  });
  const seats = [{ kind: 'me' }, { kind: 'invite', name: 'Bob' }, { kind: 'open' }];
  const table = { ruleset: 'sample', seats };
  const invite = async () => `/games/${(await ann.post('/games', table)).id}`;
  await endTurn(bob, await bobsTurn());
  await act(bob, await bobsTurn(), { action: 'pass' });
  await ann.post(`/games/${(await bobsTurn()).id}/resign`);
  const paused = await bobsTurn();
  for (const player of [ann, bob]) await player.post(`/games/${paused.id}/pause`);
  await bob.post(`${await invite()}/join`);
  await bob.post(`${await invite()}/decline`);
  await ann.post(`${await invite()}/leave`);
  await ann.put(`${await invite()}/seats/1`, { kind: 'open' });
  const waiting = () => server.sql('SELECT 1 FROM outbox').length;
  assert.equal(waiting(), 9);
  assert.deepEqual([await requestsAfter(DELAY), waiting()], [[], 0]);
});

test('a player in a quick game is told only once they stop', async (t) => {
  const { ann, bob, bobsTurn, requestsAfter } = await listening(t, 'ntfy');
  const game = await bobsTurn();
  for (let turn = 0; turn < 3; turn++) {
    assert.deepEqual(await requestsAfter(DELAY - 1), []);
    await endTurn(bob, game);
    await endTurn(ann, game);
  }
  assert.equal((await requestsAfter(DELAY)).length, 1);
});

test('a warning that could not be sent gives way to the timeout, or to a vacation', async (t) => {
  const notices = ['deadline'];
  const { receiver, server, bob, bobsTurn } = await listening(t, 'webhook', { notices });
  receiver.answer('/bob', 503, { 'retry-after': String(DAY) });
  await bobsTurn({ name: 'Late', clock: { perTurnSeconds: 4 * HOUR, onTimeout: 'remind' } });
  await bobsTurn({ name: 'Saved', clock: { perTurnSeconds: 8 * HOUR } });
  const textsAfter = async (...steps) => {
    for (const seconds of steps) await server.advance(seconds);
    return receiver.takeNotices('/bob').map(({ text }) => text.split('.')[0]);
  };
  assert.deepEqual(await textsAfter(3 * HOUR, 1, 4 * HOUR), ['Time is running out in "Late"']);
  assert.equal(server.sql('SELECT 1 FROM outbox').length, 3);
  await bob.post('/me/vacation', { days: 5 });
  assert.deepEqual(await textsAfter(0, DAY), ['Your time ran out in "Late"']);
});

test('a clock that was stopped warns again once it runs', async (t) => {
  const notices = ['deadline'];
  const { receiver, server, ann, bob, bobsTurn } = await listening(t, 'webhook', { notices });
  const game = await bobsTurn({ clock: { bankSeconds: 8 * HOUR } });
  const pause = (player, paused) => player.post(`/games/${game.id}/pause`, { paused });
  async function hoursLeftInWarningsAfter(seconds) {
    for (const step of [0, seconds, 1]) await server.advance(step);
    const warnings = receiver.takeNotices('/bob');
    return warnings.map(({ deadline }) => Math.round((Date.parse(deadline) - server.now) / 36e5));
  }
  assert.deepEqual(await hoursLeftInWarningsAfter(7 * HOUR), [1]);

  await bob.post('/me/vacation', { days: 2 });
  assert.deepEqual(await hoursLeftInWarningsAfter(2 * DAY - 10), []);
  assert.deepEqual(await hoursLeftInWarningsAfter(10), [1]);

  for (const player of [ann, bob]) await pause(player, true);
  assert.deepEqual(await hoursLeftInWarningsAfter(DAY), []);
  await pause(ann, false);
  assert.deepEqual(await hoursLeftInWarningsAfter(0), [1]);
  assert.deepEqual(await hoursLeftInWarningsAfter(60), []);

  // A turn that begins during a vacation, with little in the bank.
  await endTurn(bob, game);
  await bob.post('/me/vacation', { days: 2 });
  await endTurn(ann, game);
  assert.deepEqual(await hoursLeftInWarningsAfter(2 * DAY), [1]);
});

test("invitations cannot fill a channel's outbox", async (t) => {
  const { server, ann, bobsTurn, requestsAfter } = await listening(t, 'webhook');
  const table = { ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'invite', name: 'Bob' }] };
  await Promise.all(Array.from({ length: 101 }, () => ann.post('/games', table)));
  await bobsTurn();
  const counts = server.sql('SELECT kind, count(*) AS count FROM outbox GROUP BY 1 ORDER BY 1');
  assert.deepEqual(counts, [{ kind: 'invitation', count: 100 }, { kind: 'turn', count: 1 }]);
  const sizes = (await requestsAfter(1)).map(({ body }) => body.data.notices.length);
  assert.deepEqual(sizes, [50, 50, 1]);
});

test('a receiver that hangs delays nobody, and is cut off after 15 seconds', async (t) => {
  const { receiver, server, ann, sendTest, look } = await listening(t, 'webhook');
  receiver.answers['/bob'] = () => {};
  await Promise.all([once(receiver, '/bob'), sendTest()]);
  const { id } = await receiver.listen(ann, '/ann');
  await Promise.all([once(receiver, '/ann'), ann.post(`/me/channels/${id}/test`)]);
  assert.equal((await look()).lastError, null);
  await server.advance(15);
  assert.equal((await look()).lastError, 'The receiver took too long.');
});

test('channels that keep failing leave room for the rest', async (t) => {
  const { receiver, server, sendTest } = await listening(t, 'webhook');
  receiver.answer('/stuck', 500);
  const players = await server.guests(7);
  const addStuck = async (_, index) => {
    const player = players[index % players.length];
    await player.post(`/me/channels/${(await receiver.listen(player, `/stuck?${index}`)).id}/test`);
  };
  await Promise.all(Array.from({ length: 70 }, addStuck));
  await server.settle();
  assert.equal(receiver.take('/stuck').length, 70);

  const hanging = [];
  receiver.answers['/stuck'] = (response) => hanging.push(response);
  const retried = server.advance(5);
  while (hanging.length < 64) await once(receiver, '/stuck');
  await Promise.all([once(receiver, '/bob'), sendTest()]);
  assert.equal(hanging.length, 64);
  receiver.answer('/stuck', 200);
  for (const response of hanging) response.end();
  await retried;
  assert.equal(receiver.take('/stuck').length, 70);
});

test('a message that is cut off goes again, after a stop or a crash', async (t) => {
  const { receiver, server, sendTest, requestsAfter } = await listening(t, 'webhook');
  receiver.answers['/bob'] = () => {};
  await Promise.all([once(receiver, '/bob'), sendTest()]);
  assert.equal(await server.kill('SIGTERM'), 0);
  await Promise.all([once(receiver, '/bob'), server.start()]);
  await server.restart();
  receiver.answer('/bob', 200);
  const ids = (await requestsAfter(120)).map(({ headers }) => headers['webhook-id']);
  assert.deepEqual(ids, [ids[0], ids[0], ids[0]]);
  assert.deepEqual(await requestsAfter(DAY), []);
});
