// Trying a program that was built or installed elsewhere.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { play, seededRandom, startGame } from './games.js';

export const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

export function scratchFolder(test) {
  const folder = mkdtempSync(path.join(tmpdir(), 'turnkeep test-'));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The page, its script, and a whole game. */
export async function assertServesGame(server) {
  const page = await (await fetch(server.url)).text();
  const script = await fetch(server.url + /<script type="module" src="([^"]+)"/.exec(page)[1]);
  assert.match(await script.text(), /\bimport\b/);
  const players = await server.guests(2);
  const game = await startGame(players, { options: { maxRounds: 10 } });
  assert.equal((await play(players, game, seededRandom(1))).status, 'finished');
}
