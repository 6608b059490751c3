// Reading the board, for Hexxagon and its variants.

import { startGame } from '../../../../tests/support/games.js';

export const cell = (page, id) => page.locator(`[data-cell="${id}"]`);
export const count = (page, selector) => page.locator(selector).count();

/** The names on the cells that are not dimmed. */
export function litNames(page) {
  return page.locator('.hexx-name').evaluateAll((tags) => {
    const veil = document.querySelector('.hexx-veil');
    const placeOf = (tag) => new DOMPoint(tag.getAttribute('x'), tag.getAttribute('y'));
    return tags.filter((tag) => !veil.isPointInFill(placeOf(tag)))
      .map((tag) => tag.textContent).sort();
  });
}

export async function openGame(site, fields, options) {
  const players = await site.server.guests(2);
  const game = await startGame(players, fields);
  const page = await site.open(`/games/${game.id}`, { as: players[0], ...options });
  return { page, game, rival: players[1] };
}
