// Items, piles and places in words.

import { capitalised } from '../ui/words.js';
import { pileNamed } from './holders.js';
/** @import { Board } from '../board/geometry.js' */
/** @import { Look } from './look.js' */
/** @import { Face } from './layout.js' */
/** @import { Context, Item } from './types.js' */

const LIST = new Intl.ListFormat('en-GB');
const WAYS = [
  'east', 'south-east', 'south', 'south-west', 'west', 'north-west', 'north', 'north-east',
];

/** @type {WeakMap<Board, Map<string, string>>} */
const labelsByBoard = new WeakMap();

/**
 * What is written on each cell, by its id. A tiling's own ids, such as "-1,2,B", mean nothing to a
 * player, so those cells are numbered as one reads.
 * @param {Board} board
 */
export function cellLabels(board) {
  const known = labelsByBoard.get(board);
  if (known) return known;
  const inOrder = board.cells.toSorted(({ center: a }, { center: b }) =>
    Math.abs(a[1] - b[1]) > 0.01 ? a[1] - b[1] : a[0] - b[0]);
  const labels = new Map(inOrder.map(({ id }, index) =>
    [id, /^-?\d+,-?\d+/.test(id) ? String(index + 1) : id]));
  labelsByBoard.set(board, labels);
  return labels;
}

/**
 * As in a sentence: "the queen of spades", "Knight", "a card".
 * @param {Item} item
 * @param {Look} look
 */
export function itemName({ kind, face: key, value }, look) {
  if (kind === 'die') return value === undefined || value === null ? 'a die' : String(value);
  const face = look.face(key);
  if (!face) return kind === 'piece' ? 'a piece' : 'a card';
  return face.standard ? `the ${face.name}` : face.name;
}

/**
 * All that an author's card says, or nothing if it has only a name.
 * @param {Face | undefined} face
 * @param {Look} look
 */
export function smallPrint(face, look) {
  if (!face || face.standard) return '';
  const figures = look.figures(face).map(([name, value]) => `${capitalised(name)} ${value}.`);
  return [...figures, face.text ?? ''].join(' ').trim();
}

/**
 * For one who cannot see it.
 * @param {Item} item
 * @param {Look} look
 * @param {Context} context
 */
export function itemLabel(item, look, context) {
  const { kind, value, owner, badge, spent } = item;
  const face = look.face(item.face);
  const die = value === undefined ? 'hidden die' : value === null ? 'die' : `die showing ${value}`;
  const name = kind === 'die' ? die : (face?.name ?? `hidden ${kind ?? 'card'}`);
  const about = [
    capitalised(name),
    owner !== undefined && `owned by ${context.seatName(owner)}`,
    badge !== undefined && `marked ${badge}`,
    spent && 'spent',
  ];
  return [about.filter(Boolean).join(', '), smallPrint(face, look)].filter(Boolean).join('. ');
}

/**
 * As in a sentence: "the deck", "Ann’s hand", "a1".
 * @param {string} holder
 * @param {Look} look
 * @param {Context} context
 * @param {number} [subject] The seat that the sentence is about.
 */
export function holderName(holder, look, context, subject) {
  const pile = pileNamed(holder);
  if (pile) {
    const title = look.pileTitle(pile.name).replace(/^.(?![A-Z])/, (first) => first.toLowerCase());
    if (pile.seat === subject) return `their ${title}`;
    if (pile.seat !== null) return `${context.seatName(pile.seat)}’s ${title}`;
    return /\d$/.test(title) ? title : `the ${title}`;
  }
  return context.setup.board ? placeName(holder, context.setup.board) : holder;
}

/**
 * @param {string} place
 * @param {Board} board
 */
function placeName(place, board) {
  const name = place.slice(place.indexOf(':') + 1);
  /** @param {Iterable<string>} ids */
  const cellsCalled = (ids) => {
    const labels = [...ids].map((id) => cellLabels(board).get(id) ?? id)
      .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }));
    if (!labels.every((label) => /^\d+$/.test(label))) return LIST.format(labels);
    return labels.length > 1 ? `cells ${LIST.format(labels)}` : `cell ${labels[0]}`;
  };
  if (place.startsWith('cell:')) return cellsCalled([name]);
  if (place.startsWith('node:')) {
    const meeting = board.borders.filter(({ nodes }) => nodes.includes(Number(name)));
    return `the corner of ${cellsCalled(new Set(meeting.flatMap(({ cells }) => cells)))}`;
  }
  const { cells, ends } = board.borders[Number(name)];
  if (cells.length > 1) return `the border between ${cellsCalled(cells)}`;
  const [x, y] = board.cells.find(({ id }) => id === cells[0])?.center ?? [0, 0];
  const [dx, dy] = [ends[0][0] + ends[1][0] - 2 * x, ends[0][1] + ends[1][1] - 2 * y];
  const way = WAYS.at(Math.round(Math.atan2(dy, dx) / (Math.PI / 4)) % 8);
  return `the ${way} edge of ${cellsCalled(cells)}`;
}

/**
 * The pile or place that an action's value names, if it is plain that it does.
 * @param {string} value
 * @param {Context} context
 */
export function holderCalled(value, { setup: { board }, seatCount }) {
  const name = value.replace(/#\d+$/, '');
  const [, kind, index] = name.match(/^(border|node):(\d+)$/) ?? [];
  if (kind) return (kind === 'node' ? board?.nodes : board?.borders)?.[Number(index)] ? name : null;
  if (board && cellLabels(board).has(name)) return `cell:${name}`;
  return Number(name.match(/^\w+@(\d)$/)?.[1]) < seatCount ? `pile:${name}` : null;
}
