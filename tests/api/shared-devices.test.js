// Several seats on one device, and one seat on several: nicknames and notes.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const SOFA = [
  { kind: 'me', nickname: ' Ann ' },
  { kind: 'me', nickname: 'Bob' },
];

const nicknames = ({ seats }) => seats.map(({ nickname }) => nickname);
const create = (host, seats, fields) =>
  host.post('/games', { ruleset: 'sample', seats, ...fields });

test('a conditional write of notes never replaces a text that it has not seen', async () => {
  const [ann, bob] = await server.guests(2);
  const { id } = await startGame([ann, bob]);
  const [plain, ofSeat] = [`/games/${id}/notes`, `/games/${id}/seats/0/notes`];
  const { revision: ifRevision } = await ann.get(ofSeat);
  const replies = await Promise.all(
    ['phone', 'desk'].map((text) => ann.send('PUT', ofSeat, { text, ifRevision })),
  );
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 412]);
  const saved = replies.find(({ status }) => status === 200).body;
  assert.deepEqual(await ann.get(plain), saved);
  assert.deepEqual(await ann.put(ofSeat, { text: saved.text, ifRevision }), saved);

  await ann.put(plain, { text: 'from a program' });
  const late = { text: 'late', ifRevision: saved.revision };
  for (const path of [plain, ofSeat])
    await assertRefused(ann.send('PUT', path, late), 412, 'stale');
  assert.equal((await ann.get(ofSeat)).text, 'from a program');
  await assertRefused(bob.send('GET', ofSeat), 403, 'notYourSeat');
  for (const seat of ['1', '9', 'x']) {
    const others = `/games/${id}/seats/${seat}/notes`;
    await assertRefused(ann.send('PUT', others, { text: 'x' }), 403, 'notYourSeat');
  }
});

test("each seat's notes begin as its player's, and outlast the loss of another seat", async () => {
  const host = await server.guest();
  const { id } = await create(host, SOFA);
  const paths = ['', '/seats/0', '/seats/1'].map((part) => `/games/${id}${part}/notes`);
  const texts = () => Promise.all(paths.map(async (path) => (await host.get(path)).text));
  await host.put(paths[0], { text: 'old' });
  await host.put(paths[1], { text: 'mine' });
  assert.deepEqual(await texts(), ['old', 'mine', 'old']);
  await host.put(paths[2], { text: '' });
  assert.deepEqual(await texts(), ['old', 'mine', '']);

  const game = await server.admin.post(`/admin/games/${id}/replace`, { seat: 1, bot: 'random' });
  assert.deepEqual(nicknames(game), ['Ann', null]);
  assert.equal((await host.get(paths[1])).text, 'mine');
  await host.put(paths[1], { text: 'still mine' });
  assert.equal((await host.get(paths[1])).text, 'still mine');
});

test('nicknames are stored beside the name, and go with a file and a rematch', async () => {
  const [host, other] = await server.guests(2);
  const { id } = await create(host, [...SOFA, { kind: 'open' }]);
  await other.post(`/games/${id}/join`);
  await server.restart();
  const game = await server.anonymous.get(`/games/${id}`);
  assert.deepEqual(nicknames(game), ['Ann', 'Bob', null]);
  assert.deepEqual(game.seats.map(({ name }) => name), [host.name, host.name, other.name]);
  assert.deepEqual(nicknames((await host.all('/me/games'))[0]), ['Ann', 'Bob', null]);

  await server.admin.post(`/admin/games/${id}/abort`);
  const file = await server.admin.get(`/admin/games/${id}/export`);
  const copy = await server.admin.post('/admin/games/import', file);
  assert.deepEqual(nicknames(copy), ['Ann', 'Bob', null]);
  await other.post(`/games/${id}/rematch`);
  assert.deepEqual(nicknames(await host.post(`/games/${id}/rematch`)), ['Bob', null, 'Ann']);
});

test('a nickname that an older server leaves behind does not pass to the next player', async () => {
  const [host, other] = await server.guests(2);
  const { id } = await create(host, SOFA);
  server.sql(`UPDATE seats SET user_id = '${other.id}' WHERE game_id = '${id}' AND seat = 1`);
  await server.restart();
  assert.deepEqual(nicknames(await other.get(`/games/${id}`)), ['Ann', null]);
});

test("nicknames and seats' notes are in a user's data, and are deleted with them", async () => {
  const host = await server.guest();
  const { id: gameId } = await create(host, SOFA);
  const { updatedAt } = await host.put(`/games/${gameId}/seats/1/notes`, { text: 'north' });
  const data = await host.get('/me/export');
  assert.deepEqual(data.seatNotes, [{ gameId, seat: 1, text: 'north', updatedAt }]);
  assert.deepEqual(data.nicknames, [
    { gameId, seat: 0, nickname: 'Ann' },
    { gameId, seat: 1, nickname: 'Bob' },
  ]);
  await host.delete('/me');
  await server.settle();
  assert.deepEqual(nicknames(await server.anonymous.get(`/games/${gameId}`)), [null, null]);
  const left = `SELECT text FROM seat_notes WHERE game_id = '${gameId}' UNION ALL
                SELECT nickname FROM seats WHERE game_id = '${gameId}' AND nickname IS NOT NULL`;
  assert.deepEqual(server.sql(left), []);
});

test('a seat has no notes while the seats can still be shuffled', async () => {
  const host = await server.guest();
  const { id } = await create(host, [...SOFA, { kind: 'open' }], { shuffleSeats: true });
  const writing = host.send('PUT', `/games/${id}/seats/0/notes`, { text: 'mine' });
  await assertRefused(writing, 409, 'wrongStatus');
});
