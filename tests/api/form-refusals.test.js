// What a refusal says of the field to blame, from which a form words its own.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, blameOf } from '../support/client.js';
import { provincesCsv, sampleBoard } from '../support/maps.js';
import { PASSWORD, useServer } from '../support/server.js';

const server = useServer();
const ME = { kind: 'me' };

test('a refused table names its field by a path, and keeps its code', async () => {
  const ann = await server.guest();
  const { id: map } = await ann.post('/maps', sampleBoard(['H.']));
  const cases = [
    [{ name: 'x'.repeat(81) }, 'invalidField name'],
    [{ clock: { bankSeconds: 60, maxSeconds: 59 } }, 'invalidField clock.maxSeconds outOfRange 60'],
    [{ options: { maxRounds: 0 } }, 'invalidField options.maxRounds outOfRange 1'],
    [{ options: { setup: 'never' } }, 'invalidField options.setup unknownChoice'],
    [{ options: { map: 'deleted' } }, 'invalidField options.map unknownChoice'],
    [{ options: { map } }, 'wrongSeatCount options.map'],
    [{ options: { headStart: 'x' } }, 'invalidField options.headStart'],
    [{ seats: [ME, ME, { kind: 'invite', name: 'Nobody' }] }, 'unknownUser seats.2.name'],
    [{ seats: [ME, { ...ME, nickname: 'Easy bot' }] }, 'nameTaken seats.1.nickname'],
    [{ seats: [{ ...ME, nickname: 'x'.repeat(21) }, ME] }, 'invalidField seats.0.nickname'],
    [{ seats: [ME, { kind: 'open', nickname: 'Bob' }] }, 'unknownField'],
  ];
  for (const [fields, expected] of cases) {
    const request = { ruleset: 'sample', seats: [ME, ME], ...fields };
    assert.equal(await blameOf(ann.send('POST', '/games', request)), expected);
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

test('a saved map says how many can play on it', async () => {
  const ann = await server.guest();
  const counts = async (ruleset, file) => {
    const { id } = await ann.post('/maps', file);
    return (await server.anonymous.get(`/rulesets/${ruleset}/maps/${id}`)).seatCounts;
  };
  assert.deepEqual(await counts('sample', sampleBoard(['H.'])), [1]);
  assert.deepEqual(await counts('sample', sampleBoard(['HHH'])), [1, 2, 3]);
  assert.deepEqual(await counts('sample', provincesCsv()), []);
  for (const { id, maps } of await ann.all('/rulesets')) {
    if (maps && id !== 'sample') assert.deepEqual(await counts(id, sampleBoard(['HH'])), [], id);
  }
  await assertRefused(ann.send('GET', '/rulesets/sample/maps/gone'), 404, 'notFound');
  await assertRefused(ann.send('GET', '/rulesets/chess/maps/gone'), 404, 'notFound');
});
