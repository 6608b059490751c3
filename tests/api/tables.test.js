import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { endTurn, startGame } from '../support/games.js';
import { serverFor, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const [ME, OPEN, LINK] = [{ kind: 'me' }, { kind: 'open' }, { kind: 'invite' }];
const DAY = 24 * 60 * 60;
const create = (host, seats, more) =>
  host.post('/games', { ruleset: 'sample', seats, ...more });
const post = (user, game, verb, body) => user.send('POST', `/games/${game.id}/${verb}`, body);
const kinds = (game) => game.seats.map(({ kind }) => kind);
const ids = (games) => games.map(({ id }) => id);

test('the rulesets describe themselves', async () => {
  const listed = (await server.anonymous.all('/rulesets?limit=1')).find(
    ({ id }) => id === 'sample',
  );
  assert.deepEqual([listed.minSeats, listed.maxSeats], [1, 4]);
  assert.deepEqual(
    listed.options.map(({ key }) => key),
    ['map', 'setup', 'maxRounds', 'actions', 'headStart'],
  );
  const ruleset = await server.anonymous.get('/rulesets/sample');
  assert.match(ruleset.rules, /^# Sample/);
  await assertRefused(server.anonymous.send('GET', '/rulesets/chess'), 404, 'notFound', /chess/);
});

test('each table gets the setup for its own options and seats, however many are kept', async () => {
  const host = await server.guest();
  const terms = Array.from({ length: 36 }, (_, index) => [2 + (index % 3), 10 + (index % 13)]);
  for (const [seatCount, maxRounds] of [...terms.slice(0, 2), ...terms, ...terms.slice(0, 2)]) {
    const seats = Array(seatCount).fill({ kind: 'me' });
    const game = await host.post('/games', {
      ruleset: 'sample',
      seats,
      options: { maxRounds },
    });
    assert.deepEqual([game.state.players.length, game.options.maxRounds], [seatCount, maxRounds]);
  }
  const [{ n }] = server.sql(`SELECT count(DISTINCT definition) AS n FROM setups
    WHERE id IN (SELECT setup_id FROM games WHERE host_id = '${host.id}')`);
  assert.equal(n, terms.length);
});

test('a table starts when its last seat fills, with the seats in the order given', async () => {
  const [host, second, third] = await server.guests(3);
  const body = { ruleset: 'sample', name: ' Winter  war ', seats: [OPEN, ME, OPEN] };
  const { body: game, status, headers } = await host.send('POST', '/games', body);
  assert.deepEqual([status, headers.location], [201, `/api/v1/games/${game.id}`]);
  assert.deepEqual([game.name, game.status, game.you, game.state], ['Winter war', 'open', 1, null]);
  await assertRefused(post(host, game, 'join'), 409, 'alreadySeated');
  await assertRefused(
    post(host, game, 'actions', { action: 'pass' }),
    409,
    'wrongStatus',
    /not started/,
  );
  await post(second, game, 'join');
  assert.deepEqual(kinds((await post(second, game, 'leave')).body), ['open', 'human', 'open']);
  await post(third, game, 'join');
  const started = (await post(second, game, 'join')).body;
  assert.deepEqual(
    started.seats.map(({ name }) => name),
    [third.name, host.name, second.name],
  );
  assert.deepEqual([started.status, started.toMove, started.version], ['active', [0], 5]);
  await assertRefused(post(second, game, 'leave'), 409, 'wrongStatus', /resign/);
  const history = await host.all(`/games/${game.id}/history`);
  assert.deepEqual(
    history.map(({ kind }) => kind),
    ['created', 'joined', 'left', 'joined', 'started'],
  );
  assert.equal(history[2].by, second.name);
});

test('a bad table is refused with the field at fault', async () => {
  const host = await server.guest();
  for (const [fields, ...refusal] of [
    [{ ruleset: 'chess' }, 422, 'unknownRuleset'],
    [{ seats: Array(5).fill(ME) }, 422, 'wrongSeatCount', /1 to 4/],
    [{ seats: Array(40).fill(ME) }, 422, 'wrongSeatCount'],
    [{ seats: [ME, { kind: 'ghost' }] }, 400, 'invalidField', /"kind"/],
    [{ seats: [ME, { kind: 'bot', level: 'divine' }] }, 400, 'invalidField', /random/],
    [{ seats: [ME, { kind: 'open', name: 'x' }] }, 400, 'unknownField', /"name"/],
    [{ seats: [ME, { kind: 'invite', name: 'nobody' }] }, 422, 'unknownUser', /nobody/],
    [{ options: { setup: 'never' } }, 400, 'invalidField', /"setup"/],
    [{ options: { colour: 1 } }, 400, 'unknownField', /"colour"/],
    [{ clock: { perTurnSeconds: 0.5 } }, 400, 'invalidField', /"perTurnSeconds"/],
    [{ clock: { perTurnSeconds: 5, bankSeconds: 5 } }, 400, 'invalidField', /either/],
    [{ clock: { bankSeconds: 60, maxSeconds: 30 } }, 400, 'invalidField', /"maxSeconds"/],
    [{ name: 'x'.repeat(81) }, 400, 'invalidField', /80/],
    [{ seed: 'mine' }, 403, 'notAdmin'],
  ]) {
    const body = { ruleset: 'sample', seats: [ME, OPEN], ...fields };
    await assertRefused(host.send('POST', '/games', body), ...refusal);
  }
  assert.deepEqual(await host.all('/me/games'), []);
});

test('of many who race for the last seat one wins, and the game starts once', async () => {
  for (const visibility of ['public', 'private']) {
    const [host, ...racers] = await server.guests(17);
    const game = await create(host, [ME, OPEN], { visibility });
    const join = (racer) => post(racer, game, 'join', { invite: game.invite });
    const replies = await Promise.all(racers.map(join));
    const codes = replies.map(({ body }) => body.code ?? 'won').sort();
    assert.deepEqual(codes, [...Array(15).fill('tableFull'), 'won']);
    const history = await host.all(`/games/${game.id}/history`);
    assert.deepEqual(
      history.map(({ kind }) => kind),
      ['created', 'started'],
    );
  }
});

test('a private table is hidden from all who lack its link, which can be revoked', async () => {
  const [host, friend] = await server.guests(2);
  const game = await create(host, [ME, OPEN], { visibility: 'private' });
  const path = `/games/${game.id}`;
  const unknown = await friend.send('GET', '/games/AAAAAAAAAAAAAAAAAAAAAA');
  for (const below of [
    '',
    '/setup',
    '/history',
    '/legal',
    '/events',
    '?invite=guess',
    '?version=9',
  ]) {
    const reply = await friend.send('GET', path + below);
    assert.deepEqual([reply.status, reply.text], [404, unknown.text]);
  }
  assert.ok(!ids(await friend.all('/games')).includes(game.id));
  assert.equal((await server.anonymous.get(`${path}?invite=${game.invite}`)).invite, null);

  assert.equal((await host.delete(`${path}/invite`)).invite, null);
  for (const invite of [game.invite, '', undefined]) {
    await assertRefused(post(friend, game, 'join', { invite }), 404, 'notFound');
  }
  const { invite } = await host.post(`${path}/invite`);
  assert.equal((await friend.post(`${path}/join`, { invite })).status, 'active');
  await assertRefused(server.anonymous.send('GET', `${path}?invite=${invite}`), 404, 'notFound');
});

test('a seat for the link stays one, even at a public table', async () => {
  const [host, friend, stranger] = await server.guests(3);
  const game = await create(host, [ME, LINK, LINK]);
  await assertRefused(
    post(stranger, game, 'join', { invite: 'old' }),
    403,
    'notInvited',
    /no longer/,
  );
  await post(friend, game, 'join', { invite: game.invite });
  await post(friend, game, 'leave');
  await assertRefused(post(stranger, game, 'join'), 403, 'notInvited', /link/);
  assert.equal((await stranger.get(`/games/${game.id}`)).invite, null);
});

test('an invitation by name holds a seat until it is accepted or declined', async () => {
  const [host, keen, busy, stranger] = await server.guests(4);
  const invited = [keen, busy].map(({ name }) => ({ kind: 'invite', name: name.toUpperCase() }));
  const game = await create(host, [ME, ...invited], { visibility: 'private' });
  assert.deepEqual(
    (await busy.all('/me/games')).map((it) => [it.id, it.invited]),
    [[game.id, true]],
  );
  await assertRefused(post(stranger, game, 'join', { invite: game.invite }), 409, 'tableFull');
  assert.equal((await keen.post(`/games/${game.id}/join`)).you, 1);
  await assertRefused(post(keen, game, 'decline'), 403, 'notInvited');
  assert.equal((await busy.post(`/games/${game.id}/decline`)).seats[2].name, null);
  assert.deepEqual(await busy.all('/me/games'), []);
  assert.equal((await post(stranger, game, 'join', { invite: game.invite })).body.status, 'active');
});

test('the host removes a player, invites another, and fills a seat with a bot', async () => {
  const [host, unwanted, friend] = await server.guests(3);
  const game = await create(host, [ME, OPEN, OPEN]);
  const put = (user, seat, body) => user.send('PUT', `/games/${game.id}/seats/${seat}`, body);
  await post(unwanted, game, 'join');
  await assertRefused(put(unwanted, 2, { kind: 'bot' }), 403, 'notHost');
  await assertRefused(put(host, 0, OPEN), 409, 'conflict', /your own/);
  await assertRefused(put(host, 3, OPEN), 404, 'notFound');
  await assertRefused(put(host, 2, { kind: 'invite', name: unwanted.name }), 409, 'alreadySeated');
  await put(host, 1, { kind: 'invite', name: friend.name });
  assert.deepEqual(await unwanted.all('/me/games'), []);
  await post(friend, game, 'join');
  const started = (await put(host, 2, { kind: 'bot' })).body;
  assert.deepEqual([started.status, kinds(started)], ['active', ['human', 'human', 'bot']]);
  await assertRefused(put(host, 1, OPEN), 409, 'wrongStatus');
});

test('shuffled seats come in either order', async () => {
  const host = await server.guest();
  const seats = new Set();
  for (let tries = 0; tries < 40 && seats.size < 2; tries++) {
    seats.add((await create(host, [ME, { kind: 'bot' }], { shuffleSeats: true })).you);
  }
  assert.equal(seats.size, 2);
});

test('a resignation leaves the others playing, until one is left', async () => {
  const players = await server.guests(3);
  const game = await startGame(players);
  const first = await players[0].post(`/games/${game.id}/resign`);
  assert.deepEqual([first.status, first.toMove, first.seats[0].playing], ['active', [1], false]);
  await assertRefused(post(players[0], game, 'resign'), 409, 'wrongStatus', /out of this game/);
  const last = await players[2].post(`/games/${game.id}/resign`);
  assert.deepEqual([last.status, last.result.winners], ['finished', [1]]);
});

test('all who ask for a rematch meet at one table, with the same terms', async () => {
  const players = await server.guests(3);
  const terms = { options: { maxRounds: 20 }, clock: { perTurnSeconds: DAY, onTimeout: 'bot' } };
  const old = await startGame(players, terms);
  await assertRefused(post(players[0], old, 'rematch'), 409, 'wrongStatus');
  for (const player of players.slice(1)) await post(player, old, 'resign');

  const offers = await Promise.all(
    players.slice(1).map((it) => it.post(`/games/${old.id}/rematch`)),
  );
  assert.equal(offers[0].id, offers[1].id);
  assert.equal((await players[0].get(`/games/${old.id}`)).rematch, offers[0].id);
  await post(players[0], offers[0], 'decline');
  await post(players[offers[0].host ? 1 : 2], offers[0], 'leave');

  let game;
  for (const player of players) game = await player.post(`/games/${old.id}/rematch`);
  assert.notEqual(game.id, offers[0].id);
  assert.deepEqual([game.status, game.options, game.clock], ['active', old.options, terms.clock]);
  assert.deepEqual(
    game.seats.map(({ userId }) => userId),
    ids([players[1], players[2], players[0]]),
  );
});

test('lists are filtered, paged and in order', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const [me, other] = await own.guests(2);
  const games = {};
  for (const [name, make] of Object.entries({
    over: async () => me.post(`/games/${(await startGame([me, other])).id}/resign`),
    unhurried: () => startGame([me, other]),
    invited: () =>
      create(other, [ME, { kind: 'invite', name: me.name }], { visibility: 'private' }),
    urgent: () => startGame([me, other], { clock: { perTurnSeconds: DAY } }),
    theirs: async () => endTurn(me, await startGame([me, other])),
    timed: () => startGame([me, other], { clock: { perTurnSeconds: 3 * DAY } }),
    open: () => create(me, [ME, OPEN]),
  })) {
    games[(await make()).id] = name;
    await own.advance(1);
  }
  const names = async (user, path) =>
    ids(await user.all(path))
      .map((id) => games[id])
      .join(' ');
  assert.equal(
    await names(me, '/me/games?limit=2'),
    'urgent timed unhurried invited open theirs over',
  );
  assert.equal(await names(me, '/me/games?turn=mine'), 'urgent timed unhurried');
  assert.equal(await names(other, '/me/games?turn=mine'), 'theirs');
  assert.equal(await names(me, '/me/games?status=finished'), 'over');
  assert.equal(
    await names(own.anonymous, '/games?limit=4'),
    'open timed theirs urgent unhurried over',
  );
  assert.equal(await names(own.anonymous, '/games?status=open&ruleset=sample'), 'open');
  assert.equal(await names(own.anonymous, '/games?ruleset=chess'), '');
  assert.equal(await names(own.admin, '/admin/games?status=open&limit=1'), 'open invited');
});

test('a table that never fills expires', async (t) => {
  const own = await serverFor(t, { fakeClock: true });
  const host = await own.guest();
  const game = await create(host, [ME, OPEN]);
  assert.equal(Date.parse(game.expiresAt), own.now + 14 * DAY * 1000);
  await own.advance(14 * DAY - 1);
  assert.deepEqual(own.sql('SELECT status FROM games'), [{ status: 'open' }]);
  await own.advance(1);
  assert.deepEqual(own.sql('SELECT status, due_at FROM games'), [
    { status: 'aborted', due_at: null },
  ]);
  assert.equal((await host.all(`/games/${game.id}/history`)).at(-1).kind, 'expired');
});
