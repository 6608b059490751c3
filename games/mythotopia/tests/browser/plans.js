// Reaches positions of Mythotopia through the API, by choosing from the legal lists.

import assert from 'node:assert/strict';
import { seededRandom, startGame } from '../../../../tests/support/games.js';

const MOST_SEEDS = 10_000;
const MOST_ACTIONS = 3000;

export const kindOf = (action) =>
  action.structure ?? (action.action === 'playCard' ? action.card : action.action);

/** An action in a form that does not depend on order, or on a zero being left out. */
export function canonical({ province, to, ...rest }) {
  const fields = Object.entries({ ...rest, places: [province, to].filter(Boolean) })
    .filter(([name, value]) => value || name === 'rival')
    .map(([name, value]) => [name, Array.isArray(value) ? [...value].sort() : value]);
  return Object.fromEntries(fields);
}

/** One game, and the API clients of its seats. */
export class Match {
  #random = seededRandom(1);

  constructor(players, game) {
    this.players = players;
    this.game = game;
    this.path = `/games/${game.id}`;
  }

  /** The first game from `seed` upwards whose opening suits, so a change of shuffle is survived. */
  static async start(players, { seed = 0, options, suits = () => true } = {}) {
    for (let tried = seed; tried < seed + MOST_SEEDS; tried++) {
      const game = await startGame(players, { ruleset: 'mythotopia', seed: `${tried}`, options });
      const match = new Match(players, game);
      if (await suits(match)) return match;
    }
    return assert.fail('no seed gives the opening that this test needs');
  }

  get mover() {
    return this.game.toMove[0];
  }

  legal(seat = this.mover) {
    return this.players[seat].all(`${this.path}/legal?limit=1000`);
  }

  async post(action) {
    this.game = await this.players[this.mover].post(`${this.path}/actions`, action);
  }

  /** The action that `rate` likes best, with ties broken by a seeded chance. */
  best(actions, rate) {
    const rated = actions.map((action) =>
      ({ action, rating: rate(action, this.game.state, this.mover) + this.#random() }));
    return rated.reduce((best, other) => (other.rating > best.rating ? other : best)).action;
  }

  /** Plays by `rate` until the legal list has an action that is wanted, and gives that action. */
  async playUntil(isWanted, rate = conqueror) {
    for (let played = 0; played < MOST_ACTIONS && this.game.status === 'active'; played++) {
      const legal = await this.legal();
      const wanted = legal.find(isWanted);
      if (wanted) return wanted;
      await this.post(this.best(legal, rate));
    }
    return assert.fail(`the position never came, by round ${this.game.state.round}`);
  }
}

/** Rates actions like a player who builds, and takes what is easy to take. */
export function conqueror(action, state, seat) {
  const { war, defence, owner } = state.map[action.province] ?? {};
  const cards = (action.cardsUsed ?? action.cards ?? []).length;
  const isAttacking = Object.values(state.map).some((place) =>
    place.war?.sides.slice(1).some((side) => side.seat === seat));
  switch (action.action) {
    case 'endWar': return 90;
    case 'build': return 70 + cards;
    case 'patronage': return 60;
    case 'placeArmies': return war && war.winner !== seat && owner !== seat ? 50 + cards : 0;
    case 'invade': return isAttacking ? 0 : 40 - defence * 2 + cards;
    case 'buy': return state.players[seat].stock.armies < 4 && action.armies ? 20 : 0;
    case 'discard': return 5 + Math.min(cards, 3);
    case 'endTurn': return 2;
    default: return 0;
  }
}
