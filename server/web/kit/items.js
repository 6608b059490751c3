// Any item, 100 wide and centred on 0,0. A card is 140 high, and a piece or a die 100.

import { inkOn } from '../board/drawing.js';
import { svg } from '../ui/dom.js';
import { seatClass, seatShape } from '../ui/seats.js';
import { drawCard } from './cards.js';
import { fitText } from './lettering.js';
import { colourOf } from './look.js';
/** @import { Look } from './look.js' */
/** @import { Face } from './layout.js' */
/** @import { Item } from './types.js' */

const BROAD = 62;
const DISC = 'M0-46a46 46 0 1 0 0 92 46 46 0 0 0 0-92Z';
const TILE = 'M-32-42h64q10 0 10 10v64q0 10-10 10h-64q-10 0-10-10v-64q0-10 10-10Z';

/** @type {Map<unknown, {body: string, detail?: string, y?: number, room?: number}>} */
const SHAPES = new Map(Object.entries({
  disc: { body: DISC, detail: 'M0-34a34 34 0 1 0 0 68 34 34 0 0 0 0-68Z' },
  ring: { body: `${DISC}M0-24a24 24 0 1 1 0 48 24 24 0 0 1 0-48Z`, y: 35, room: 26 },
  tile: { body: TILE },
  fill: { body: TILE },
  line: { body: 'M-38-11h76a11 11 0 0 1 0 22h-76a11 11 0 0 1 0-22Z', room: 24 },
  cube: {
    body: 'M-38-20-20-38H38V20L20 38H-38Z', detail: 'M-38-20H20V38M20-20 38-38', y: 9, room: 40,
  },
  pawn: { body: 'M-10-12a19 19 0 1 1 20 0Q13 16 31 32V44H-31V32Q-13 16-10-12Z', y: 23, room: 34 },
  figure: {
    body: 'M-13-19a16 16 0 1 1 26 0Q44-12 44-1 42 8 22 5L37 42H10' +
      'L0 24-10 42H-37L-22 5Q-42 8-44-1-44-12-13-19Z',
    y: 3, room: 36,
  },
  house: { body: 'M0-43 43-4H33V40H-33V-4H-43Z', y: 10, room: 46 },
}));

const [NEAR, FAR] = [-22, 22];
const CORNERS = [[NEAR, NEAR], [FAR, FAR], [NEAR, FAR], [FAR, NEAR]];
const PIPS = [
  [[0, 0]], CORNERS.slice(2), [...CORNERS.slice(2), [0, 0]], CORNERS, [...CORNERS, [0, 0]],
  [...CORNERS, [NEAR, 0], [FAR, 0]],
];

/** @param {Item} item */
export function isCard(item) {
  return item.kind === undefined;
}

/**
 * The owner's shape, for those who cannot tell its colour.
 * @param {number} seat
 * @param {number} x
 * @param {number} y
 * @param {number} scale
 * @param {string} className
 */
export function drawOwner(seat, x, y, scale, className) {
  const transform = `translate(${x} ${y}) scale(${scale})`;
  return svg('path', { class: [className, seatClass(seat)], d: seatShape(seat), transform });
}

/** @param {Item} die */
function drawDie({ value, sides = 0 }) {
  const pips = sides <= 6 && sides > 0 && PIPS[Number(value) - 1];
  const text = value === undefined ? '?' : (value ?? '');
  return [
    svg('rect', {
      class: ['kit-die', value === undefined && 'hidden'], x: -44, y: -44, width: 88, height: 88,
      rx: 18,
    }),
    svg('g', { class: ['kit-ink', value === undefined && 'hidden'] }, pips
      ? pips.map(([cx, cy]) => svg('circle', { cx, cy, r: 8.5 }))
      : fitText(text, { width: 76, height: 72, most: 52, least: 14 }, { class: 'kit-bold' })),
  ];
}

/**
 * @param {Item} piece
 * @param {Face | undefined} face
 * @param {Look} look
 */
function drawPiece({ owner }, face, look) {
  const aside = owner !== undefined && drawOwner(owner, -34, 34, 1.15, 'kit-owner');
  if (face?.art) {
    const box = { x: -48, y: -48, width: 96, height: 96 };
    return [svg('image', { href: look.file(face.art), ...box }), aside];
  }
  const colour = colourOf(face?.colour);
  const style = colour && { '--seat': colour, '--on-seat': inkOn(colour) };
  const symbol = face ? face.symbol : '?';
  if (face?.shape === 'symbol') {
    const room = { width: 96, height: 110, most: 92 };
    return [fitText(symbol ?? face.name, room, { class: 'kit-glyph', style }), aside];
  }
  const { body, detail, y = 0, room = BROAD } = SHAPES.get(face?.shape) ?? SHAPES.get('disc') ?? {};
  const isPlain = symbol === undefined && !colour;
  // A broad piece has room for its owner's mark below its symbol.
  const isShared = !isPlain && !colour && owner !== undefined && room >= BROAD;
  const [middle, size] = isShared ? [-10, 46] : [y, room];
  return [
    svg('g', { style },
      svg('path', { class: 'kit-body', d: body }),
      detail && svg('path', { class: 'kit-detail', d: detail }),
      symbol !== undefined && fitText(symbol,
        { y: middle, width: room, height: size * 1.2, most: size }, { class: 'kit-stamp' })),
    isShared && drawOwner(owner, 0, 22, 0.85, 'kit-stamp'),
    isPlain && owner !== undefined && drawOwner(owner, 0, y, room / 44, 'kit-stamp'),
    !isShared && !isPlain && aside,
  ];
}

/**
 * @param {number} number
 * @param {number} x
 * @param {number} y
 */
export function drawBadge(number, x, y) {
  return svg('g', { class: 'kit-badge', transform: `translate(${x} ${y})` },
    svg('circle', { r: 21 }),
    fitText(number, { width: 34, height: 34, most: 28 }));
}

/**
 * @param {Item} item
 * @param {Look} look
 * @param {boolean} [isSmall]
 */
export function drawItem(item, look, isSmall = false) {
  const { kind, owner, badge, spent } = item;
  const face = look.face(item.face);
  const corner = isCard(item) ? -52 : -32;
  return svg('g',
    { class: ['kit-drawn', owner !== undefined && seatClass(owner), spent && 'spent'] },
    isCard(item) && drawCard(face, look, isSmall),
    kind === 'die' && drawDie(item),
    kind === 'piece' && drawPiece(item, face, look),
    kind !== 'piece' && owner !== undefined &&
    drawOwner(owner, isCard(item) ? 36 : 39, isCard(item) ? -56 : -39, 1, 'kit-owner'),
    spent && svg('path', { class: 'kit-strike', d: `M-34 ${-corner}L34 ${corner}` }),
    badge !== undefined && drawBadge(badge, 30, -corner));
}

/**
 * An item as a picture of its own, which is as wide as its box.
 * @param {Item} item
 * @param {Look} look
 * @param {boolean} [isSmall]
 */
export function itemPicture(item, look, isSmall) {
  const viewBox = isCard(item) ? '-50 -70 100 140' : '-50 -50 100 100';
  return svg('svg', { class: 'kit-picture', viewBox, 'aria-hidden': true },
    drawItem(item, look, isSmall));
}
