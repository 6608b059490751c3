// Sentences for the log, and points for the result.

import { capitalised, listed, plural } from 'turnkeep/ui/words.js';
import {
  UNIVERSITIES, causeText, findBlueprint, findCard, gainText, keptGains, sideName, withArticle,
} from './words.js';
/** @import { LogLine } from 'turnkeep/game-module.js' */
/** @import { Context, Entry, ForEachEvent, Game, GameEvent, Setup } from './types.js' */

const OWN_CAUSES = ['building', 'university', 'reward'];

/** @param {number} cost */
const paying = (cost) => (cost > 0 ? ` for ${cost}` : '');

/** @type {ForEachEvent<[Setup], string>} */
const DEEDS = {
  chose: ({ card, side, strength, xTokens }) => `used ${sideName(card, side)} at strength ${
    strength}${xTokens > 0 ? `, spending ${plural(xTokens, 'X token')}` : ''}`,
  placed: ({ building, cost }, setup) =>
    `built ${withArticle(findBlueprint(setup, building).name)}${paying(cost)}`,
  animalPlayed: ({ card, cost }, setup) =>
    `housed the ${findCard(setup, card).name}${paying(cost)}`,
  sponsorPlayed: ({ card, cost }, setup) =>
    `signed the ${findCard(setup, card).name}${paying(cost)}`,
  discarded: ({ card }, setup) => `discarded the ${findCard(setup, card).name}`,
  joinedUniversity: ({ university }) => `joined the ${UNIVERSITIES[university].toLowerCase()}`,
  projectDone: (event) => `ran a project for ${plural(event.size, event.class)}`,
  upgraded: ({ card }) => `upgraded ${capitalised(card)}`,
  cardMoved: ({ card }) => `moved ${capitalised(card)} to slot 1`,
  declined: (event) => `declined ${gainText(event)}`,
};

/** @type {ForEachEvent<[Setup], string>} */
const REMARKS = {
  drew: ({ cards }, setup) =>
    `Drew ${listed(cards.map((key) => findCard(setup, key).name)).join('')}.`,
  skipped: (event) => `${capitalised(gainText(event))} could not be used.`,
  idled: () => 'Nothing came of it.',
  breakMoved: ({ to }, { breakLength }) => `The break is at ${to} of ${breakLength}.`,
  reshuffled: () => 'The discards became the deck.',
};

/**
 * A cause is named unless it is the deed itself.
 * @param {GameEvent[]} events
 * @param {Setup} setup
 */
function gainsIn(events, setup) {
  const played = events.find(({ type }) => type.endsWith('Played'))?.card;
  return listed(keptGains(events).map((event) => {
    const { cause } = event;
    const isDeed = cause.type === 'card' ? cause.card === played : OWN_CAUSES.includes(cause.type);
    const from = isDeed ? '' : causeText(setup, cause);
    return `${gainText(event)}${from && ` (${from})`}`;
  })).join('');
}

/**
 * @param {GameEvent} event
 * @param {Context} context
 * @returns {LogLine[]}
 */
function aftermath(event, { seatLabel }) {
  const { type, seat, round, score, appeal, kiosks, sponsors } = event;
  if (type === 'roundBegan') return [{ content: `Round ${round}`, style: 'heading' }];
  if (type === 'breakBegan') return [{ content: 'A break began.', style: 'major' }];
  if (type !== 'targetReached' && type !== 'income') return [];
  const who = seatLabel(Number(seat));
  if (type === 'targetReached') {
    return [{ content: [who, ` reached the target, with ${score}.`], style: 'major' }];
  }
  const parts = Object.entries({ kiosks, sponsors }).filter(([, amount]) => amount > 0)
    .map(([source, amount]) => `${amount} from ${source}`);
  const detail = parts.length > 0 ? ` (${parts.join(', ')})` : '';
  return [{ content: [who, ` earned ${appeal + kiosks + sponsors}${detail}.`] }];
}

/**
 * @param {Entry} entry
 * @param {Context} context
 * @returns {LogLine[]}
 */
export function describe({ seat, action, events }, context) {
  /** @param {ForEachEvent<[Setup], string>} table */
  const said = (table) => events.filter(({ type }) => Object.hasOwn(table, type))
    .map((event) => /** @type {Function} */ (table[event.type])(event, context.setup));
  const gains = gainsIn(events, context.setup);
  const deeds = [...said(DEEDS), gains && `gained ${gains}`].filter(Boolean);
  const text = [`${deeds.join(', and ') || 'ended the action'}.`, ...said(REMARKS)].join(' ');
  const own = action && seat !== null ? [{ content: [context.seatLabel(seat), ` ${text}`] }] : [];
  return [...own, ...events.flatMap((event) => aftermath(event, context))];
}

/** @param {Game} game */
export function scoreParts({ state: { players } }) {
  return [
    { label: 'Appeal', points: players.map(({ appeal }) => appeal) },
    { label: 'Conservation', points: players.map(({ score, appeal }) => score - appeal) },
  ];
}

/**
 * @param {Entry[]} entries
 * @param {Game} game
 */
export function scoreSeries(entries, { seats }) {
  const ends = entries.flatMap(({ events }) => events)
    .filter((it) => it.type === 'turnEnded');
  let scores = seats.map(({ seat }) => ends.find((end) => end.seat === seat)?.score ?? 0);
  return [...Map.groupBy(ends, ({ round }) => round)].map(([round, turns]) => {
    scores = scores.map((score, seat) => turns.find((end) => end.seat === seat)?.score ?? score);
    return { label: `Round ${round}`, scores };
  });
}
