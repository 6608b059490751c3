// The game's pictures, on a 24-unit grid. Each is layers of path data, split by "|". A layer is
// outlined and filled with the tint, unless it starts with ~ (a line), ! (ink) or * (pale).
/* eslint @stylistic/max-len: off -- path data reads no better in pieces */

import { svg } from 'turnkeep/ui/dom.js';

/** @type {(x: number, y: number, r: number) => string} */
const ring = (x, y, r) => `M${x - r} ${y}a${r} ${r} 0 1 0 ${2 * r} 0a${r} ${r} 0 1 0 ${-2 * r} 0Z`;

/** @param {number} y */
const grains = (y) => `M12 ${y}c-4 0-6.5-2-6.5-5.5 4 0 6.5 2 6.5 5.5 0-3.5 2.5-5.5 6.5-5.5 0 3.5-2.5 5.5-6.5 5.5Z`;

const SHIELD = 'M12 2c3 1.7 5.5 2.2 8.5 2.2C20.5 13 19 18.5 12 22.5 5 18.5 3.5 13 3.5 4.2 6.5 4.2 9 3.7 12 2Z';
const CARD = 'M6.5 2.5h11q1.5 0 1.5 1.5v16q0 1.5-1.5 1.5h-11Q5 21.5 5 20V4q0-1.5 1.5-1.5Z';
const HELMET = 'M12 2.5c-5 0-7.5 3.5-7.5 8v8l5.5 3.5 2-1.5 2 1.5 5.5-3.5v-8c0-4.5-2.5-8-7.5-8Z';
const SWORD = '*M21.5 2.5l-.7 4.2L9.5 18 6 14.5 17.3 3.2Z|M4.5 12l7.5 7.5-1.6 1.5-2.4-2-3.5 3.3-2.8-2.8L5 16l-2-2.4Z';

/** @type {Record<string, string>} */
const PICTURES = {
  food: `~M12 23V8|${grains(20)}|${grains(14)}|M12 1c3.5 3 3.5 6 0 9-3.5-3-3.5-6 0-9Z`,
  gold: `${ring(12, 12, 9.5)}|*M12 6l1.8 4.2L18 12l-4.2 1.8L12 18l-1.8-4.2L6 12l4.2-1.8Z`,
  stone: 'M2.5 8 11 3.5 21.5 7v9.5L13 21.5 2.5 17.5Z|*M2.5 8 11 3.5 21.5 7 13 11.8Z|~M13 12v9.5',
  army: `${HELMET}|!M7.3 10.5h9.4v2.3H13V18h-2v-5.2H7.3Z|~M12 2.5v5`,
  soldier: '~M20.5 6v17|*M20.5 0l2.2 6.5h-4.4Z|M5 22.5 6.5 10h9l4.5 3-1.2 2.5-3-1.5 1.2 8.5h-4.5L11 18l-1.5 4.5Z|*M6.8 6a4.2 4.2 0 0 0 8.4 0Z|M6.2 6.5C6.2 3 9 1.5 11 .5c2 1 4.8 2.5 4.8 6Z|*M1 11.5h8.5c0 4.5-1 7-4.2 9C2 18.5 1 16 1 11.5Z',
  ship: '~M12 1v16|*M6 3h12c1.8 3.5 1.8 7 0 10.5H6C7.5 10 7.5 6.5 6 3Z|M1 12.5c1 3 2.5 3.5 5 3.5h12c2.5 0 4-.5 5-3.5 0 6-2.5 9.5-6.5 9.5h-9C3.5 22 1 18.5 1 12.5Z',
  town: '*M5 12h14v9.5H5Z|M12 3l10.5 10h-21Z|!M10.3 21.5V16h3.4v5.5Z',
  city: '*M1.5 13h21v9h-21Z|*M8 8h8v14H8Z|M12 .5 17.5 9h-11Z|M4.5 7l4 7H0Z|M19.5 7l4.5 7h-8.5Z|!M10.3 22v-4a1.7 1.7 0 0 1 3.4 0v4ZM11.4 11.5h1.2v2h-1.2Z',
  castle: 'M3.5 3h4v3h2.5V3h4v3h2.5V3h4v6.5l-2 2 1 10.5h-15l1-10.5-2-2Z|!M10 22v-5a2 2 0 0 1 4 0v5Z|~M5.5 11.5h13',
  citadel: 'M1.5 22V10h2.5v2h2v-2h2V5.5h2v2h4v-2h2V10h2v2h2v-2h2.5v12Z|~M12 7V.5M8 10v12M16 10v12|*M12 .5l5 1.7L12 4Z|!M10.5 22v-5a1.5 1.5 0 0 1 3 0v5Z',
  road: 'M10 2.5h5c-3 6 7 9 5.5 19h-16C12 14 5 9 10 2.5Z|~M11.8 6v1.5M12.8 11l.6 2M13.5 16.5l-.4 2.5',
  dragon: 'M12 14 9 8 1 3c1 3 1 6 0 9l3-.5 1.5 4Z|M17.5 1l.5 2.5 2.5.5 3 3.5-1.5 1.2-3-.7c0 2.5 2.5 4 1.5 8l.5 6h-3l-1-3h-4l-.5 3h-3v-2.5C6 22 2 21 1 16.5c3 2.5 5 1 7-2 3-3 7-1 6.5-5-.5-3 0-5 .5-5.5l-1.5-2Z|~M18.7 5.5h.1',
  runestone: 'M5 22 6.5 6 11 1.5 17 4l2 18Z|~M11 7v11.5M11 7l4 3-4 3 4 5',
  shield: SHIELD,
  sword: SWORD,
  war: `*M2.5 2.5l4 .7L19 16l-3 3L3.2 6.5Z|M19.5 12 12 19.5l1.6 1.5 2.4-2 3.5 3.3 2.8-2.8L19 16l2-2.4Z|${SWORD}`,
  rugged: 'M1 20 9 4l4.5 8.5L16.5 8 23 20Z|*M9 4l3 5.7-2 1.3-1.3-1.5L6.5 11l-.8-.5Z|~M13.5 12.5 17 20',
  hills: 'M9 19c2-12 11-12 14 0Z|M1 19C3 4 14 4 17 19Z',
  hammer: '*M13 8.5l2.8 2.8L5 22l-2.8-2.8Z|M8.5 6 13 1.5l9.5 9.5-4.5 4.5Z',
  flag: '~M5 23V1.5|M5 3c5-2.5 9 3 16 0v11c-7 3-11-2.5-16 0Z',
  crown: 'M2 6l5.5 5L12 3l4.5 8L22 6l-2.5 14.5h-15Z|~M4.5 17h15',
  star: 'M12 1.5l3.2 6.8 7.3 1-5.4 5.1 1.4 7.4-6.5-3.6-6.5 3.6 1.4-7.4L1.5 9.3l7.3-1Z',
  purse: 'M9 7.5 6.5 2.5 12 3.5l5.5-1-2.5 5c8 6 9 14.5-3 14.5S1 13.5 9 7.5Z|~M8 7.5h8|*M12 11.5l3 3.5-3 3.5L9 15Z',
  scales: '~M12 2v19M4.5 5.5h15M1.5 14l3.5-8.5L8.5 14M15.5 14 19 5.5l3.5 8.5|M1 14h8c-1 4-7 4-8 0ZM15 14h8c-1 4-7 4-8 0ZM7 22c1-3.5 9-3.5 10 0Z',
  card: `${CARD}|*M12 7l3.5 5-3.5 5-3.5-5Z`,
  hand: '*M1.5 7l9-3.5L16 18l-9 3.5Z|M12 2.5l10.5 3-4.5 16-10.5-3Z',
  deck: '*M3 13v4l9 4.5 9-4.5v-4Z|M12 3.5 21 9v4l-9 4.5L3 13V9Z|~M3 9l9 4.5L21 9',
  draft: `${CARD}|~M12 8v8M8 12h8`,
  discard: `${CARD}|~M12 7v9.5M8.5 13l3.5 3.5 3.5-3.5`,
  remove: `${CARD}|~M9 9l6 6M15 9l-6 6`,
  chest: 'M2.5 21V9c0-3 2-5 5-5h9c3 0 5 2 5 5v12Z|~M2.5 11.5h19M6.5 4.5V21M17.5 4.5V21|*M10 9.5h4V15h-4Z',
  hourglass: '*M6.5 3h11c0 6-4 7-4 9s4 3 4 9h-11c0-6 4-7 4-9s-4-3-4-9Z|M4.5 1.5h15V4h-15ZM4.5 20h15v2.5h-15Z',
  more: `${ring(4, 12, 2.5)}${ring(12, 12, 2.5)}${ring(20, 12, 2.5)}`,
  scroll: '*M6 3h13v15H6Z|M6 3C2 3 2 8 3 8h3ZM9 17h13c0 3-1 4.5-3 4.5H7c1.5 0 2-2 2-4.5Z|~M9.5 7.5h6M9.5 11.5h6M6 17v3.5',
  flask: '*M9.5 2h5v7l6 10.5q1 2.5-2 2.5h-13q-3 0-2-2.5L9.5 9Z|M6.7 14h10.6l3.2 5.5q1 2.5-2 2.5h-13q-3 0-2-2.5Z|~M8 2h8',
  portal: 'M3.5 22V10.5a8.5 8.5 0 0 1 17 0V22Z|*M7 22V11a5 5 0 0 1 10 0v11Z|~M12 15c2-1 0-3.5-1.5-2s0 5 2.5 4.5',
  wheel: `${ring(12, 11, 8.5)}|*${ring(12, 11, 5.5)}|~M12 1v20M2 11h20M5 4l14 14M19 4 5 18M1 22q3-2 5.5 0t5.5 0 5.5 0 5.5 0`,
  flame: 'M12 1c1 6 8 7 8 14a8 7.5 0 0 1-16 0c0-3 1.5-5 3-6.5l1.5 3C11 8 9 5 12 1Z|*M12 13c5 5 3 9 0 9s-5-4 0-9Z',
  eye: `*M1 12C7 3 17 3 23 12 17 21 7 21 1 12Z|${ring(12, 12, 5)}|!${ring(12, 12, 1.6)}`,
  book: 'M1.5 6.5h21v14h-21Z|*M12 6C10 3.5 6.5 3.5 3.5 4v13.5c3-.5 6.5 0 8.5 2.5 2-2.5 5.5-3 8.5-2.5V4c-3-.5-6.5-.5-8.5 2Z|~M12 6v14',
  sun: `~M12 1v22M1 12h22M4.2 4.2l15.6 15.6M19.8 4.2 4.2 19.8|${ring(12, 12, 6)}`,
  horse: 'M6.5 22c0-5 4-7 5-11l-3 2-3 1.5L3 12l5-7 1-3.5 2.5 2C19 3.5 21 12 20 22Z|~M9.5 7.5h.1M14 6.5c3 3 3 8 3 12',
  wall: 'M2 21V5h4.5v3.5h3.3V5h4.4v3.5h3.3V5H22v16Z|~M2 12.7h20M2 17h20M8 12.7V17M16 12.7V17M12 17v4',
  pick: '*M14.5 7l2.5 2.5L4.5 22 2 19.5Z|M5 3c8-2 18 8 16 16C18 12 12 6 5 3Z',
  tree: '*M10.5 18h3v4.5h-3Z|M12 1l6 8h-3l5.5 9.5h-17L9 9H6Z',
  tent: 'M12 4l11 17H1Z|!M12 12l3.5 9h-7Z|~M10 1l2 3 2-3',
  quill: 'M22 2C10 2 5 10 5.5 18.5 15 18 20 12 22 2Z|~M2 22 16 8M10 14h6',
  horn: 'M2 6c2 8 10 8 14-3l6.5 7C18 22 3 22 2 6Z|*M16 3c3-1 8 4 6.5 7C19.5 11 14.5 6 16 3Z|~M11 11.5l2.5 6',
  mug: '~M17 9h4.5v8H17|M4 7h13v15H4Z|*M3.5 8C1 4 5 2 7 3c2-2.5 5-2 6.5 0 4-1.5 6 3 4 5Z|~M8.5 12v6M12.5 12v6',
  island: '*M2 20c3-8 17-8 20 0Z|~M12 14V2|M12 2l8 3-8 3Z',
};

/** @type {Record<string, string>} */
const LAYER_CLASSES = { '~': 'line', '!': 'ink', '*': 'pale' };

/** @param {string} name */
function layers(name) {
  return (PICTURES[name] ?? PICTURES.card).split('|').map((layer) => {
    const kind = LAYER_CLASSES[layer[0]];
    return svg('path', { class: kind, d: kind ? layer.slice(1) : layer });
  });
}

/**
 * A picture to set among text.
 * @param {string} name
 * @param {string} [label] For a screen reader, where no word stands beside it.
 */
export function picture(name, label) {
  const meaning = label ? { role: 'img', 'aria-label': label } : { 'aria-hidden': true };
  return svg('svg', { class: ['mt-art', `art-${name}`], viewBox: '0 0 24 24', ...meaning },
    layers(name));
}

/**
 * A picture to place on the map, by its centre.
 * @param {string} name
 * @param {number} x
 * @param {number} y
 * @param {number} size
 */
export function stamp(name, x, y, size) {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return svg('g', { class: ['mt-art', `art-${name}`], transform }, layers(name));
}
