// ntfy and Discord limit the whole server, and ban one that goes on after a 429.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { REACH_LOOPBACK, receiverFor, SITE } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

const DELAY = 30;
const HOUR = 60 * 60;

/** Each player has a channel at one host, and `?N` tells whose a request is. */
async function crowd(t, kind, size) {
  const receiver = await receiverFor(t);
  const server = await serverFor(t, { fakeClock: true, env: REACH_LOOPBACK });
  const [ann, ...players] = await server.guests(size + 1);
  for (const [index, player] of players.entries())
    player.channel = await receiver.listen(player, `/topic?${index}`, { kind });
  return {
    receiver,
    server,
    players,
    sendTest: (player) => player.post(`/me/channels/${player.channel.id}/test`),
    turnOf: async (player) => endTurn(ann, await startGame([ann, player])),
    async reachedAfter(seconds) {
      await server.advance(seconds);
      return receiver.take('/topic').map(({ query }) => parseInt(query));
    },
  };
}

test('after a 429 from ntfy, one channel tries for all, after growing waits', async (t) => {
  const { receiver, server, players, sendTest, turnOf, reachedAfter } = await crowd(t, 'ntfy', 8);
  receiver.answer('/topic', 429);
  for (const player of players) await turnOf(player);
  assert.equal((await reachedAfter(DELAY)).length, 1);
  await server.restart();
  for (const player of players) await sendTest(player);
  const tried = new Set();
  for (const wait of [30, 120, 600, 1800, HOUR, HOUR]) {
    assert.deepEqual(await reachedAfter(wait * 0.8), []);
    const [first, ...others] = await reachedAfter(wait * 0.2);
    assert.deepEqual(others, []);
    tried.add(first);
  }
  assert.equal(tried.size, 6);
  for (const player of players)
    assert.match((await player.all('/me/channels'))[0].lastError, /429|asked this server to send/);

  receiver.answer('/topic', 200);
  assert.deepEqual((await reachedAfter(HOUR)).sort(), [...players.keys()]);
  for (const table of ['held_hosts', 'host_queues'])
    assert.deepEqual(server.sql(`SELECT 1 FROM ${table}`), []);
});

test('other hosts and other kinds of channel go on meanwhile', async (t) => {
  const { receiver, players, sendTest, reachedAfter } = await crowd(t, 'ntfy', 3);
  const elsewhere = await receiverFor(t);
  receiver.answer('/topic', 429);
  await sendTest(players[0]);
  assert.deepEqual(await reachedAfter(0), [0]);
  const withLogIn = `${receiver.url.replace('//', '//ann:secret@')}/topic?1`;
  players[0].channel = await elsewhere.listen(players[0], '/topic', { kind: 'ntfy' });
  players[1].channel = await players[1].post('/me/channels', { kind: 'ntfy', target: withLogIn });
  players[2].channel = await receiver.listen(players[2], '/topic?22', { kind: 'discord' });
  for (const player of players) await sendTest(player);
  assert.deepEqual([await reachedAfter(0), elsewhere.take('/topic').length], [[22], 1]);
});

test('another spelling of the host waits too', async (t) => {
  const { receiver, players, sendTest, reachedAfter } = await crowd(t, 'ntfy', 2);
  const target = `${receiver.url.replace('127.0.0.1:', '127.1:0')}/topic?1`;
  players[1].channel = await players[1].post('/me/channels', { kind: 'ntfy', target });
  receiver.answer('/topic', 429, { 'retry-after': '60' });
  await sendTest(players[0]);
  assert.deepEqual(await reachedAfter(0), [0]);
  receiver.answer('/topic', 200);
  await sendTest(players[1]);
  assert.deepEqual(await reachedAfter(59), []);
  assert.deepEqual((await reachedAfter(1)).sort(), [0, 1]);
});

test("ntfy's queue moves on past a notice gone stale, and after a crash", async (t) => {
  const { receiver, server, players, sendTest, reachedAfter } = await crowd(t, 'ntfy', 4);
  const waiting = () => server.sql('SELECT 1 FROM host_queues').length;
  async function hangOnFirst(meanwhile) {
    const hanging = new Promise((resolve) => (receiver.answers['/topic'] = resolve));
    await Promise.all([once(receiver, '/topic'), sendTest(players[0])]);
    for (const player of players.slice(1)) await sendTest(player);
    while (waiting() < 3) await players[0].get('/me');
    receiver.answer('/topic', 200);
    await meanwhile(await hanging);
  }
  await hangOnFirst((response) => {
    const stale = players.slice(1, 3).map(({ channel }) => `'${channel.id}'`);
    server.sql(`DELETE FROM outbox WHERE channel_id IN (${stale})`);
    server.sql(`UPDATE host_queues SET since = 1 WHERE channel_id IN (${stale})`);
    response.end();
  });
  assert.deepEqual(await reachedAfter(0), [0, 3]);
  await hangOnFirst(() => server.restart());
  assert.deepEqual((await reachedAfter(120)).sort(), [0, 0, 1, 2, 3]);
});

test("Discord's 429 holds back one webhook or all, as its scope says", async (t) => {
  const { receiver, players, sendTest, reachedAfter } = await crowd(t, 'discord', 2);
  const cases = [
    [{ 'x-ratelimit-scope': 'user' }, [1], [0]],
    [{ 'x-ratelimit-scope': 'shared' }, [1], [0]],
    [{ 'x-ratelimit-scope': 'global' }, [], [0, 1]],
    [{}, [], [0, 1]],
  ];
  for (const [headers, atOnce, afterwards] of cases) {
    receiver.answer('/topic', 429, { 'retry-after': '60', ...headers });
    await sendTest(players[0]);
    assert.deepEqual(await reachedAfter(0), [0]);
    receiver.answer('/topic', 200);
    await sendTest(players[1]);
    assert.deepEqual(await reachedAfter(59), atOnce);
    assert.deepEqual((await reachedAfter(1)).sort(), afterwards);
  }
});

test('Discord gets the form of User-Agent that it asks for', async (t) => {
  const { receiver, server, players, sendTest } = await crowd(t, 'discord', 1);
  await sendTest(players[0]);
  await server.settle();
  const agent = receiver.take('/topic')[0].headers['user-agent'];
  assert.equal(agent.replace(/\d+\.\d+\.\d+/, 'VERSION'), `DiscordBot (${SITE}, VERSION)`);
});
