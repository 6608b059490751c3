// The page at /games/ID, which comes with the API's first replies; and what is compressed.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { constants, gunzipSync, inflateRawSync } from 'node:zlib';
import { shippedRuleset, startGame } from '../support/games.js';
import { crowdedBoard } from '../support/large.js';
import { useServer } from '../support/server.js';
import { connect, request } from '../support/socket.js';

const server = useServer();

async function browse(path, user, ...headers) {
  const peer = await connect(server);
  if (user) headers.push(`Cookie: turnkeep=${user.token}`);
  await peer.write(request(`GET ${path}`, headers));
  const reply = await peer.reply().finally(() => peer.socket.destroy());
  return { ...reply, bytes: Buffer.from(reply.text, 'latin1') };
}

function repliesIn({ bytes }) {
  const { items } = JSON.parse(/ id="replies">(.*?)<\/script>/s.exec(bytes)[1]);
  return Object.fromEntries(items.map(({ path, body }) => [path, body]));
}

/** On a board that makes its replies large enough to be compressed. */
async function duel(fields) {
  const players = await server.guests(2);
  const options = { map: (await players[0].post('/maps', crowdedBoard(7))).id };
  const { id, toMove } = await startGame(players, { options, ...fields });
  return { path: `/games/${id}`, mover: players[toMove[0]], waiter: players[1 - toMove[0]] };
}

test('each caller finds in the page just what the API would tell them', async () => {
  const { path, mover, waiter } = await duel({ name: '</script><!--<script>' });
  const shared = [path, '/rulesets', '/session'];
  for (const [user, paths] of [
    [mover, [...shared, `${path}/legal?limit=1000`]],
    [waiter, shared],
    [null, shared],
  ]) {
    const page = await browse(path, user, 'If-None-Match: *');
    const caller = user ?? server.anonymous;
    const expected = await Promise.all(paths.map(async (it) => [it, await caller.get(it)]));
    assert.deepEqual(repliesIn(page), Object.fromEntries(expected));
    assert.ok(!page.text.includes('<!--'));
    assert.equal(page.headers['cache-control'], 'no-store');
    const renewed = page.headers['set-cookie']?.split(';')[0];
    assert.equal(renewed, user ? `turnkeep=${user.token}` : undefined);
  }
});

test("to a stranger, a private game's page is that of no game", async () => {
  const ruleset = await shippedRuleset(server);
  const { path, mover } = await duel({ ruleset, options: {}, visibility: 'private' });
  assert.ok((await browse(path, mover)).text.includes(`href="/assets/games/${ruleset}-`));
  const timeless = ({ text }) => text.replace(/"now":\d+/, '');
  for (const user of [await server.guest(), null, { token: 'ended' }]) {
    const none = await browse(`/games/${'x'.repeat(22)}`, user);
    assert.equal(timeless(await browse(path, user)), timeless(none));
    assert.deepEqual(Object.keys(repliesIn(none)), ['/rulesets', '/session']);
  }
});

test('a page too large for the loop is whole, and its caller may hang up', async () => {
  const me = await server.guest();
  const options = { map: (await me.post('/maps', crowdedBoard())).id };
  const seats = [{ kind: 'me' }, { kind: 'me' }];
  const path = `/games/${(await me.post('/games', { ruleset: 'sample', seats, options })).id}`;
  const leaver = await connect(server);
  await leaver.write(request(`GET ${path}`, [`Cookie: turnkeep=${me.token}`]));
  leaver.socket.resetAndDestroy();

  const bytes = gunzipSync((await browse(path, me, 'Accept-Encoding: gzip')).bytes);
  const replies = repliesIn({ bytes });
  const legal = `${path}/legal?seat=0&limit=1000`;
  for (const it of [path, legal]) assert.deepEqual(replies[it], await me.get(it));
  assert.ok(JSON.stringify(replies[legal]).length > 64 * 1024);
});

test('a path that is no id is not written into the page', async () => {
  const plain = await browse('/');
  for (const id of ['"><b>', 'a/b', 'x'.repeat(300), '']) {
    assert.equal((await browse(`/games/${id}`)).text, plain.text);
  }
});

test("a game's secrets are compressed apart from the names that others choose", async () => {
  const { path, mover, waiter } = await duel();
  for (const address of [path, `/api/v1${path}`]) {
    const { bytes } = await browse(address, mover, 'Accept-Encoding: gzip');
    assert.ok(gunzipSync(bytes).includes(waiter.name));
    // This ends a flush. What follows it can be read alone only if it refers to nothing before.
    const wall = bytes.indexOf('0000ffff', 0, 'hex') + 4;
    const rest = inflateRawSync(bytes.subarray(wall), { finishFlush: constants.Z_SYNC_FLUSH });
    assert.match(rest.toString(), /^,"state":.*"hand":/);
    assert.ok(!rest.includes(`"${waiter.name}"`));
  }
});

test('a reply to the cookie is not compressed when another site led to the request', async () => {
  const { path, mover } = await duel();
  for (const address of [`/api/v1${path}`, `/api/v1${path}/legal`, '/api/v1/rulesets']) {
    const encodings = [];
    for (const site of ['same-origin', 'cross-site', 'same-site']) {
      const headers = ['Accept-Encoding: gzip', `Sec-Fetch-Site: ${site}`];
      const reply = await browse(address, mover, ...headers);
      encodings.push(reply.headers['content-encoding']);
    }
    assert.deepEqual(encodings, ['gzip', undefined, undefined], address);
  }
});

test('a long poll is not compressed, since one move may answer thousands', async () => {
  const { path, mover } = await duel();
  const { headers, bytes } = await browse(`/api/v1${path}?after=0`, mover, 'Accept-Encoding: gzip');
  assert.equal(headers['content-encoding'], undefined);
  assert.ok(bytes.length > 2048);
});
