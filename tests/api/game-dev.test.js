// turnkeep game dev.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { GOALS, UNLUCKY, add, race, raceFolder, raceLua, totalOf } from '../support/added-games.js';
import { Client, assertRefused } from '../support/client.js';
import { run } from '../support/commands.js';
import { act } from '../support/games.js';
import { nextLuck } from '../support/luck.js';
import { BINARY } from '../support/server.js';

async function develop(t, folder) {
  const places = { TMPDIR: folder.top, TURNKEEP_STORE_DB: `${folder.top}/real.db` };
  const env = { ...process.env, ...nextLuck(), ...places };
  const child = spawn(BINARY, ['game', 'dev', folder.path, '--listen', '127.0.0.1:0'], { env });
  const exited = once(child, 'close');
  t.after(() => child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  const server = { url: /http:\S+/.exec(line)?.[0] };
  assert.ok(server.url, log);
  return {
    author: new Client(server, await new Client(server).post('/guests', { name: 'Author' })),
    /** Saves, and waits until the log says this. */
    async save(files, said) {
      const start = log.length;
      folder.save(files);
      const signal = AbortSignal.timeout(20_000);
      while (!said.test(log.slice(start))) await once(child.stderr, 'data', { signal });
    },
    stop: () => child.kill('SIGINT') && exited,
  };
}

test('it follows each save, and shows what goes wrong', async (t) => {
  const folder = raceFolder(t);
  folder.save({ 'game.lua': 'return {' });
  const { author, save, stop } = await develop(t, folder);
  const standing = async () => {
    const { version, error } = await author.get('/dev');
    return `${version} ${error}`;
  };
  assert.deepEqual((await author.get('/session')).dev, { ruleset: 'race' });
  assert.match(await standing(), /^0 game\.lua:1: /);

  await save({ 'game.lua': raceLua(1) }, /version 1/);
  const first = await race(author, { options: { goal: GOALS.twoFails } });
  await act(author, first, add(1));
  const reply = author.send('POST', `/games/${first.id}/actions`, add(2));
  await assertRefused(reply, 500, 'internal', UNLUCKY);
  assert.match(await standing(), UNLUCKY);
  assert.match((await author.get('/dev')).prints.join('|'), /^game\.lua:20: adding 1$/);

  await save({ 'game.lua': `\n\nwhat?${raceLua(1)}` }, /game\.lua:3/);
  assert.match(await standing(), /^1 game\.lua:3: /);
  assert.equal((await race(author)).rulesVersion, 1);
  await save({ 'game.lua': raceLua(1).replace('"Unlucky."', '"Mended?"') }, /version 2/);
  await save({ 'art/new/tree.svg': '<svg/>' }, /version 3/);
  assert.equal(await standing(), '3 null');

  // A game's file is replayed by the folder as it is now.
  const file = await author.get(`/admin/games/${first.id}/export`);
  const copy = await author.post('/admin/games/import?players=me', file);
  assert.deepEqual([copy.rulesVersion, totalOf(copy)], [3, 1]);
  await assert.rejects(act(author, copy, add(2)), /Mended\?/);

  assert.deepEqual(await stop(), [0, null]);
  assert.deepEqual(readdirSync(folder.top), ['race']);
});

test('a folder takes the place of the built-in game of its name', async (t) => {
  const { author, stop } = await develop(t, raceFolder(t, 'hearts'));
  assert.equal(totalOf(await act(author, await race(author, { ruleset: 'hearts' }), add(2))), 2);
  await stop();
});

test('it answers only its own page, with a cookie of its own', async (t) => {
  const { author, stop } = await develop(t, raceFolder(t));
  const join = (headers) =>
    new Client(author.server).send('POST', '/guests', { name: 'Visitor' }, { headers });
  for (const host of ['other.example:3100', 'localhost.example'])
    await assertRefused(join({ host, origin: `http://${host}` }), 403, 'foreignOrigin', /localhost/);
  await assertRefused(join({ origin: 'http://other.example' }), 403, 'foreignOrigin', /writes/);
  const { headers } = await join({ host: 'localhost:3100', origin: 'http://localhost:3100' });
  const [cookie] = headers['set-cookie'][0].split(';');
  assert.match(cookie, /^turnkeep-dev=/);
  const me = await new Client(author.server).get('/me', { headers: { cookie } });
  assert.equal(me.name, 'Visitor');
  await stop();
});

test('it serves only this machine, and only a folder', (t) => {
  const folder = raceFolder(t);
  assert.match(run(['game', 'dev', folder.path, '--listen', 'anywhere']).stderr, /must be 127\.0\.0\.1/);
  assert.match(run(['game', 'dev', `${folder.path}/none`]).stderr, /is not a folder/);
});
