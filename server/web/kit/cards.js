// Any card, face up or down: 100 wide and 140 high, centred on 0,0.

import { inkOn } from '../board/drawing.js';
import { svg } from '../ui/dom.js';
import { drawStandard } from './deck.js';
import { fitText } from './lettering.js';
import { colourOf } from './look.js';
/** @import { Look } from './look.js' */
/** @import { Face } from './layout.js' */

const BACK_COLOUR = '#8f2f2a';
const PLAIN_COLOUR = '#5d5347';
const FIGURES_DRAWN = 3;
const LATTICE = [-42, -21, 0, 21, 42]
  .flatMap((y) => [-24, 0, 24].map((x) => `M${x} ${y - 9}l9 9-9 9-9-9Z`))
  .join('');

/** @param {string} href */
function drawArt(href) {
  const box = { x: -48, y: -68, width: 96, height: 136 };
  return svg('image', { class: 'kit-art', href, ...box, preserveAspectRatio: 'xMidYMid slice' });
}

/** @param {Look} look */
function drawBack(look) {
  const { back = BACK_COLOUR } = look.layout;
  const fill = colourOf(back);
  if (!fill) return drawArt(look.file(back));
  return [
    svg('rect', { x: -44, y: -64, width: 88, height: 128, rx: 5, fill }),
    svg('path', { class: 'kit-lattice', d: `M-38-58h76v116h-76Z${LATTICE}` }),
  ];
}

/**
 * @param {[string, string | number][]} figures
 * @param {string} colour
 */
function drawFigures(figures, colour) {
  const width = 92 / figures.length;
  return [
    svg('path', { d: 'M-44 39H44', stroke: colour, opacity: 0.5 }),
    figures.map(([name, value], index) => {
      const x = width * (index + 0.5) - 46;
      return [
        fitText(value, { x, y: 49, width: width - 3, height: 20, most: 17 }, { class: 'kit-bold' }),
        fitText(name, { x, y: 62, width: width - 3, height: 11, most: 9.5, least: 8 }),
      ];
    }),
  ];
}

/**
 * @param {Face} face
 * @param {Look} look
 * @param {boolean} isSmall
 */
function drawFromFields(face, look, isSmall) {
  const colour = colourOf(face.colour) ?? PLAIN_COLOUR;
  const figures = isSmall ? [] : look.figures(face).slice(0, FIGURES_DRAWN);
  const text = isSmall ? undefined : face.text;
  const symbol = face.symbol ?? (text === undefined ? [...face.name][0] : undefined);
  const [top, bottom] = [-36, figures.length > 0 ? 37 : 64];
  const symbolShare = text === undefined ? 1 : symbol === undefined ? 0 : 0.4;
  const height = (bottom - top) * symbolShare;
  const split = top + height;
  const symbolRoom = { y: top + height / 2, width: 80, height, most: Math.min(56, height * 0.85) };
  const textRoom = { y: (split + bottom) / 2, width: 88, height: bottom - split };
  const isPale = inkOn(colour) !== '#fff';
  return svg('g', { class: 'kit-ink' },
    svg('rect', { x: -47, y: -67, width: 94, height: 134, rx: 6, fill: colour, opacity: 0.12 }),
    svg('path', { d: 'M-47-38v-23q0-6 6-6h82q6 0 6 6v23Z', fill: colour }),
    fitText(face.name, { y: -52.5, width: 86, height: 28, most: isSmall ? 22 : 17, least: 10 },
      { class: 'kit-bold', fill: inkOn(colour) }),
    symbolShare > 0 &&
    fitText(symbol, symbolRoom, { class: 'kit-bold', fill: isPale ? null : colour }),
    symbolShare < 1 && fitText(text, { ...textRoom, most: 13, least: 9 }),
    figures.length > 0 && drawFigures(figures, colour));
}

/**
 * @param {Face | undefined} face
 * @param {Look} look
 * @param {boolean} isSmall
 */
export function drawCard(face, look, isSmall) {
  const paper = svg('rect', { class: 'kit-paper', x: -49, y: -69, width: 98, height: 138, rx: 8 });
  if (!face) return [paper, drawBack(look)];
  if (face.standard) return [paper, drawStandard(face, isSmall)];
  return [paper, face.art ? drawArt(look.file(face.art)) : drawFromFields(face, look, isSmall)];
}
