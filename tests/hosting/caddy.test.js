// Behind a real Caddy, with the hosts' Caddyfiles and a certificate of its own making.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import http2 from 'node:http2';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import { Client, assertRefused } from '../support/client.js';
import { tool } from '../support/commands.js';
import { playOne, seededRandom, startGame } from '../support/games.js';
import { inProject, scratchFolder, SHIPPED, startShippedGame } from '../support/installed.js';
import { freshDatabase } from '../support/postgres.js';
import { serverFor, startServer } from '../support/server.js';
import { watchRequests } from '../support/watching.js';
import { freePort } from './programs.js';

// No other test uses this address, so a port that is free on it stays free.
const HOST = '127.0.0.80';
const ON_LOOPBACK_ALONE = `{
  admin off
  local_certs
  skip_install_trust
  auto_https disable_redirects
  default_bind ${HOST}
}
`;

/** Gives the options for a TLS connection to it. */
async function startCaddy(t, port, file, variables) {
  const home = scratchFolder(t);
  const given = readFileSync(inProject(`config/hosting/${file}`), 'utf8');
  writeFileSync(`${home}/Caddyfile`, ON_LOOPBACK_ALONE + given);
  const env = { PATH: process.env.PATH, HOME: home, DOMAIN: `localhost:${port}` };
  const caddy = spawn(tool('caddy'), ['run'], { cwd: home, env: { ...env, ...variables } });
  t.after(() => caddy.kill('SIGKILL'));
  let log = '';
  caddy.stderr.on('data', (text) => (log += text));
  for (const deadline = Date.now() + 60_000; ; await sleep(20)) {
    try {
      const ca = readFileSync(`${home}/.local/share/caddy/pki/authorities/local/root.crt`);
      const options = { host: HOST, port, servername: 'localhost', ca };
      const socket = tls.connect(options);
      await once(socket, 'secureConnect');
      socket.destroy();
      return options;
    } catch (error) {
      assert.ok(caddy.exitCode === null && Date.now() < deadline, `${error}\n${log}`);
    }
  }
}

function callerAt(url, createConnection, user) {
  const agent = Object.assign(new http.Agent(), { createConnection });
  return new Client({ url, agent }, user && { token: user.token, user });
}

async function nextId(lines) {
  const { value } = await lines.next();
  return value.startsWith('id: ') ? Number(value.slice('id: '.length)) : nextId(lines);
}

test('behind Caddy', { timeout: 120_000 }, async (t) => {
  const port = await freePort(HOST);
  const origin = `https://localhost:${port}`;
  const env = {
    TURNKEEP_SERVER_PUBLIC_URL: origin,
    TURNKEEP_SERVER_TRUSTED_PROXIES: '127.0.0.1',
    TURNKEEP_LIMITS_RATE: 'on',
    TURNKEEP_LIMITS_SIGN_UPS_PER_HOUR: 2,
  };
  const server = await serverFor(t, { ...SHIPPED, env });
  const { host, port: directPort } = new URL(server.url);
  const caddy = await startCaddy(t, port, 'Caddyfile', { UPSTREAM: host });
  const proxied = (localAddress, user) =>
    callerAt(`http://localhost:${port}`, () => tls.connect({ ...caddy, localAddress }), user);
  const direct = (localAddress) =>
    callerAt(server.url, () => net.connect({ host: '127.0.0.1', port: directPort, localAddress }));
  const players = await server.guests(2);
  const game = await startShippedGame(players);
  const events = `/games/${game.id}/events`;

  await t.test('each event arrives as it happens, over HTTP/1.1 and HTTP/2', async (t) => {
    const stream = await proxied('127.0.0.2', players[0]).stream(events);
    const session = http2.connect(origin, {
      createConnection: () => tls.connect({ ...caddy, ALPNProtocols: ['h2'] }),
    });
    t.after(() => session.destroy());
    const input = session.request({
      ':path': `/api/v1${events}`,
      authorization: `Bearer ${players[1].token}`,
      'accept-encoding': 'gzip',
    });
    const lines = createInterface({ input })[Symbol.asyncIterator]();
    for (let now = game, turn = 0; turn < 4; turn++) {
      if (turn > 0) now = await playOne(players, now, seededRandom(turn));
      assert.equal((await stream.next()).id, now.version);
      assert.equal(await nextId(lines), now.version);
    }
    stream.close();
  });

  await t.test('the cookie is Secure, and writes from the page are taken', async () => {
    const browser = proxied('127.0.0.3');
    for (const [name, headers] of Object.entries({ page: { origin }, program: {} })) {
      const reply = await browser.send('POST', '/guests', { name }, { headers });
      const [cookie, ...attributes] = reply.headers['set-cookie'][0].split('; ');
      assert.ok(attributes.includes('Secure'));
      const write = (from) =>
        browser.send('PATCH', '/me', {}, { headers: { cookie, origin: from } });
      assert.equal((await write(origin)).status, 200);
      await assertRefused(write('https://elsewhere.example'), 403, 'foreignOrigin');
    }
  });

  await t.test('each caller has a limit of their own, whatever address they claim', async () => {
    const log = watchRequests(server);
    let count = 0;
    for (const [connect, address] of [
      [proxied, '127.0.0.4'],
      [proxied, '127.0.0.5'],
      [direct, '127.0.0.6'],
    ]) {
      for (const status of [201, 201, 429]) {
        const headers = { 'x-forwarded-for': `192.0.2.${++count}` };
        const name = `caller${count}`;
        const reply = await connect(address).send('POST', '/guests', { name }, { headers });
        assert.deepEqual([reply.status, (await log.lineOf(reply)).address], [status, address]);
      }
    }
  });

  await t.test('a game that is opened during a restart waits for it', async () => {
    const now = await players[0].get(`/games/${game.id}`);
    await server.kill('SIGTERM');
    const opened = proxied('127.0.0.2', players[0]).get(`/games/${game.id}`);
    await sleep(300); // for Caddy to find the port closed
    await server.start();
    assert.deepEqual(await opened, now);
  });
});

test('two servers are restarted in turn, and no request fails', { timeout: 120_000 }, async (t) => {
  const env = { TURNKEEP_SERVER_STOP_DELAY_SECONDS: 60 };
  const options = { ...SHIPPED, db: await freshDatabase(), env };
  const servers = [await startServer(options), await startServer(options)];
  t.after(() => Promise.all(servers.map((server) => server.kill().then(() => server.stop()))));
  const port = await freePort(HOST);
  const UPSTREAMS = servers.map(({ url }) => new URL(url).host).join(' ');
  const caddy = await startCaddy(t, port, 'Caddyfile.several', { UPSTREAMS });
  const guests = await servers[0].guests(2);
  const players = guests.map((guest) =>
    callerAt(`http://localhost:${port}`, () => tls.connect(caddy), guest),
  );
  const random = seededRandom(1);
  let game = await startShippedGame(guests);

  // Plays until Caddy has had an answer of that status from the server, to its question.
  async function playUntilChecked(server, status) {
    const { lines } = watchRequests(server);
    while (!lines.some((line) => line.includes(`path=/readyz status=${status}`))) {
      if (game.status !== 'active') game = await startGame(players, { ruleset: game.ruleset });
      const { version } = (game = await playOne(players, game, random));
      assert.equal((await players[0].get(`/games/${game.id}`)).version, version);
      await sleep(100);
    }
  }

  for (const server of servers) {
    server.process.kill('SIGTERM');
    await playUntilChecked(server, 503);
    assert.equal((await server.admin.get(`/games/${game.id}`)).version, game.version);
    assert.equal(await server.kill('SIGTERM'), 0); // a second signal ends the delay
    await server.start();
    await playUntilChecked(server, 200);
  }
});

test('a server that is told to stop does so by itself after its delay', async (t) => {
  const server = await serverFor(t, { ...SHIPPED, env: { TURNKEEP_SERVER_STOP_DELAY_SECONDS: 1 } });
  assert.equal(await server.kill('SIGTERM'), 0);
});
