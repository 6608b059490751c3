// Starting and playing games through the API.

import { existsSync, readdirSync } from 'node:fs';

const GAMES = new URL('../../games/', import.meta.url);
/** The ids of the rulesets that ship. */
export const SHELF = readdirSync(GAMES).filter((id) =>
  existsSync(new URL(`${id}/meson.build`, GAMES)),
);

/** A repeatable Math.random. */
export function seededRandom(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** The ids of the games on the server that two can play. */
export async function rulesetsForTwo(server) {
  const listed = await server.anonymous.all('/rulesets');
  return listed.filter((it) => it.minSeats <= 2 && it.maxSeats >= 2).map(({ id }) => id);
}

/** Whichever of those that ship is listed first. */
export async function shippedRuleset(server) {
  return (await rulesetsForTwo(server)).find((id) => SHELF.includes(id));
}

/**
 * The players sit in order. The first hosts, unless there is a `seed`, which needs the admin.
 * Gives the game as the last to join sees it. It is the tests' own, unless `fields` name another.
 */
export async function startGame(players, fields = {}) {
  const isSeeded = 'seed' in fields;
  const seats = players.map((_, seat) => ({ kind: seat === 0 && !isSeeded ? 'me' : 'open' }));
  const host = isSeeded ? players[0].server.admin : players[0];
  let game = await host.post('/games', { ruleset: 'sample', seats, ...fields });
  const { id, invite } = game;
  for (const player of players.slice(isSeeded ? 0 : 1)) {
    game = await player.post(`/games/${id}/join`, { invite });
  }
  return game;
}

/** Options with which the sample game hides nothing, and each action is a whole turn. */
export const PLAIN = { setup: 'none', actions: 1 };

export function act(player, game, action, options) {
  return player.post(`/games/${game.id}/actions`, action, options);
}

export function endTurn(player, game) {
  return act(player, game, { action: 'endTurn' });
}

/** A game in which each player has ended a turn, and which can thus be rated. */
export async function contestedGame(players, fields) {
  let game = await startGame(players, fields);
  for (let turn = 0; turn < players.length; turn++) {
    game = await endTurn(players[game.toMove[0]], game);
  }
  return game;
}

/** A kind of action first, and then one of that kind. */
export function chooseAction(actions, random) {
  const pick = (list) => list[Math.floor(random() * list.length)];
  const kinds = [...new Set(actions.map(({ action }) => action))];
  const kind = pick(kinds);
  return pick(actions.filter(({ action }) => action === kind));
}

/** One action from the legal list, by whoever is to move. Gives the game as they then see it. */
export async function playOne(players, game, random, choose = chooseAction) {
  const player = players[game.toMove[0]];
  const { items } = await player.get(`/games/${game.id}/legal`);
  return act(player, game, choose(items, random));
}

/** Plays `count` actions, or to the end. */
export async function play(players, game, random, count = Infinity, choose = chooseAction) {
  for (let played = 0; played < count && game.status === 'active'; played++) {
    game = await playOne(players, game, random, choose);
  }
  return game;
}
