// Starting another party's server for one test.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from '../support/commands.js';

/** For a loopback address that no other test file uses, so that the port stays free. */
export async function freePort(host) {
  const probe = net.createServer().listen(0, host);
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** Waits until it listens at `address`, which is {host, port}. */
export async function startProgram(test, name, args, address) {
  const child = spawn(tool(name), args);
  test.after(() => child.kill('SIGKILL'));
  let log = '';
  child.stderr.on('data', (text) => (log += text));
  for (const deadline = Date.now() + 60_000; ; await sleep(20)) {
    const socket = net.connect(address);
    const isUp = await once(socket, 'connect').catch(() => false);
    socket.destroy();
    if (isUp) return;
    assert.ok(child.exitCode === null && Date.now() < deadline, `${name} did not start: ${log}`);
  }
}
