// A button for each way that a robot can face. Angles are degrees, clockwise from the right.

import { h } from 'turnkeep/ui/dom.js';
import { icon } from 'turnkeep/ui/icons.js';
import { gem, inline } from './art.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */

const WAY_NAMES = [
  'right',
  'down and right',
  'down',
  'down and left',
  'left',
  'up and left',
  'up',
  'up and right',
];

/** @type {Record<string, number>} The slanting ones are the corners of a number pad. */
export const KEY_ANGLES = {
  ArrowRight: 0,
  PageDown: 45,
  ArrowDown: 90,
  End: 135,
  ArrowLeft: 180,
  Home: 225,
  ArrowUp: 270,
  PageUp: 315,
};

/** @param {number} angle */
const eighthOf = (angle) => Math.round(angle / 45) % 8;

/**
 * @param {Point} from
 * @param {Point} to
 */
export function angleBetween(from, to) {
  return ((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI + 360) % 360;
}

/**
 * @param {number} a
 * @param {number} b
 */
export function isSameWay(a, b) {
  return eighthOf(a) === eighthOf(b);
}

/**
 * A closed way is not `disabled`, which would drop the keyboard's focus between steps.
 * @param {{angle: number, isOpen: boolean, hasTreasure: boolean}[]} ways
 * @param {(angle: number) => unknown} onStep
 */
export function drawPad(ways, onStep) {
  return ways
    .toSorted((a, b) => a.angle - b.angle)
    .map(({ angle, isOpen, hasTreasure }) =>
      h(
        'button',
        {
          class: 'mz-way',
          style: { '--angle': `${angle}deg` },
          'aria-label': `Step ${WAY_NAMES[eighthOf(angle)]}${hasTreasure ? ', onto treasure' : ''}`,
          'aria-disabled': !isOpen,
          'data-repeats': true,
          key: `way-${eighthOf(angle)}`,
          onclick: () => onStep(angle),
        },
        hasTreasure ? inline(gem(), '') : icon('next'),
      ),
    );
}
