import assert from 'node:assert/strict';
import { test } from 'node:test';
import { play, seededRandom, startGame } from '../support/games.js';
import { DATABASE, serverFor } from '../support/server.js';

const TABLES = [
  { seats: 2, options: { maxRounds: 30 } },
  { seats: 3, options: { maxRounds: 20, setup: 'draft' } },
  { seats: 4, options: { maxRounds: 20, actions: 1 } },
];

for (const { seats, options } of TABLES) {
  test(`${seats} players play to the end from the legal lists, across kill -9`, async (t) => {
    const server = await serverFor(t);
    const random = seededRandom(seats);
    const players = [];
    while (players.length < seats) players.push(await server.register());
    let game = await startGame(players, { options, seed: `table of ${seats}` });
    const path = `/games/${game.id}`;
    const seen = new Map();

    while (game.status === 'active') {
      game = await play(players, game, random, 70);
      const views = await Promise.all(players.map((player) => player.get(path)));
      await server.restart();
      assert.deepEqual(await Promise.all(players.map((player) => player.get(path))), views);
      seen.set(game.version, views[0]);
    }

    assert.ok(seen.size > 1, 'it was restarted in mid-game');
    assert.equal(game.status, 'finished');
    assert.deepEqual(game.toMove, []);
    assert.deepEqual(
      game.result.scores,
      game.state.players.map(({ score }) => score),
    );
    assert.equal(game.result.scores[game.result.winners[0]], Math.max(...game.result.scores));

    const history = await players[0].all(`${path}/history?limit=100`);
    assert.deepEqual(
      history.map(({ version }) => version),
      history.map((_, index) => index + 1),
    );
    assert.equal(history.length, game.version);
    assert.equal(history.at(-1).endsGame, true);
    for (const [version, view] of seen) {
      const past = await players[0].get(`${path}?version=${version}`);
      assert.deepEqual(past, { ...view, canUndo: false });
    }
  });
}

test('bots take their turns unasked, and go on after kill -9', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const host = await server.guest();
  const bot = { kind: 'bot', level: 'random' };
  const { id } = await host.post('/games', { ruleset: 'sample', seats: [bot, bot, bot] });
  await host.get(`/games/${id}?after=10`);
  await server.restart();
  // Where servers share a database, the game is the dead one's until its lease runs out.
  await server.advance(DATABASE === 'postgres' ? 15 : 0);
  assert.deepEqual(server.sql('SELECT status FROM games'), [{ status: 'finished' }]);
  const game = await host.get(`/games/${id}`);
  assert.deepEqual(
    game.seats.map(({ name }) => name),
    Array(3).fill('Random bot'),
  );
  assert.ok(game.result.winners.length > 0);
});

test('a player and a bot take turns', async (t) => {
  const server = await serverFor(t);
  const player = await server.guest();
  const seats = [{ kind: 'me' }, { kind: 'bot' }];
  let game = await player.post('/games', {
    ruleset: 'sample',
    seats,
    options: { maxRounds: 10 },
  });
  const random = seededRandom(1);
  while (game.status === 'active') {
    game = game.toMove.includes(0)
      ? await play([player], game, random, 1)
      : await player.get(`/games/${game.id}?after=${game.version}&wait=30`);
  }
  const actors = (await player.all(`/games/${game.id}/history`)).map(({ seat }) => seat);
  assert.ok(actors.filter((seat) => seat === 1).length >= 10);
});
