// What all commands have in common.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { turnkeep, turnkeepWithInput } from '../support/commands.js';
import { scratchFolder } from '../support/installed.js';
import { freshDatabase } from '../support/postgres.js';
import { BINARY, PASSWORD } from '../support/server.js';

test('a stray URL is refused without its password', async () => {
  const url = 'postgres://ann:hunter2@/games?host=/nowhere';
  for (const before of [[], ['user'], ['verify']]) {
    const { status, stderr } = await turnkeep(...before, url);
    assert.equal(status, 2);
    assert.match(stderr, /postgres:\/\//);
    assert.doesNotMatch(stderr, /hunter2/);
  }
});

test('no command repeats the password of a database, be it right, wrong or mistyped', async (t) => {
  const url = await freshDatabase();
  const { password } = new URL(url);
  const file = `${scratchFolder(t)}/turnkeep.db`;
  async function check(status, message, ...args) {
    const result = await turnkeepWithInput(PASSWORD, ...args);
    assert.match(result.stdout + result.stderr, message);
    assert.equal(result.status, status);
    assert.ok(!(result.stdout + result.stderr).includes(password), args.join(' '));
  }
  await check(0, /^Added ann to postgres:\/\/127\.0\.0\.1:\d+\/test_/, 'user', 'add', 'ann', '--db', url);
  await check(0, /ann is an admin/, 'user', 'promote', 'ann', '--db', url);
  await check(0, /admin +ann/, 'user', 'list', '--db', url);
  await check(0, /0 faults/, 'verify', '--db', url);
  await check(1, /only SQLite files/, 'backup', file, '--db', url);
  await check(1, /only SQLite files/, 'backup', url, '--db', file);
  await check(1, /authentication failed/, 'verify', '--db', url.replace('@', 'x@'));
  for (const typo of [url.replace('//', '/'), `x${url}`, `host=127.0.0.1 password=${password}`]) {
    await check(1, /starts with postgres:\/\//, 'user', 'demote', 'ann', '--db', typo);
    await check(1, /starts with postgres:\/\//, 'copy', '--from', url, '--to', typo);
  }
});

test('a flag that lacks its value does not take the next flag for one', async () => {
  const { status, stderr } = await turnkeep('user', 'list', '--db', '--admins');
  assert.equal(status, 2);
  assert.match(stderr, /--db takes /);
});

test('a name that begins with a dash goes after --, and a list that is lost fails', async (t) => {
  const db = `${scratchFolder(t)}/turnkeep.db`;
  const added = await turnkeepWithInput(PASSWORD, 'user', 'add', '--', '-ann-', '--db', db);
  assert.match(added.stdout, /^Added -ann- to/);
  const lost = spawnSync('sh', ['-c', '"$0" user list --db "$1" >/dev/full', BINARY, db]);
  assert.equal(lost.status, 1);
  assert.match(lost.stderr.toString(), /No space left/);
});
