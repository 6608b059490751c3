// The requests whose body, or whose reply, is a map's file.

import { open, withQuery } from '../api/client.js';
import { saveFile } from '../ui/download.js';

/**
 * @typedef {import('../api/types.js').MapParts} MapParts
 * @typedef {import('../api/types.js').MapProblem} MapProblem
 * @typedef {object} Verdict
 * @property {boolean} valid
 * @property {string | null} ruleset
 * @property {boolean} needsEncoding
 * @property {MapProblem[]} problems
 */

const FILE_BYTES_MAX = 1024 * 1024;

/**
 * @param {string | Blob} body
 * @param {{ruleset?: string, withMap?: boolean}} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<MapParts & Verdict>}
 */
export async function checkMap(body, query, signal) {
  if (body instanceof Blob && body.size > FILE_BYTES_MAX) {
    throw new Error('That file is too large. A map may be up to 1 MB.');
  }
  const response = await open(withQuery('/maps/check', query), { method: 'POST', body, signal });
  return response.json();
}

/**
 * Has the browser save a map as a file. JSON needs no server, so it works for a map with errors.
 * @param {object} file
 * @param {string} name
 * @param {'json' | 'csv'} format
 */
export async function download(file, name, format) {
  const body = JSON.stringify(file);
  const content =
    format === 'json'
      ? new Blob([body], { type: 'application/json' })
      : await (await open('/maps/convert?format=csv', { method: 'POST', body })).blob();
  saveFile(`${name}.${format}`, content);
}
