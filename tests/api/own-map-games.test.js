import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { run } from '../support/commands.js';
import { play, seededRandom, startGame } from '../support/games.js';
import { sampleBoard } from '../support/maps.js';
import { useServer } from '../support/server.js';

const server = useServer();

function create(player, map, seatCount = 2) {
  const seats = Array.from({ length: seatCount }, () => ({ kind: 'me' }));
  const options = { map, maxRounds: 3 };
  return player.send('POST', '/games', { ruleset: 'sample', seats, options });
}

test('a game and its rematch outlive the map, its owner and a restart', async () => {
  const [owner, ...players] = await server.guests(3);
  const { id: map } = await owner.post('/maps', sampleBoard(['H.', 'H.']));
  const game = await startGame(players, { options: { map, maxRounds: 3 } });
  const setup = await players[0].get(`/games/${game.id}/setup`);
  await owner.delete('/me', {});
  await assertRefused(players[0].send('GET', `/maps/${map}`), 404, 'notFound');
  await server.restart();

  assert.deepEqual(await players[0].get(`/games/${game.id}/setup`), setup);
  assert.equal((await play(players, game, seededRandom(2))).status, 'finished');
  const rematch = await players[0].post(`/games/${game.id}/rematch`);
  assert.deepEqual(await players[0].get(`/games/${rematch.id}/setup`), setup);
});

test('a game played alone is won, and changes no rating', async () => {
  const ann = await server.register();
  const { id } = await ann.post('/maps', sampleBoard(['H.']));
  const game = await play([ann], (await create(ann, id, 1)).body, seededRandom(3));
  assert.deepEqual(game.result.winners, [0]);
  assert.deepEqual((await ann.get(`/users/${ann.id}`)).ratings, []);
});

test("a game's setup keeps hidden elements from every player, their owner too", async () => {
  const players = await server.guests(2);
  const { id: map } = await players[0].post('/maps', sampleBoard(['H$H']));
  const { id } = await startGame(players, { options: { map } });
  for (const viewer of [...players, server.anonymous])
    assert.doesNotMatch((await viewer.send('GET', `/games/${id}/setup`)).text, /cache/);
  assert.match((await server.admin.send('GET', `/admin/games/${id}/export`)).text, /cache/);
});

test('a map must exist, suit the game and seat all, and a refusal shows no secret', async () => {
  const [ann, bob] = await server.guests(2);
  const file = sampleBoard(['H.']);
  file.cells[0].elements.push({ type: 'cache' });
  const { id, problems } = await ann.post('/maps', file);
  assert.match(problems[0].message, /cache is under a home/);
  await assertRefused(create(bob, 'nowhere'), 400, 'invalidField', /yard.*saved map/);
  const { text } = await assertRefused(create(bob, id), 422, 'wrongSeatCount', /homes for 1/);
  assert.doesNotMatch(text, /cache/);

  const bare = await ann.post('/maps', sampleBoard(['..']));
  assert.equal(bare.ruleset, null);
  await assertRefused(create(bob, bare.id), 422, 'invalidMap', /needs a home/);
});

test("selfplay takes the path of a map's file", () => {
  const file = path.join(server.folder, 'map');
  const selfplay = (rows) => {
    if (rows) writeFileSync(file, JSON.stringify(sampleBoard(rows)));
    const options = JSON.stringify({ map: rows ? file : `${file}-missing` });
    const flags = ['--bots', 'random,random', '--games', '2', '--json', '--options', options];
    return run(['selfplay', 'sample', ...flags]);
  };
  assert.equal(JSON.parse(selfplay(['HH']).stdout).games, 2);
  assert.match(selfplay(['H H']).stderr, /No way leads/);
  assert.match(selfplay().stderr, /yard.*path of a map's file/);
});
