// The 52 cards and the joker. A card is drawn 100 wide and 140 high, centred on 0,0.

import { svg } from '../ui/dom.js';
/** @import { Face } from './layout.js' */

const RANKS = ['A', '2', '3', '4', '5', '6', '7', '8', '9', '10', 'J', 'Q', 'K'];
/** @type {Record<string, string>} */
const RANK_NAMES = { A: 'ace', J: 'jack', Q: 'queen', K: 'king' };

/** @type {Record<string, string>} In the order of a hand, which keeps like colours apart. */
const SUITS = {
  clubs: 'M0-10a4.9 4.9 0 0 1 4 7.7 4.9 4.9 0 1 1-2.9 6.6Q1.4 8 3.8 10h-7.6' +
    'Q-1.4 8-1.1 4.3A4.9 4.9 0 1 1-4-2.3 4.9 4.9 0 0 1 0-10Z',
  diamonds: 'M0-10.5Q3.6-4.6 8.2 0 3.6 4.6 0 10.5-3.6 4.6-8.2 0-3.6-4.6 0-10.5Z',
  spades: 'M0-10.5C2.5-6 9.3-2.8 9.3 2.2c0 4.8-5.9 5.8-8.2 2.1Q1.4 8 3.8 10h-7.6' +
    'Q-1.4 8-1.1 4.3C-3.4 8-9.3 7-9.3 2.2-9.3-2.8-2.5-6 0-10.5Z',
  hearts: 'M0 10C-2.5 5.5-9.6 1-9.6-4.2-9.6-10.4-1.7-11.2 0-5.2' +
    'C1.7-11.2 9.6-10.4 9.6-4.2 9.6 1 2.5 5.5 0 10Z',
};

/** @type {Map<string, Face>} */
const FACES = new Map(Object.keys(SUITS).flatMap((suit, place) => RANKS.map((letter, index) => {
  const key = letter + suit[0].toUpperCase();
  const name = `${RANK_NAMES[letter] ?? letter} of ${suit}`;
  const high = index === 0 ? 14 : index + 1;
  const order = 20 * place + high - 100;
  return [key, { key, kind: 'card', name, suit, rank: index + 1, high, order, standard: true }];
})));
FACES.set('joker', { key: 'joker', kind: 'card', name: 'joker', order: -1, standard: true });

/** @type {(...rows: number[]) => number[][]} */
const pairs = (...rows) => rows.flatMap((y) => [[-15, y], [15, y]]);
const PIPS = [
  [[0, -36], [0, 36]],
  [[0, -36], [0, 0], [0, 36]],
  pairs(-36, 36),
  [...pairs(-36, 36), [0, 0]],
  pairs(-36, 0, 36),
  [...pairs(-36, 0, 36), [0, -18]],
  [...pairs(-36, 0, 36), [0, -18], [0, 18]],
  [...pairs(-42, -14, 14, 42), [0, 0]],
  [...pairs(-42, -14, 14, 42), [0, -28], [0, 28]],
];

/** @type {Record<string, [part: string, path: string][]>} What tells the three apart. */
const COURT = {
  J: [
    ['gold', 'M-12-22q-5 14 1 19h22q6-5 1-19Z'],
    ['skin', 'M-9-23h18v12a9 10 0 0 1-18 0Z'],
    ['gold', 'M3-30Q8-46 21-44 19-33 3-30Z'],
    ['robe', 'M-15-21Q-17-36 0-35t14 14Z'],
  ],
  Q: [
    ['dark', 'M-11-26Q-20-8-17 6H17Q20-8 11-26Z'],
    ['skin', 'M-9-24h18v12Q9-2 0 1-9-2-9-12Z'],
    ['gold', 'M-11-23-15-37-6-31 0-42 6-31 15-37 11-23Q0-27-11-23Z'],
  ],
  K: [
    ['pale', 'M-12-24Q-17-8-12-3-7 8 0 12 7 8 12-3 17-8 12-24Z'],
    ['skin', 'M-9-24h18v14Q5-5 0-8-5-5-9-10Z'],
    ['gold', 'M-13-23-15-42-7-34 0-44 7-34 15-42 13-23Z'],
  ],
};

/** @param {string} key */
export function standardFace(key) {
  return FACES.get(key);
}

/** @param {Face} face */
export function isRed({ suit }) {
  return suit === 'hearts' || suit === 'diamonds';
}

/**
 * About 20 wide at a scale of 1.
 * @param {Face} face
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {boolean} [isUpsideDown]
 */
export function drawSuit({ suit }, x, y, scale, isUpsideDown) {
  const transform = `translate(${x} ${y}) scale(${isUpsideDown ? -scale : scale})`;
  return svg('path', { d: SUITS[String(suit)], transform });
}

/** @param {[string, string][]} parts */
function drawParts(parts) {
  return parts.map(([part, d]) => svg('path', { class: `kit-${part}`, d }));
}

/**
 * @param {Face} face
 * @param {string} letter
 */
function drawCourt(face, letter) {
  return svg('g', { class: 'kit-figure' },
    drawParts([
      ['panel', 'M-25-48h50v96h-50Z'],
      ['robe', 'M-25 48V18Q-22 4-7 1H7Q22 4 25 18V48Z'],
      ['gold', 'M-14 3 0 17 14 3l5 4L0 24-19 7Z'],
      ...COURT[letter],
      ['eyes', `M-4-16v.5M4-16v.5${letter === 'K' ? '' : 'M-2.5-7.5q2.5 2 5 0'}`],
    ]),
    svg('g', { class: 'kit-emblem' }, drawSuit(face, 0, 36, 0.8)));
}

function drawJoker() {
  const letters = [...'JOKER'].map((letter, row) =>
    svg('text', { class: 'kit-rank', x: -37, y: -50 + 16 * row, 'font-size': 17 }, letter));
  return [letters, svg('g', { class: 'kit-figure', transform: 'translate(7 14) scale(1.3)' },
    drawParts([
      ['gold', 'M-9 3-22 20-9 17-7 30 0 20 7 30 9 17 22 20 9 3Z'],
      ['skin', 'M-11-15h22v11a11 12 0 0 1-22 0Z'],
      ['gold', 'M-7-15Q-8-32 0-42 8-32 7-15Z'],
      ['robe', 'M-12-13Q-14-24-24-19-20-38 0-18 20-38 24-19 14-24 12-13Z'],
      ['gold', 'M-24-19a3 3 0 1 0 .1 0M24-19a3 3 0 1 0 .1 0M0-47a3 3 0 1 0 .1 0'],
      ['eyes', 'M-4-7v.5M4-7v.5M-5-1q5 6 10 0'],
    ]))];
}

/**
 * @param {Face} face
 * @param {boolean} isSmall Too small to count pips on, so it has only its rank and suit.
 */
export function drawStandard(face, isSmall) {
  if (face.key === 'joker') return svg('g', { class: 'kit-ink joker' }, drawJoker());
  const letter = face.key.slice(0, -1);
  const group = (/** @type {import('../ui/dom.js').Child} */ content) =>
    svg('g', { class: ['kit-ink', isRed(face) && 'red'] }, content);
  if (isSmall) {
    return group([
      svg('text', { class: 'kit-rank', x: -8, y: -14, 'font-size': 60 }, letter),
      drawSuit(face, 0, 30, 2.7),
    ]);
  }
  const narrow = letter === '10' && { textLength: 26, lengthAdjust: 'spacingAndGlyphs' };
  const corner = (/** @type {number} */ turn) => svg('g', { transform: `rotate(${turn})` },
    svg('text', { class: 'kit-rank', x: -35, y: -43, 'font-size': 29, ...narrow }, letter),
    drawSuit(face, -37, -28, 0.85));
  const pips = PIPS[Number(letter) - 2]?.map(([x, y]) =>
    drawSuit(face, x, y, Number(letter) > 6 ? 0.88 : 1.05, y > 0));
  const middle = pips ?? (letter === 'A' ? drawSuit(face, 0, 0, 2.6) : drawCourt(face, letter));
  return group([middle, corner(0), corner(180)]);
}
