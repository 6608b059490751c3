// Finding things on the table of a game in Lua.

import { act } from '../support/games.js';

/** What is lit, as a card, a pile or a place. */
export const lit = (page) => page.locator('[data-target].open');

/** `key` is as in kit/holders.js. */
export const target = (page, key) => page.locator(`[data-target="${key}"]`);

export const promptOf = (page) => page.locator('.kit-words');

/** Has whoever is to move make their first legal move, until `isDone(game)`. */
export async function playUntil(players, { id }, isDone) {
  let game = await players[0].get(`/games/${id}`);
  while (!isDone(game)) {
    const player = players[game.toMove[0]];
    game = await act(player, game, (await player.get(`/games/${id}/legal`)).items[0]);
  }
  return game;
}

export async function lastAction(player, { id }) {
  return (await player.get(`/games/${id}/history?limit=1000`)).items.at(-1).action;
}
