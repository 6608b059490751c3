// What must work before the rest of the client does, or where it cannot. The build puts this in the
// page itself. It may use only what old browsers have.

import { fetchIntoCache, reloadUnlessLooping } from './missing-files.js';

const root = document.documentElement;
const loaded = new Promise((resolve) => addEventListener('load', resolve));

function applyTheme() {
  try {
    root.dataset.theme = localStorage.getItem('turnkeep.theme') ?? 'auto';
  } catch {
    // Storage is blocked, and the device's theme applies.
  }
}

/** The newest of what the client uses. */
function isRecentBrowser() {
  return (
    'groupBy' in Map &&
    'any' in AbortSignal &&
    CSS.supports('color', 'light-dark(red, red)') &&
    CSS.supports('selector(:has(a))')
  );
}

/** @param {string} id Of one of the messages in index.html, which replaces all else. */
async function showMessage(id) {
  await loaded;
  const message = /** @type {HTMLElement} */ (document.getElementById(id));
  message.hidden = false;
  document.body.textContent = '';
  document.body.appendChild(message);
}

/** Fetches again each script or stylesheet that fails to load, and then reloads the page. */
function watchForMissingFiles() {
  let pending = 0;
  let isUnreachable = false;
  /** @param {Event} event */
  async function recover({ target }) {
    const { src, href } = /** @type {{src?: string, href?: string}} */ (target);
    const address = src ?? href ?? '';
    // A proxy or an extension may add files of its own.
    if (!/\/assets\/.*\.(js|css)$/.test(address) || !address.startsWith(location.origin)) return;
    pending++;
    await fetchIntoCache(address).catch(() => (isUnreachable = true));
    await loaded;
    if (--pending > 0) return;
    if (isUnreachable || !reloadUnlessLooping()) showMessage('not-loaded');
  }
  addEventListener('error', recover, true);
}

applyTheme();
if (isRecentBrowser()) watchForMissingFiles();
else {
  root.dataset.tooOld = '';
  showMessage('too-old');
}
