// The server's preview of a move, in words.

import { h } from 'turnkeep/ui/dom.js';
import { listed } from 'turnkeep/ui/words.js';
import { picture } from './art.js';
import { distinct, kindOf } from './moves.js';
import { drawWar } from './war.js';
import { counted, forces, routeOf } from './words.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Table } from './table.js' */
/** @import { GameEvent, Preview, War } from './types.js' */

/** @typedef {[art: string, words: Child]} Line */

/**
 * @param {Table} table
 * @param {GameEvent} event
 * @returns {Line | undefined}
 */
function foretell({ setup, context, view }, event) {
  const { seat, quantity = 0, count = 0 } = event;
  const place = setup.map[event.province ?? event.sea ?? '']?.name;
  const isMine = seat === view.game.you;
  switch (event.type) {
    case 'invaded':
      return ['war', `You attack with ${counted(quantity, 'army')}${routeOf(setup, event)}.`];
    case 'armiesPlaced': return ['soldier', `You place ${counted(quantity, 'army')} in ${place}.`];
    case 'shipsPlaced': return ['ship', `You place ${counted(quantity, 'ship')} in ${place}.`];
    case 'armiesRemoved':
      if (isMine) return ['soldier', `You take ${counted(quantity, 'army')} back to stock.`];
      return ['flame', [`You drive ${counted(quantity, 'army')} of `, context.seatLabel(event.seat),
        ` out of ${place}.`]];
    case 'shipsRemoved': return ['ship', `You take ${counted(quantity, 'ship')} back to stock.`];
    case 'warEnded': {
      const verb = event.conquered ? 'take' : 'hold';
      if (seat === null) return ['flag', `${place} stays neutral.`];
      if (isMine) return ['flag', `You ${verb} ${place}.`];
      return ['flag', [context.seatLabel(seat), ` ${verb}s ${place}.`]];
    }
    case 'warLapsed': return ['flag', `The war in ${place} ends.`];
    case 'bought': return ['purse', `Your stock gains ${forces(event)}.`];
    case 'built': return [event.structure, `You build a ${event.structure}.`];
    case 'drafted': return ['draft', `${setup.cards[event.card].name} joins your discards.`];
    case 'reserved': return ['chest', `You reserve ${counted(event.cards.length, 'card')}.`];
    case 'discarded': return ['discard', `You discard ${counted(count, 'card')}.`];
    case 'cardsRemoved': return ['remove', `You lose ${counted(count, 'card')} for good.`];
    case 'scored':
      if (!isMine) return undefined;
      return ['star', `You take a counter from ${setup.victoryCards[event.card].name}.`];
    default: return undefined;
  }
}

/**
 * A turn's last action ends it, so this is the last chance for a free card.
 * @param {Table} table
 * @returns {Line[]}
 */
function freeCardsLeft({ legal, move, setup }) {
  const names = distinct((legal ?? []).map(kindOf))
    .filter((key) => setup.cards[key]?.timing === 'free' && !move?.picked.includes(key))
    .map((key) => setup.cards[key].name);
  if (names.length === 0) return [];
  return [['sun', h('b', null, 'You could still play ', listed(names), ' first, for free.')]];
}

/**
 * @param {Table} table
 * @param {Preview} preview
 * @returns {Line[]}
 */
function aftermath(table, preview) {
  const { context, state, view } = table;
  /** @type {number[]} */
  const changes = preview.scoreChange;
  const draws = preview.draws > 0 ? ` You draw ${counted(preview.draws, 'card')}.` : '';
  const isFree = preview.actionsLeft === state.actionsLeft;
  const left = `${counted(preview.actionsLeft, 'action')} left.`;
  const next = preview.endsGame ? 'This ends the game.'
    : preview.endsTurn ? `This ends your turn.${draws}`
      : `${isFree ? 'Free: still' : 'Then'} ${left}${draws}`;
  /** @type {(change: number, seat: number) => Line[]} */
  const scoreLine = (change, seat) => (change === 0 ? [] : [['crown', [
    seat === view.game.you ? 'Your score' : context.seatLabel(seat), ': ',
    h('b', null, `${change > 0 ? '+' : '−'}${Math.abs(change)}`), `, to ${preview.scores[seat]}.`,
  ]]]);
  if (state.phase === 'draft') return [['hourglass', 'Play begins once everyone has chosen.']];
  return [
    ...changes.flatMap(scoreLine),
    ['hourglass', [next, preview.reveals && h('span', { class: 'soft' }, ' No\u00a0undo.')]],
    ...(preview.endsTurn && !preview.endsGame ? freeCardsLeft(table) : []),
  ];
}

/**
 * The cards that may be drawn, grouped by their chance.
 * @param {Table} table
 * @param {Record<string, number>} odds
 */
function drawOdds({ setup }, odds) {
  /** @type {Map<number, string[]>} */
  const groups = new Map();
  for (const [key, chance] of Object.entries(odds).sort((a, b) => b[1] - a[1])) {
    const percent = Math.round(chance * 100);
    groups.set(percent, [...(groups.get(percent) ?? []), setup.cards[key].name]);
  }
  return groups.size > 0 && h('details', { class: 'mt-odds' },
    h('summary', null, 'What you may draw'),
    [...groups].map(([percent, names]) => h('p', null,
      h('b', null, percent === 100 ? 'Certain:' : `${percent}% each:`), ' ', listed(names))));
}

/**
 * @param {Table} table
 * @param {Preview} preview
 */
export function drawOutcome(table, preview) {
  /** @type {GameEvent[]} */
  const events = preview.events;
  /** @type {[string, War][]} */
  const wars = Object.entries(preview.wars ?? {});
  /** @param {(Line | undefined)[]} lines */
  const list = (lines) => lines.some(Boolean) && h('ul', { class: 'mt-outcome' },
    lines.map((line) => line && h('li', null, picture(line[0]), h('span', null, line[1]))));
  return [
    list(events.map((event) => foretell(table, event))),
    wars.map(([key, war]) => [
      key !== table.move?.chosen.province && h('h3', null, `War in ${table.setup.map[key].name}`),
      drawWar(table.context, war),
    ]),
    list(aftermath(table, preview)),
    drawOdds(table, preview.drawOdds ?? {}),
  ];
}
