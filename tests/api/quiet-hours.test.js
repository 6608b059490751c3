// Notices in the player's own time, and notices of chat.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { endTurn, startGame } from '../support/games.js';
import { Device } from '../support/push.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

const DELAY = 30;
const HOUR = 60 * 60;
const NIGHT = { from: '22:00', to: '08:00' };

async function withPhone(t, account, channel) {
  const receiver = await receiverFor(t);
  const server = await serverFor(t, { fakeClock: true, env: REACH_LOOPBACK });
  const [ann, bob] = [await server.guest('Ann'), await server.guest('Bob')];
  await bob.patch('/me', account);
  const phone = await new Device(receiver, '/phone').subscribe(bob, channel);
  const after = async (seconds) => {
    await server.advance(seconds);
    return phone.takeSentences();
  };
  return {
    receiver,
    server,
    ann,
    bob,
    after,
    until: (time) => after((Date.parse(`2030 ${time} UTC`) - server.now) / 1000),
    bobsTurn: async (table) => endTurn(ann, await startGame([ann, bob], table)),
  };
}

test('a time zone and quiet hours are set, checked and cleared', async (t) => {
  const { bob } = await withPhone(t, { timeZone: 'Asia/Kolkata', quietHours: NIGHT });
  const own = ({ timeZone, quietHours }) => [timeZone, quietHours];
  assert.deepEqual(own(await bob.patch('/me', { name: 'Rob' })), ['Asia/Kolkata', NIGHT]);
  for (const [fields, cause] of [
    [{ timeZone: 'Europe/Atlantis' }, /Europe\/Berlin/],
    [{ timeZone: 1 }, /timeZone/],
    [{ quietHours: { from: '22:00' } }, /two times/],
    [{ quietHours: { from: '24:00', to: '08:00' } }, /two times/],
    [{ quietHours: { from: '10pm', to: '07:60' } }, /two times/],
    [{ quietHours: { from: '08:00', to: '08:00' } }, /another time/],
  ])
    await assertRefused(bob.send('PATCH', '/me', fields), 400, 'invalidField', cause);
  await bob.patch('/me', { timeZone: null, quietHours: null });
  assert.deepEqual(own(await bob.get('/me')), [null, null]);
});

test('a notice waits for the morning, which summer time brings an hour sooner', async (t) => {
  const account = { timeZone: 'Europe/Berlin', quietHours: NIGHT };
  const { receiver, server, bob, until, bobsTurn } = await withPhone(t, account);
  await receiver.listen(bob, '/program');
  await until('Mar 30 21:00');
  await bobsTurn({ name: 'Slow', clock: { perTurnSeconds: 48 * HOUR } });
  assert.deepEqual(await until('Mar 30 22:00'), []);
  assert.equal(receiver.takeNotices('/program').length, 1);

  // This one cannot wait, and does not take the other with it.
  const clock = { perTurnSeconds: 8 * HOUR, onTimeout: 'remind' };
  const fast = await bobsTurn({ name: 'Fast', clock });
  assert.deepEqual(await until('Mar 30 22:01'), [
    'Your turn in "Fast". Move by Sun 31 Mar, 08:00 UTC+2.',
  ]);
  await endTurn(bob, fast);
  await server.restart();
  assert.deepEqual(await until('Mar 31 05:59:59'), []);
  assert.deepEqual(await until('Mar 31 06:00'), [
    'Your turn in "Slow". Move by Mon 1 Apr, 23:00 UTC+2.',
  ]);
});

test('a failed notice is not tried again at night, and a change of hours frees it', async (t) => {
  const account = { timeZone: 'America/St_Johns', quietHours: NIGHT };
  const { receiver, bob, after, until, bobsTurn } = await withPhone(t, account);
  await until('Jan 8 01:29:28');
  receiver.answer('/phone', 503);
  await bobsTurn({ name: 'Late', clock: { perTurnSeconds: 24 * HOUR } });
  const told = ['Your turn in "Late". Move by Tue 8 Jan, 21:59 UTC-3:30.'];
  assert.deepEqual(await after(DELAY), told);
  receiver.answer('/phone', 201);
  assert.deepEqual(await after(HOUR), []);
  await bob.patch('/me', { quietHours: null });
  assert.deepEqual(await after(0), told);
});

test('a deadline that has passed already wakes nobody', async (t) => {
  const { ann, bob, after, until, bobsTurn } = await withPhone(t, { quietHours: NIGHT });
  const clock = { perTurnSeconds: HOUR, onTimeout: 'remind' };
  const { id } = await bobsTurn({ name: 'Late', clock });
  await after(2 * HOUR);
  for (const player of [ann, bob]) await player.post(`/games/${id}/pause`);
  await until('Jan 8 03:00');
  await ann.post(`/games/${id}/pause`, { paused: false });
  assert.deepEqual(await after(DELAY), []);
  assert.deepEqual(await until('Jan 8 08:00'), ['Your turn in "Late".']);
});

test('a notice of chat follows its player to another seat', async (t) => {
  const { server, ann, bob, after } = await withPhone(t, {}, { notices: ['chat'] });
  const seats = [{ kind: 'open' }, { kind: 'open' }, { kind: 'me' }];
  const { id, invite } = await ann.post('/games', { ruleset: 'sample', seats });
  const cy = await server.guest('Cy');
  await bob.post(`/games/${id}/join`, { invite });
  await ann.post(`/games/${id}/chat`, { text: 'Let Cy begin' });
  await bob.post(`/games/${id}/leave`);
  for (const player of [cy, bob]) await player.post(`/games/${id}/join`, { invite });
  assert.deepEqual(await after(DELAY), ['A new message in Sample with Cy and 1 more.']);
});

test('chat is told only if asked for, once for many lines, and not once it is read', async (t) => {
  const { ann, bob, after, bobsTurn } = await withPhone(t, {});
  const game = await bobsTurn({ name: 'Talk' });
  const say = () => ann.post(`/games/${game.id}/chat`, { text: 'A secret plan' });
  const read = ({ id }) => bob.put(`/games/${game.id}/chat/read`, { id });
  const line = await say();
  assert.deepEqual(await after(DELAY), ['Your turn in "Talk".']);
  await read(line);
  const [channel] = await bob.all('/me/channels');
  await bob.patch(`/me/channels/${channel.id}`, { notices: ['chat'] });

  await bob.post(`/games/${game.id}/chat`, { text: 'Mine' });
  await say();
  assert.deepEqual(await after(DELAY - 1), []);
  await say();
  assert.deepEqual(await after(1), ['2 new messages in "Talk". It is your turn.']);
  await say();
  assert.deepEqual(await after(HOUR), []);
  await endTurn(bob, game);
  const afterLull = await say();
  assert.deepEqual(await after(DELAY), ['4 new messages in "Talk".']);

  await read(afterLull);
  await read(await say());
  assert.deepEqual(await after(DELAY), []);
  await say();
  assert.deepEqual(await after(DELAY), ['A new message in "Talk".']);
  await bob.put(`/me/mutes/${ann.id}`);
  await after(HOUR);
  await say();
  assert.deepEqual(await after(DELAY), []);
});
