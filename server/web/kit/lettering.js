// An author's words within a drawing, where nothing wraps by itself.

import { h, svg } from '../ui/dom.js';
/** @import { Props } from '../ui/dom.js' */

const LEADING = 1.15;

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** @param {string} text In bold, at a font size of 1. */
function widthOf(text) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (h('canvas').getContext('2d'));
    ruler.font = `700 100px ${getComputedStyle(document.body).fontFamily}`;
  }
  return ruler.measureText(text).width / 100;
}

/**
 * @param {string} text
 * @param {number} width In font sizes.
 */
function wrap(text, width) {
  /** @type {string[]} */
  const lines = [];
  for (const word of text.trim().split(/\s+/)) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && widthOf(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Centred on x,y, and as large as fits. What does not fit at the least size is cut short.
 * @param {unknown} text
 * @param {{x?: number, y?: number, width: number, height: number, most: number,
 *   least?: number}} room
 * @param {Props} [props]
 */
export function fitText(text, { x = 0, y = 0, width, height, most, least = most / 3 }, props) {
  let size = most;
  let lines = wrap(String(text), width / size);
  const rows = () => Math.max(1, Math.floor(height / (size * LEADING)));
  const fits = () => lines.length <= rows() && lines.every((line) => widthOf(line) * size <= width);
  while (!fits() && size > least) {
    size = Math.max(least, size * 0.88);
    lines = wrap(String(text), width / size);
  }
  if (lines.length > rows()) lines = [...lines.slice(0, rows() - 1), `${lines[rows() - 1]}…`];
  return svg('text', { 'font-size': size, 'text-anchor': 'middle', ...props },
    lines.map((line, row) => svg('tspan', {
      x,
      y: y + size * (0.35 + LEADING * (row - (lines.length - 1) / 2)),
      ...(widthOf(line) * size > width && { textLength: width, lengthAdjust: 'spacingAndGlyphs' }),
    }, line)));
}
