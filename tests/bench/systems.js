// The programs that are measured, each started afresh on loopback.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { memoryOf } from '../support/memory.js';

const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const token = randomUUID();
const running = new Set();

// Beside the build, since /tmp may be memory, where a commit costs nothing.
export const scratch = mkdtempSync(inProject('build/bench-'));
process.on('SIGINT', () => process.exit(1));
process.on('exit', () => {
  running.forEach((child) => child.kill('SIGKILL'));
  rmSync(scratch, { recursive: true, force: true, maxRetries: 3 });
});

/** The program may first print an empty line and wait, until `onPause` is done. */
async function runForJson(name, args, onPause) {
  const run = promisify(execFile)(inProject(`build/tests/bench/${name}`), args);
  if (onPause) {
    await Promise.race([once(run.child.stdout, 'data'), run]);
    onPause();
    run.child.stdin.end();
  }
  return JSON.parse((await run).stdout);
}

/** Gives what `measure` does, with the program's peak memory in MB. */
async function withProgram(command, measure, { env, plan } = {}) {
  const started = performance.now();
  const child = spawn(command[0], command.slice(1), {
    env: { ...process.env, ...env },
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  running.add(child);
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), closed]);
  const url = /http:\S+/.exec(line)?.[0];
  assert.ok(url, `${command.join(' ')} did not start`);
  const port = Number(new URL(url).port);
  const result = await measure({
    url,
    port,
    pid: child.pid,
    startMs: performance.now() - started,
    memory: () => memoryOf(child.pid),
    /** `onWarm` runs between the warm-up and the timing, while nothing new is sent. */
    load(more, onWarm) {
      const whole = { port, token, pauses: Boolean(onWarm), ...plan, ...more };
      return runForJson('load', [JSON.stringify(whole)], onWarm);
    },
    async call(route, body, as = token) {
      const reply = await fetch(`${url}/api/v1${route}`, {
        method: body ? 'POST' : 'GET',
        headers: { authorization: `Bearer ${as}` },
        body: JSON.stringify(body),
      });
      assert.ok(reply.ok, `${route} gave ${reply.status}`);
      return reply.json();
    },
  });
  const peak = memoryOf(child.pid, 'VmHWM');
  child.kill();
  await closed;
  running.delete(child);
  return { ...result, peak };
}

export async function withFolder(use) {
  const folder = mkdtempSync(path.join(scratch, 'run-'));
  const result = await use(folder);
  rmSync(folder, { recursive: true });
  return result;
}

export function withTurnkeepOn(db, measure, program = 'build/turnkeep') {
  const command = [inProject(program), 'serve', '--listen', '127.0.0.1:0', '--db', db];
  const env = { TURNKEEP_ADMIN_TOKEN: token, TURNKEEP_LIMITS_RATE: 'off' };
  return withProgram(command, measure, { env });
}

export function withTurnkeep(measure, program) {
  return withFolder((folder) => withTurnkeepOn(path.join(folder, 'turnkeep.db'), measure, program));
}

/** Gives what `turnkeep selfplay --json` prints. */
export async function selfplay(...args) {
  const run = promisify(execFile)(inProject('build/turnkeep'), ['selfplay', ...args, '--json']);
  return JSON.parse((await run).stdout);
}

/** With no `folder`, it keeps its games in memory. */
export function withPeer(measure, folder) {
  const command = [process.execPath, inProject('tests/bench/peer/server.js'), folder ?? []];
  const options = { env: { NODE_ENV: 'production' }, plan: { peer: true } };
  return withProgram(command.flat(), measure, options);
}

export function withBareHttp(replySize, measure) {
  return withProgram([inProject('build/tests/bench/bare-http'), replySize], measure);
}

export function runBareSqlite(db, batchSize) {
  return runForJson('bare-sqlite', [db, batchSize]);
}
