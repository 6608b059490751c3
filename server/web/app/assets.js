// The client's own files. The build names each by its content, and lists them in the page.

import { h } from '../ui/dom.js';
import { fetchIntoCache, reloadUnlessLooping } from './missing-files.js';

/** @type {{files: Record<string, string>, parts: Record<string, string[]>}} */
const catalogue = JSON.parse(document.getElementById('catalogue')?.textContent ?? '');

/** @type {Map<string, Promise<any>>} */
const parts = new Map();

/** @param {string} path Of a picture or another plain file, such as `icons/icon.svg`. */
export function assetAddress(path) {
  return catalogue.files[path];
}

/** @type {Map<string, string>} Those of the games in Lua, which the API serves. */
export const covers = new Map();

/** @param {string} name A folder, such as `games/maze`. */
export function hasPart(name) {
  return name in catalogue.parts;
}

/** @param {string} href */
export function applyStylesheet(href) {
  return new Promise((onload, reject) => {
    function onerror() {
      // Or the next try would take it for loaded.
      link.remove();
      reject(new Error(`Could not load ${href}.`));
    }
    const link = document.head.appendChild(h('link', { rel: 'stylesheet', href, onload, onerror }));
  });
}

/**
 * The server has been upgraded since this page was loaded.
 * @param {string} name
 * @returns {Promise<never>}
 */
function startAfresh(name) {
  if (reloadUnlessLooping()) return new Promise(() => {});
  throw new Error(`The server does not have this page's ${name}.`);
}

/**
 * Whether a page that was loaded now would list the part, which an upgrade may have added.
 * @param {string} name
 */
async function isOnServer(name) {
  const page = await fetch('/');
  if (!page.ok) throw new Error(`Could not look for ${name}.`);
  return (await page.text()).includes(JSON.stringify(name));
}

/** @param {string} name */
async function fetchPart(name) {
  const addresses = catalogue.parts[name];
  if (!addresses) return (await isOnServer(name)) ? startAfresh(name) : null;
  // A table's page comes with links to its game's files.
  const unlinked = addresses.filter((href) => !document.querySelector(`link[href="${href}"]`));
  // Not imported at once, since a browser never tries again for a module that has failed.
  const found = await Promise.all(unlinked.map(fetchIntoCache));
  if (found.includes(false)) await startAfresh(name);
  const sheets = unlinked.filter((href) => href.endsWith('.css'));
  const [{ part }] = await Promise.all([import(addresses[0]), ...sheets.map(applyStylesheet)]);
  return part;
}

/**
 * Gives the exports of a folder's index.js, once its style.css applies, if it has one.
 * Gives null if the server has no such folder.
 * @param {string} name The folder, such as `admin`.
 */
export function loadPart(name) {
  const loading =
    parts.get(name) ??
    fetchPart(name).catch((error) => {
      parts.delete(name);
      throw error;
    });
  parts.set(name, loading);
  return loading;
}
