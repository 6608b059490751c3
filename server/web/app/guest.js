// A visitor becomes a guest by typing a name into the first form that needs one.

import { withQuery } from '../api/client.js';
import { h } from '../ui/dom.js';
import { field, nameInput } from '../ui/forms.js';
import { logIn, session } from './session.js';

/** Nothing, for someone who is logged in. */
export function guestNameField() {
  if (session.user) return null;
  const href = withQuery('/login', { next: location.pathname + location.search });
  const hint = ['No sign-up needed. Played before? ', h('a', { href }, 'Log in'), '.'];
  return field('Your name', nameInput({ autocomplete: 'nickname' }), hint);
}

/** @param {Record<string, string>} values Those of a form with the field above. */
export async function ensureUser({ name }) {
  if (!session.user) await logIn('/guests', { name: name.trim() });
}
