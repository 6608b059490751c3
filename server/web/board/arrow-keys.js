// Makes the places of a board one stop for the Tab key, with the arrow keys moving among them.

/** @import { Point } from './outlines.js' */

/** @type {Record<string, Point>} */
export const ARROWS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
};

const SIDEWAYS_COST = 1.5;

/** @param {Map<SVGElement, Point>} places What takes the focus, and where each lies. */
export function walkByArrowKeys(places) {
  let [current] = places.keys();
  for (const element of places.keys()) element.tabIndex = element === current ? 0 : -1;

  for (const [element, [x, y]] of places) {
    element.addEventListener('focus', () => {
      current.tabIndex = -1;
      current = element;
      current.tabIndex = 0;
    });
    element.addEventListener('keydown', (event) => {
      if (event.key === 'Enter' || event.key === ' ') {
        event.preventDefault();
        element.dispatchEvent(new MouseEvent('click', { bubbles: true }));
      }
      // With Shift, an arrow is left to pan the view.
      if (!ARROWS[event.key] || event.shiftKey || event.altKey) return;
      event.preventDefault();
      nearestTowards(places, [x, y], ARROWS[event.key])?.focus({ preventScroll: true });
    });
  }
}

/**
 * @template T
 * @param {Map<T, Point>} places
 * @param {Point} from
 * @param {Point} direction
 */
export function nearestTowards(places, from, [dx, dy]) {
  return [...places]
    .map(([element, [x, y]]) => {
      const ahead = (x - from[0]) * dx + (y - from[1]) * dy;
      const aside = Math.abs((x - from[0]) * dy + (y - from[1]) * dx);
      return { element, ahead, aside, cost: ahead + SIDEWAYS_COST * aside };
    })
    .filter(({ ahead, aside }) => ahead > aside / 2)
    .sort((a, b) => a.cost - b.cost)[0]?.element;
}
