// Maps that are not saved yet, kept in the browser. Each has an id of its own, which the editor's
// address carries, and holds all that is needed to open it, so no request can lose it.

import { withQuery } from '../api/client.js';
import { MAP_PREFIX, keepValue, kept, keptNames } from '../app/kept.js';
/** @import { PackedVersion } from './draft.js' */
/** @import { Original } from './saving.js' */

/**
 * @typedef {object} Work
 * @property {string} ruleset
 * @property {string} name
 * @property {Original | null} original
 * @property {PackedVersion} version
 *
 * @typedef {Work & {id: string, stamp: string, keptAt: string}} UnsavedMap
 *   `stamp` is new with each write, and so shows whether another tab has written since.
 */

const randomId = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

/**
 * @param {string | null} id
 * @returns {UnsavedMap | null}
 */
export function unsavedMap(id) {
  return id ? kept(MAP_PREFIX + id) : null;
}

/** @returns {UnsavedMap[]} The latest first. */
export function unsavedMaps() {
  return keptNames(MAP_PREFIX)
    .map((name) => kept(name))
    .filter((map) => map?.keptAt)
    .sort((a, b) => b.keptAt.localeCompare(a.keptAt));
}

/** @param {string} id */
export function discardUnsaved(id) {
  keepValue(MAP_PREFIX + id, null);
}

/**
 * @param {string} ruleset
 * @param {{id: string} | null} original
 * @param {string | null} unsavedId
 */
export function editorAddress(ruleset, original, unsavedId) {
  const path = original ? `/maps/${original.id}` : withQuery('/maps/new', { ruleset });
  return withQuery(path, { draft: unsavedId });
}

/** One editor's place in the storage. It never writes over, or discards, another tab's work. */
export class Keeper {
  /** @type {{id: string, stamp: string} | null} */
  #last;

  /** @param {UnsavedMap | null} opened */
  constructor(opened) {
    this.#last = opened && { id: opened.id, stamp: opened.stamp };
  }

  get id() {
    return this.#last?.id ?? null;
  }

  /**
   * @param {Work} work
   * @returns {boolean} False if the browser would not take it.
   */
  keep(work) {
    const mark = { id: this.#ownId() ?? randomId(), stamp: randomId() };
    const isKept =
      keepValue(MAP_PREFIX + mark.id, { ...work, ...mark, keptAt: new Date().toJSON() });
    if (isKept) this.#last = mark;
    return isKept;
  }

  discard() {
    const id = this.#ownId();
    if (id) discardUnsaved(id);
    this.startAnother();
  }

  /** Leaves what is kept as it is, and keeps what follows beside it. */
  startAnother() {
    this.#last = null;
  }

  #ownId() {
    const stored = unsavedMap(this.id);
    return !stored || stored.stamp === this.#last?.stamp ? this.id : null;
  }
}
