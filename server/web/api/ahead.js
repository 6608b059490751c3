// Replies that are here, or on their way, before they are asked for. Each serves one request.

/** @type {Map<string, Promise<Response>>} By the path below /api/v1. */
const replies = new Map();

// A table's page comes with the replies that its first screen needs.
const inPage = document.getElementById('replies');
if (inPage) {
  const { now, items } = JSON.parse(inPage.textContent ?? '');
  inPage.remove();
  // The date tells the page the time by the server's clock.
  const headers = { 'Cache-Control': 'no-store', Date: new Date(now).toUTCString() };
  for (const { path, body } of items) {
    replies.set(path, Promise.resolve(Response.json(body, { headers })));
  }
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
  if (replies.has(path)) return;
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
}
