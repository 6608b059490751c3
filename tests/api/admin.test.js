import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { operations } from '../support/contract.js';
import { act, endTurn, play, seededRandom, startGame } from '../support/games.js';
import { serverFor, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });

test('every admin route refuses everyone else', async () => {
  const players = await server.guests(2);
  const { id } = await startGame(players);
  for (const { method, template, tags } of operations) {
    if (!tags.includes('Admin')) continue;
    const path = template.replace('/api/v1', '').replace('{id}', id);
    await assertRefused(server.anonymous.send(method, path), 401, 'notLoggedIn');
    await assertRefused(players[0].send(method, path), 403, 'notAdmin');
  }
});

test('an admin sees any version in full, or as a seat saw it', async () => {
  const players = await server.guests(2);
  const game = await startGame(players, { visibility: 'private' });
  const path = `/games/${game.id}`;
  const [discard] = await players[0].all(`${path}/legal?action=discard`);
  await act(players[0], game, discard);
  assert.deepEqual((await server.admin.all(`/admin${path}/history`)).at(-1).action, discard);
  assert.deepEqual(
    await server.admin.all(`/admin${path}/history?seat=1`),
    await players[1].all(`${path}/history`),
  );
  const full = await server.admin.get(`/admin${path}?version=${game.version}`);
  assert.deepEqual(
    full.state.players.map(({ hand }) => hand.length),
    [5, 5],
  );
  assert.deepEqual(
    (await server.admin.get(`/admin${path}?version=${game.version}&seat=1`)).state,
    game.state,
  );
  await assertRefused(
    server.admin.send('GET', `/admin${path}?version=99`),
    404,
    'notFound',
    /1 to 3/,
  );
});

test('a rewind is shown to the players, keeps every entry, and deals a new future', async () => {
  const players = await server.guests(2);
  const start = await startGame(players, { clock: { perTurnSeconds: 1000 } });
  const path = `/games/${start.id}`;
  const rewind = (body) => server.admin.send('POST', `/admin${path}/rewind`, body);
  async function redraw() {
    const { hand } = (await players[0].get(path)).state.players[0];
    await act(players[0], start, { action: 'discard', cards: hand });
    return (await endTurn(players[0], start)).state.players[0].hand.join();
  }
  const hands = new Set([await redraw()]);
  await players[1].post(`${path}/resign`);
  const before = await players[1].all(`${path}/history`);
  await assertRefused(rewind({ version: start.version }), 400, 'missingField', /reason/);
  await assertRefused(rewind({ version: 1, reason: 'x' }), 409, 'wrongStatus');

  await server.advance(5000);
  await rewind({ version: start.version, reason: 'A slip.' });
  const game = await players[1].get(path);
  assert.deepEqual([game.status, game.result, game.state], ['active', null, start.state]);
  assert.equal(Date.parse(game.deadline), server.now + 1000_000);
  const after = await players[1].all(`${path}/history`);
  assert.deepEqual(after.slice(0, -1), before);
  const { kind, by, reason, restores } = after.at(-1);
  assert.deepEqual(
    [kind, by, reason, restores],
    ['rewind', 'Server admin', 'A slip.', start.version],
  );

  hands.add(await redraw());
  for (let tries = 0; tries < 3; tries++) {
    await rewind({ version: start.version, reason: 'Again.' });
    hands.add(await redraw());
  }
  assert.ok(hands.size > 2);
});

const DAMAGE = {
  state: "UPDATE games SET state = x'01ff' WHERE id = ID",
  progress: "UPDATE games SET progress = 'junk', name = CAST(x'ff22' AS TEXT) WHERE id = ID",
  seats: 'DELETE FROM seats WHERE game_id = ID AND seat = 1',
  setup: "UPDATE games SET setup_id = 'lost' WHERE id = ID",
  'rules version': 'UPDATE games SET rules_version = 999 WHERE id = ID',
};
for (const [what, statement] of Object.entries(DAMAGE)) {
  test(`with its ${what} damaged, a game is listed and aborted, and others go on`, async (t) => {
    const own = await serverFor(t, { fakeClock: true });
    const players = await own.guests(2);
    const clock = { perTurnSeconds: 100 };
    const [broken, whole] = [
      await startGame(players, { clock }),
      await startGame(players, { clock }),
    ];
    await own.kill('SIGTERM');
    own.sql(statement.replace('= ID', `= '${broken.id}'`));
    await own.start();
    await own.advance(100);

    const path = `/games/${broken.id}`;
    await assertRefused(players[0].send('GET', path), 500, 'damaged', /admin/);
    await assertRefused(players[0].send('POST', `${path}/resign`), 500, 'damaged');
    assert.match(own.log, new RegExp(`Game ${broken.id} is damaged`));
    assert.equal((await players[0].all('/me/games')).length, 2);
    assert.deepEqual((await endTurn(players[1], whole)).toMove, [0]);
    assert.equal((await own.admin.get(`/admin${path}`)).damaged, true);
    assert.equal((await own.admin.all(`/admin${path}/history`)).length, broken.version);
    await own.admin.post(`/admin${path}/abort`, { reason: 'Beyond repair.' });
    await own.restart();
    assert.equal((await players[0].get(path)).status, 'aborted');
    await assertRefused(own.admin.send('POST', `/admin${path}/abort`), 409, 'wrongStatus');
  });
}

test('a rewind repairs a damaged state from the history', async () => {
  const players = await server.guests(2);
  const game = await play(players, await startGame(players), seededRandom(2), 40);
  await server.kill('SIGTERM');
  server.sql(`UPDATE games SET state = NULL WHERE id = '${game.id}'`);
  await server.start();
  await server.admin.post(`/admin/games/${game.id}/rewind`, {
    version: game.version,
    reason: 'Repair.',
  });
  assert.deepEqual((await players[game.you].get(`/games/${game.id}`)).state, game.state);
});
