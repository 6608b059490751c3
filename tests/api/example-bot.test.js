// Runs the program in docs/writing-a-bot.md.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import http from 'node:http';
import path from 'node:path';
import { pipeline } from 'node:stream';
import { test } from 'node:test';
import { endTurn } from '../support/games.js';
import { serverFor } from '../support/server.js';

const page = readFileSync(new URL('../../docs/writing-a-bot.md', import.meta.url), 'utf8');
const [, source] = /^```js\n(.*?)^```$/ms.exec(page);

/** Passes all on to the server, but loses the reply to the first action. */
async function startLossyProxy(t, server) {
  const replayed = [];
  const proxy = http.createServer((request, response) => {
    const { url, method, headers } = request;
    const onward = http.request(server.url + url, { method, headers, agent: false }, (reply) => {
      if (
        url.endsWith('/actions') &&
        replayed.push('idempotency-replayed' in reply.headers) === 1
      ) {
        reply.destroy();
        response.destroy();
        return;
      }
      pipeline(reply, response.writeHead(reply.statusCode, reply.headers), () => {});
    });
    request.pipe(onward).on('error', () => response.destroy());
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  t.after(() => {
    proxy.close();
    proxy.closeAllConnections();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}`, replayed };
}

test('the bot plays a game through a lost reply and a restart', { timeout: 60_000 }, async (t) => {
  const server = await serverFor(t);
  const proxy = await startLossyProxy(t, server);
  const [human, owner] = await server.guests(2);
  const { id: tokenId, token } = await owner.post('/me/tokens', { name: 'Example' });
  const file = path.join(server.folder, 'bot.mjs');
  writeFileSync(file, source);
  const bot = spawn(process.execPath, [file, proxy.url], {
    env: { ...process.env, BOT_TOKEN: token },
  });
  t.after(() => bot.kill());
  let log = '';
  bot.stderr.on('data', (text) => (log += text));
  const exited = once(bot, 'close');

  const seats = [{ kind: 'me' }, { kind: 'invite', name: owner.name }];
  let game = await human.post('/games', {
    ruleset: 'sample',
    seats,
    options: { maxRounds: 5 },
  });
  for (let turns = 0; game.status !== 'finished';) {
    assert.equal(bot.exitCode, null, log);
    if (game.toMove.includes(0)) {
      if (++turns === 3) await server.restart();
      game = await endTurn(human, game);
    } else {
      game = await human.get(`/games/${game.id}?after=${game.version}`);
    }
  }

  assert.equal(game.result.reason, 'maxRounds');
  const history = await human.all(`/games/${game.id}/history`);
  const played = history.filter(({ kind, seat }) => kind === 'action' && seat === 1).length;
  assert.ok(played >= 5);
  assert.deepEqual(proxy.replayed.slice(0, 3), [false, true, false]);

  await owner.delete(`/me/tokens/${tokenId}`);
  assert.deepEqual(await exited, [1, null]);
  assert.match(log, /token is not valid/);
});
