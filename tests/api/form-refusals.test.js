// What a refusal says of the field to blame, from which a form words its own.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { mazeFile, provincesCsv } from '../support/maps.js';
import { PASSWORD, useServer } from '../support/server.js';

const server = useServer();
const ME = { kind: 'me' };

test('a refused table names its field by a path, and keeps its code', async () => {
  const ann = await server.guest();
  const maze = await ann.post('/maps', mazeFile(['S.E']));
  const nine = await ann.post('/tilings/provinces', { tiling: 'hex', provinces: 9 });
  const small = await ann.post('/maps', nine);
  const fen = 'x5o/7/7/7/7/7/o5x x';
  const [three, four] = [3, 4].map((count) => Array(count).fill(ME));
  const cases = [
    [{ name: 'x'.repeat(81) }, 'invalidField name'],
    [{ clock: { bankSeconds: 60, maxSeconds: 59 } }, 'invalidField clock.maxSeconds outOfRange 60'],
    [{ options: { maxRounds: 0 } }, 'invalidField options.maxRounds outOfRange 1'],
    [{ options: { ending: 'never' } }, 'invalidField options.ending unknownChoice'],
    [{ options: { map: 'deleted' } }, 'invalidField options.map unknownChoice'],
    [{ options: { map: maze.id } }, 'wrongMap options.map'],
    [{ seats: four, options: { map: small.id, setup: 'draft' } }, 'invalidField options.map'],
    [{ ruleset: 'maze', options: { map: maze.id } }, 'wrongSeatCount options.map'],
    [{ ruleset: 'hexxagon', options: { fen } }, 'invalidField options.fen'],
    [{ ruleset: 'ataxx', options: { fen: 'x6' } }, 'invalidField options.fen'],
    [{ ruleset: 'ataxx', seats: three, options: { fen } }, 'wrongSeatCount options.fen'],
    [{ seats: [ME, ME, { kind: 'invite', name: 'Nobody' }] }, 'unknownUser seats.2.name'],
    [{ seats: [ME, { ...ME, nickname: 'Easy bot' }] }, 'nameTaken seats.1.nickname'],
    [{ seats: [{ ...ME, nickname: 'x'.repeat(21) }, ME] }, 'invalidField seats.0.nickname'],
    [{ seats: [ME, { kind: 'open', nickname: 'Bob' }] }, 'unknownField'],
  ];
  for (const [fields, expected] of cases) {
    const request = { ruleset: 'mythotopia', seats: [ME, ME], ...fields };
    const { code, field, fault, min } = (await ann.send('POST', '/games', request)).body;
    assert.equal([code, field, fault, min].filter(Boolean).join(' '), expected);
  }
});

test("the account's refusals name their fields", async () => {
  const [ann, bob] = [await server.register(), await server.guest()];
  const cases = [
    ['PATCH', '/me', { name: bob.name }, 'name'],
    ['PATCH', '/me', { password: 'short', currentPassword: PASSWORD }, 'password'],
    ['PATCH', '/me', { password: PASSWORD, currentPassword: 'not this one' }, 'currentPassword'],
    ['DELETE', '/me', { password: 'not this one' }, 'password'],
    ['POST', '/me/vacation', { days: 366 }, 'days'],
    ['POST', '/me/tokens', { name: ' ' }, 'name'],
    ['POST', '/me/channels', { kind: 'ntfy', target: 'my topic' }, 'target'],
    // Which of the two is wrong is a secret.
    ['POST', '/tokens', { name: ann.name, password: 'not this one' }, undefined],
  ];
  for (const [method, path, body, field] of cases) {
    const reply = await ann.send(method, path, body);
    assert.deepEqual([reply.status >= 400, reply.body.field], [true, field], reply.text);
  }
});

test('a Zoo for one needs a target above the score that it starts with', async () => {
  const ann = await server.guest();
  const create = (seats, targetScore) =>
    ann.send('POST', '/games', { ruleset: 'zoo', seats, options: { targetScore, soloAppeal: 50 } });
  const { body } = await assertRefused(create([ME], 36), 400, 'invalidField', /more than 36/);
  assert.equal(body.field, 'options.targetScore');
  assert.equal((await create([ME], 37)).body.state.players[0].score, 36);
  assert.equal((await create([ME, ME], 36)).status, 201);
});

test('a saved map says how many can play on it', async () => {
  const ann = await server.guest();
  const counts = async (ruleset, file) => {
    const { id } = await ann.post('/maps', file);
    return (await server.anonymous.get(`/rulesets/${ruleset}/maps/${id}`)).seatCounts;
  };
  assert.deepEqual(await counts('maze', mazeFile(['S.E'])), [1]);
  assert.deepEqual(await counts('maze', mazeFile(['SSS.E'])), [1, 2, 3]);
  assert.deepEqual(await counts('mythotopia', provincesCsv()), [2, 3, 4]);
  for (const ruleset of ['mythotopia', 'zoo', 'hexxagon', 'doomball'])
    assert.deepEqual(await counts(ruleset, mazeFile(['S.E'])), []);
  assert.deepEqual(await counts('maze', provincesCsv()), []);
  await assertRefused(ann.send('GET', '/rulesets/maze/maps/gone'), 404, 'notFound');
  await assertRefused(ann.send('GET', '/rulesets/chess/maps/gone'), 404, 'notFound');
});
