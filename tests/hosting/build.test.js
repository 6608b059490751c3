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

test("the client's files have the same names wherever they are built", (t) => {
  const [near, far] = [scratchFolder(t), `${scratchFolder(t)}/further/down`].map((folder) => {
    const outputs = ['client', 'stamp', 'depfile'].map((name) => `${folder}/${name}`);
    const script = inProject('scripts/bundle.py');
    execFileSync('python3', [script, 'esbuild', inProject('server/web'), ...outputs]);
    return readFileSync(`${folder}/client/page/index.html`, 'utf8');
  });
  assert.match(near, /shell-\w+\.js/);
  assert.equal(near, far);
});
