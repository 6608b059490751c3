// What each of the editor's tools does to the places that a tap or a drag meets.

import { specOf } from '../board/drawing.js';
import { PLACE_KINDS } from '../board/geometry.js';
import { foldKey } from './draft.js';
/** @import { ElementSpec } from '../api/types.js' */
/** @import { BoardElement, Place, PlaceKind } from '../board/geometry.js' */
/** @import { Draft } from './draft.js' */

/**
 * @typedef {object} Tool
 * @property {string} title
 * @property {string} hint
 * @property {PlaceKind[]} kinds
 * @property {(place: Place) => boolean} aimsAt
 * @property {((first: Place, isTap: boolean) => (place: Place) => void) | null} stroke
 *   Gives what to do at each place of one stroke. Null for a tool that only selects.
 * @property {ElementSpec} [spec] What it paints.
 * @property {string} [picture] If it paints nothing.
 * @property {boolean} [reshapes] It changes the board's shape.
 */

/**
 * @param {ElementSpec} spec
 * @returns {Record<string, string>}
 */
function initialParameters({ parameters }) {
  return Object.fromEntries(
    parameters.flatMap(({ key, initial, required, choices, min }) => {
      const value = initial ?? (required ? (choices?.[0].value ?? min) : null);
      return value === null || value === undefined ? [] : [[key, String(value)]];
    }),
  );
}

/**
 * @param {Record<string, string> | undefined} parameters
 * @param {string} name
 * @param {string} value An empty one is left out.
 */
export function withValue(parameters, name, value) {
  const { [name]: _old, ...others } = parameters ?? {};
  return value ? { ...others, [name]: value } : others;
}

/** @implements {Tool} */
export class Brush {
  /** Whether a stroke on bare cells adds to the last region, and does not start one. */
  extendsRegion = false;

  /**
   * @param {Draft} draft
   * @param {ElementSpec} spec
   * @param {ElementSpec[]} specs
   * @param {() => Place | null} selected
   */
  constructor(draft, spec, specs, selected) {
    this.draft = draft;
    this.spec = spec;
    this.specs = specs;
    this.selected = selected;
    this.title = spec.title;
    this.kinds = spec.places;
    this.parameters = initialParameters(spec);
    const how = spec.regionKey
      ? 'Drag over cells to make one, or out from one to enlarge it.'
      : 'Tap again to remove.';
    this.hint = `${spec.description} ${how}`;
  }

  /** @param {Place} place */
  aimsAt(place) {
    return this.draft.has(place);
  }

  /** @param {Place | null} place */
  elementOn(place) {
    return place
      ? this.draft.elementsOn(place).find(({ type }) => type === this.spec.type)
      : undefined;
  }

  /**
   * @param {Place} first
   * @param {boolean} isTap
   */
  stroke(first, isTap) {
    const { draft, spec } = this;
    const parameters = spec.regionKey ? this.#regionFrom(first) : this.parameters;
    const there = this.elementOn(first);
    const removes =
      isTap &&
      !spec.regionKey &&
      there &&
      spec.parameters.every(({ key }) => there.parameters?.[key] === parameters[key]);
    /** @type {BoardElement} */
    const element = { type: spec.type };
    if (spec.hidden) element.hidden = true;
    if (Object.keys(parameters).length > 0) element.parameters = { ...parameters };
    return (/** @type {Place} */ place) => {
      const kept = draft
        .elementsOn(place)
        .filter(
          ({ type }) =>
            type !== spec.type && !(spec.layer && specOf(this.specs, type).layer === spec.layer),
        );
      draft.put(place, removes ? kept : [...kept, element]);
    };
  }

  /** @param {Place} first */
  #regionFrom(first) {
    const last = this.extendsRegion ? this.elementOn(this.selected()) : undefined;
    return (last ?? this.elementOn(first))?.parameters ?? this.#newRegion();
  }

  /** New regions take the colours in turn, so that neighbours differ. */
  #newRegion() {
    const { draft, spec } = this;
    const keyName = spec.regionKey ?? '';
    const keys = new Set(draft.regionCells(this.specs).map(({ key }) => foldKey(key)));
    let number = 1;
    while (keys.has(`${spec.type}${number}`)) number++;
    const parameters = { ...this.parameters, [keyName]: `${spec.type}${number}` };
    for (const { key, choices } of spec.parameters) {
      if (key === 'name') parameters.name = `${spec.title} ${number}`;
      if (choices?.[0].color) parameters[key] = choices[(number - 1) % choices.length].value;
    }
    return parameters;
  }
}

/**
 * @param {Draft} draft
 * @param {ElementSpec[]} specs
 * @param {() => Place | null} selected
 * @returns {Tool[]} The first selects.
 */
export function makeTools(draft, specs, selected) {
  const isPainted = (/** @type {Place} */ place) =>
    draft.has(place) && draft.elementsOn(place).length > 0;
  const kinds = PLACE_KINDS.filter((kind) => specs.some(({ places }) => places.includes(kind)));
  return [
    {
      title: 'Select',
      hint: 'Tap something to edit it, or drag to move the view.',
      picture: 'M5 3v16l4.5-4 3 6.5 3-1.5-3-6H19Z',
      kinds,
      aimsAt: isPainted,
      stroke: null,
    },
    ...specs.map((spec) => new Brush(draft, spec, specs, selected)),
    {
      title: 'Erase',
      hint: 'Tap or drag to remove what is painted.',
      picture: 'M9 20 3 14 14 3l7 7L11 20M8 9l7 7M9 20h12',
      kinds: PLACE_KINDS,
      aimsAt: isPainted,
      stroke: () => (place) => draft.put(place, []),
    },
    {
      title: 'Cut out',
      hint: 'Tap or drag to take cells out of the board, or to put them back.',
      picture: 'M6 3a3 3 0 1 0 .01 0ZM6 15a3 3 0 1 0 .01 0ZM8 8l13 11M8 16 21 5',
      kinds: ['cell'],
      reshapes: true,
      aimsAt: () => true,
      stroke(first) {
        const cuts = draft.has(first);
        return ({ index }) => (cuts ? draft.now.holes.add(index) : draft.now.holes.delete(index));
      },
    },
  ];
}

/**
 * Typed provinces keep their shapes.
 * @param {Tool} tool
 * @param {Draft} draft
 */
export function isUsable({ stroke, kinds }, draft) {
  return !draft.now.typed || !stroke || !kinds.includes('cell');
}
