import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { act, play, seededRandom, startGame } from '../support/games.js';
import { mazeFile, nodeAt, provincesCsv } from '../support/maps.js';
import { BINARY, useServer } from '../support/server.js';

const server = useServer();

function create(player, ruleset, map, seatCount = 2) {
  const seats = Array.from({ length: seatCount }, () => ({ kind: 'me' }));
  return player.send('POST', '/games', { ruleset, seats, options: { map } });
}

test('Mythotopia is played to its end on a saved map', async () => {
  const players = await server.guests(2);
  const { id } = await players[1].post('/maps', provincesCsv());
  const game = await startGame(players, { options: { map: id, maxRounds: 3 } });
  assert.equal(game.options.map, id);
  const { map } = await players[0].get(`/games/${game.id}/setup`);
  assert.equal(Object.keys(map).length, 13);
  assert.equal((await play(players, game, seededRandom(1))).status, 'finished');
});

test('hints do not walk to treasure that the seat has not seen', async () => {
  const ann = await server.guest();
  const { id } = await ann.post('/maps', mazeFile(['$..S......E']));
  for (let round = 0; round < 4; round++) {
    const game = await startGame([ann], { ruleset: 'maze', options: { map: id } });
    const { board } = await ann.get(`/games/${game.id}/setup`);
    const { action } = await ann.get(`/games/${game.id}/hint`);
    assert.deepEqual(action, { action: 'step', to: nodeAt(board, 5, 1) });
  }
});

test('the largest maps can be played: 128 provinces, and a maze of 2,025 cells', async () => {
  const ann = await server.guest();
  const provinces = await ann.post('/tilings/provinces', { tiling: 'hex', provinces: 128 });
  const maze = mazeFile(['SSSSE'.padEnd(44, '.'), ...Array(43).fill('#'.repeat(44))]);
  for (const [ruleset, file] of [
    ['mythotopia', provinces],
    ['maze', maze],
  ]) {
    // Without what the cells imply, as the editor sends it.
    const painted = (places) => places?.filter(({ elements }) => elements);
    const { id } = await ann.post('/maps', {
      ...file,
      borders: painted(file.borders),
      nodes: painted(file.nodes),
    });
    assert.equal((await create(ann, ruleset, id, 4)).body.status, 'active');
  }
});

test('a maze keeps its treasure spots from every player, its owner too', async () => {
  const players = await server.guests(2);
  const [ann, bob] = players;
  const { id: map } = await ann.post('/maps', mazeFile(['S.$E', 'S...']));
  let game = await startGame(players, { ruleset: 'maze', options: { map } });
  const { board } = await bob.get(`/games/${game.id}/setup`);
  for (const viewer of [ann, bob, server.anonymous]) {
    assert.doesNotMatch(
      (await viewer.send('GET', `/games/${game.id}/setup`)).text,
      /treasureSpawn/,
    );
  }

  const step = (x) => ({ action: 'step', to: nodeAt(board, x, 1) });
  const blind = await ann.send('POST', `/games/${game.id}/actions?dryRun=true`, step(2));
  assert.doesNotMatch(blind.text, /spotted/);
  game = await act(ann, game, step(2));
  assert.deepEqual([game.state.treasure, game.canUndo], [[nodeAt(board, 3, 1)], false]);
  assert.deepEqual((await bob.get(`/games/${game.id}`)).state.treasure, []);
  assert.doesNotMatch((await bob.send('GET', `/games/${game.id}/history`)).text, /spotted/);
  const { preview } = await ann.post(`/games/${game.id}/actions?dryRun=true`, step(3));
  assert.deepEqual([preview.points, preview.events.at(-1).type], [2, 'found']);

  await act(ann, game, step(3));
  await act(ann, game, step(4));
  game = await act(bob, game, { action: 'endTurn' });
  assert.deepEqual(game.result, { winners: [0], scores: [5, 0], reason: 'endReached' });
});

test('a game and its rematch outlive the map, its owner and a restart', async () => {
  const [owner, ...players] = await server.guests(3);
  const { id: map } = await owner.post('/maps', mazeFile(['SE', 'S.']));
  const game = await startGame(players, { ruleset: 'maze', options: { map } });
  const setup = await players[0].get(`/games/${game.id}/setup`);
  await owner.delete('/me', {});
  await assertRefused(players[0].send('GET', `/maps/${map}`), 404, 'notFound');
  await server.restart();

  assert.deepEqual(await players[0].get(`/games/${game.id}/setup`), setup);
  assert.equal((await play(players, game, seededRandom(2))).status, 'finished');
  const rematch = await players[0].post(`/games/${game.id}/rematch`);
  assert.deepEqual(await players[0].get(`/games/${rematch.id}/setup`), setup);
});

test('a maze run alone is won, and changes no rating', async () => {
  const ann = await server.register();
  const { id } = await ann.post('/maps', mazeFile(['SE']));
  const game = await play([ann], (await create(ann, 'maze', id, 1)).body, seededRandom(3));
  assert.deepEqual(game.result.winners, [0]);
  assert.deepEqual((await ann.get(`/users/${ann.id}`)).ratings, []);
});

test('a map must exist, suit the game and seat all, and a refusal shows no secret', async () => {
  const [ann, bob] = await server.guests(2);
  const { id, problems } = await ann.post('/maps', mazeFile(['SE#$']));
  assert.match(problems[0].message, /treasure spot is walled in/);
  await assertRefused(create(bob, 'maze', 'nowhere'), 400, 'invalidField', /garden.*saved map/);
  await assertRefused(create(bob, 'mythotopia', id), 422, 'wrongMap', /for Maze/);
  const { text } = await assertRefused(
    create(bob, 'maze', id),
    422,
    'wrongSeatCount',
    /starts for 1/,
  );
  assert.doesNotMatch(text, /treasure/);

  const bare = await ann.post('/maps', mazeFile(['..']));
  assert.equal(bare.ruleset, null);
  await assertRefused(create(bob, 'maze', bare.id), 422, 'invalidMap', /needs a start/);
});

test("selfplay takes the path of a map's file", () => {
  const file = path.join(server.folder, 'map');
  const selfplay = (ruleset, content) => {
    if (content) writeFileSync(file, content);
    const options = JSON.stringify({ map: content ? file : `${file}-missing` });
    const flags = ['--bots', 'random,random', '--games', '2', '--json', '--options', options];
    return spawnSync(BINARY, ['selfplay', ruleset, ...flags], { encoding: 'utf8' });
  };
  assert.equal(JSON.parse(selfplay('mythotopia', provincesCsv()).stdout).games, 2);
  assert.equal(JSON.parse(selfplay('maze', JSON.stringify(mazeFile(['SS.E']))).stdout).games, 2);
  assert.match(selfplay('maze', JSON.stringify(mazeFile(['SS']))).stderr, /needs an end/);
  assert.match(selfplay('maze').stderr, /garden.*path of a map's file/);
});
