// What a program that plays through the API must be able to write.

import type { components } from 'openapi';

type Schemas = components['schemas'];

export function owner(game: Schemas['Game'], province: string): number | undefined {
  if (game.ruleset !== 'mythotopia' || !game.state) return;
  // @ts-expect-error It is this game's state, and no longer any game's.
  game.state.pieces;
  return game.state.map[province].owner;
}

export const options: Schemas['MythotopiaOptions'] = { ending: 'lastRound' };
export const action: Schemas['MythotopiaAction'] = { action: 'pass', player: 'north' };
// @ts-expect-error An invasion needs its cards.
export const unpaid: Schemas['MythotopiaAction'] = { action: 'invade', province: 'blore' };
