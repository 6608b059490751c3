// Setups that one server stores or deletes while another uses them.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { holdWrites } from '../support/databases.js';
import { largeBoard } from '../support/large.js';
import { at, clusterFor, joinAsEarlierServer, until } from './cluster.js';

const HOUR = 60 * 60;
const ME = { kind: 'me' };
const table = (map, seats) => ({ ruleset: 'sample', seats, options: { map } });
const save = async (player, name) =>
  (await player.post('/maps', largeBoard(name, { across: 4 }))).id;

for (const first of ['the sweep', 'the new game']) {
  test(`a new game meets the sweep of its setup on another server: ${first} first`, async (t) => {
    const cluster = await clusterFor(t);
    const [sweeper, other] = cluster.servers;
    const ann = await other.guest();
    const map = await save(ann, 'Contested');
    const left = await ann.post('/games', table(map, [ME, { kind: 'open' }]));
    await ann.post(`/games/${left.id}/leave`);
    await cluster.advance(0);

    const release = await holdWrites(t, sweeper);
    const steps = [() => sweeper.advance(HOUR), () => ann.post('/games', table(map, [ME, ME]))];
    const replies = [];
    for (const step of first === 'the sweep' ? steps : steps.reverse()) {
      replies.push(step());
      await until(() => cluster.countWaitingForLocks() >= replies.length);
    }
    release();
    const { id } = (await Promise.all(replies)).find(Boolean);
    await sweeper.restart();
    assert.equal((await at(sweeper, ann).get(`/games/${id}/setup`)).board.name, 'Contested');
  });
}

test('a server hears that another has dropped the setup of a table', async (t) => {
  const [sweeper, other] = (await clusterFor(t)).servers;
  const ann = await other.guest();
  const { id } = await ann.post('/games', table(await save(ann, 'Gone'), [ME, { kind: 'open' }]));
  await ann.post(`/games/${id}/leave`);
  await sweeper.advance(HOUR);
  assert.deepEqual((await ann.get(`/games/${id}`)).options, {});
});

test('setups are stored whole while a server of an earlier schema is running', async (t) => {
  const { db, servers } = await clusterFor(t, { size: 1 });
  const ann = await servers[0].guest();
  const leave = await joinAsEarlierServer(t, db);
  await ann.post('/games', table(await save(ann, 'Whole'), [ME, ME]));
  const [{ definition }] = servers[0].sql('SELECT definition FROM setups');
  assert.equal(JSON.parse(definition).board.name, 'Whole');

  await leave();
  await ann.post('/games', table(await save(ann, 'Cut'), [ME, ME]));
  assert.equal(servers[0].sql('SELECT 1 FROM parts').length, 1);
});
