// Who is logged in, and what this server offers.

import { get, getAll, send } from '../api/client.js';

/**
 * @typedef {import('../api/types.js').User} User
 * @typedef {import('../api/types.js').Ruleset} Ruleset
 */

/** Fires `change` when the user does. */
export const session = Object.assign(new EventTarget(), {
  user: /** @type {User | null} */ (null),
  /** The code in the link that the visitor came by. */
  invitation: new URLSearchParams(location.search).get('invitation'),
  features: { email: false, registration: 'open' },
});

/** @param {User | null} user */
export function setUser(user) {
  session.user = user;
  session.dispatchEvent(new Event('change'));
}

export async function loadSession() {
  const { user, features } = await get('/session');
  session.features = features;
  setUser(user);
}

/**
 * @param {string} path Any route that answers with a user and sets the cookie.
 * @param {object} credentials
 */
export async function logIn(path, credentials) {
  setUser((await send('POST', path, credentials)).user);
}

/** @type {Promise<Ruleset[]> | null} */
let rulesets = null;

export function loadRulesets() {
  rulesets ??= getAll('/rulesets').catch((error) => {
    rulesets = null;
    throw error;
  });
  return rulesets;
}

/**
 * @param {Ruleset[]} all
 * @param {string} id
 */
export function rulesetName(all, id) {
  return all.find((ruleset) => ruleset.id === id)?.name ?? id;
}
