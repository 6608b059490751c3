// Shows items going from where they were to where they are. A hidden card has no id, so what has
// moved is worked out by comparing two states, which also serves for undo and replays.

import { areAlike, holdersOf, isHidden, itemKey, pileNamed } from './holders.js';
/** @import { Item, State } from './types.js' */

/** @typedef {{item: Item, holder: string, key: string}} Located */

const FLIGHT_MS = 340;
const FLIGHTS_MAX = 80;
const EASING = 'cubic-bezier(.25, .8, .3, 1)';

export function prefersStillness() {
  return matchMedia('(prefers-reduced-motion: reduce)').matches;
}

/**
 * @param {State} state
 * @returns {Located[]}
 */
function locate(state) {
  return [...holdersOf(state)].flatMap(([holder, items]) =>
    items.map((item, index) => ({ item, holder, key: itemKey(holder, index) })));
}

/**
 * Each item of the later state, with what it was in the earlier, if anything.
 * @param {State} before
 * @param {State} after
 */
function pairUp(before, after) {
  const stayers = Map.groupBy(locate(before), ({ holder }) => holder);
  const pairs = locate(after).map((now) => {
    const here = stayers.get(now.holder) ?? [];
    const index = here.findIndex(({ item }) => areAlike(item, now.item));
    return { now, was: index < 0 ? undefined : here.splice(index, 1)[0] };
  });
  const leavers = [...stayers.values()].flat().reverse();
  /** @type {((was: Located, now: Located) => boolean)[]} From the surest to the least sure. */
  const guesses = [
    (was, now) => !isHidden(now.item) && now.item.kind !== 'die' && areAlike(was.item, now.item),
    (was, now) => isHidden(was.item) && pileNamed(was.holder)?.seat === now.item.owner,
    (was, now) => isHidden(was.item) && pileNamed(was.holder)?.seat === pileNamed(now.holder)?.seat,
    (was, now) => now.item.kind !== 'die' && (isHidden(was.item) || isHidden(now.item)),
  ];
  const arrivals = pairs.filter(({ was }) => !was).slice(0, FLIGHTS_MAX);
  for (const isLikely of guesses) {
    for (const pair of arrivals.filter(({ was }) => !was)) {
      const index = leavers.findIndex((was) =>
        was.item.kind === pair.now.item.kind && isLikely(was, pair.now));
      if (index >= 0) [pair.was] = leavers.splice(index, 1);
    }
  }
  return pairs;
}

/** @param {HTMLElement} root */
function anchorsIn(root) {
  return new Map([...root.querySelectorAll('[data-at]')].map((element) =>
    [element.getAttribute('data-at'), element]));
}

/**
 * @param {Element} element
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {boolean} isFar From another holder.
 */
function flight(element, from, to, isFar) {
  const dx = from.left + from.width / 2 - to.left - to.width / 2;
  const dy = from.top + from.height / 2 - to.top - to.height / 2;
  if (Math.hypot(dx, dy) < 3) return null;
  // Within a drawing, a length is in that drawing's units.
  const unit = element instanceof SVGGraphicsElement ? (element.getScreenCTM()?.a ?? 1) : 1;
  const zIndex = isFar ? 5 : 'auto';
  const transform = `translate(${dx / unit}px, ${dy / unit}px)`;
  return [{ transform, zIndex }, { transform: 'none', zIndex }];
}

/**
 * Calls `redraw`, and sets off all that it has moved.
 * @param {HTMLElement} root
 * @param {State} before
 * @param {State} after
 * @param {() => void} redraw
 */
export function withMotion(root, before, after, redraw) {
  const boxes = new Map([...anchorsIn(root)].map(([key, element]) =>
    [key, element.getBoundingClientRect()]));
  for (const animation of root.getAnimations({ subtree: true })) {
    if (animation.id === 'flight') animation.cancel();
  }
  redraw();
  const anchors = anchorsIn(root);
  const moves = pairUp(before, after).flatMap(({ now, was }) => {
    const element = anchors.get(now.key);
    if (!element) return [];
    const from = was && (boxes.get(was.key) ?? (was.holder === now.holder ? undefined
      : boxes.get(was.holder) ?? boxes.get(`seat:${pileNamed(was.holder)?.seat}`)));
    const arrival = now.item.kind === 'die'
      ? [{ transform: 'rotate(-200deg) scale(.4)', opacity: 0 }, { transform: 'none', opacity: 1 }]
      : [{ opacity: 0 }, { opacity: 1 }];
    const frames = from
      ? flight(element, from, element.getBoundingClientRect(), was.holder !== now.holder)
      : was?.holder !== now.holder && arrival;
    return frames ? [{ element, frames }] : [];
  });
  for (const { element, frames } of moves) {
    element.animate(frames, { id: 'flight', duration: FLIGHT_MS, easing: EASING });
  }
}
