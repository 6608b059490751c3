// The requests about maps that the editor and the maps page share.

import { open, send, withQuery } from '../api/client.js';
import { Unreachable } from '../api/connection.js';
import { saveFile } from '../ui/download.js';
/** @import { MapVerdict, Outline, Province } from '../api/types.js' */
/** @import { Board } from '../board/geometry.js' */

/**
 * @typedef {{board: Board | null, provinces?: Record<string, Region> | null}} MapParts
 * @typedef {Province & {geometry: Outline}} Region
 */

const FILE_BYTES_MAX = 1024 * 1024;
const ANSWER_WITHIN_MS = 60_000;

/**
 * Gives the whole reply, or throws Refusal or Unreachable.
 * @param {string} path
 * @param {string | Blob} body
 * @param {AbortSignal} [leaving]
 */
async function postFile(path, body, leaving) {
  const timeout = AbortSignal.timeout(ANSWER_WITHIN_MS);
  const signal = leaving ? AbortSignal.any([leaving, timeout]) : timeout;
  const response = await open(path, { method: 'POST', body, signal });
  return response.blob().catch(() => Promise.reject(new Unreachable()));
}

/**
 * @param {string | Blob} body
 * @param {{ruleset?: string, withMap?: boolean}} query
 * @param {AbortSignal} [signal]
 * @returns {Promise<MapVerdict & MapParts>}
 */
export async function checkMap(body, query, signal) {
  if (body instanceof Blob && body.size > FILE_BYTES_MAX) {
    throw new Error('That file is too large. A map may be up to 1 MB.');
  }
  const reply = await postFile(withQuery('/maps/check', query), body, signal);
  return JSON.parse(await reply.text());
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
      : await postFile('/maps/convert?format=csv', body);
  saveFile(`${name}.${format}`, content);
}

/**
 * One that has gone already is as wanted.
 * @param {string} id
 */
export function deleteMap(id) {
  return send('DELETE', `/maps/${id}`)
    .catch((error) => error.status === 404 || Promise.reject(error));
}
