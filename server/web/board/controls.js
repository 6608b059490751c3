// Buttons for a board's panel. Each has a key, by which a redraw knows it.

import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
/** @import { PreviewReply } from '../game-module.js' */
/** @import { Child, Props } from '../ui/dom.js' */

/** @typedef {{label: string, take: (() => unknown) | false}} Step `take` is false at the limit. */

/**
 * @param {string} key
 * @param {Child} content
 * @param {() => unknown} onclick
 * @param {Props} [props]
 */
export function button(key, content, onclick, props) {
  return h('button', { class: 'button', key, onclick, ...props }, content);
}

/**
 * An amount between a minus and a plus.
 * @param {string} className
 * @param {Step} less
 * @param {Child} amount
 * @param {Step} more
 */
export function stepper(className, less, amount, more) {
  /** @type {(symbol: 'minus' | 'plus', step: Step) => Node} */
  const end = (symbol, { label, take }) => button(label, icon(symbol), () => take && take(),
    { class: 'icon-button', 'aria-label': label, 'aria-disabled': !take });
  return h('div', { class: ['stepper', className] }, end('minus', less), amount, end('plus', more));
}

/** @param {PreviewReply} answer For a move that is legal. */
export function whyNoPreview({ isOffline }) {
  return isOffline
    ? 'There is no preview without a connection. You can still make the move, to be sent later.'
    : 'The preview of this move did not load.';
}
