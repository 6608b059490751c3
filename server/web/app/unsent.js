// Moves and chat lines that the server has yet to answer. They are kept in the browser, and the
// next page to open sends them. Their keys make each count once, even if two tabs send it.

import { Refusal, deliverKeyed, newKey } from '../api/client.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { keepValue, kept } from './kept.js';
import { session } from './session.js';

/**
 * @typedef {object} Parcel
 * @property {'move' | 'chat'} kind
 * @property {string} gameId
 * @property {string} path
 * @property {any} body
 * @property {Record<string, string>} [headers]
 * @property {import('../api/types.js').Entry} [entry] A move as the log will tell it.
 *
 * @typedef {Parcel & {key: string, isLate?: boolean, isUnkept?: boolean}} Unsent
 *   It is late once that is worth showing, and unkept if the browser's storage would not take it.
 */

const LATE_AFTER_MS = 1500;
const FAILURES = { move: 'Your move was not played. ', chat: 'Your message was not sent. ' };

/**
 * Fires `change` when `parcels` does, `delivered` with a parcel and its reply as the detail, and
 * `returned` when a chat line is back among the drafts.
 */
export const unsent = Object.assign(new EventTarget(), { parcels: /** @type {Unsent[]} */ ([]) });

/** @type {Map<string, Promise<unknown>>} The last parcel to each path, as they go in order. */
const lastTo = new Map();
let account = { id: session.user?.id, leave: new AbortController() };

/** @returns {Unsent[]} */
const stored = () => kept('unsent') ?? [];

/** @param {Unsent} parcel */
function forget(parcel) {
  const rest = stored().filter(({ key }) => key !== parcel.key);
  keepValue('unsent', rest.length > 0 ? rest : null);
}

/** @param {Unsent[]} parcels */
function show(parcels) {
  unsent.parcels = parcels;
  unsent.dispatchEvent(new Event('change'));
}

/** @param {unknown} error */
export function whyRefused(error) {
  if (error instanceof Refusal && error.code === 'stale') {
    return 'The game changed before your move arrived, so it was not played.';
  }
  return error instanceof Error ? error.message : String(error);
}

/** @param {Unsent} parcel */
async function carry(parcel) {
  const { signal } = account.leave;
  const { path, body, key, headers } = parcel;
  const markLate = () => {
    parcel.isLate = true;
    show(unsent.parcels);
  };
  const timer = setTimeout(markLate, LATE_AFTER_MS);
  show([...unsent.parcels, parcel]);
  const post = () => deliverKeyed(path, body, key, { headers, signal });
  const sending = (lastTo.get(path) ?? Promise.resolve()).then(post, post);
  lastTo.set(path, sending);
  try {
    const { body: reply } = await sending;
    forget(parcel);
    unsent.dispatchEvent(new CustomEvent('delivered', { detail: { parcel, reply } }));
    return reply;
  } catch (error) {
    // Otherwise it waits until its owner has logged in again.
    if (error instanceof Refusal && error.status !== 401) forget(parcel);
    throw error;
  } finally {
    clearTimeout(timer);
    show(unsent.parcels.filter((other) => other !== parcel));
  }
}

/**
 * Gives the server's reply, however long that takes, or throws its refusal.
 * @param {Parcel} content
 */
export function keepAndSend(content) {
  const parcel = { ...content, key: newKey() };
  const isKept = keepValue('unsent', [...stored(), parcel]);
  return carry({ ...parcel, isUnkept: !isKept });
}

/**
 * Puts a line that could not be sent back where it was typed.
 * @param {Parcel} parcel
 */
export function returnChatLine({ gameId, body }) {
  const name = `chat.${gameId}`;
  keepValue(name, [kept(name), body.text].filter(Boolean).join(' '));
  unsent.dispatchEvent(new Event('returned'));
}

/**
 * @param {Unsent} parcel
 * @param {Error} error
 */
function report(parcel, error) {
  if (!(error instanceof Refusal) || error.status === 401) return;
  if (parcel.kind === 'chat') returnChatLine(parcel);
  const href = `/games/${parcel.gameId}`;
  const link = location.pathname !== href && [' ', h('a', { href }, 'Go to the table')];
  toast([error.code !== 'stale' && FAILURES[parcel.kind], whyRefused(error), link], 'error');
}

function followAccount() {
  if (session.user?.id === account.id) return;
  account.leave.abort();
  account = { id: session.user?.id, leave: new AbortController() };
  for (const parcel of session.user ? stored() : []) {
    carry({ ...parcel, isLate: true }).catch((error) => report(parcel, error));
  }
}

session.addEventListener('change', followAccount);
