// Running turnkeep's commands.

import assert from 'node:assert/strict';
import { execFile, spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Client } from './client.js';
import { BINARY, PASSWORD } from './server.js';

/** Where to run promtool or Caddy from: scripts/test unpacks those that are not installed. */
export function tool(name) {
  const unpacked = fileURLToPath(new URL(`../../build-tools/${name}`, import.meta.url));
  return existsSync(unpacked) ? unpacked : name;
}

/** Gives {status, stdout, stderr}, and does not hold up this process's requests meanwhile. */
export function turnkeep(...args) {
  return turnkeepWithInput('', ...args);
}

/** For a test with no server. `words` are a list, or text that is split at each space. */
export function run(words, input) {
  const options = { encoding: 'utf8', input, timeout: 120_000 };
  return spawnSync(BINARY, words.split?.(' ') ?? words, options);
}

/** What it prints. Fails if it has any complaint. */
export function output(words, input) {
  const { status, stdout, stderr } = run(words, input);
  assert.deepEqual([status, stderr], [0, '']);
  return stdout;
}

export function turnkeepWithInput(input, ...args) {
  return new Promise((resolve) => {
    const child = execFile(BINARY, args, { timeout: 120_000 }, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, stdout, stderr }),
    );
    // It may end without reading.
    child.stdin.on('error', () => {}).end(input);
  });
}

/** An admin with an account, made as the host would, and logged in. */
export async function addAdmin(server, name) {
  const made = await turnkeepWithInput(PASSWORD, 'user', 'add', name, '--admin', '--db', server.db);
  assert.equal(made.status, 0, made.stderr);
  return new Client(server, await server.anonymous.post('/tokens', { name, password: PASSWORD }));
}

/** Fails unless `turnkeep verify` finds nothing to say of the database. Gives how many games. */
export async function assertVerifies(db) {
  const { status, stdout, stderr } = await turnkeep('verify', '--db', db);
  assert.match(stdout + stderr, /^Checked \d+ games? and \d+ versions?: 0 faults\.\n$/);
  assert.equal(status, 0);
  return parseInt(stdout.slice('Checked'.length));
}
