// Where the points came from, and when.

import { victoryArt } from './cards.js';
/** @import { ScorePoint } from 'turnkeep/game-module.js' */
/** @import { GameModule, Setup, State } from './types.js' */

/**
 * @param {Setup} setup
 * @param {State} state
 */
export function scoreSources(setup, { players, victoryCards }) {
  return ['provinces', ...Object.keys(victoryCards)].map((key) => ({
    art: key === 'provinces' ? 'town' : victoryArt(key),
    label: setup.victoryCards[key]?.name ?? 'Provinces',
    points: players.map(({ scoreParts }) =>
      /** @type {Record<string, number>} */ (scoreParts)[key] ?? 0),
  }));
}

/** @type {GameModule['scoreParts']} */
export function scoreParts(game, { setup }) {
  return scoreSources(setup, game.state)
    .filter(({ points }) => points.some(Boolean))
    .map(({ label, points }) => ({ label, points }));
}

/** @type {NonNullable<GameModule['tieBreak']>} */
export function tieBreak({ state }, winners, losers) {
  const provincesOf = (/** @type {number} */ seat) => state.players[seat].provinces;
  const most = provincesOf(winners[0]);
  const next = Math.max(...losers.map(provincesOf));
  if (losers.length === 0) {
    return `A tie goes to the most provinces, but each has ${most}, so the win is shared.`;
  }
  const rule = `A tie goes to the most provinces: ${most} against ${next}.`;
  return winners.length === 1 ? rule : `${rule} Those with ${most} share the win.`;
}

/** @param {State} state */
const scoresOf = ({ players }) => players.map(({ score }) => score);

/** @type {GameModule['scoreSeries']} */
export async function scoreSeries(entries, game, { gameAt }) {
  const start = entries.find(({ events }) => events.some(({ phase }) => phase === 'play'))
    ?? entries.find(({ kind }) => kind === 'started');
  /** @type {Map<number, ScorePoint>} */
  const rounds = new Map();
  if (start) {
    const { state } = await gameAt(start.version);
    rounds.set(0, { label: 'Start', scores: scoresOf(state) });
  }
  for (const { type, round, scores } of entries.flatMap(({ events }) => events)) {
    if (type === 'turnEnded') rounds.set(round, { label: `Round ${round}`, scores });
  }
  rounds.delete(game.state.round);
  return [...rounds.values(), { label: 'End', scores: scoresOf(game.state) }];
}
