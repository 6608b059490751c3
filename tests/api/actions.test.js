import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { act, endTurn, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const PASS = { action: 'pass' };

async function table(fields) {
  const players = await server.guests(2);
  const game = await startGame(players, fields);
  const path = `/games/${game.id}`;
  const submit = (player, action, headers, query = '') =>
    player.send('POST', `${path}/actions${query}`, action, { headers });
  return { first: players[0], second: players[1], game, path, submit };
}

test('a refusal has a code and a reason, and changes nothing', async () => {
  const { first, second, path, submit } = await table();
  const before = await first.send('GET', path);
  const stranger = await server.guest();
  for (const [player, action, ...refusal] of [
    [server.anonymous, PASS, 401, 'notLoggedIn'],
    [stranger, PASS, 403, 'notYourSeat'],
    [first, { ...PASS, player: second.name }, 403, 'notYourSeat', /cannot act for/],
    [second, PASS, 409, 'notYourTurn'],
    [first, { action: 'fly' }, 400, 'invalidField', /discard/],
    [first, { ...PASS, twice: true }, 400, 'unknownField', /"twice"/],
    [first, '[]', 400, 'invalidField'],
    [first, undefined, 400, 'missingField', /"action"/],
    [first, { action: 'step', to: 5 }, 422, 'notANeighbour', /Cell 5/],
  ]) {
    await assertRefused(submit(player, action), ...refusal);
  }
  const after = await first.send('GET', path);
  assert.deepEqual([after.text, after.headers.etag], [before.text, before.headers.etag]);
  assert.equal((await submit(first, { ...PASS, player: first.name.toUpperCase() })).status, 200);
});

test('the legal list is paged and filtered, and its pages belong to one position', async () => {
  const { first, second, game, path } = await table({ seed: 'legal' });
  const { items } = await first.get(`${path}/legal`);
  assert.deepEqual(await first.all(`${path}/legal?limit=7`), items);
  const discards = items.filter(({ action }) => action === 'discard');
  assert.deepEqual(await first.all(`${path}/legal?action=discard`), discards);
  assert.deepEqual(await second.all(`${path}/legal`), []);
  await assertRefused(first.send('GET', `${path}/legal?action=fly`), 400, 'invalidField');
  const { next } = await first.get(`${path}/legal?limit=7`);
  await act(first, game, discards[0]);
  await assertRefused(first.send('GET', `${path}/legal?cursor=${next}`), 412, 'stale');
});

test('a dry run tells what will follow, and changes nothing', async () => {
  const { first, second, game, path, submit } = await table();
  const [action] = await first.all(`${path}/legal?action=play`);
  const { preview } = (await submit(first, action, {}, '?dryRun=true')).body;
  await assertRefused(submit(second, PASS, {}, '?dryRun=true'), 409, 'notYourTurn');
  await assertRefused(submit(first, action, {}, '?dryRun'), 400, 'invalidField', /true/);
  await assertRefused(submit(first, action, {}, '?dryrun=true'), 400, 'unknownField');
  const played = await act(first, game, action);
  assert.deepEqual([played.version, played.events], [game.version + 1, preview.events]);
});

test('the ETag stands for the version and the viewer', async () => {
  const { first, second, game, path } = await table();
  const { headers } = await first.send('GET', path);
  assert.equal(headers['cache-control'], 'private, no-cache');
  assert.match(headers.vary, /Authorization, Cookie/);
  const status = async (user) =>
    (await user.send('GET', path, undefined, { headers: { 'if-none-match': headers.etag } }))
      .status;
  assert.deepEqual(
    [await status(first), await status(second), await status(server.anonymous)],
    [304, 200, 200],
  );
  await act(first, game, PASS);
  assert.equal(await status(first), 200);
});

test('If-Match refuses an action that is based on an old position', async () => {
  const { first, path, submit } = await table();
  const old = { 'if-match': (await first.send('GET', path)).headers.etag };
  const replies = await Promise.all([submit(first, PASS, old), submit(first, PASS, old)]);
  assert.deepEqual(replies.map(({ status }) => status).sort(), [200, 412]);
  await assertRefused(submit(first, PASS, { 'if-match': '"nonsense"' }), 412, 'stale');
  const { etag } = replies.find(({ status }) => status === 200).headers;
  assert.equal((await submit(first, PASS, { 'if-match': `W/${etag}` })).status, 200);
});

test('seats that are to move at once all succeed, even with If-Match', async () => {
  const players = await server.guests(4);
  const game = await startGame(players, { options: { setup: 'draft' } });
  assert.deepEqual(game.toMove, [0, 1, 2, 3]);
  const plans = [];
  for (const player of players) {
    const { headers } = await player.send('GET', `/games/${game.id}`);
    const { items } = await player.get(`/games/${game.id}/legal`);
    plans.push(() => act(player, game, items[0], { headers: { 'if-match': headers.etag } }));
  }
  const versions = (await Promise.all(plans.map((plan) => plan()))).map(({ version }) => version);
  assert.deepEqual(
    versions.sort(),
    [1, 2, 3, 4].map((step) => game.version + step),
  );
  assert.equal((await players[0].get(`/games/${game.id}`)).state.phase, 'play');
});

test('on one device, the seat to move views and acts unless ?seat= says otherwise', async () => {
  const player = await server.guest();
  const game = await player.post('/games', {
    ruleset: 'sample',
    seats: [{ kind: 'me' }, { kind: 'me' }],
  });
  const path = `/games/${game.id}`;
  const handsOf = ({ state }) => state.players.map(({ hand }) => Boolean(hand));
  const after = await endTurn(player, game);
  assert.deepEqual([after.you, after.yourSeats, handsOf(after)], [1, [0, 1], [false, true]]);
  assert.deepEqual(handsOf(await player.get(`${path}?seat=0`)), [true, false]);
  await assertRefused(player.send('POST', `${path}/actions?seat=0`, PASS), 409, 'notYourTurn');
  await assertRefused(server.anonymous.send('GET', `${path}?seat=0`), 403, 'notYourSeat');
  assert.deepEqual((await player.post(`${path}/resign?seat=0`)).result.winners, [1]);
});

test('a double click has one effect, at once or across a restart, for seven days', async () => {
  const { first, second, game, path, submit } = await table();
  const key = { 'idempotency-key': 'click' };
  const replies = await Promise.all(Array.from({ length: 6 }, () => submit(first, PASS, key)));
  assert.equal(new Set(replies.map(({ status, text }) => status + text)).size, 1);
  assert.equal(replies.filter(({ headers }) => !headers['idempotency-replayed']).length, 1);
  await endTurn(first, game);
  await server.restart();
  await server.advance(7 * 24 * 60 * 60);

  const again = await submit(first, PASS, key);
  assert.deepEqual([again.status, again.body.version], [200, game.version + 1]);
  assert.deepEqual(again.body.state, replies[0].body.state);
  assert.equal((await first.get(path)).version, game.version + 2);
  await assertRefused(submit(first, { action: 'endTurn' }, key), 422, 'idempotencyKeyReused');
  const elsewhere = first.send('POST', `${path}/resign`, undefined, { headers: key });
  await assertRefused(elsewhere, 422, 'idempotencyKeyReused');
  assert.equal(
    (await submit(second, PASS, key)).body.version,
    game.version + 3,
    "it is one user's own",
  );
});

test('a failure is not remembered under its key', async () => {
  const { first, second, game, submit } = await table();
  const key = { 'idempotency-key': 'early' };
  await assertRefused(submit(second, PASS, key), 409, 'notYourTurn');
  await endTurn(first, game);
  assert.equal((await submit(second, PASS, key)).status, 200);
  await assertRefused(
    submit(second, PASS, { 'idempotency-key': 'k'.repeat(256) }),
    400,
    'badRequest',
  );
});

test('every kind of write has one effect when it is sent twice', async () => {
  const [host, guest] = await server.guests(2);
  let keys = 0;
  async function twice(user, path, body) {
    const options = { headers: { 'idempotency-key': `key ${keys++}` } };
    const once = await user.send('POST', path, body, options);
    await server.restart();
    const again = await user.send('POST', path, body, options);
    assert.ok(once.status < 300, once.text);
    assert.deepEqual([again.status, again.text], [once.status, once.text]);
    return once.body;
  }
  const { id } = await twice(host, '/games', {
    ruleset: 'sample',
    seats: [{ kind: 'me' }, { kind: 'open' }],
  });
  await twice(host, `/games/${id}/invite`);
  await twice(guest, `/games/${id}/join`);
  await twice(host, `/games/${id}/actions`, PASS);
  await twice(host, `/games/${id}/undo`);
  await twice(host, `/games/${id}/resign`);
  await twice(host, `/games/${id}/rematch`);
  await twice(host, '/me/vacation', { days: 2 });
  assert.equal((await host.get(`/games/${id}`)).version, 7);
  assert.equal((await host.all('/me/games')).length, 2);
  assert.equal((await host.get('/me')).vacation.daysLeft, 28);
});
