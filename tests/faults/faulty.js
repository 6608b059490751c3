// The server whose disk and rules fail on demand. server/disk.c lists the faults.

import { copyFileSync, existsSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { BINARY, serverFor } from '../support/server.js';

/** A test's size: that of its quick form, or with TEST_LONG=1 of its long one. */
export const byForm = (quick, long) => (process.env.TEST_LONG ? long : quick);

export function faultyServerFor(test, options) {
  const program = path.join(path.dirname(BINARY), 'faults/turnkeep-faulty');
  return serverFor(test, { command: [program], ...options });
}

/** With {sync: 10}, one sync in ten fails from now on. */
export function setFaults({ folder }, odds) {
  const lines = Object.entries(odds).map(([name, oneIn]) => `${name} ${oneIn}\n`);
  writeFileSync(path.join(folder, 'faults.new'), lines.join(''));
  renameSync(path.join(folder, 'faults.new'), path.join(folder, 'faults'));
}

/** Starts the server again with only what had reached the platter, and with no faults. */
export async function cutPower(server) {
  await server.kill();
  for (const file of [server.db, `${server.db}-wal`, `${server.db}-shm`]) {
    if (existsSync(`${file}.platter`)) copyFileSync(`${file}.platter`, file);
    else rmSync(file, { force: true });
  }
  setFaults(server, {});
  server.env.FAULT_SEED = (server.env.FAULT_SEED ?? 0) + 1;
  await server.start();
}
