// Runs the app in docs/api.md, and checks it against the types that its authors would generate.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { Client } from '../support/client.js';
import { skipOnPostgres } from '../support/databases.js';
import { endTurn, PLAIN, startGame } from '../support/games.js';
import { Device } from '../support/push.js';
import { REACH_LOOPBACK, receiverFor } from '../support/receivers.js';
import { PASSWORD, useServer } from '../support/server.js';

const NOTICE_DELAY = 30;
const page = readFileSync(new URL('../../docs/api.md', import.meta.url), 'utf8');
const [, source] = /^## An app$.*?^```js\n(.*?)^```$/ms.exec(page);
const server = useServer({ fakeClock: true, env: REACH_LOOPBACK });

test('the app logs in by a link, hears of its turn by a push, and plays', async (t) => {
  const { App } = await import(`data:text/javascript,${encodeURIComponent(source)}`);
  let disk = { games: {}, unread: {} };
  const save = (stored) => (disk = structuredClone(stored));
  const launch = () => new App(server.url, structuredClone(disk), save);
  const [ann, bob] = [await server.register('Ann'), await server.guest('Bob')];
  const game = await startGame([ann, bob], { options: PLAIN });
  const seats = [{ kind: 'me' }, { kind: 'invite', name: 'Bob' }];
  const table = await ann.post('/games', { ruleset: 'sample', seats });
  const assertHas = async (...games) => {
    const wanted = games.map(async ({ id }) => [id, await bob.get(`/games/${id}`)]);
    assert.deepEqual(disk.games, Object.fromEntries(await Promise.all(wanted)));
  };

  let app = launch();
  await app.logIn({ url: (await bob.post('/me/links')).url });
  const phone = Object.assign(new Device(await receiverFor(t), '/phone'), { server });
  await app.subscribe(async (serverKey) => {
    phone.publicKey = serverKey;
    return { endpoint: phone.subscription.target, keys: phone.subscription.keys };
  });
  await app.sync();
  await assertHas(game, table);

  await bob.post(`/games/${table.id}/decline`);
  await ann.post(`/games/${game.id}/chat`, { text: 'Your go.' });
  await endTurn(ann, game);
  await server.advance(NOTICE_DELAY);
  await server.restart();
  app = launch();
  const [message] = phone.take();
  const { tag, badge } = await app.onPush(message);
  assert.deepEqual([tag, badge, disk.unread[game.id]], [game.id, 1, 1]);
  await assertHas(game);
  assert.deepEqual(Object.keys(disk.unread), [game.id]);

  // The second try is after a reply that was lost.
  const shown = disk.games[game.id];
  const [action] = await app.legalActions(shown);
  for (let tries = 0; tries < 2; tries++) await app.act(shown, action, 'first');
  assert.equal(disk.games[game.id].version, shown.version + 1);
  await assert.rejects(app.act(shown, action, 'second'), { code: 'stale' });

  // As a restored backup leaves it.
  server.sql('UPDATE player_changes SET mark = 0');
  app.stored.games.undone = shown;
  await app.sync();
  await assertHas(game);

  await app.logIn({ name: 'Ann', password: PASSWORD });
  await app.sync();
  assert.equal(disk.games[game.id].you, 0);

  await new Client(server, disk).delete('/tokens/current');
  await assert.rejects(app.sync(), { code: 'invalidToken' });
  await app.logIn({ name: 'Ann', password: PASSWORD });

  // The reply to a sync is on its way while the app logs in again.
  await app.sync();
  const loggedIn = app.logIn({ name: 'Ann', password: PASSWORD });
  app.call = async (...request) => {
    const reply = await App.prototype.call.apply(app, request);
    if (request[0] === 'get') await loggedIn;
    return reply;
  };
  await app.sync();
  await app.sync();
  assert.ok(disk.games[game.id]);
});

test("the app fits the API's types, and would not with a wrong name", async (t) => {
  if (skipOnPostgres(t, 'The types are the same.')) return;
  const { default: ts } = await import('typescript');
  const { default: openapiTS, astToString } = await import('openapi-typescript');
  const write = (name, text) => {
    writeFileSync(path.join(server.folder, name), text);
    return path.join(server.folder, name);
  };
  const description = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  write('api.d.ts', astToString(await openapiTS(description)));
  const misspelt = source
    .replace('page.removed', 'page.deleted')
    .replace('target: endpoint', 'target: endpoint, label: endpoint')
    .replace('{ since }', '{ after: since }')
    .replace('/legal', '/allowed');
  const files = [write('app.js', source), write('misspelt.js', misspelt)];
  const program = ts.createProgram(files, {
    allowJs: true,
    checkJs: true,
    strict: true,
    types: [],
    lib: ['lib.es2022.d.ts', 'lib.webworker.d.ts'],
    target: ts.ScriptTarget.ES2022,
    module: ts.ModuleKind.ES2022,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  });
  const [ofSource, ofMisspelt] = files.map((file) =>
    program
      .getSemanticDiagnostics(program.getSourceFile(file))
      .map(({ messageText }) => ts.flattenDiagnosticMessageText(messageText, ' '))
      .join('\n'));
  assert.equal(ofSource, '');
  for (const name of [/deleted/, /label/, /after/, /allowed/]) assert.match(ofMisspelt, name);
});
