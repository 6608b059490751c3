// Toasts, spoken announcements and modal sheets.

import { h } from './dom.js';
import { icon } from './icons.js';
/** @import { Child } from './dom.js' */

const TOAST_MS = { info: 4000, error: 9000 };
const ANNOUNCEMENT_MS = 5000;

const announcer = h('div', { class: 'visually-hidden', 'aria-live': 'polite' });
const toasts = h('div', { class: 'toasts', popover: 'manual' });
document.body.append(announcer, toasts);

/**
 * Tells a screen reader something that others can see.
 * @param {string} text
 */
export function announce(text) {
  const line = announcer.appendChild(h('p', null, text));
  setTimeout(() => line.remove(), ANNOUNCEMENT_MS);
}

/**
 * Shows a short message in place of the last one.
 * @param {Child} content
 * @param {'info' | 'error'} [tone]
 */
export function toast(content, tone = 'info') {
  const element = h('p', { class: ['toast', tone], role: tone === 'error' && 'alert' }, content);
  toasts.replaceChildren(element);
  // Shown anew each time, which lifts it above an open sheet.
  toasts.togglePopover(false);
  toasts.togglePopover(true);
  if (tone === 'info') announce(element.textContent ?? '');
  setTimeout(() => element.remove(), TOAST_MS[tone]);
}

/**
 * A modal dialog: a sheet from the bottom on a phone, a card on a desktop. Escape, the backdrop and
 * its own button close it, as does `close()` on the result, which fires `close`.
 * @param {string} title
 * @param {Child} content
 * @param {{wide?: boolean}} [options]
 */
export function openSheet(title, content, { wide = false } = {}) {
  const close = () => dialog.close();
  const dialog = h(
    'dialog',
    { class: ['sheet', wide && 'wide'], 'aria-label': title },
    h(
      'div',
      { class: 'sheet-head' },
      h('h2', null, title),
      h('button', { class: 'icon-button', 'aria-label': 'Close', onclick: close }, icon('close')),
    ),
    h('div', { class: 'sheet-body', tabindex: 0 }, content),
  );
  dialog.addEventListener('click', (event) => event.target === dialog && close());
  dialog.addEventListener('close', () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

export function closeSheets() {
  for (const dialog of document.querySelectorAll('dialog')) {
    dialog.close();
    dialog.remove();
  }
}

/**
 * Asks before something that cannot be taken back.
 * @param {string} title
 * @param {Child} consequence
 * @param {string} verb The label of the button that goes ahead.
 * @returns {Promise<boolean>}
 */
export function confirmFirst(title, consequence, verb) {
  const sheet = openSheet(title, [
    h('p', null, consequence),
    h(
      'div',
      { class: 'button-row end' },
      h('button', { class: 'button', autofocus: true, onclick: () => sheet.close() }, 'Cancel'),
      h('button', { class: 'button danger', onclick: () => sheet.close('yes') }, verb),
    ),
  ]);
  return new Promise((resolve) => {
    sheet.addEventListener('close', () => resolve(sheet.returnValue === 'yes'));
  });
}
