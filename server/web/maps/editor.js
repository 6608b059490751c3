// What the editor's parts share: the draft, the tool, the selection and the problems.

import { Refusal } from '../api/client.js';
import { rest } from '../api/connection.js';
import { specOf } from '../board/drawing.js';
import { Draft, foldKey, versionOf } from './draft.js';
import { checkMap } from './requests.js';
import { isUsable, makeTools, withValue } from './tools.js';
/** @import { MapProblem } from '../api/types.js' */
/** @import { BoardElement, Place } from '../board/geometry.js' */
/** @import { Version } from './draft.js' */
/** @import { MappedRuleset } from './own-maps.js' */
/** @import { MapParts } from './requests.js' */
/** @import { Tool } from './tools.js' */

/** @typedef {MapProblem & {places: Place[]}} Problem */

const CHECK_AFTER_MS = 500;
const CHECK_AGAIN_MS = 5000;
// These refuse the map itself. Any other failure says nothing about it.
const VERDICT_STATUSES = [400, 413, 422];

/** Fires `change` for the tool, the selection, the draft or the problems. */
export class Editor extends EventTarget {
  /** @type {Place | null} */
  selected = null;
  /** @type {Problem[]} */
  problems = [];
  /** @type {'waiting' | 'failed' | 'done'} Of the draft as it is now. */
  check = 'waiting';
  #timer = 0;
  #checking = new AbortController();

  /**
   * @param {MappedRuleset} ruleset
   * @param {Version} first
   */
  constructor(ruleset, first) {
    super();
    this.ruleset = ruleset;
    this.specs = ruleset.maps.elements;
    this.draft = new Draft(first);
    this.tools = makeTools(this.draft, this.specs, () => this.selected);
    if (ruleset.maps.notation) this.tools = this.tools.filter(({ reshapes }) => !reshapes);
    this.tool = this.tools[first.typed ? 0 : 1];
    let { geometry } = this.draft;
    this.draft.addEventListener('change', () => {
      if (geometry !== this.draft.geometry) this.#forgetPlaces();
      geometry = this.draft.geometry;
      this.#checkSoon(CHECK_AFTER_MS);
      this.dispatchEvent(new Event('change'));
    });
    this.#checkSoon(0);
  }

  destroy() {
    clearTimeout(this.#timer);
    this.#checking.abort();
  }

  /** @param {MapParts} map */
  load(map) {
    this.draft.replace(versionOf(map, this.specs));
  }

  /** @param {Tool} tool */
  choose(tool) {
    this.tool = tool;
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Place | null} place */
  select(place) {
    this.selected = place;
    this.dispatchEvent(new Event('change'));
  }

  /** All that an edit of the selection would change. */
  selectedPlaces() {
    const { selected } = this;
    if (!selected || (this.tool.stroke && !this.tool.spec?.regionKey)) return [];
    return this.draft
      .elementsOn(selected)
      .flatMap((element) => this.#sharing(selected, element))
      .filter((place) => this.draft.has(place));
  }

  /**
   * @param {Place} first
   * @param {boolean} isTap
   */
  beginStroke(first, isTap) {
    const apply = this.tool.stroke?.(first, isTap);
    this.draft.begin();
    this.selected = first;
    return (/** @type {Place} */ place) => apply?.(place);
  }

  /** @param {Place | null} place */
  tap(place) {
    if (!this.tool.stroke) this.select(place);
    if (!this.tool.stroke || !place || !this.tool.aimsAt(place)) return;
    this.beginStroke(place, true)(place);
    this.draft.changed();
  }

  /** @param {Place | null} place */
  erase(place) {
    const { draft } = this;
    if (!place || draft.elementsOn(place).length === 0) return;
    if (draft.now.typed && place.kind === 'cell') return;
    draft.begin();
    draft.put(place, []);
    draft.changed();
  }

  /**
   * Gives an element a new value, on every cell of its region if it has one.
   * @param {Place} place
   * @param {string} type
   * @param {string} name
   * @param {string} value
   * @returns {string | null} Why it cannot have that one.
   */
  setParameter(place, type, name, value) {
    const { draft } = this;
    const element = draft.elementsOn(place).find((it) => it.type === type);
    if (!element || value === (element.parameters?.[name] ?? '')) return null;
    const places = this.#sharing(place, element);
    const fault = name === specOf(this.specs, type).regionKey && this.#faultOfKey(value, places);
    if (fault) return fault;
    const parameters = withValue(element.parameters, name, value);
    draft.begin();
    for (const each of places) {
      draft.put(each,
        draft.elementsOn(each).map((old) => (old.type === type ? { ...old, parameters } : old)));
    }
    draft.changed();
    return null;
  }

  /**
   * Two regions with one key would be one region.
   * @param {string} typed
   * @param {Place[]} own
   */
  #faultOfKey(typed, own) {
    const wanted = foldKey(typed);
    if (!wanted) return 'A key cannot be empty, so the old one stays.';
    const ownCells = new Set(own.map(({ index }) => index));
    const holder = this.draft
      .regionCells(this.specs)
      .find(({ place, key }) => !ownCells.has(place.index) && foldKey(key) === wanted);
    const name = holder?.element.parameters?.name ?? holder?.key;
    return holder && `That is the key of ${name}, so the old one stays.`;
  }

  /**
   * A file may give two regions one key by mistake, and then their names tell them apart.
   * @param {Place} place
   * @param {BoardElement} element
   */
  #sharing(place, { type, parameters }) {
    const spec = specOf(this.specs, type);
    if (!spec.regionKey) return [place];
    const ownKey = parameters?.[spec.regionKey];
    return this.draft
      .regionCells([spec])
      .filter(({ element, key }) => key === ownKey && element.parameters?.name === parameters?.name)
      .map((cell) => cell.place);
  }

  #forgetPlaces() {
    this.selected = null;
    this.problems = [];
    if (!isUsable(this.tool, this.draft)) this.tool = this.tools[0];
  }

  /** @param {number} delay */
  #checkSoon(delay) {
    this.destroy();
    this.check = 'waiting';
    this.#checking = new AbortController();
    this.#timer = setTimeout(() => this.#checkUntilAnswered(this.#checking.signal), delay);
  }

  /** @param {AbortSignal} signal */
  async #checkUntilAnswered(signal) {
    while (!signal.aborted) {
      const problems = await this.#findProblems(signal);
      if (signal.aborted) return;
      this.problems = problems ?? [];
      this.check = problems ? 'done' : 'failed';
      this.dispatchEvent(new Event('change'));
      if (problems) return;
      await rest(CHECK_AGAIN_MS, signal);
    }
  }

  /**
   * @param {AbortSignal} signal
   * @returns {Promise<Problem[] | null>} Null if the server has not said.
   */
  async #findProblems(signal) {
    try {
      const file = JSON.stringify(this.draft.toFile('Draft'));
      const { problems } = await checkMap(file, { ruleset: this.ruleset.id }, signal);
      return problems.map((it) => ({ ...it, places: this.draft.locate(it.place, this.specs) }));
    } catch (error) {
      if (!(error instanceof Refusal && VERDICT_STATUSES.includes(error.status))) return null;
      const nowhere = { row: null, column: null, place: null, places: [] };
      return [{ severity: 'error', message: error.message, ...nowhere }];
    }
  }
}
