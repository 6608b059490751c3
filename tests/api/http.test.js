import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { startGame } from '../support/games.js';
import { serverFor, useServer } from '../support/server.js';
import { connect, request } from '../support/socket.js';

const server = useServer();
const HEALTH = request('GET /healthz');
const GUESTS = 'POST /api/v1/guests';
const CHUNKED = ['Transfer-Encoding: chunked'];

function signUp(name, headers = []) {
  const body = JSON.stringify({ name });
  return request(GUESTS, [`Content-Length: ${body.length}`, ...headers], body);
}

async function send(text, target = server) {
  const peer = await connect(target);
  await peer.write(text);
  return peer;
}

async function replyTo(text) {
  const peer = await send(text);
  return peer.reply().finally(() => peer.socket.destroy());
}

test('pipelined requests are answered in order, slow ones among quick ones', async () => {
  const peer = await send(signUp('first') + HEALTH + signUp('second') + request('GET /api/v1/no'));
  peer.socket.end();
  assert.equal((await peer.reply()).body.user.name, 'first');
  assert.deepEqual((await peer.reply()).body, { status: 'ok' });
  assert.equal((await peer.reply()).body.user.name, 'second');
  assert.equal((await peer.reply()).status, 404);
  assert.equal(await peer.rest(), '');
});

test('a request may arrive a byte at a time', async () => {
  const peer = await connect(server);
  for (const byte of signUp('trickle', ['X-Empty:', 'X-Spaced:   a b  '])) await peer.write(byte);
  assert.equal((await peer.reply()).body.user.name, 'trickle');
  peer.socket.destroy();
});

test('a chunked body is read, with its extensions and trailers', async () => {
  const chunks = '8;note=1\r\n{"name":\r\n9\r\n"chunks"}\r\n0\r\nAuthorization: Bearer no\r\n\r\n';
  assert.equal((await replyTo(request(GUESTS, CHUNKED, chunks))).body.user.name, 'chunks');
});

test('Expect: 100-continue is answered before the body is sent', async () => {
  const [head, body] = signUp('patient', ['Expect: 100-continue']).split(/(?={)/);
  const peer = await send(head);
  assert.equal((await peer.reply()).status, 100);
  await peer.write(body);
  assert.equal((await peer.reply()).status, 201);
  peer.socket.destroy();
});

test('an offer to upgrade is ignored', async () => {
  const reply = await replyTo(signUp('java', ['Connection: Upgrade', 'Upgrade: h2c']));
  assert.equal(reply.body.user.name, 'java');
});

test('HEAD has the length of GET, and no body', async () => {
  const close = ['Connection: close'];
  const peer = await send(
    request('HEAD /api/v1/rulesets') + request('GET /api/v1/rulesets', close),
  );
  const head = await peer.reply({ hasBody: false });
  assert.equal(Number(head.headers['content-length']), (await peer.reply()).text.length);
  assert.equal(await peer.rest(), '');
});

test('HTTP/1.0 closes unless it asks not to, and a target may be a whole URL', async () => {
  const kept = 'GET http://localhost/healthz HTTP/1.0\r\nConnection: keep-alive\r\n\r\n';
  const peer = await send(`${kept}GET /healthz HTTP/1.0\r\n\r\n`);
  assert.equal((await peer.reply()).headers.connection, 'keep-alive');
  assert.equal((await peer.reply()).headers.connection, 'close');
  assert.equal(await peer.rest(), '');
});

const manyHeaders = (count) => Array.from({ length: count }, (_, index) => `X-${index}: 1`);
const BAD = [400, 'badRequest'];
const LARGE_HEAD = [431, 'headersTooLarge'];
const LARGE_BODY = [413, 'bodyTooLarge'];
const REFUSED = {
  'a folded header': [request('GET /healthz', ['X-A: 1', ' folded']), ...BAD, /folded/],
  'a bare LF': ['GET /healthz HTTP/1.1\nHost: a\n\n', ...BAD, /CRLF/],
  'no Host': ['GET /healthz HTTP/1.1\r\n\r\n', ...BAD, /Host/],
  'two Hosts': [request('GET /healthz', ['Host: b']), ...BAD, /once/],
  'a space in a name': [request('GET /healthz', ['Content-Length : 0']), ...BAD],
  'two lengths': [request(GUESTS, ['Content-Length: 1', 'Content-Length: 2']), ...BAD],
  'a length and chunks': [request(GUESTS, ['Content-Length: 5', ...CHUNKED], '0\r\n\r\n'), ...BAD],
  'another coding': [request(GUESTS, ['Transfer-Encoding: gzip, chunked']), ...BAD, /chunked/],
  'a chunk without its CRLF': [request(GUESTS, CHUNKED, '2\r\n{}XX0\r\n\r\n'), ...BAD],
  'a TLS greeting': ['\x16\x03\x01\x02\x00', ...BAD, /not valid HTTP/],
  'another expectation': [request(GUESTS, ['Expect: more']), 417, 'expectationFailed'],
  'a long header': [request('GET /', [`X: ${'a'.repeat(16 * 1024)}`]), ...LARGE_HEAD, /16 KB/],
  'a line with no end': [`GET /${'a'.repeat(17 * 1024)}`, ...LARGE_HEAD],
  '101 headers': [request('GET /', manyHeaders(100)), ...LARGE_HEAD, /100 headers/],
  'a large length, unsent': [request(GUESTS, ['Content-Length: 65537']), ...LARGE_BODY, /64 KB/],
  'large chunks': [
    request(GUESTS, CHUNKED, `400\r\n${' '.repeat(1024)}\r\n`.repeat(65)),
    ...LARGE_BODY,
  ],
  'endless chunk framing': [request(GUESTS, CHUNKED, `1;${'a'.repeat(600_000)}`), ...LARGE_BODY],
};
for (const [what, [text, ...refusal]] of Object.entries(REFUSED)) {
  test(`${what} is refused, and ends the connection`, async () => {
    const peer = await send(text);
    await assertRefused(peer.reply(), ...refusal);
    assert.equal(await peer.rest(), '');
  });
}

test('a request right at the limits is served', async () => {
  const body = '{"name":"roomy"}'.padEnd(64 * 1024);
  const headers = [`Content-Length: ${body.length}`, ...manyHeaders(97)];
  const padding = 16 * 1024 - request(GUESTS, [...headers, 'X: ']).length;
  const reply = await replyTo(request(GUESTS, [...headers, `X: ${'a'.repeat(padding)}`], body));
  assert.equal(reply.status, 201);
});

test('bad JSON is refused with its position', async () => {
  const post = (body) => server.anonymous.send('POST', '/guests', body);
  const bodies = [
    '{"name":"a"} x',
    '{"name":"a","name":"b"}',
    '{"name":"a\\u0000"}',
    '{"name":01}',
    `{"name":${'1'.repeat(61)}}`,
  ];
  for (const body of [...bodies, Buffer.from('{"name":"\xff"}', 'latin1'), '['.repeat(33)]) {
    await assertRefused(post(body), 400, 'malformedJson', /line 1, column \d+/);
  }
  await assertRefused(post('[]'), 400, 'invalidField', /object/);
  await assertRefused(post('{"Name":"a"}'), 400, 'unknownField', /"Name"/);
  assert.equal((await post('\ufeff{"name":"marked"}\r\n')).status, 201);
});

test('unknown routes, methods and parameters are named', async () => {
  const { anonymous } = server;
  await assertRefused(anonymous.send('GET', '/nothing'), 404, 'notFound', /\/api\/v1\/nothing/);
  const reply = await assertRefused(anonymous.send('PUT', '/games'), 405, 'methodNotAllowed');
  assert.equal(reply.headers.allow, 'GET, HEAD, POST');
  await assertRefused(anonymous.send('GET', '/games?state=open'), 400, 'unknownField', /"state"/);
  await assertRefused(
    anonymous.send('GET', '/games?limit=1&limit=2'),
    400,
    'invalidField',
    /twice/,
  );
  await assertRefused(anonymous.send('GET', '/games?limit=%zz'), 400, 'badRequest', /escape/);
  await assertRefused(anonymous.send('GET', '/games?limit=0'), 400, 'invalidField', /"limit"/);
  await assertRefused(anonymous.send('GET', '/games?cursor=x'), 400, 'invalidField', /"cursor"/);
  await assertRefused(
    anonymous.send('GET', '/games?status=%ff'),
    400,
    'invalidField',
    /open, active/,
  );
});

test('a peer that reads no replies is served no further until it does', async () => {
  const count = 400; // many times what the kernel buffers
  const peer = await connect(server);
  peer.socket.pause();
  await peer.write(request('GET /api/v1/openapi.json').repeat(count) + signUp('last in line'));
  // Each of these lets the loop take a turn at the other connection.
  for (let turn = 0; turn < count + 50; turn++) await server.anonymous.get('/session');
  assert.deepEqual(server.sql("SELECT name FROM users WHERE name = 'last in line'"), []);
  peer.socket.resume();
  for (let index = 0; index < count; index++) {
    assert.equal((await peer.reply()).status, 200);
  }
  assert.equal((await peer.reply()).body.user.name, 'last in line');
  peer.socket.destroy();
});

test('slow and idle peers have time limits', async (t) => {
  const timed = await serverFor(t, { fakeClock: true });
  const [idle, slow] = await Promise.all([send(HEALTH, timed), send(`${HEALTH}GET /he`, timed)]);
  await Promise.all([idle.reply(), slow.reply(), timed.settle()]);
  await timed.advance(21);
  await assertRefused(slow.reply(), 408, 'requestTimeout', /20 seconds/);
  await idle.write(HEALTH);
  assert.equal((await idle.reply()).status, 200);
  await timed.advance(76);
  assert.equal(await idle.rest(), '');
});

test('connections past the limit are answered 503', async (t) => {
  const small = await serverFor(t, { fakeClock: true, env: { TURNKEEP_LIMITS_CONNECTIONS: 1 } });
  const first = await send(HEALTH, small);
  await first.reply();
  const reply = await assertRefused((await send(HEALTH, small)).reply(), 503, 'busy');
  assert.equal(reply.headers['retry-after'], '1');
});

test('SIGTERM finishes the requests under way, ends streams and exits with 0', async (t) => {
  const stopping = await serverFor(t);
  const players = await stopping.guests(2);
  const game = await startGame(players);
  const stream = await players[0].stream(`/games/${game.id}/events?after=${game.version}`);
  const [head, body] = signUp('latecomer', ['Expect: 100-continue']).split(/(?={)/);
  const peer = await send(head, stopping);
  await peer.reply();

  const exit = stopping.kill('SIGTERM');
  assert.equal(await stream.next(), null);
  await peer.write(body);
  const reply = await peer.reply();
  assert.deepEqual([reply.status, reply.headers.connection], [201, 'close']);
  assert.equal(await exit, 0);
  assert.equal(stopping.sql("SELECT id FROM users WHERE name = 'latecomer'").length, 1);
});
