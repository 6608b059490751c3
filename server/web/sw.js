// Gives the installed app a page to show with no connection. It stores nothing, so it can never
// serve old code or an old game.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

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
