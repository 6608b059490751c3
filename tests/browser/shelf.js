// Whichever games are shipped, for what must hold of them all.

import { existsSync, readdirSync, statSync } from 'node:fs';
import { act, startGame } from '../support/games.js';

const folder = (path) => new URL(`../../games/${path}`, import.meta.url);

const sizeOf = (id) => readdirSync(folder(`${id}/web`))
  .reduce((sum, name) => sum + statSync(folder(`${id}/web/${name}`)).size, 0);

/** The ids of those with a browser module, the largest module first. */
export const GAMES = readdirSync(folder(''))
  .filter((id) => existsSync(folder(`${id}/web/index.js`)))
  .sort((a, b) => sizeOf(b) - sizeOf(a));

/** The ids of those in Lua, which share one table. */
export const SCRIPTS = readdirSync(folder('')).filter((id) => existsSync(folder(`${id}/game.lua`)));

/** A game with two players, or as near as it allows, in which `me` is to move. */
export async function startAny(me, ruleset, fields = {}) {
  const { minSeats, maxSeats } = await me.get(`/rulesets/${ruleset}`);
  const rivals = await me.server.guests(Math.min(Math.max(2, minSeats), maxSeats) - 1);
  const players = [me, ...rivals];
  let game = await startGame(players, { ruleset, ...fields });
  const path = `/games/${game.id}`;
  while (!game.toMove.includes(0)) {
    const rival = players[game.toMove[0]];
    game = await act(rival, game, (await rival.get(`${path}/legal`)).items.at(-1));
  }
  return { game, path, players };
}
