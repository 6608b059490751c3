// Games that the host adds while several servers run.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { add, race, raceFolder, totalOf } from '../support/added-games.js';
import { assertVerifies, turnkeep } from '../support/commands.js';
import { act } from '../support/games.js';
import { at, clusterFor } from './cluster.js';

test('every server follows, and plays and replays a game alike', async (t) => {
  const cluster = await clusterFor(t);
  const folder = raceFolder(t);
  const ann = await cluster.servers[0].guest();
  const places = cluster.servers.map((server) => at(server, ann));
  await folder.addTo(cluster.db);
  let game = await race(places[1]);
  await folder.addTo(cluster.db, 5);
  for (let turn = 0; game.status === 'active'; turn++)
    game = await act(places[turn % 2], game, add(2));
  const past = places.map((it) => it.get(`/games/${game.id}?version=${game.version - 1}`));
  assert.deepEqual((await Promise.all(past)).map(totalOf), [10, 10]);
  for (const place of places) assert.equal((await race(place)).rulesVersion, 2);
  assert.equal((await turnkeep('game', 'remove', 'race', '--db', cluster.db)).status, 0);
  for (const place of places) await assert.rejects(race(place), { code: 'unknownRuleset' });
  assert.equal(await assertVerifies(cluster.db), 3);
});

test('a server that has not heard of a version finds it for a game', async (t) => {
  const cluster = await clusterFor(t);
  const [first, second] = cluster.servers;
  const ann = await first.guest();
  await second.kill();
  await raceFolder(t).addTo(cluster.db);
  const game = await race(ann);
  first.sql('CREATE TABLE unheard AS SELECT * FROM scripts; DELETE FROM scripts');
  await second.start();
  first.sql('INSERT INTO scripts SELECT * FROM unheard; DROP TABLE unheard');
  assert.equal(totalOf(await act(at(second, ann), game, add(1))), 1);
  assert.equal(second.log, '');
});
