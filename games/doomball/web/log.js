// What the events say: traces to draw, sentences for the log, and points for the chart.

import { h } from 'turnkeep/ui/dom.js';
import { listed, plural } from 'turnkeep/ui/words.js';
import { coinRow } from './counter.js';
import { ROUND_ENDINGS, typeOf } from './words.js';
/** @import { LogLine } from 'turnkeep/game-module.js' */
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Trace } from './board.js' */
/** @import { Context, Entry, GameEvent } from './types.js' */

/** @typedef {GameEvent & {cells: string[]}} JoinedEvent */

/** @type {Record<string, string>} */
const CAUSES = { hits: '', pinned: ': pinned, with no retreat', cornered: ': no way to retreat' };

/**
 * Each step of a move is an event. This joins those in a row, and gives each its `cells`.
 * @param {GameEvent[]} events
 */
function joinSteps(events) {
  /** @type {JoinedEvent[]} */
  const joined = [];
  for (const event of events) {
    const last = joined.at(-1);
    if (event.type === 'moved' && last?.type === 'moved') last.cells.push(event.to);
    else joined.push({ ...event, cells: event.from ? [event.from, event.to] : [event.cell ?? ''] });
  }
  return joined;
}

/** @type {Record<string, Trace['kind']>} */
const TRACES = {
  moved: 'move',
  overran: 'move',
  artifactPassed: 'move',
  attacked: 'shot',
  retreated: 'retreat',
  destroyed: 'loss',
};

/**
 * A hint's attack has no events yet, so it is told from its action.
 * @param {Pick<Entry, 'action' | 'events'>} entry
 */
function untossedAttack({ action, events }) {
  return action?.action === 'attack' && events.length === 0 ? action : null;
}

/**
 * @param {Pick<Entry, 'seat' | 'action' | 'events'>} entry
 * @returns {Trace[]}
 */
export function tracesOf(entry) {
  const attack = untossedAttack(entry);
  if (attack) return [{ kind: 'shot', seat: entry.seat ?? 0, cells: [attack.from, attack.to] }];
  return joinSteps(entry.events)
    .filter(({ type }) => Object.hasOwn(TRACES, type))
    .map(({ type, seat, cells }) => ({ kind: TRACES[type], seat, cells }));
}

/**
 * Every cell that an entry's lines are about.
 * @param {Pick<Entry, 'action' | 'events'>} entry
 * @returns {string[]}
 */
export function cellsOf(entry) {
  const attack = untossedAttack(entry);
  if (attack) return [attack.from, attack.to];
  return joinSteps(entry.events).flatMap(({ cells }) => cells).filter(Boolean);
}

/**
 * @param {JoinedEvent} event
 * @param {Context} context
 * @returns {Child}
 */
function sentence(event, { setup, seatLabel }) {
  const nameOf = (/** @type {string} */ id) => typeOf(setup, id).name;
  const who = seatLabel(event.seat);
  const unit = event.unit && nameOf(event.unit);
  const { hits = 0, units = [] } = event;
  const isSum = hits > (event.coins?.filter(Boolean).length ?? 1);
  const tally = `${plural(hits, 'hit')}${isSum ? ' in all,' : ''} against defence ${event.defence}`;
  const army = () => listed([...Map.groupBy(units, nameOf)]
    .map(([name, { length }]) => (length > 1 ? `${name} ×${length}` : name)));
  switch (event.type) {
    case 'drafted':
      return [who, ' chose ', event.units ? [army(), ', in secret.'] : 'an army, in secret.'];
    case 'armyShown':
      return [who, ' showed an army of ', army(), '.'];
    case 'deployed':
      return [who, ` deployed the ${unit} on ${event.cell}.`];
    case 'artifactGiven':
      return [who, ` gave the artifact to the ${unit} on ${event.cell}.`];
    case 'moved':
      return [who, ` moved the ${unit} from ${event.from} to ${event.cells.at(-1)}.`];
    case 'forded':
      return [`The river on ${event.cell}: `, coinRow([event.heads]),
        event.heads ? ` ${tally}.` : ' safely in.'];
    case 'attacked':
      return [who, ` attacked the ${nameOf(event.target)} on ${event.to} with the ${unit}: `,
        coinRow(event.coins), event.coins.includes(true) ? ` ${tally}.` : ' a miss.'];
    case 'pinned':
      return `The hit pinned the ${unit}.`;
    case 'stoodFast':
      return `The ${unit} stood fast.`;
    case 'retreated':
      return `The ${unit} retreated to ${event.to}${event.byCoin ? ', chosen by a coin' : ''}.`;
    case 'destroyed':
      return [who, ` lost the ${unit}${CAUSES[event.cause]}.`];
    case 'overran':
      return `The ${unit} overran ${event.to}.`;
    case 'reloaded':
      return [who, ` reloaded the ${unit} on ${event.cell}.`];
    case 'artifactPassed':
      return [who, ` passed the artifact to the ${nameOf(event.target)} on ${event.to}.`];
    case 'artifactDropped':
      return `The artifact fell on ${event.cell}.`;
    case 'artifactTaken':
      return [who, ` took the artifact with the ${unit}.`];
    case 'panicked':
      return `The ${unit} on ${event.cell} had no friend near, and panicked.`;
    case 'turnEnded':
      return [who, ' ended the turn.'];
    case 'turnBegan':
      return [`Turn ${event.turn}: `, who];
    case 'roundWon':
      return [who, ` won round ${event.round}, ${ROUND_ENDINGS[event.reason]}.`];
    case 'roundBegan':
      return h('span', null, `Round ${event.round}: `, who, ' attacks');
    default:
      return null;
  }
}

/** @type {Record<string, LogLine['style']>} */
const STYLES = {
  turnBegan: 'heading',
  roundBegan: 'heading',
  destroyed: 'major',
  artifactTaken: 'major',
  roundWon: 'major',
};

/**
 * @param {Pick<Entry, 'seat' | 'action' | 'events'>} entry
 * @param {Context} context
 * @returns {LogLine[]}
 */
export function describe(entry, context) {
  const attack = untossedAttack(entry);
  if (attack) {
    const who = context.seatLabel(entry.seat ?? 0);
    return [{ content: [who, ` attacked ${attack.to} with the unit on ${attack.from}.`] }];
  }
  return joinSteps(entry.events)
    .map((event) => ({ content: sentence(event, context), style: STYLES[event.type] }))
    .filter(({ content }) => content);
}

/** @param {Entry[]} entries */
export function unitSeries(entries) {
  let [round, turn] = [1, 1];
  return entries.flatMap(({ events }) => events).flatMap((event) => {
    if (event.type === 'roundBegan') round = event.round;
    if (event.type === 'turnBegan') turn = event.turn;
    const label = round > 1 ? `Round ${round}, turn ${turn}` : `Turn ${turn}`;
    return event.unitsLeft ? [{ label, scores: event.unitsLeft }] : [];
  });
}
