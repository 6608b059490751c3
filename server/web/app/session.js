// Who is logged in, and what this server offers.

import {
  endAccountsWrites,
  get,
  getAll,
  holdWritesUnless,
  send,
  withQuery,
} from '../api/client.js';
import { connection } from '../api/connection.js';
import { covers } from './assets.js';
import { preference, remember } from './preferences.js';
/** @import { Ruleset, User } from '../api/types.js' */

/**
 * Fires `change` when the user does, `channels` when `hasPausedChannels` may have, and `guestEnds`
 * just before a guest gives way to another account.
 */
export const session = Object.assign(new EventTarget(), {
  user: /** @type {User | null} */ (null),
  /** What the server says of the ban, if this browser's account has one. */
  ban: '',
  /** The code in the link that the visitor came by. */
  invitation: new URLSearchParams(location.search).get('invitation'),
  hasPausedChannels: false,
  features: { email: false, registration: 'open' },
  /** The key that this server signs its pushes with. */
  pushKey: '',
  /** The game that is being written, under `turnkeep game dev`. */
  dev: /** @type {{ruleset: string} | undefined} */ (undefined),
});

/** @type {string | undefined} */
let writerId;

// Tabs share the cookie, so a log-in in another would have this one's work sent in the wrong name.
let knownLogIn = preference('loggedIn');
export const isSameAccount = () => preference('loggedIn') === knownLogIn;
holdWritesUnless(isSameAccount);
addEventListener('storage', () => isSameAccount() || connection.dispatchEvent(new Event('logout')));

/**
 * @param {User | null} user
 * @param {string} [ban]
 */
export function setUser(user, ban = '') {
  if (user?.id !== writerId) endAccountsWrites();
  writerId = user?.id;
  Object.assign(session, { user, ban });
  remember('loggedIn', user?.id ?? (ban && 'banned'));
  knownLogIn = preference('loggedIn');
  session.dispatchEvent(new Event('change'));
}

/** The log-in form, with the way back to this page. */
export function logInAddress() {
  return withQuery('/login', { next: location.pathname + location.search });
}

/** Open routes take a banned account for a visitor, and only one that needs a user says why. */
function askAboutBan() {
  return get('/me').then(
    () => '',
    (error) => (error.code === 'banned' ? error.message : ''),
  );
}

export async function loadSession() {
  const wasLoggedIn = session.user || preference('loggedIn');
  const { user, features, dev, push } = await get('/session');
  // At once, so that the next refusal is not taken for news.
  Object.assign(session, { user, features, dev, pushKey: push?.publicKey });
  setUser(user, !user && wasLoggedIn ? await askAboutBan() : '');
}

/**
 * @param {string} path Any route that answers with a user and sets the cookie.
 * @param {object} credentials
 */
export async function logIn(path, credentials) {
  const { user } = await send('POST', path, credentials);
  const isGuestsEnd = session.user?.guest && session.user.id !== user.id;
  if (isGuestsEnd) session.dispatchEvent(new Event('guestEnds'));
  setUser(user);
}

/** @type {Promise<Ruleset[]> | null} */
let rulesets = null;

/** @param {Ruleset} ruleset */
export function noteCover({ id, files }) {
  if (files?.cover) covers.set(id, files.base + files.cover);
}

export function loadRulesets() {
  rulesets ??= getAll('/rulesets').then(
    (all) => {
      all.forEach(noteCover);
      return all;
    },
    (error) => {
      forgetRulesets();
      throw error;
    },
  );
  return rulesets;
}

export function forgetRulesets() {
  rulesets = null;
}

/**
 * @param {Ruleset[]} all
 * @param {string} id
 */
export function rulesetName(all, id) {
  return all.find((ruleset) => ruleset.id === id)?.name ?? id;
}
