import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { act, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const IMPORT = '/admin/games/import';
const bid = (player, game, card, options) => act(player, game, { action: 'bid', card }, options);
const undo = (player, game, options) => player.send('POST', `/games/${game.id}/undo`, {}, options);
const look = (player, game) => player.get(`/games/${game.id}`);
const history = (player, game) => player.all(`/games/${game.id}/history`);
const at = ({ version }) => ({ headers: { 'if-match': `"${version}."` } });
const whoCanUndo = (players, game) =>
  Promise.all(players.map(async (player) => (await look(player, game)).canUndo));
const shown = ({ events }) => events.filter(({ type }) => type === 'shown').map(({ card }) => card);

/** Ann bids 5, and then Bob bids 7. */
async function twoBidsOfThree(fields) {
  const players = await server.guests(3);
  const game = await startGame(players, { ruleset: 'bids', ...fields });
  const first = await bid(players[0], game, 5);
  const second = await bid(players[1], game, 7);
  return { players, game, first, second };
}

/** As docs/api.md tells a client to read the history. */
function standingActions(entries) {
  let standing = [];
  for (const entry of entries) {
    if (entry.restores) standing = standing.filter(({ version }) => version <= entry.restores);
    if (entry.kind === 'action') standing.push(entry);
  }
  return standing.map(({ seat, action }) => [seat, action.card]);
}

test('the first to choose takes it back after a restart, and the second stands', async () => {
  const { players, game, second } = await twoBidsOfThree();
  const [ann, bob, cat] = players;
  await server.restart();
  assert.deepEqual(await whoCanUndo(players, game), [true, true, false]);
  const back = (await undo(ann, game)).body;
  assert.deepEqual([back.toMove, back.state.seats[0].bid], [[0, 2], 0]);
  assert.deepEqual(await look(ann, game), back);
  assert.deepEqual((await look(bob, game)).state, second.state);
  assert.deepEqual(await whoCanUndo(players, game), [false, true, false]);

  await bid(cat, game, 1);
  assert.deepEqual(shown(await bid(ann, game, 9)), [9, 7, 1]);
  assert.deepEqual(await whoCanUndo(players, game), [false, false, false]);
  await assertRefused(undo(bob, game), 409, 'undoClosed');
  await assertVerifies(server.db);
});

test('the history stays true for a client that knows only `restores`, and secret', async () => {
  const { players, game, second } = await twoBidsOfThree();
  const [ann, , cat] = players;
  const stream = await ann.stream(`/games/${game.id}/events?after=${second.version}`);
  const replies = [(await undo(ann, game)).body];
  replies.push((await stream.next()).data, (await stream.next()).data);
  stream.close();
  assert.deepEqual(
    replies.map(({ version, toMove }) => [version - second.version, toMove.join()]),
    [[2, '0,2'], [1, '0,1,2'], [2, '0,2']],
  );
  const [undone, repeated] = (await history(ann, game)).slice(-2);
  assert.deepEqual([undone.kind, undone.restores], ['undo', game.version]);
  assert.deepEqual([repeated.seat, repeated.repeats], [1, second.version]);
  assert.doesNotMatch(JSON.stringify([replies, undone, repeated]), /"(card|bid)":7/);
  assert.doesNotMatch(JSON.stringify(await history(cat, game)), /"card"/);
  const whole = await server.admin.all(`/admin/games/${game.id}/history`);
  assert.deepEqual(standingActions(whole), [[1, 7]]);
});

test('seats take turns at changing their minds, and the game can be imported', async () => {
  const { players, game, second } = await twoBidsOfThree();
  const [ann, bob, cat] = players;
  await undo(ann, game);
  const again = await bid(ann, game, 6);
  await undo(bob, game);
  await bid(bob, game, 8);
  await undo(bob, game);
  await bid(cat, game, 2);
  await undo(ann, game);
  const entries = await history(ann, game);
  assert.deepEqual(
    entries.filter(({ repeats }) => repeats).map(({ repeats }) => repeats),
    [second.version, again.version, entries.at(-3).version],
  );
  const file = await server.admin.get(`/admin/games/${game.id}/export`);
  assert.deepEqual(standingActions(file.log), [[2, 2]]);
  await bid(ann, game, 3);
  assert.deepEqual(shown(await bid(bob, game, 4)), [3, 4, 2]);
  await server.admin.post(`/admin/games/${game.id}/abort`, { reason: 'So that a copy may go on.' });

  const copy = await server.admin.post(IMPORT, file);
  const copied = await server.admin.get(`/admin/games/${copy.id}/export`);
  assert.deepEqual(copied.log, file.log);
  assert.deepEqual(await whoCanUndo(players, copy), [false, false, true]);
  await assertVerifies(server.db);

  const cut = { ...file, log: file.log.slice(0, -1) };
  const refuse = (body, detail) =>
    assertRefused(server.admin.send('POST', IMPORT, body), 422, 'invalidGame', detail);
  await refuse(cut, /ends before the choices/);
  const changed = { ...file.log.at(-1), action: { action: 'bid', card: 3 } };
  await refuse({ ...cut, log: [...cut.log, changed] }, /must repeat the choice of seat 2/);
});

test("If-Match holds across others' choices and undos, but not across one's own", async () => {
  const { players, game, first } = await twoBidsOfThree();
  const [ann, bob, cat] = players;
  assert.equal((await undo(ann, game, at(first))).status, 200);
  await assertRefused(ann.send('POST', `/games/${game.id}/resign`, {}, at(first)), 412, 'stale');
  await bid(cat, game, 1, at(game));
  assert.equal((await undo(bob, game)).status, 200);
});

for (const clock of [{ perTurnSeconds: 1000 }, { bankSeconds: 1000, incrementSeconds: 500 }]) {
  test(`no time comes back, and the others' clocks stay: ${Object.keys(clock)}`, async () => {
    const { players, game, second } = await twoBidsOfThree({ clock });
    const [ann, bob] = players;
    const deadlines = ({ seats }) => seats.map(({ deadline }) => deadline);
    await server.advance(400);
    await server.restart();
    const back = (await undo(ann, game)).body;
    assert.deepEqual(deadlines(back), [game.deadline, null, game.deadline]);
    assert.equal(back.seats[1].timeLeftSeconds, second.seats[1].timeLeftSeconds);
    await server.advance(100);
    assert.deepEqual(deadlines((await undo(bob, game)).body), deadlines(game));
  });
}

test("a choice stands once its old deadline has passed, though others' have not", async () => {
  const players = await server.guests(3);
  const [ann, bob, cat] = players;
  const game = await startGame(players, { ruleset: 'bids', clock: { bankSeconds: 1000 } });
  await Promise.all([bid(bob, game, 1), bid(cat, game, 1)]);
  await server.advance(600);
  await bid(ann, game, 1);
  await bid(ann, game, 2);
  await bid(bob, game, 2);
  await server.advance(400);
  assert.deepEqual(await whoCanUndo(players, game), [false, true, false]);
  await assertRefused(undo(ann, game), 409, 'undoClosed', /run out/);
});

test("a bot's choice is kept too", async () => {
  const [ann, bob] = await server.guests(2);
  const seats = [{ kind: 'me' }, { kind: 'open' }, { kind: 'bot', level: 'random' }];
  const game = await ann.post('/games', { ruleset: 'bids', seats });
  await bob.post(`/games/${game.id}/join`, { invite: game.invite });
  await server.settle();
  const botsBid = async () =>
    (await server.admin.get(`/admin/games/${game.id}`)).state.seats[2].bid;
  const chosen = await botsBid();
  await bid(ann, game, 5);
  assert.deepEqual((await undo(ann, game)).body.toMove, [0, 1]);
  await server.settle();
  assert.equal(await botsBid(), chosen);
});

test('a rewind or a resignation closes it, and a request to pause does not', async () => {
  const { players, game, second } = await twoBidsOfThree();
  const [ann, , cat] = players;
  await cat.post(`/games/${game.id}/pause`);
  await undo(ann, game);
  const rewind = { version: second.version + 2, reason: 'To between the undo and the repeat.' };
  const rewound = await server.admin.post(`/admin/games/${game.id}/rewind`, rewind);
  assert.deepEqual(rewound.toMove, [0, 1, 2]);
  assert.equal((await bid(ann, game, 1)).canUndo, true);
  await cat.post(`/games/${game.id}/resign`);
  assert.deepEqual(await whoCanUndo(players, game), [false, false, false]);
  await assertVerifies(server.db);
});

test("another's sealed choice does not give a seat more undos", async () => {
  const { players, game } = await twoBidsOfThree();
  const [ann, bob] = players;
  for (let i = 0; i < 100; i++) {
    assert.equal((await undo(ann, game)).status, 200);
    await bid(ann, game, 5);
  }
  await undo(bob, game);
  await bid(bob, game, 7);
  await assertRefused(undo(ann, game), 429, 'quotaReached');
});
