// What a ban ends, and stopping a table of bots.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { contestedGame, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const DAY = 24 * 60 * 60;
const server = useServer({ fakeClock: true });
const { admin } = server;

const ban = ({ id }) => admin.post(`/admin/users/${id}/ban`);
const look = ({ id }) => server.anonymous.get(`/games/${id}`);
const table = (host, ...seats) => host.post('/games', { ruleset: 'sample', seats });
const [me, open, expert] = [{ kind: 'me' }, { kind: 'open' }, { kind: 'bot', level: 'expert' }];
const invite = ({ name }) => ({ kind: 'invite', name });

test("a ban closes the user's open tables, and frees their seats and invitations", async () => {
  const [troll, ann] = await server.guests(2);
  const hosted = await table(troll, me, open);
  const joined = await table(ann, me, open, open);
  const invited = await table(ann, me, invite(troll));
  await troll.post(`/games/${joined.id}/join`);
  await ban(troll);
  await assertRefused(ann.send('POST', `/games/${hosted.id}/join`), 409, 'wrongStatus', /off/);
  await server.settle();
  const listed = (await ann.all('/games?status=open')).map(({ id }) => id);
  assert.deepEqual([listed.includes(hosted.id), listed.includes(joined.id)], [false, true]);
  for (const game of [joined, invited]) assert.equal((await look(game)).seats[1].userId, null);
});

test('a banned user is not invited, by name or to a rematch', async () => {
  const [troll, ann] = await server.guests(2);
  const played = await startGame([ann, troll]);
  await ann.post(`/games/${played.id}/resign`);
  await ban(troll);
  const asked = ann.send('POST', '/games', { ruleset: 'sample', seats: [me, invite(troll)] });
  await assertRefused(asked, 409, 'conflict', /cannot play here/);
  const { id, seats } = await ann.post(`/games/${played.id}/rematch`);
  assert.deepEqual([seats[0].kind, seats[0].userId], ['invite', null]);
  await assertRefused(ann.send('PUT', `/games/${id}/seats/0`, invite(troll)), 409, 'conflict');
});

test("a banned player's seat resigns after three days, unless it is put right first", async () => {
  const [troll, pardoned, ann] = await server.guests(3);
  const [left, replaced, resumed] = [
    await startGame([troll, ann]),
    await startGame([troll, ann]),
    await startGame([pardoned, ann]),
  ];
  await ban(troll);
  await ban(pardoned);
  await server.settle();
  assert.equal(Date.parse((await look(left)).seats[0].resignsAt), server.now + 3 * DAY * 1000);
  await server.advance(3 * DAY - 1);
  await admin.post(`/admin/games/${replaced.id}/replace`, { seat: 0, bot: 'easy' });
  await admin.post(`/admin/users/${pardoned.id}/unban`);
  await ban(troll);
  await server.advance(1);
  const stored = ({ id }) => server.sql(`SELECT status FROM games WHERE id = '${id}'`)[0].status;
  assert.deepEqual([left, replaced, resumed].map(stored), ['finished', 'active', 'active']);
  assert.equal((await look(resumed)).seats[0].resignsAt, null);
});

test('a banned player has no place on the leaderboard until the ban is lifted', async () => {
  const [cheat, ann] = [await server.register(), await server.register()];
  await ann.post(`/games/${(await contestedGame([cheat, ann])).id}/resign`);
  const board = async () =>
    (await ann.all('/rulesets/sample/leaderboard')).map(({ rank, userId }) => [rank, userId]);
  await ban(cheat);
  assert.deepEqual(await board(), [[1, ann.id]]);
  await admin.post(`/admin/users/${cheat.id}/unban`);
  assert.deepEqual(await board(), [
    [1, cheat.id],
    [2, ann.id],
  ]);
});

test('a host calls off a table at which no other person sits', async () => {
  const [host, ann] = await server.guests(2);
  for (const seats of [
    [expert, expert, expert, expert],
    [me, expert],
    [me, me],
    [me, invite(ann)],
  ]) {
    const path = `/games/${(await table(host, ...seats)).id}/abort`;
    assert.equal((await host.post(path)).status, 'aborted');
    await assertRefused(host.send('POST', path), 409, 'wrongStatus', /called off/);
  }
  const shared = await startGame([host, ann]);
  await assertRefused(host.send('POST', `/games/${shared.id}/abort`), 409, 'conflict', /Another/);
});

test("a table of bots ends with its host's account", async () => {
  const [banned, deleted] = await server.guests(2);
  const games = [
    await table(banned, expert, expert, expert, expert),
    await table(deleted, expert, expert, expert, expert),
    await table(deleted, me, expert, expert, expert),
  ];
  await ban(banned);
  await deleted.delete('/me');
  await server.settle();
  for (const game of games) assert.equal((await look(game)).status, 'aborted');
});

test('after a rewind, a banned seat has its three days anew', async () => {
  const [troll, ann] = await server.guests(2);
  const { id, version } = await startGame([troll, ann]);
  await ban(troll);
  await server.settle();
  await server.advance(3 * DAY);
  await admin.post(`/admin/games/${id}/rewind`, { version, reason: 'To replace them.' });
  await server.advance(DAY);
  await admin.post(`/admin/games/${id}/replace`, { seat: 0, bot: 'easy' });
  assert.equal((await ann.post(`/games/${id}/abort`)).status, 'aborted');
});
