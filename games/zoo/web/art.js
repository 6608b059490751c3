// The tokens for what can be gained, and the pictures of the action cards.

import { h, svg } from 'turnkeep/ui/dom.js';
import { gainText } from './words.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */

const KIOSK = 'M4 10l2-5h12l2 5ZM6 10v9h12v-9M10 19v-5h4v5';
const BRIEFCASE = 'M4 8h16v11H4ZM9 8V5h6v3M4 13h16';
const CARDS = 'M9 4h10v14H9ZM5 7v13h10';
const PLOT = 'M-5.5-9.5h11L11 0 5.5 9.5h-11L-11 0Z';
const HEX = 'M8 5h8l4 7-4 7H8l-4-7Z';
const TEMPLE = 'M3 9l9-5 9 5ZM6 12v5M12 12v5M18 12v5M4 20h16';

/** @type {Record<string, [string, string]>} A colour, and lines on a 24-unit grid. */
const TOKENS = {
  money: ['#96690a', 'M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16ZM12 9v6'],
  appeal: ['#b8430f', 'M12 3.5l2.6 5.6 6 .7-4.5 4.1 1.2 6-5.3-3-5.3 3 1.2-6-4.5-4.1 6-.7Z'],
  conservation: ['#23743c', 'M6 18C3 9 10 5 19 5c0 9-4 16-13 13ZM4 20l9-9'],
  reputation: ['#6c4bb0', 'M2 10l10-5 10 5-10 5ZM7 13v4q5 3 10 0v-4'],
  cards: ['#2a6cc0', CARDS],
  xTokens: ['#4a545d', 'M7 7l10 10M17 7 7 17'],
  freeKiosk: ['#c43c2e', KIOSK],
  freePavilion: ['#a8447e', 'M3 11l9-7 9 7ZM6 11v8M18 11v8M12 11v8M4 19h16'],
  freeSize3: ['#7a5526', HEX],
  sponsor: ['#1b7370', BRIEFCASE],
  university: ['#6c4bb0', TEMPLE],
  upgrade: ['#9b2a6c', 'M6 12l6-6 6 6M6 19l6-6 6 6'],
  moveCard: ['#a34d0c', 'M5 5v14M20 12H9M13 8l-4 4 4 4'],
  reward: ['#23743c', 'M4 9h16v11H4ZM12 9v11M12 9C6 9 7 2 12 7c5-5 6 2 0 2'],
  break: ['#6b4a33', 'M5 9h11v6q0 4-4 4H9q-4 0-4-4ZM16 10c6 0 4 6 0 5M8 3v3M13 3v3'],
  rock: ['#66635e', 'M3 18l6-11 4 6 3-4 5 9Z'],
  water: ['#22709f', 'M3 9q3-3 6 0t6 0 6 0M3 15q3-3 6 0t6 0 6 0'],
  house: ['#1b7370', 'M4 19v-7a8 8 0 0 1 16 0v7ZM12 4v15M4 12h16'],
  build: ['#7a5526', 'M5 20 14 9M9 6l4-2 8 6-3 4Z'],
  animals: ['#23743c', 'M12 12c-6 4-6 8-2 7h4c4 1 4-3-2-7ZM5 10v2M9.5 6v2M14.5 6v2M19 10v2'],
  sponsors: ['#1b7370', BRIEFCASE],
  association: ['#6c4bb0', TEMPLE],
};

/**
 * A disc of radius 12 about 0,0.
 * @param {string} name
 * @param {number} [number] Written in place of the picture.
 */
export function disc(name, number) {
  const [fill, d] = TOKENS[name];
  return [
    svg('circle', { r: 12, fill }),
    number === undefined
      ? svg('path', { class: 'zoo-glyph', d, transform: 'scale(.72) translate(-12 -12)' })
      : svg('text', { class: 'zoo-disc-number', y: 5 }, number),
  ];
}

/** @param {string} name */
export function token(name) {
  return svg('svg', { class: 'zoo-token', viewBox: '-12 -12 24 24', 'aria-hidden': true },
    name === 'size' ? svg('path', { class: 'zoo-size', d: PLOT }) : disc(name));
}

/**
 * A token and a number, which a screen reader hears in words.
 * @param {string} name
 * @param {Child} shown
 * @param {string} label
 */
export function figure(name, shown, label) {
  return h('span', { class: 'zoo-figure', role: 'img', 'aria-label': label, title: label },
    token(name), shown);
}

/**
 * A button's content: one thing for the eye, and a fuller one for a screen reader.
 * @param {string} label
 * @param {(Element | false)[]} parts
 */
export function spokenAs(label, parts) {
  for (const part of parts) if (part) part.ariaHidden = 'true';
  return [h('span', { class: 'visually-hidden' }, label), parts];
}

/** @param {{gain: string, amount: number}} gain */
export function gainFigure(gain) {
  return figure(gain.gain, gain.amount, gainText(gain));
}
