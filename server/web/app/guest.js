// A visitor becomes a guest by typing a name into the first form that needs one.

import { h } from '../ui/dom.js';
import { field, input, nameInput } from '../ui/forms.js';
import { logIn, logInAddress, session } from './session.js';
/** @import { Child, Props } from '../ui/dom.js' */

/**
 * Nothing, unless the server takes only those whom its admin has invited.
 * @param {Props} [more]
 */
export function invitationField(more = {}) {
  if (session.features.registration !== 'invite') return null;
  const props = { value: session.invitation, autocomplete: 'off', autocapitalize: 'none' };
  const hint = "New players need a code from this server's admin.";
  return field('Invitation', input('invitation', { ...props, ...more }), hint);
}

/** @param {Child} logInLink */
export function closedNote(logInLink) {
  const text = 'This server takes no new players, so ask its admin for an account. Have one? ';
  return h('p', { class: 'note' }, text, logInLink, '.');
}

/**
 * Nothing, for someone who is logged in.
 * @param {(name: string) => Props} [propsOf] More for each input.
 */
export function guestNameField(propsOf = () => ({})) {
  if (session.user) return null;
  const link = h('a', { href: logInAddress() }, 'Log in');
  if (session.features.registration === 'closed') return closedNote(link);
  const hint = ['No sign-up needed. Played before? ', link, '.'];
  const name = nameInput({ autocomplete: 'nickname', ...propsOf('name') });
  return [field('Your name', name, hint), invitationField(propsOf('invitation'))];
}

/** @param {Record<string, string>} values Those of a form with the field above. */
export async function ensureUser({ name = '', invitation }) {
  if (!session.user) await logIn('/guests', { name: name.trim(), invitation });
}
