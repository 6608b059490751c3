import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { renameSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { assertServesGame, inProject, scratchFolder } from '../support/installed.js';
import { serverFor } from '../support/server.js';

test('a clone builds, and its program serves a game once the clone is gone', async (t) => {
  const folder = scratchFolder(t);
  const clone = `${folder}/clone`;
  execFileSync('git', ['clone', '--quiet', pathToFileURL(inProject('')).href, clone]);
  assert.match(execFileSync(`${clone}/scripts/run`, ['--help']).toString(), /turnkeep serve/);
  renameSync(`${clone}/build/turnkeep`, `${folder}/turnkeep`);
  rmSync(clone, { recursive: true });
  await assertServesGame(await serverFor(t, { command: [`${folder}/turnkeep`] }));
});
