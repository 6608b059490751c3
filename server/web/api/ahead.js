// Replies that are here, or on their way, before they are asked for. Each serves one request.

/** @type {Map<string, Promise<Response>>} By the path below /api/v1. */
const replies = new Map();

// A table's page comes with the replies that its first screen needs.
const inPage = document.getElementById('replies');
/** @type {{now?: number, items?: {path: string, body: object}[]}} */
const { now, items = [] } = JSON.parse(inPage?.textContent ?? '{}');
const bodies = new Map(items.splice(0).map(({ path, body }) => [path, body]));
inPage?.remove();

/** When the page was made, by the server's clock, if it says. */
export const pageMadeAt = now;

/**
 * Not as a Response, whose reading would put the first move off by a frame.
 * @param {string} path
 */
export function takeFromPage(path) {
  const body = bodies.get(path);
  bodies.delete(path);
  return body;
}

// WebKit gives what the page has preloaded only to a request with just these options.
for (const link of document.querySelectorAll('link[rel=preload][as=fetch]')) {
  const path = link.getAttribute('href')?.slice('/api/v1'.length) ?? '';
  fetchAhead(path, { mode: 'no-cors', credentials: 'include' });
}

/**
 * @param {string} path
 * @param {RequestInit} [init]
 */
export function fetchAhead(path, init) {
  if (replies.has(path) || bodies.has(path)) return;
  const reply = fetch(`/api/v1${path}`, { ...init, signal: AbortSignal.timeout(30_000) });
  // Whoever takes it hears of the failure.
  reply.catch(() => {});
  replies.set(path, reply);
}

/**
 * @param {string} path
 * @param {RequestInit} init
 */
export function takeAhead(path, { method = 'GET' }) {
  if (method !== 'GET') forgetAhead();
  const reply = replies.get(path);
  replies.delete(path);
  return reply;
}

/** For when they may be out of date. */
export function forgetAhead() {
  replies.clear();
  bodies.clear();
}
