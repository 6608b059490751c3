import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { skipOnPostgres } from '../support/databases.js';
import { startGame } from '../support/games.js';
import { PASSWORD, serverFor } from '../support/server.js';
import { readMetrics, watchRequests } from '../support/watching.js';

/** Sends the bytes as they are, and gives the last reply's id. */
async function sendRaw(server, bytes, localAddress) {
  const { hostname: host, port } = new URL(server.url);
  const reply = await text(net.connect({ host, port, localAddress }).end(bytes));
  return { reply, headers: { 'x-request-id': /.*X-Request-Id: (\w+)/s.exec(reply)[1] } };
}

const get = (path, ...headers) =>
  [`GET ${path} HTTP/1.1`, 'Host: here', ...headers, '', ''].join('\r\n');

for (const format of ['text', 'json']) {
  test(`each request is one line of ${format}, with the id of its reply`, async (t) => {
    const server = await serverFor(t, { fakeClock: true, env: { TURNKEEP_LOG_FORMAT: format } });
    const log = watchRequests(server);
    const players = await server.guests(2);
    const game = await startGame(players);
    const path = `/games/${game.id}/actions`;
    const refused = await players[1].send('POST', path, { action: 'pass' });
    const { ms, ...line } = await log.lineOf(refused);
    const number = format === 'json' ? Number : String;
    assert.deepEqual(line, {
      time: '2030-01-07T12:00:00.000Z',
      id: refused.headers['x-request-id'],
      address: '127.0.0.1',
      method: 'POST',
      path: `/api/v1${path}`,
      status: number(409),
      bytes: number(refused.text.length),
      user: players[1].id,
      error: 'notYourTurn',
    });
    assert.ok(ms > 0);
    (await players[0].stream(`/games/${game.id}/events`)).close();
    const malformed = await log.lineOf(await sendRaw(server, '\x01 "\n'));
    assert.deepEqual([malformed.path, malformed.error], ['(none)', 'badRequest']);
    const file = await log.lineOf(await sendRaw(server, get('/assets/manifest.webmanifest')));
    assert.deepEqual([file.path, file.user], ['/assets/manifest.webmanifest', undefined]);
    assert.equal(log.lines.length, 8);
    assert.equal(new Set(log.lines.map((it) => /\b[0-9a-f]{16}\b/.exec(it)[0])).size, 8);
  });
}

test('nothing that a caller sends reaches the log', async (t) => {
  const server = await serverFor(t);
  const log = watchRequests(server);
  const [host, friend] = [await server.register('hostname'), await server.guest()];
  const seats = [{ kind: 'me' }, { kind: 'invite' }];
  const { id, invite } = await host.post('/games', { ruleset: 'sample', seats });
  await friend.get(`/games/${id}?invite=${invite}`);
  await friend.post(`/games/${id}/join`, { invite });
  const secret = 'SECRET';
  const headers = ['Authorization: Bearer', 'Cookie: a=', 'Referer:', 'X-Request-Id:', 'Origin:'];
  const sent = [...headers, 'User-Agent:', 'X-Forwarded-For:'].map((it) => `${it} ${secret}`);
  for (const path of ['/', '/a.b', '/reset/', '/assets/', '/api/v1/', '/api/v1/games/', '/?'])
    for (const more of [[], sent]) await sendRaw(server, get(path + secret, ...more));
  await sendRaw(server, `POST /unsubscribe?token=${secret} HTTP/1.0\r\n\r\n`);
  await server.kill('SIGTERM');
  assert.equal(log.lines.length, 20);
  for (const word of [secret, invite, host.token, friend.token, PASSWORD, 'hostname'])
    assert.ok(!(log.lines.join() + server.log).includes(word), word);
});

test('as JSON, the messages are JSON too; and requests can be left out', async (t) => {
  const env = { TURNKEEP_LOG_FORMAT: 'JSON', TURNKEEP_LOG_REQUESTS: 'off' };
  const server = await serverFor(t, { env });
  const log = watchRequests(server);
  await sendRaw(server, get('/healthz', 'X-Forwarded-For: 192.0.2.1'));
  await server.kill('SIGTERM');
  assert.match(JSON.parse(server.log).message, /X-Forwarded-For from 127\.0\.0\.1 is ignored/);
  assert.deepEqual(log.lines, []);
});

test('a reader who stalls loses lines, and holds up neither requests nor the stop', async (t) => {
  if (skipOnPostgres(t, 'Its requests use no database.')) return;
  const server = await serverFor(t);
  server.process.stdout.pause();
  const { reply } = await sendRaw(server, get('/healthz').repeat(30_000));
  assert.equal(reply.match(/^HTTP\/1\.1 200/gm).length, 30_000);
  assert.ok((await readMetrics(server)).turnkeep_log_lines_dropped_total > 0);
  const stopped = server.kill('SIGTERM');
  await once(server.process, 'exit');
  server.process.stdout.resume();
  assert.equal(await stopped, 0);
  assert.match(server.log, /^turnkeep: Standard output is not taking the request log[^\n]*\n$/);
});

test('X-Forwarded-For is believed back to the first address that is not trusted', async (t) => {
  const env = { TURNKEEP_SERVER_TRUSTED_PROXIES: '127.0.0.2, 10.0.0.0/9 fd00::/8' };
  const server = await serverFor(t, { env });
  const log = watchRequests(server);
  const cases = [
    ['127.0.0.3', ['192.0.2.1'], '127.0.0.3'],
    ['127.0.0.2', [], '127.0.0.2'],
    ['127.0.0.2', ['192.0.2.1'], '192.0.2.1'],
    ['127.0.0.2', ['192.0.2.9, 192.0.2.1'], '192.0.2.1'],
    ['127.0.0.2', ['192.0.2.9,192.0.2.1 , 10.127.0.1, fd00::1'], '192.0.2.1'],
    ['127.0.0.2', ['192.0.2.1, 10.128.0.1'], '10.128.0.1'],
    ['127.0.0.2', ['192.0.2.9', '192.0.2.1', '10.0.0.1'], '192.0.2.1'],
    ['127.0.0.2', ['10.0.0.2, 10.0.0.1'], '10.0.0.2'],
    ['127.0.0.2', ['192.0.2.1:4711'], '192.0.2.1'],
    ['127.0.0.2', ['[2001:DB8:0::1]:4711'], '2001:db8::1'],
    ['127.0.0.2', ['192.0.2.1, ::ffff:10.0.0.1'], '192.0.2.1'],
    ['127.0.0.2', ['192.0.2.1, unknown, 10.0.0.1'], '10.0.0.1'],
    ['127.0.0.2', [`192.0.2.1, ${'9'.repeat(500)}`], '127.0.0.2'],
    ['127.0.0.2', [',,'], '127.0.0.2'],
  ];
  const addressOf = async ([from, lists]) => {
    // After another caller's request, as on a connection that a proxy keeps open.
    const earlier = get('/healthz', 'X-Forwarded-For: 192.0.2.77');
    const request = get('/healthz', ...lists.map((list) => `X-Forwarded-For: ${list}`));
    return (await log.lineOf(await sendRaw(server, earlier + request, from))).address;
  };
  for (const row of cases) assert.equal(await addressOf(row), row[2], row.join(' '));
});
