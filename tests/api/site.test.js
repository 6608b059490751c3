// What a browser meets: the client's files, the cookie and CORS.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { assertRefused } from '../support/client.js';
import { description } from '../support/contract.js';
import { SHELF, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';
import { connect, request } from '../support/socket.js';

const FRIEND = 'https://friend.example';
const server = useServer({
  env: { TURNKEEP_SERVER_CORS_ORIGINS: `https://a.example, ${FRIEND}/` },
});

async function fetchRaw(line, headers) {
  const peer = await connect(server);
  await peer.write(request(line, headers));
  return peer.reply().finally(() => peer.socket.destroy());
}

const unzip = ({ text }) => gunzipSync(Buffer.from(text, 'latin1')).toString('latin1');

test('the health checks and the description need no caller', async () => {
  for (const path of ['/healthz', '/readyz']) {
    assert.deepEqual(await server.anonymous.get(path, { prefix: '' }), { status: 'ok' });
  }
  assert.deepEqual(await server.anonymous.get('/openapi.json'), description);
});

test('each screen gets the page, under a strict policy', async () => {
  const page = await fetchRaw('GET /games/abc?invite=x');
  assert.match(page.text, /^<!doctype html>/i);
  assert.match(
    page.headers['content-security-policy'],
    /^default-src 'self';.*frame-ancestors 'none'/,
  );
  for (const path of ['/assets/none.js', '/assets/../api/api.c', '/favicon.php', '/api/v2/games']) {
    await assertRefused(fetchRaw(`GET ${path}`), 404, 'notFound');
  }
});

test('a file that is named by its content is cached for good, and no other is', async () => {
  const page = await fetchRaw('GET /');
  const manifest = '/assets/manifest.webmanifest';
  const { text } = await fetchRaw(`GET ${manifest}`);
  const named = new Set((page.text + text).match(/\/assets\/[\w./-]+/g));
  assert.ok(named.delete(manifest) && named.size > 5 + 2 * SHELF.length);
  for (const path of named) {
    assert.match(path, /-\w{8,}\.\w+$/);
    const { headers } = await fetchRaw(`GET ${path}`);
    assert.equal(headers['cache-control'], 'public, max-age=31536000, immutable', path);
  }
  for (const path of ['/', '/sw.js', manifest, '/api/v1/openapi.json', '/assets/a-12345678.js']) {
    assert.match((await fetchRaw(`GET ${path}`)).headers['cache-control'], /no-cache/, path);
  }
});

test('files are compressed for those who take that, and revalidated', async () => {
  const line = 'GET /sw.js';
  const plain = await fetchRaw(line, ['Accept-Encoding: gzip;q=0']);
  const zipped = await fetchRaw(line, ['Accept-Encoding: br, gzip']);
  assert.equal(unzip(zipped), plain.text);
  assert.equal(plain.headers['content-type'], 'text/javascript; charset=utf-8');
  assert.equal((await fetchRaw(line, [`If-None-Match: ${plain.headers.etag}`])).status, 304);
  assert.equal((await fetchRaw(line, [`If-None-Match: ${zipped.headers.etag}`])).status, 200);
});

test('a setup is compressed and may be cached', async () => {
  const game = await startGame(await server.guests(2));
  const line = `GET /api/v1/games/${game.id}/setup`;
  const plain = await fetchRaw(line);
  assert.equal(unzip(await fetchRaw(line, ['Accept-Encoding: gzip'])), plain.text);
  assert.equal(plain.headers['cache-control'], 'private, max-age=86400');
  assert.equal((await fetchRaw(line, [`If-None-Match: ${plain.headers.etag}`])).status, 304);
  assert.equal((await server.anonymous.get(`/games/${game.id}/setup`)).seatCount, 2);
});

test('CORS is for the listed origins, and never with credentials', async () => {
  const allowed = await fetchRaw('OPTIONS /api/v1/games', [`Origin: ${FRIEND}`]);
  assert.equal(allowed.status, 204);
  assert.equal(allowed.headers['access-control-allow-origin'], FRIEND);
  assert.match(allowed.headers['access-control-allow-headers'], /Authorization.*Idempotency-Key/);
  const refusal = await fetchRaw('GET /api/v1/me', [`Origin: ${FRIEND}`]);
  assert.equal(refusal.headers['access-control-allow-origin'], FRIEND);
  assert.equal(refusal.headers['access-control-allow-credentials'], undefined);
  const other = await fetchRaw('OPTIONS /api/v1/games', [`Origin: ${FRIEND}.evil.example`]);
  assert.equal(other.headers['access-control-allow-origin'], undefined);
});

test('the cookie reads from anywhere, and writes only from our own origin', async () => {
  const send = (method, path, body, headers) =>
    server.anonymous.send(method, path, body, { headers });
  const signUp = await send('POST', '/guests', { name: 'baker' }, { origin: server.url });
  assert.match(
    signUp.headers['set-cookie'][0],
    /^turnkeep=\w+; Path=\/; .*HttpOnly; SameSite=Lax$/,
  );
  const cookie = `theme=dark; ${signUp.headers['set-cookie'][0].split(';')[0]}; x=1`;
  assert.equal((await send('GET', '/session', undefined, { cookie })).body.user.name, 'baker');

  for (const more of [
    {},
    { origin: FRIEND },
    { origin: 'null' },
    { 'sec-fetch-site': 'same-site' },
  ]) {
    await assertRefused(
      send('PATCH', '/me', { name: 'x' }, { cookie, ...more }),
      403,
      'foreignOrigin',
    );
  }
  const own = { cookie, origin: server.url };
  assert.equal((await send('PATCH', '/me', { name: 'baker 2' }, own)).status, 200);

  const logOut = await send('DELETE', '/tokens/current', undefined, own);
  assert.match(logOut.headers['set-cookie'][0], /^turnkeep=; .*Max-Age=0/);
  assert.equal((await send('GET', '/session', undefined, own)).body.user, null);
  await assertRefused(send('GET', '/me', undefined, own), 401, 'invalidToken');
  assert.equal((await send('POST', '/guests', { name: 'baker 3' }, own)).status, 201);
});

test('another site cannot log a visitor in', async () => {
  const headers = { origin: FRIEND };
  const reply = await server.anonymous.send('POST', '/guests', { name: 'planted' }, { headers });
  assert.deepEqual([reply.status, reply.headers['set-cookie']], [201, undefined]);
});
