// A player's private notes on a game, saved as they type.

import { get, send } from '../api/client.js';
import { keepTrying } from '../api/connection.js';
import { fill, h } from '../ui/dom.js';

const SAVE_AFTER_MS = 700;

/** @param {import('./screen.js').Table} table */
export function notesPane({ live, signal }) {
  const path = `/games/${live.game.id}/notes`;
  const box = h('textarea', {
    'aria-label': 'Your notes',
    placeholder: 'What were you planning? Leave yourself a note for your next turn.',
    maxlength: 10_000,
    dir: 'auto',
    disabled: true,
  });
  const status = h('p', { class: 'hint', role: 'status' }, 'Only you can read these.');
  const report = (/** @type {Error} */ error) => fill(status, error.message);
  let saved = '';
  let saving = Promise.resolve();
  let timer = 0;

  async function saveChanges() {
    const text = box.value;
    if (text !== saved) await keepTrying(() => send('PUT', path, { text }));
    saved = text;
    if (box.value === saved) fill(status, 'Saved. Only you can read these.');
  }

  function save() {
    clearTimeout(timer);
    saving = saving.then(saveChanges).catch(report);
  }

  box.addEventListener('input', () => {
    fill(status, 'Saving…');
    clearTimeout(timer);
    timer = setTimeout(save, SAVE_AFTER_MS);
  });
  box.addEventListener('change', save);
  addEventListener('beforeunload', (event) => box.value !== saved && event.preventDefault(), {
    signal,
  });
  get(path, signal).then(({ text }) => {
    box.value = text;
    saved = box.value;
    box.disabled = false;
  }, report);
  return h('div', { class: 'side-pane notes' }, box, status);
}
