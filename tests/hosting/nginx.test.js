// Behind a real nginx, with the hosts' snippet.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { playOne, seededRandom } from '../support/games.js';
import { inProject, scratchFolder, SHIPPED, startShippedGame } from '../support/installed.js';
import { serverFor } from '../support/server.js';
import { watchRequests } from '../support/watching.js';
import { freePort, startProgram } from './programs.js';

const HOST = '127.0.0.81';
const MEGABYTE = 1024 * 1024;

async function startNginx(t, server) {
  const folder = scratchFolder(t);
  const port = await freePort(HOST);
  const snippet = readFileSync(inProject('config/hosting/nginx.conf'), 'utf8');
  const buffers = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  writeFileSync(
    `${folder}/nginx.conf`,
    `daemon off; master_process off; pid nginx.pid; events {}
     ${process.getuid() === 0 ? 'user root;' : ''}
     http {
       access_log off; ${buffers.map((name) => `${name}_temp_path ${name};`).join(' ')}
       server { listen ${HOST}:${port}; ${snippet.replace('http://127.0.0.1:3000', server.url)} }
     }`,
  );
  const args = ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'];
  await startProgram(t, 'nginx', args, { host: HOST, port });
  return `http://${HOST}:${port}`;
}

test('behind nginx', { timeout: 120_000 }, async (t) => {
  const env = { TURNKEEP_SERVER_TRUSTED_PROXIES: '127.0.0.1' };
  const server = await serverFor(t, { ...SHIPPED, env });
  const url = await startNginx(t, server);
  const agent = new http.Agent({ localAddress: '127.0.0.2' });
  const proxied = (user) => new Client({ url, agent }, { token: user.token, user });
  const players = await server.guests(2);
  const game = await startShippedGame(players);

  await t.test('each event arrives as it happens', async () => {
    const stream = await proxied(players[0]).stream(`/games/${game.id}/events`);
    assert.equal((await stream.next()).id, game.version);
    const { version } = await playOne(players, game, seededRandom(1));
    assert.equal((await stream.next()).id, version);
    stream.close();
  });

  await t.test("the caller's own address counts", async () => {
    const log = watchRequests(server);
    const headers = { 'x-forwarded-for': '192.0.2.1' };
    const reply = await proxied(players[0]).send('GET', '/me', undefined, { headers });
    assert.equal((await log.lineOf(reply)).address, '127.0.0.2');
  });

  await t.test("the limit on a game's file is Turnkeep's own", async () => {
    await players[1].post(`/games/${game.id}/resign`);
    const { text } = await server.admin.send('GET', `/admin/games/${game.id}/export`);
    const importing = (size) =>
      proxied(server.admin).send('POST', '/admin/games/import', text.padEnd(size));
    assert.equal((await importing(4 * MEGABYTE - 1000)).status, 201);
    await assertRefused(importing(4 * MEGABYTE + 1), 413, 'bodyTooLarge');
  });
});
