// What all commands have in common.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { test } from 'node:test';
import { turnkeep, turnkeepWithInput } from '../support/commands.js';
import { scratchFolder } from '../support/installed.js';
import { BINARY, PASSWORD } from '../support/server.js';

test('a stray URL is refused without its password', async () => {
  const url = 'postgres://ann:hunter2@127.0.0.1/games';
  for (const before of [[], ['user'], ['verify']]) {
    const { status, stderr } = await turnkeep(...before, url);
    assert.equal(status, 2);
    assert.match(stderr, /postgres:\/\//);
    assert.doesNotMatch(stderr, /hunter2/);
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
