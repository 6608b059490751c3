import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inProject, scratchFolder } from '../support/installed.js';

test("a warning does not fail a user's build", (t) => {
  const folder = scratchFolder(t);
  execFileSync('meson', ['setup', folder, inProject('')]);
  const commands = readFileSync(`${folder}/compile_commands.json`, 'utf8');
  assert.ok(commands.includes('-Wconversion') && !commands.includes('-Werror'));
});
