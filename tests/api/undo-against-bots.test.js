// In a game with no other person, undo takes back the bots' replies too.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { act, PLAIN } from '../support/games.js';
import { useServer } from '../support/server.js';
import { checkUndoOfReplies } from '../support/undo.js';

const server = useServer({ fakeClock: true });
const { admin } = server;
const ME = { kind: 'me' };
const OPEN = { kind: 'open' };
const TABLE = { ruleset: 'sample', options: PLAIN };
const BOT = { kind: 'bot', level: 'random' };

const look = (player, { id }, query = '') => player.get(`/games/${id}${query}`);
const undo = (player, { id }) => player.post(`/games/${id}/undo`);
const replace = ({ id }, body) => admin.post(`/admin/games/${id}/replace`, body);

function assertClosed(player, { id }, detail) {
  return assertRefused(player.send('POST', `/games/${id}/undo`), 409, 'undoClosed', detail);
}

/** The players take the open seats. Gives the game as the first of them sees it. */
async function start(players, seats, fields = {}) {
  const game = await admin.post('/games', { ...TABLE, seats, seed: 'replies', ...fields });
  const { id, invite } = game;
  for (const player of players) await player.post(`/games/${id}/join`, { invite });
  await server.settle();
  return look(players[0], game);
}

/** Plays the first legal action, and gives the game once the bots have replied. */
async function move(player, game) {
  const { items } = await player.get(`/games/${game.id}/legal`);
  await act(player, game, items[0]);
  await server.settle();
  return look(player, game);
}

async function assertImports({ id }) {
  const file = await admin.get(`/admin/games/${id}/export`);
  const copy = await admin.post('/admin/games/import', file);
  assert.deepEqual((await admin.get(`/admin/games/${copy.id}/export`)).log, file.log);
}

test('each undo takes back a move and the replies of both bots, also after a restart', async () => {
  const me = await server.guest();
  const first = await start([me], [OPEN, BOT, BOT]);
  const second = await move(me, first);
  const third = await move(me, first);
  assert.deepEqual([third.version, third.canUndo, third.rated], [first.version + 6, true, false]);

  await server.restart();
  assert.deepEqual((await undo(me, first)).state, second.state);
  const back = await undo(me, first);
  assert.deepEqual([back.state, back.toMove, back.canUndo], [first.state, [0], false]);
  await assertClosed(me, first);
  await server.settle();
  assert.deepEqual(
    (await me.all(`/games/${first.id}/history`)).slice(-2).map(({ restores }) => restores),
    [second.version, first.version],
  );
  await admin.post(`/admin/games/${first.id}/abort`);
  await assertImports(first);
  await assertVerifies(server.db);
});

test('a bot that is thinking when the undo comes plays nothing', async () => {
  const me = await server.guest();
  const game = await start([me], [OPEN, { kind: 'bot', level: 'expert' }]);
  await act(me, game, { action: 'pass' });
  const { version } = await undo(me, game);
  await server.settle();
  const now = await look(me, game);
  assert.deepEqual([now.version, now.state], [version, game.state]);
  assert.doesNotMatch(server.log, /could not move/);
});

test('undo stops at a card that a bot draws or plays from its hand, and at its die', (t) =>
  checkUndoOfReplies(t, { ruleset: 'sample', options: { maxRounds: 500 } }, {
    draw: ({ events }) => events.some(({ type }) => type === 'drew'),
    hand: ({ action }) => ['play', 'discard'].includes(action.action),
    roll: ({ action }) => action.action === 'roll',
  }));

test('a game that the reply has ended stays ended', async () => {
  const me = await server.guest();
  const options = { ...PLAIN, maxRounds: 1 };
  const game = await start([me], [OPEN, { kind: 'bot', level: 'easy' }], { options });
  await act(me, game, { action: 'pass' });
  await server.settle();
  const { status, canUndo } = await look(me, game);
  assert.deepEqual([status, canUndo], ['finished', false]);
  await assertRefused(me.send('POST', `/games/${game.id}/undo`), 409, 'wrongStatus');
});

test('a person who is absent, has resigned or was replaced is still another person', async () => {
  const clock = { perTurnSeconds: 100, onTimeout: 'bot' };
  const departures = {
    absent: () => server.advance(100),
    resigned: (rival, { id }) => rival.post(`/games/${id}/resign`),
    replaced: (rival, game) => replace(game, { seat: 1, bot: 'random' }),
    async replacedUnderAnEarlierSchema(rival, game) {
      await replace(game, { seat: 1, bot: 'random' });
      await server.settle();
      await server.kill();
      server.sql('DELETE FROM departures');
      await server.start();
    },
  };
  for (const [name, depart] of Object.entries(departures)) {
    const [me, rival] = await server.guests(2);
    const game = await start([me, rival], [OPEN, OPEN, BOT], { clock });
    await move(me, game);
    await depart(rival, game);
    await server.settle();
    assert.equal((await move(me, game)).canUndo, false, name);
    await server.restart();
    const { toMove, canUndo } = await move(me, game);
    assert.deepEqual([toMove, canUndo], [[0], false], name);
    await assertClosed(me, game);
  }
});

test('seats on one device are several people', async () => {
  const me = await server.guest();
  const game = await me.post('/games', { ...TABLE, seats: [ME, BOT, ME] });
  assert.deepEqual((await move(me, game)).toMove, [2]);
  assert.equal((await look(me, game, '?seat=0')).canUndo, false);
});

test('the file of a game imports, whoever has taken over a seat since an undo', async () => {
  const [me, other] = await server.guests(2);
  for (const body of [{ seat: 1, userId: other.id }, { seat: 0, bot: 'random' }]) {
    const game = await start([me], [OPEN, BOT]);
    await undo(me, await move(me, game));
    await replace(game, body);
    await admin.send('POST', `/admin/games/${game.id}/abort`);
    await assertImports(game);
  }
  const game = await start([me, other], [OPEN, OPEN]);
  await move(me, game);
  await undo(other, await move(other, game));
  await replace(game, { seat: 1, bot: 'random' });
  await me.post(`/games/${game.id}/resign`);
  await assertImports(game);

  const rematch = await me.post(`/games/${game.id}/rematch`);
  await server.settle();
  assert.equal((await move(me, rematch)).canUndo, true);
});

test('each turn that comes back has its old deadline, and none whose time is up does', async () => {
  const me = await server.guest();
  const turns = [await start([me], [OPEN, BOT], { clock: { perTurnSeconds: 100 } })];
  for (const seconds of [70, 20, 20]) {
    await server.advance(seconds);
    turns.push(await move(me, turns[0]));
  }
  assert.equal((await undo(me, turns[0])).deadline, turns[2].deadline);
  const { deadline, canUndo } = await undo(me, turns[0]);
  assert.deepEqual([deadline, canUndo], [turns[1].deadline, false]);
  await assertClosed(me, turns[0], /run out/);
});

test('after a hundred undos a reply stands, and then there are more', async () => {
  const me = await server.guest();
  const game = await start([me], [OPEN, BOT]);
  for (let count = 0; count < 100; count++) await undo(me, await move(me, game));
  assert.equal((await move(me, game)).canUndo, false);
  await assertClosed(me, game);
  const next = await move(me, game);
  assert.equal((await undo(me, next)).canUndo, false);
});
