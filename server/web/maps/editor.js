// What the editor's parts share: the draft, the tool, the selection and the problems.

import { Refusal } from '../api/client.js';
import { specOf } from '../board/drawing.js';
import { Draft, versionOf } from './draft.js';
import { checkMap } from './requests.js';
import { isUsable, makeTools } from './tools.js';

/**
 * @typedef {import('../board/geometry.js').BoardElement} BoardElement
 * @typedef {import('../board/geometry.js').Place} Place
 * @typedef {import('../api/types.js').MapParts} MapParts
 * @typedef {import('../api/types.js').MapProblem & {places: Place[]}} Problem
 * @typedef {import('../api/types.js').MappedRuleset} MappedRuleset
 */

const CHECK_AFTER_MS = 500;
const CHECK_AGAIN_MS = 5000;

/** Fires `change` for the tool, the selection or the draft, and `checked` for the problems. */
export class Editor extends EventTarget {
  /** @type {Place | null} */
  selected = null;
  /** @type {Problem[]} */
  problems = [];
  isChecked = false;
  #timer = 0;
  #checking = new AbortController();

  /**
   * @param {MappedRuleset} ruleset
   * @param {MapParts} map
   */
  constructor(ruleset, map) {
    super();
    this.ruleset = ruleset;
    this.specs = ruleset.maps.elements;
    this.draft = new Draft(versionOf(map, this.specs));
    this.tools = makeTools(this.draft, this.specs, () => this.selected);
    if (ruleset.maps.notation) this.tools = this.tools.filter(({ reshapes }) => !reshapes);
    this.tool = this.tools[map.board ? 1 : 0];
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

  /** @param {import('./tools.js').Tool} tool */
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
    return this.draft.elementsOn(selected).flatMap((element) => this.#sharing(selected, element));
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
   * Gives an element new parameters, on every cell of its region if it has one.
   * @param {Place} place
   * @param {BoardElement} element
   * @param {Record<string, string>} parameters
   */
  setParameters(place, element, parameters) {
    const { draft } = this;
    const places = this.#sharing(place, element);
    draft.begin();
    for (const each of places) {
      draft.put(
        each,
        draft
          .elementsOn(each)
          .map((old) => (old.type === element.type ? { ...old, parameters } : old)),
      );
    }
    draft.changed();
  }

  /**
   * @param {Place} place
   * @param {BoardElement} element
   */
  #sharing(place, { type, parameters }) {
    const spec = specOf(this.specs, type);
    return spec.regionKey ? this.draft.region(spec, parameters?.[spec.regionKey]) : [place];
  }

  #forgetPlaces() {
    this.selected = null;
    this.problems = [];
    if (!isUsable(this.tool, this.draft)) this.tool = this.tools[0];
  }

  /** @param {number} delay */
  #checkSoon(delay) {
    this.destroy();
    this.isChecked = false;
    this.#checking = new AbortController();
    this.#timer = setTimeout(() => this.#check(this.#checking.signal), delay);
  }

  /** @param {AbortSignal} signal */
  async #check(signal) {
    try {
      const file = JSON.stringify(this.draft.toFile('Draft'));
      const { problems } = await checkMap(file, { ruleset: this.ruleset.id }, signal);
      this.problems = problems.map((problem) => ({
        ...problem,
        places: this.draft.locate(problem.place, this.specs),
      }));
    } catch (error) {
      if (signal.aborted) return;
      if (!(error instanceof Refusal) || error.status === 429) {
        this.#checkSoon(CHECK_AGAIN_MS);
        return;
      }
      const nowhere = { row: null, column: null, place: null, places: [] };
      this.problems = [{ severity: 'error', message: error.message, ...nowhere }];
    }
    this.isChecked = true;
    this.dispatchEvent(new Event('checked'));
  }
}
