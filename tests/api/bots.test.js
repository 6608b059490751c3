import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { act, startGame } from '../support/games.js';
import { serverFor, useServer } from '../support/server.js';

const server = useServer();
const bots = (level) => Array(2).fill({ kind: 'bot', level });

for (const level of ['easy', 'hard', 'expert']) {
  test(`the ${level} bot takes its turn`, async () => {
    const user = await server.guest();
    const seats = [{ kind: 'bot', level }, { kind: 'me' }];
    const { id } = await user.post('/games', { ruleset: 'sample', seats });
    const game = await user.get(`/games/${id}?after=1&wait=60`);
    assert.equal(game.seats[0].name.toLowerCase(), `${level} bot`);
    assert.equal((await user.all(`/games/${id}/history`))[1].seat, 0);
    await user.post(`/games/${id}/resign`);
  });
}

test("one player's many bot games do not hold up another's", async (t) => {
  const own = await serverFor(t);
  const [greedy, modest] = await own.guests(2);
  const table = { ruleset: 'sample', seats: bots('hard') };
  await Promise.all(Array.from({ length: 60 }, () => greedy.post('/games', table)));
  const played = async () =>
    (await greedy.all('/me/games?limit=200')).reduce((sum, { version }) => sum + version, 0);
  const { id } = await modest.post('/games', { ...table, seats: bots('random') });
  const before = await played();
  await modest.get(`/games/${id}?after=2&wait=60`);
  // In the order of asking, each of its two actions would wait for sixty others.
  assert.ok((await played()) - before < 60);
});

test('a thought is dropped when the game moves on', async () => {
  const user = await server.guest();
  const seats = [{ kind: 'bot', level: 'expert' }, { kind: 'me' }, { kind: 'me' }];
  const { id } = await user.post('/games', { ruleset: 'sample', seats });
  const resigned = await user.post(`/games/${id}/resign?seat=2`);
  await user.get(`/games/${id}?after=${resigned.version}&wait=60`);
  const aborted = await server.admin.post(`/admin/games/${id}/abort`);
  await server.kill('SIGTERM');
  await server.start();
  assert.equal((await user.get(`/games/${id}`)).version, aborted.version);
  assert.doesNotMatch(server.log, /could not move/);
});

test('a hint is a legal action for the seat to move, in an unrated game', async () => {
  const [first, second] = [await server.register(), await server.register()];
  const hint = (user, { id }) => user.send('GET', `/games/${id}/hint`);
  await assertRefused(hint(first, await startGame([first, second])), 422, 'notAvailable', /rated/);
  const game = await startGame([first, second], { rated: false });
  await assertRefused(hint(second, game), 409, 'notYourTurn');
  await assertRefused(hint(await server.guest(), game), 403, 'notYourSeat');
  const { action, version } = (await hint(first, game)).body;
  assert.equal((await act(first, game, action)).version, version + 1);
});
