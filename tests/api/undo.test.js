import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { act, endTurn, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const PASS = { action: 'pass' };
const undo = (player, game) => player.send('POST', `/games/${game.id}/undo`);

test('undo steps back through my own actions, as new versions', async () => {
  const [me, rival] = await server.guests(2);
  const start = await me.get(`/games/${(await startGame([me, rival])).id}`);
  assert.equal(start.canUndo, false);
  const middle = await act(me, start, PASS);
  const end = await act(me, start, PASS);
  assert.deepEqual([end.toMove, end.canUndo], [[1], true]);
  assert.equal((await rival.get(`/games/${start.id}`)).canUndo, false);
  await assertRefused(undo(rival, start), 409, 'undoClosed');

  await server.restart();
  assert.deepEqual((await undo(me, start)).body.state, middle.state);
  const back = (await undo(me, start)).body;
  assert.deepEqual(
    [back.state, back.version, back.canUndo],
    [start.state, start.version + 4, false],
  );
  await assertRefused(undo(me, start), 409, 'undoClosed');
  const entries = (await rival.all(`/games/${start.id}/history`)).slice(-4);
  assert.deepEqual(
    entries.map(({ kind, restores }) => restores ?? kind),
    ['action', 'action', middle.version, start.version],
  );
});

test('with If-Match, a second click neither undoes more nor resigns another seat', async () => {
  const me = await server.guest();
  const seats = Array(3).fill({ kind: 'me' });
  const game = await me.post('/games', { ruleset: 'sample', seats });
  const path = `/games/${game.id}`;
  await act(me, game, PASS);
  await act(me, game, PASS);
  for (const route of ['undo?seat=0', 'resign']) {
    const headers = { 'if-match': (await me.send('GET', path)).headers.etag };
    await me.post(`${path}/${route}`, {}, { headers });
    await assertRefused(me.send('POST', `${path}/${route}`, {}, { headers }), 412, 'stale');
  }
  assert.equal((await me.get(path)).version, game.version + 4);
});

test('undo never crosses a draw', async () => {
  const [me, rival] = await server.guests(2);
  const game = await startGame([me, rival]);
  const [discard] = await me.all(`/games/${game.id}/legal?action=discard`);
  assert.equal((await act(me, game, discard)).canUndo, true);
  assert.equal((await endTurn(me, game)).canUndo, false);
  await assertRefused(undo(me, game), 409, 'undoClosed', /draw/);
});

test("undo never crosses another seat's action, even one that was undone", async () => {
  const [me, rival] = await server.guests(2);
  const game = await startGame([me, rival]);
  await endTurn(me, game);
  await act(rival, game, PASS);
  await assertRefused(undo(me, game), 409, 'undoClosed');
  assert.equal((await undo(rival, game)).body.canUndo, false);
  await assertRefused(undo(me, game), 409, 'undoClosed');
});

test('two undos that race take back only one action', async () => {
  const [me, rival] = await server.guests(2);
  const game = await startGame([me, rival]);
  await act(me, game, PASS);
  const replies = await Promise.all([undo(me, game), undo(me, game)]);
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 409]);
});

for (const clock of [{ perTurnSeconds: 1000 }, { bankSeconds: 1000, incrementSeconds: 500 }]) {
  test(`undo gives no time back, and costs the rival none: ${Object.keys(clock)}`, async () => {
    const [me, rival] = await server.guests(2);
    const game = await startGame([me, rival], { clock });
    await server.advance(100);
    await endTurn(me, game);
    await server.advance(300);
    const back = (await undo(me, game)).body;
    assert.equal(back.deadline, game.deadline);
    assert.deepEqual(
      back.seats.map(({ timeLeftSeconds }) => timeLeftSeconds),
      [600, 1000],
    );

    await endTurn(me, game);
    await server.advance(600);
    assert.equal((await me.get(`/games/${game.id}`)).canUndo, false);
    await assertRefused(undo(me, game), 409, 'undoClosed', /run out/);
  });
}
