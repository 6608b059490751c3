// One tooltip for a whole board, shown under a mouse or the keyboard's focus. Touch has no hover,
// so whatever a tooltip says must also be a tap away.

import { h } from '../ui/dom.js';
import { patch } from '../ui/patch.js';
/** @import { Child } from '../ui/dom.js' */

const GAP = 8;

export class Tooltip {
  element = h('div', { class: 'board-tooltip', 'aria-hidden': true, hidden: true });
  /** @type {Element | null} */
  #anchor = null;

  /**
   * @param {HTMLElement} area A positioned element, which the tooltip stays inside.
   * @param {(subject: string) => Child} describe
   *   What to say about an element with that `data-tip`.
   */
  constructor(area, describe) {
    this.area = area;
    this.describe = describe;
    area.append(this.element);
    area.addEventListener('pointermove', (event) => {
      if (event.pointerType === 'mouse' && !event.buttons) this.#show(event.target);
    });
    area.addEventListener('focusin', ({ target }) => {
      if (target instanceof Element && target.matches(':focus-visible')) this.#show(target);
    });
    for (const type of ['pointerleave', 'pointerdown', 'focusout', 'keydown', 'wheel']) {
      area.addEventListener(type, () => this.hide(), { passive: true });
    }
  }

  hide() {
    this.#anchor = null;
    this.element.hidden = true;
  }

  /** @param {EventTarget | null} target */
  #show(target) {
    const anchor = target instanceof Element ? target.closest('[data-tip]') : null;
    if (anchor === this.#anchor) return;
    this.hide();
    const content = anchor && this.describe(anchor.getAttribute('data-tip') ?? '');
    if (!anchor || !content) return;
    this.#anchor = anchor;
    patch(this.element, content);
    this.element.hidden = false;

    const area = this.area.getBoundingClientRect();
    const box = anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const centred = box.left + (box.width - width) / 2 - area.left;
    const above = box.top - area.top - height - GAP;
    style.left = `${Math.max(GAP, Math.min(area.width - width - GAP, centred))}px`;
    style.top = `${above >= 0 ? above : box.bottom - area.top + GAP}px`;
  }
}
