// Trying the program that ships, as it was built here or installed elsewhere.

import assert from 'node:assert/strict';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { play, seededRandom, shippedRuleset, startGame } from './games.js';

export const inProject = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));

/** Options for a server that is the program that ships, with none of the tests' own games. */
export const SHIPPED = { command: [inProject('build/turnkeep')] };

export async function startShippedGame(players) {
  return startGame(players, { ruleset: await shippedRuleset(players[0].server) });
}

export function scratchFolder(test) {
  const folder = mkdtempSync(path.join(tmpdir(), 'turnkeep test-'));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** The page, its script, and a game to its end. */
export async function assertServesGame(server) {
  const page = await (await fetch(server.url)).text();
  const script = await fetch(server.url + /<script type="module" src="([^"]+)"/.exec(page)[1]);
  assert.match(await script.text(), /\bimport\b/);
  const players = await server.guests(2);
  const { id } = await play(players, await startShippedGame(players), seededRandom(1), 10);
  assert.equal((await players[0].post(`/games/${id}/resign`)).status, 'finished');
}
