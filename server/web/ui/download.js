// Saving files from the page.

import { open } from '../api/client.js';
import { h } from './dom.js';

const KEPT_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob} content
 */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/**
 * Saves a route's reply under the server's name for it. A plain link could not show a refusal.
 * @param {string} path
 */
export async function download(path) {
  const response = await open(path, {});
  const name = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '');
  saveFile(name?.[1] ?? 'turnkeep.json', await response.blob());
}
