// What each part of the table is drawn from, and how a thing on it answers to taps and keys.

import { ARROWS, nearestTowards } from '../board/arrow-keys.js';
/** @import { Point } from '../board/outlines.js' */
/** @import { Props } from '../ui/dom.js' */
/** @import { Target } from './choosing.js' */
/** @import { Look } from './look.js' */
/** @import { Context, Game, Item, State } from './types.js' */

/**
 * @typedef {object} Scene
 * @property {Look} look
 * @property {Context} context
 * @property {Game} game
 * @property {State} state
 * @property {number} side The seat from which a board is seen.
 * @property {number} width Of the table, in pixels.
 * @property {number} height
 * @property {number} zoom Below 1 when cards of the usual size would not fit.
 * @property {Map<string, Target>} targets By key.
 * @property {Map<string, string>} marks By key: `recent`, `left`, `pointed` or `sealed`.
 * @property {(key: string) => void} tap
 * @property {(item: Item) => void} inspect Tells what a card says.
 */

/**
 * @param {Scene} scene
 * @param {string} key
 */
export function classesFor({ targets, marks }, key) {
  return [targets.get(key)?.status, marks.get(key)];
}

/**
 * The props of a button, or none if it is no target.
 * @param {Scene} scene
 * @param {string} key
 * @param {string | null} label Null for one that is named by its content.
 * @returns {Props | null}
 */
export function targetProps(scene, key, label) {
  const target = scene.targets.get(key);
  if (!target) return null;
  return {
    role: 'button',
    tabindex: -1,
    'data-target': key,
    'aria-label': label,
    'aria-pressed': target.status === 'chosen',
    'aria-disabled': target.status === 'barred' || null,
    'aria-description': target.reason,
    onclick: () => scene.tap(key),
  };
}

/** @param {ParentNode} root */
function targetsIn(root) {
  return /** @type {(HTMLElement | SVGElement)[]} */ ([...root.querySelectorAll('[data-target]')]);
}

/**
 * Makes each group of targets one stop for the Tab key.
 * @param {HTMLElement} root
 */
export function placeTabStops(root) {
  const groups = Map.groupBy(targetsIn(root), (target) => target.closest('[role=group]'));
  for (const group of groups.values()) {
    const stop = group.find((target) => target === document.activeElement) ??
      group.find((target) => target.matches('.open')) ?? group[0];
    for (const target of group) target.tabIndex = target === stop ? 0 : -1;
  }
}

/**
 * @param {Element} element
 * @returns {Point}
 */
function centreOf(element) {
  const { left, top, width, height } = element.getBoundingClientRect();
  return [left + width / 2, top + height / 2];
}

/**
 * Enter and Space tap a target, and the arrows go to the next one that way.
 * @param {HTMLElement} root
 * @param {KeyboardEvent} event
 */
export function pressOnTarget(root, event) {
  const { target, key, shiftKey, altKey, repeat } = event;
  if (!(target instanceof Element) || !target.matches('[data-target]')) return;
  if (key === 'Enter' || key === ' ') {
    event.preventDefault();
    if (!repeat) target.dispatchEvent(new MouseEvent('click', { bubbles: true }));
  } else if (ARROWS[key] && !shiftKey && !altKey) {
    event.preventDefault();
    const all = targetsIn(root);
    const places = new Map(all.filter((each) => each !== target).map((each) =>
      [each, centreOf(each)]));
    // In order when nothing lies that way, so that every target can be reached.
    const [dx, dy] = ARROWS[key];
    const next = all.at((all.findIndex((each) => each === target) + dx + dy) % all.length);
    (nearestTowards(places, centreOf(target), ARROWS[key]) ?? next)?.focus();
    placeTabStops(root);
  }
}
