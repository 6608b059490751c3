import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { blob } from '../support/databases.js';
import { act, endTurn, play, seededRandom, shippedRuleset, startGame } from '../support/games.js';
import { DATABASE, serverFor, useServer } from '../support/server.js';

const DAY = 24 * 60 * 60;
const server = useServer({ fakeClock: true });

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
    for (const card of hand) await act(players[0], start, { action: 'discard', card });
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
  state: `UPDATE games SET state = ${blob('01ff')} WHERE id = ID`,
  progress: "UPDATE games SET progress = 'junk', name = CAST(x'ff22' AS TEXT) WHERE id = ID",
  seats: 'DELETE FROM seats WHERE game_id = ID AND seat = 1',
  setup: "UPDATE games SET setup_id = 'lost' WHERE id = ID",
  'rules version': 'UPDATE games SET rules_version = 999 WHERE id = ID',
};
for (const [what, statement] of Object.entries(DAMAGE)) {
  test(`with its ${what} damaged, a game is listed, exported and aborted`, async (t) => {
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
    // Where servers share a database, a newer one may have those rules.
    const mayBeNewer = what === 'rules version' && DATABASE === 'postgres';
    const refusal = mayBeNewer ? [503, 'busy', /newer server/] : [500, 'damaged', /admin/];
    await assertRefused(players[0].send('GET', path), ...refusal);
    await assertRefused(players[0].send('POST', `${path}/resign`), ...refusal);
    await own.assertLogs(new RegExp(`Game ${broken.id} is damaged`));
    assert.equal((await players[0].all('/me/games')).length, 2);
    assert.deepEqual((await endTurn(players[1], whole)).toMove, [0]);
    assert.equal((await own.admin.get(`/admin${path}`)).damaged, true);
    assert.equal((await own.admin.all(`/admin${path}/history`)).length, broken.version);
    const file = await own.admin.get(`/admin${path}/export`);
    assert.deepEqual([file.log.length, file.damage.length > 0], [broken.version, true]);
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

test('a game whose version is damaged can still be aborted', async () => {
  const players = await server.guests(2);
  const games = new Map();
  // Only SQLite lets a number's column hold text.
  for (const version of [1, -4, 2 ** 31 - 1, ...(DATABASE === 'sqlite' ? ["'x'"] : [])]) {
    games.set(version, await endTurn(players[0], await startGame(players)));
  }
  await server.kill('SIGTERM');
  for (const [version, { id }] of games) {
    server.sql(`UPDATE games SET version = ${version} WHERE id = '${id}'`);
  }
  await server.start();
  const endless = `/admin/games/${games.get(2 ** 31 - 1).id}`;
  await assertRefused(server.admin.send('GET', `${endless}/diff`), 500, 'damaged');
  for (const game of games.values()) {
    const aborted = await server.admin.post(`/admin/games/${game.id}/abort`);
    assert.deepEqual([aborted.status, aborted.version], ['aborted', game.version + 1]);
    const [last, first] = await server.admin.all(`/admin/audit?game=${game.id}`);
    assert.deepEqual([first.act, last.act], ['mendVersion', 'abort']);
  }
});

test('games are found by player, ruleset, status and age', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [ann, bob, cy] = [await own.guest('Ann'), await own.guest('Bob'), await own.guest('Cy')];
  const idle = await startGame([ann, bob], { name: 'idle', visibility: 'private' });
  await own.advance(1);
  const busy = await startGame([bob, cy], { name: 'busy' });
  await own.advance(3 * DAY);
  await endTurn(bob, busy);
  const other = await shippedRuleset(own);
  await cy.post('/games', {
    ruleset: other,
    name: 'new',
    seats: [{ kind: 'open' }, { kind: 'open' }],
  });
  for (const [query, names] of Object.entries({
    'limit=1': 'new busy idle',
    'player=%20aNN': 'idle',
    [`player=${cy.id}&limit=1`]: 'new busy',
    'player=Nobody': '',
    [`ruleset=${other}`]: 'new',
    'status=active': 'busy idle',
    'newerThanDays=3': 'new',
    'olderThanDays=3': 'busy idle',
    'olderThanDays=4': '',
    'idleDays=2': 'idle',
    'player=Bob&ruleset=sample&status=active&newerThanDays=9&olderThanDays=1&idleDays=1':
      'idle',
  })) {
    const found = await own.admin.all(`/admin/games?${query}`);
    assert.equal(found.map(({ name }) => name).join(' '), names, query);
  }
  await assertRefused(own.admin.send('GET', '/admin/games?idleDays=-1'), 400, 'invalidField');
  await own.admin.post(`/admin/games/${idle.id}/abort`);
  const { users, games, rulesets } = await own.admin.get('/admin/stats');
  assert.deepEqual(users, { total: 3, guests: 3, admins: 0, banned: 0, newToday: 0 });
  assert.deepEqual(games, {
    total: 3,
    open: 1,
    active: 1,
    finished: 0,
    aborted: 1,
    changedToday: 3,
  });
  assert.deepEqual(
    rulesets.map(({ id, total }) => [id, total]),
    [[other, 1], ['sample', 2]].sort(),
  );
});

function patched(document, changes) {
  const copy = structuredClone(document);
  for (const { op, path, old, value } of changes) {
    const keys = path.split('/').slice(1);
    const last = keys.pop();
    const parent = keys.reduce((part, key) => part[key], copy);
    assert.deepEqual(parent[last], old, path);
    if (op === 'remove') delete parent[last];
    else parent[last] = value;
  }
  return copy;
}

test('the difference between two versions turns one into the other, for each viewer', async () => {
  const players = await server.guests(2);
  const game = await play(players, await startGame(players), seededRandom(5), 40);
  const path = `/admin/games/${game.id}`;
  const rest = { version: 0, updatedAt: 0, events: 0, canUndo: 0, invite: 0 };
  for (const seat of ['', '1']) {
    for (const [from, to] of [
      [1, 2],
      [3, 40],
      [40, 7],
      [9, 9],
    ]) {
      const at = async (version) => ({
        ...(await server.admin.get(`${path}?seat=${seat}&version=${version}`)),
        ...rest,
      });
      const { changes } = await server.admin.get(`${path}/diff?seat=${seat}&from=${from}&to=${to}`);
      assert.deepEqual(patched(await at(from), changes), await at(to));
      assert.equal(changes.length === 0, from === to);
    }
  }
  const last = await server.admin.get(`${path}/diff`);
  assert.deepEqual([last.from, last.to], [game.version - 1, game.version]);
  await assertRefused(server.admin.send('GET', `${path}/diff?to=99`), 400, 'invalidField', /42/);
});

test('a seat goes to another player, and the old one sees no more of it', async () => {
  const [ann, bob, cy] = [await server.register(), await server.register(), await server.guest()];
  const game = await startGame([ann, bob], { clock: { perTurnSeconds: 1000 } });
  const path = `/games/${game.id}`;
  const replace = (body) => server.admin.send('POST', `/admin${path}/replace`, body);
  const before = await ann.get(path);
  const stream = await ann.stream(`${path}/events?seat=0`);
  await stream.next();
  await assertRefused(replace({ seat: 0 }), 400, 'invalidField', /one of/);
  await assertRefused(replace({ seat: 2, bot: 'easy' }), 400, 'invalidField', /seat/);
  await assertRefused(replace({ seat: 0, name: 'Nobody' }), 422, 'unknownUser');
  await assertRefused(replace({ seat: 0, userId: bob.id }), 409, 'alreadySeated');

  await replace({ seat: 0, name: cy.name, reason: 'Moved abroad.' });
  const { data } = await stream.next();
  stream.close();
  assert.deepEqual([data.you, data.state.players[0].hand], [null, undefined]);
  await assertRefused(ann.send('GET', `${path}?seat=0&version=2`), 403, 'notYourSeat');
  await assertRefused(ann.send('GET', `${path}/legal`), 403, 'notYourSeat');
  const after = await cy.get(path);
  assert.deepEqual([before.rated, after.rated, after.state], [true, false, before.state]);
  const { kind, seat, reason } = (await bob.all(`${path}/history`)).at(-1);
  assert.deepEqual([kind, seat, reason], ['replaced', 0, 'Moved abroad.']);

  await server.advance(600);
  await replace({ seat: 0, userId: ann.id });
  assert.equal(Date.parse((await ann.get(path)).deadline), server.now + 1000_000);
  await replace({ seat: 0, bot: 'random' });
  await server.settle();
  await server.restart();
  const { seats, version } = await bob.get(path);
  assert.equal(seats[0].name, 'Random bot');
  assert.ok(version > after.version + 2, 'the bot has moved');
});

test('a deadline is extended, for a turn, a bank or an open table', async () => {
  const players = await server.guests(2);
  const extend = ({ id }, body) => server.admin.send('POST', `/admin/games/${id}/extend`, body);
  const secondsTo = (time) => (Date.parse(time) - server.now) / 1000;
  const game = await startGame(players, { clock: { perTurnSeconds: 100 } });
  await server.advance(40);
  assert.equal(secondsTo((await extend(game, { seconds: 500 })).body.deadline), 560);
  await assertRefused(extend(game, { seconds: 5, seat: 1 }), 409, 'wrongStatus', /deadline/);
  await server.advance(559);
  assert.deepEqual((await players[0].get(`/games/${game.id}`)).toMove, [0]);
  await server.advance(1);
  assert.deepEqual((await players[0].get(`/games/${game.id}`)).toMove, [1]);

  const overdue = await startGame(players, { clock: { perTurnSeconds: 100, onTimeout: 'remind' } });
  await server.advance(900);
  assert.equal(secondsTo((await extend(overdue, { seconds: 50 })).body.deadline), 50);
  const banked = await startGame(players, { clock: { bankSeconds: 100 } });
  const { seats } = (await extend(banked, { seconds: 50, seat: 1 })).body;
  assert.deepEqual(
    seats.map((seat) => seat.timeLeftSeconds),
    [100, 150],
  );
  const open = await players[0].post('/games', {
    ruleset: 'sample',
    seats: [{ kind: 'me' }, { kind: 'open' }],
  });
  assert.equal(secondsTo((await extend(open, { seconds: DAY })).body.expiresAt), 15 * DAY);
  await assertRefused(
    extend(await startGame(players), { seconds: 5 }),
    409,
    'wrongStatus',
    /no clock/,
  );
});
