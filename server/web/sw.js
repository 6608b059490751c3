// Shows pushes, and gives the installed app a page to show with no connection. It stores nothing,
// so it can never serve old code or an old game.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/* eslint-disable no-restricted-syntax -- The build puts the files' real names in this one. */
const PICTURES = { icon: '/assets/icons/icon-192.png', badge: '/assets/icons/status-bar.png' };
/* eslint-enable no-restricted-syntax */

// A browser lets a tap open a window only for a moment.
const ANSWER_WITHIN_MS = 400;

const OFFLINE_PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="refresh" content="5">
<title>Offline · Turnkeep</title>
<style>
  body { display: grid; place-content: center; min-height: 90vh; padding: 0 1.5rem;
    background: #1d3531; color: #f8efdc; font: 1.1rem/1.5 Georgia, serif; text-align: center }
</style>
<main>
  <h1>Turnkeep cannot be reached</h1>
  <p>Your games are safe. This page will load when the connection is back.</p>
</main>`;

function offlinePage() {
  const headers = {
    'Content-Type': 'text/html; charset=utf-8',
    'Content-Security-Policy': "default-src 'none'; style-src 'unsafe-inline'",
  };
  return new Response(OFFLINE_PAGE, { status: 503, headers });
}

/** @param {FetchEvent} event */
async function fetchPage(event) {
  return (await event.preloadResponse) ?? fetch(event.request);
}

// Starting a worker takes time, so as little as possible waits for this one: a page is fetched
// while it starts, and where the browser allows, the other requests pass it by.
worker.addEventListener('install', (event) => {
  const or = ['cors', 'no-cors', 'same-origin'].map((requestMode) => ({ requestMode }));
  /** @type {any} */ (event).addRoutes?.({ condition: { or }, source: 'network' }).catch(() => {});
  worker.skipWaiting();
});

worker.addEventListener('activate', (event) => {
  event.waitUntil(worker.registration.navigationPreload.enable());
});

worker.addEventListener('fetch', (event) => {
  if (event.request.mode === 'navigate') event.respondWith(fetchPage(event).catch(offlinePage));
});

/**
 * @typedef {object} Notice
 * @property {string} [kind]
 * @property {string} [title]
 * @property {string} [body]
 * @property {string} [url]
 * @property {string} [tag] Its game's id.
 * @property {number} [waiting] How many games wait for the player's move.
 */

/**
 * @param {PushMessageData | null} data
 * @returns {Notice}
 */
function readNotice(data) {
  try {
    return data?.json() ?? {};
  } catch {
    return {};
  }
}

/** @param {Notice} notice */
async function showNotice({ kind, title, body, url, tag }) {
  const { registration } = worker;
  const options = {
    body: body ?? 'There is news of your games.',
    tag: tag || 'news',
    renotify: true,
    ...PICTURES,
    data: { kind, url },
  };
  // Without `renotify`, one with the same tag would replace the last in silence, or not at all.
  if (!('renotify' in Notification.prototype)) {
    const earlier = await registration.getNotifications({ tag: options.tag }).catch(() => []);
    for (const notification of earlier) notification.close();
  }
  await registration.showNotification(title || 'Turnkeep', options);
}

// Every push is shown, even one that cannot be read or whose table is in view. Safari ends a
// subscription whose pushes show nothing, Firefox rations them, and Chrome shows words of its own.
worker.addEventListener('push', (event) => {
  const notice = readNotice(event.data);
  event.waitUntil(showNotice(notice));
  if (notice.waiting === undefined) return;
  event.waitUntil(worker.navigator.setAppBadge?.(notice.waiting).catch(() => {}));
});

/** @param {string} address */
async function openPage(address) {
  const { pathname } = new URL(address, worker.location.origin);
  const pages = await worker.clients.matchAll({ type: 'window', includeUncontrolled: true });
  // A client's `url` is the one that it was loaded at, so each is asked where it is now.
  const there = await Promise.any(pages.map((page) => ifShowing(page, pathname))).catch(() => null);
  if (await there?.focus().catch(() => null)) return;
  await worker.clients.openWindow(worker.location.origin + pathname);
}

/**
 * Fails if the page shows something else, or is asleep.
 * @param {WindowClient} page
 * @param {string} pathname
 * @returns {Promise<WindowClient>}
 */
function ifShowing(page, pathname) {
  return new Promise((resolve, reject) => {
    const answer = (/** @type {string} */ shown) => (shown === pathname ? resolve(page) : reject());
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => answer(data);
    page.postMessage('where', [port2]);
    setTimeout(() => answer(new URL(page.url).pathname), ANSWER_WITHIN_MS);
  });
}

worker.addEventListener('notificationclick', (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data?.url ?? '/'));
});

/**
 * @param {string} path
 * @param {object} [body] Makes it a POST.
 */
async function ask(path, body) {
  const headers = { 'Content-Type': 'application/json' };
  const init = body && { method: 'POST', headers, body: JSON.stringify(body) };
  const response = await fetch(`/api/v1${path}`, init);
  if (!response.ok) throw new Error(`${path} answered with status ${response.status}.`);
  return response.json();
}

/** Only for a log-in that has a channel, since only the page knows whether to add one. */
async function renewChannel() {
  /** @type {{items: {thisDevice: boolean}[]}} */
  const { items } = await ask('/me/channels');
  if (!items.some(({ thisDevice }) => thisDevice)) return;
  const applicationServerKey = (await ask('/session')).push.publicKey;
  const { pushManager } = worker.registration;
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { endpoint: target, keys } = subscription.toJSON();
  await ask('/me/channels', { kind: 'push', target, keys });
}

worker.addEventListener('pushsubscriptionchange', (event) => {
  // The pages take the same lock, in push/subscription.js.
  const renewed = worker.navigator.locks.request('turnkeep.push', renewChannel);
  // If it fails, the next visit mends it.
  /** @type {ExtendableEvent} */ (event).waitUntil(renewed.catch(() => {}));
});
