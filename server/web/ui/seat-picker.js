// Chooses who may take a seat, in the new-table form and in the host's controls.

import { h } from './dom.js';
import { nameInput, select } from './forms.js';
import { capitalised } from './words.js';

/** @typedef {{kind: string, name?: string, level?: string}} SeatRequest */

/**
 * @param {string} label
 * @param {import('../api/types.js').Ruleset} ruleset
 * @param {string} chosen "link", "named", "open", "me", or "bot:" and a level.
 * @param {{canBeMe?: boolean}} [options]
 */
export function seatPicker(label, ruleset, chosen, { canBeMe = false } = {}) {
  const choices = {
    ...(canBeMe && { me: 'Me, on this device' }),
    link: 'A friend, by link',
    named: 'A player, by name',
    open: 'Anyone',
    ...Object.fromEntries(
      ruleset.botLevels.map((level) => [`bot:${level}`, `${capitalised(level)} bot`]),
    ),
  };
  const kind = select('', Object.entries(choices), chosen, { 'aria-label': label });
  const name = nameInput({
    name: null,
    autocomplete: 'off',
    placeholder: 'Their name here',
    'aria-label': `${label}: player's name`,
  });
  const update = () => {
    name.disabled = kind.value !== 'named';
    name.hidden = name.disabled;
  };
  kind.addEventListener('change', update);
  update();

  /** @returns {SeatRequest} */
  function read() {
    const [choice, level] = kind.value.split(':');
    if (choice === 'link') return { kind: 'invite' };
    if (choice === 'named') return { kind: 'invite', name: name.value.trim() };
    return { kind: choice, level };
  }

  return { element: h('div', { class: 'seat-picker' }, kind, name), read };
}

/**
 * The level for a newcomer's first opponent.
 * @param {import('../api/types.js').Ruleset} ruleset
 */
export function gentleBot({ botLevels }) {
  return botLevels.includes('easy') ? 'easy' : botLevels[0];
}
