// Keeps the app's badge and its notifications true to the games that wait for the player.
// Between visits the service worker does that, from what each push says.

import { accountSignal, getAll } from '../api/client.js';
import { unsent } from '../app/unsent.js';
import { push, shownNotifications } from './subscription.js';

const GATHER_MS = 300;
const ANSWERED_BY_MOVING = ['turn', 'deadline'];

let timer = 0;
let counting = new AbortController();

async function count() {
  // An earlier count must not land after this one.
  counting.abort();
  counting = new AbortController();
  const signal = AbortSignal.any([accountSignal(), counting.signal]);
  // First, so that one which arrives meanwhile is not judged by an older list.
  const notifications = await shownNotifications();
  const games = await getAll('/me/games?turn=mine', signal);
  if (!push.channel) return;
  for (const notification of notifications) {
    const isWaiting = games.some(({ id }) => id === notification.tag);
    if (!isWaiting && ANSWERED_BY_MOVING.includes(notification.data?.kind)) notification.close();
  }
  await navigator.setAppBadge?.(games.length);
}

/** Does nothing on a device that gets no pushes, where a badge would soon be wrong. */
export function recountWaiting() {
  clearTimeout(timer);
  if (push.channel) timer = setTimeout(() => count().catch(() => {}), GATHER_MS);
}

push.addEventListener('change', recountWaiting);
document.addEventListener('visibilitychange', () => document.hidden || recountWaiting());

// A move may arrive after its player has left the table.
unsent.addEventListener('delivered', (event) => {
  const { parcel, reply } = /** @type {CustomEvent} */ (event).detail;
  if (parcel.kind === 'move' && !reply.toMove.includes(reply.you)) recountWaiting();
});
