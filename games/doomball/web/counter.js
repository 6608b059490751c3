// A unit's counter, the artifact and a coin, each drawn about 0,0.

import { h, svg } from 'turnkeep/ui/dom.js';
import { seatClass, seatShape } from 'turnkeep/ui/seats.js';
import { MARK_PICTURES, UNIT_PICTURES } from './pictures.js';
import { STATS } from './words.js';
/** @import { UnitType } from './types.js' */
/** @import { Piece } from './words.js' */

const STAT_WIDTH = 11.5;

/**
 * @param {string} d
 * @param {number[]} place Its centre, and its width.
 * @param {string} [className]
 */
function picture(d, [x, y, size], className = 'doom-mark') {
  const transform = `translate(${x - size / 2} ${y - size / 2}) scale(${size / 24})`;
  return svg('path', { class: className, d, transform });
}

/**
 * @param {string} kind
 * @param {number[]} centre
 * @param {SVGElement} content
 */
function badge(kind, [x, y], content) {
  return svg('g', { class: ['doom-badge', kind], transform: `translate(${x} ${y})` },
    svg('circle', { r: 7.5 }), content);
}

export function artifact() {
  return svg('g', { class: 'doom-artifact' },
    svg('circle', { class: 'glow', r: 14 }),
    svg('circle', { class: 'orb', r: 10 }),
    svg('path', { d: 'M0-7.5 2-2 7.5 0 2 2 0 7.5-2 2-7.5 0-2-2Z' }));
}

/** @param {UnitType} type */
function statStrip(type) {
  return STATS.map((stat, index) => {
    const left = (index - 2) * STAT_WIDTH;
    const isStarred = type.starred.includes(stat);
    return svg('g', { class: ['doom-stat', stat] },
      svg('rect', { x: left, y: 7, width: STAT_WIDTH, height: 14 }),
      svg('text', { x: left + STAT_WIDTH / 2 - (isStarred ? 1.5 : 0), y: 18.5 }, type[stat]),
      isStarred && svg('path', { d: `M${left + 9.2} 8.2v4.4m-1.9-3.3 3.8 2.2m0-2.2-3.8 2.2` }));
  });
}

/** @param {Partial<Piece> & {type: UnitType, seat: number}} piece */
export function counter({ type, seat, hits, pinned, unloaded, cowed, carries }) {
  const body = { x: -23, y: -21, width: 46, height: 42, rx: 4 };
  return svg('g', { class: ['doom-counter', seatClass(seat)] },
    svg('rect', { class: 'doom-shadow', ...body, y: -18.5 }),
    svg('rect', { class: 'doom-face', ...body }),
    picture(UNIT_PICTURES[type.id.split('.')[1]], [-2.5, -7, 24], 'doom-figure'),
    svg('g', { transform: 'translate(-18.5 2) scale(.28)' },
      svg('path', { class: 'doom-side', d: seatShape(seat) })),
    type.ability && picture(MARK_PICTURES[type.ability], [16, -0.5, 10]),
    statStrip(type),
    svg('rect', { class: 'doom-edge', ...body }),
    carries && svg('g', { transform: 'translate(-21 -18) scale(.85)' }, artifact()),
    !!hits && badge('hits', [20, -19], svg('text', { y: 4 }, hits)),
    (pinned || cowed) &&
    badge('pinned', [-28, 0], picture(MARK_PICTURES[pinned ? 'pinning' : 'cowardly'], [0, 0, 11])),
    unloaded && badge('unloaded', [28, 0], picture(MARK_PICTURES.unloaded, [0, 0, 11])));
}

/**
 * Any of the above, to stand in a page.
 * @param {SVGElement} drawing
 */
export function framed(drawing, viewBox = '-25 -23 50 48') {
  return svg('svg', { class: 'doom-framed', viewBox, 'aria-hidden': true }, drawing);
}

/** @param {string} mark */
export function markIcon(mark) {
  return svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': true },
    svg('path', { d: MARK_PICTURES[mark] }));
}

/**
 * Heads shows a sword, and tails is blank.
 * @param {boolean} isHeads
 */
export function coin(isHeads) {
  return svg('g', { class: ['doom-coin', isHeads && 'heads'] },
    svg('circle', { r: 11 }),
    isHeads ? picture(MARK_PICTURES.attack, [0, 0, 15]) : svg('circle', { r: 6.5 }));
}

/** @param {boolean[]} coins */
export function coinRow(coins) {
  return h('span', { class: 'doom-coins' },
    coins.map((isHeads) => framed(coin(isHeads), '-12 -12 24 24')),
    h('span', { class: 'visually-hidden' },
      `(${coins.map((isHeads) => (isHeads ? 'heads' : 'tails')).join(', ')})`));
}
