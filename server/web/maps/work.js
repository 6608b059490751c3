// The work in the editor: the map's name, whether it is saved, and keeping it until then.

import { packVersion } from './draft.js';
import { saveMap } from './saving.js';
import { Keeper, editorAddress } from './unsaved.js';
/** @import { Version } from './draft.js' */
/** @import { Editor } from './editor.js' */
/** @import { MapParts } from './requests.js' */
/** @import { Original, Outcome } from './saving.js' */
/** @import { UnsavedMap } from './unsaved.js' */

/** @typedef {{version: Version, name: string}} Snapshot */

// A drag changes the map in every frame, and a large map is slow to write.
const KEEP_AFTER_MS = 250;

/** Fires `change` when anything that it shows does. */
export class Work extends EventTarget {
  /** Whether the browser has refused to keep the latest changes. */
  isAtRisk = false;
  /** @type {Snapshot | null} The saved map or the blank board, which needs no keeping. */
  #clean;
  /** @type {Version | null} One that came whole from a file or a tiling. */
  #loaded = null;
  #keeper;
  #signal;
  #timer = 0;

  /**
   * @param {Editor} editor
   * @param {{original: Original | null, unsaved: UnsavedMap | null}} source
   * @param {AbortSignal} signal
   */
  constructor(editor, { original, unsaved }, signal) {
    super();
    this.editor = editor;
    this.original = original;
    this.name = unsaved?.name ?? original?.name ?? '';
    this.#clean = unsaved ? null : { version: editor.draft.now, name: this.name };
    this.#keeper = new Keeper(unsaved);
    this.#signal = signal;
    editor.draft.addEventListener('change', () => this.#keepSoon());
  }

  get title() {
    return this.name.trim() || untitled(this.editor.ruleset);
  }

  get isClean() {
    return this.#clean?.version === this.editor.draft.now && this.#clean.name === this.name;
  }

  get isSaved() {
    return this.original !== null && this.isClean;
  }

  /** @param {string} name */
  rename(name) {
    this.name = name;
    this.#keepSoon();
    this.dispatchEvent(new Event('change'));
  }

  /**
   * Undo does not outlast the page, so what was drawn before stays as an unsaved map of its own.
   * @param {MapParts & {name?: string}} map
   */
  load(map) {
    const { draft } = this.editor;
    this.keepChanges();
    if (draft.now !== this.#loaded && draft.now.paint.size > 0) this.#keeper.startAnother();
    this.name ||= map.name ?? '';
    this.editor.load(map);
    this.#loaded = draft.now;
    this.keepChanges();
  }

  /** A map that was opened from a file, and so is not saved although it is unchanged. */
  markAsUnsaved() {
    this.#clean = null;
    this.#keep();
  }

  /** Keeps at once what is waiting to be kept. */
  keepChanges() {
    if (this.#timer || this.isAtRisk) this.#keep();
  }

  /** @returns {Promise<Outcome | null>} Null if it was given up. */
  async save() {
    const { draft, ruleset } = this.editor;
    // The player may draw on while the request is under way.
    const sent = { version: draft.now, name: this.name };
    const query = { name: this.title, ruleset: ruleset.id };
    this.keepChanges();
    const outcome = await saveMap(draft.toFile(query.name), query, this.original, this.#signal);
    if (!outcome) return null;
    const { id, name, ownerId } = outcome.saved;
    this.original = { id, name, ownerId };
    if (this.name === sent.name) this.name = name;
    this.#clean = { version: sent.version, name };
    this.#keep();
    return outcome;
  }

  #keepSoon() {
    this.#timer ||= setTimeout(() => this.#keep(), KEEP_AFTER_MS);
  }

  #keep() {
    const { name, original, editor: { draft, ruleset } } = this;
    clearTimeout(this.#timer);
    this.#timer = 0;
    if (this.isClean) this.#keeper.discard();
    this.isAtRisk =
      !this.isClean &&
      !this.#keeper.keep({ ruleset: ruleset.id, name, original, version: packVersion(draft.now) });
    if (this.#signal.aborted) return;
    const address = editorAddress(ruleset.id, original, this.#keeper.id);
    // Safari allows only so many of these a minute.
    if (address !== location.pathname + location.search) {
      history.replaceState(history.state, '', address);
    }
    this.dispatchEvent(new Event('change'));
  }
}

/** @param {{name: string}} ruleset */
export function untitled({ name }) {
  return `Untitled ${name} map`;
}
