// What a game has declared about how it looks, with the defaults for all that it has not.

import { capitalised } from '../ui/words.js';
import { standardFace } from './deck.js';
/** @import { ElementSpec } from '../api/types.js' */
/** @import { Face, Layout } from './layout.js' */
/** @import { Item, Kit } from './types.js' */

const COLOURS = new Map(Object.entries({
  red: '#b8352b', orange: '#d9731f', yellow: '#e8b923', green: '#2b7a4b', teal: '#1b7a80',
  blue: '#2a62b0', purple: '#70449f', pink: '#dd7fb0', brown: '#7b5232', grey: '#667078',
  black: '#2b2724', white: '#f4efe4',
}));
const DRAWN_FIELDS = ['key', 'kind', 'name', 'text', 'colour', 'symbol', 'art', 'shape', 'count'];

/**
 * Null if it is no colour.
 * @param {unknown} given A name, or #rrggbb.
 */
export function colourOf(given) {
  const text = String(given).toLowerCase();
  return /^#[\da-f]{6}$/.test(text) ? text : (COLOURS.get(text) ?? null);
}

/** @param {string} name Such as `last_trick`. */
export function spaced(name) {
  return name.replace(/[_-]/g, ' ').replace(/([a-z])(\d)/g, '$1 $2');
}

/**
 * @template T
 * @param {Record<string, T> | undefined} record
 * @param {string} key An author's, which may be `constructor`.
 */
function own(record, key) {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

/**
 * Lua writes an empty list as it does an empty object.
 * @template T
 * @param {T[] | undefined} list
 */
export function listOf(list) {
  return Array.isArray(list) ? list : [];
}

export class Look {
  /**
   * @param {string} ruleset
   * @param {Kit} kit
   * @param {ElementSpec[]} elements
   */
  constructor(ruleset, kit, elements) {
    this.kit = kit;
    this.layout = /** @type {Layout} */ (kit.layout);
    this.elements = elements;
    this.base = `/api/v1/rulesets/${ruleset}/files/${kit.digest}/`;
    /** @type {Map<string, Face>} */
    this.faces = new Map(kit.faces.map((face) => [face.key, face]));
    this.order = new Map(kit.faces.map(({ key }, index) => [key, index]));
  }

  get hasPieces() {
    return this.kit.faces.length > 0 && this.kit.faces.every(({ kind }) => kind === 'piece');
  }

  /** @param {string} path In the game's folder. */
  file(path) {
    return this.base + path.split('/').map(encodeURIComponent).join('/');
  }

  /** @param {string | undefined} key */
  face(key) {
    return key === undefined ? undefined : (this.faces.get(key) ?? standardFace(key));
  }

  /**
   * What is printed on a card besides its name and text.
   * @param {Face} face
   * @returns {[name: string, value: string | number][]}
   */
  figures(face) {
    const { fields } = this.layout;
    const names = fields
      ? listOf(fields)
      : Object.keys(face).filter((name) =>
          typeof face[name] === 'number' && !DRAWN_FIELDS.includes(name));
    return names.flatMap((name) => {
      const value = own(face, name);
      return typeof value === 'number' || typeof value === 'string' ? [[spaced(name), value]] : [];
    });
  }

  /** @param {string} name */
  pile(name) {
    return own(this.layout.piles, name) ?? {};
  }

  /** @param {string} name */
  pileTitle(name) {
    return this.pile(name).title || capitalised(spaced(name));
  }

  /**
   * False for one that is not shown.
   * @param {string} name
   */
  counterTitle(name) {
    return own(this.layout.counters, name)?.title ?? capitalised(spaced(name));
  }

  /** @param {string} action */
  label(action) {
    return own(this.kit.labels, action) ?? capitalised(spaced(action));
  }

  /**
   * A hand in the order in which it is shown. Each item keeps its index in the pile.
   * @param {Item[]} items
   * @param {string | false | undefined} by A field of the faces; by default, their own order.
   */
  sorted(items, by) {
    const entries = items.map((item, index) => ({ item, index }));
    if (by === false || items.some((item) => (item.face ?? item.value ?? null) === null)) {
      return entries;
    }
    /** @param {Item} item */
    const rank = ({ face: key = '', value }) => {
      const face = this.face(key);
      return [by ? face?.[by] : 0, value ?? this.order.get(key) ?? face?.order];
    };
    /** @type {(a: unknown, b: unknown) => number} */
    const compare = (a, b) =>
      typeof a === 'number' && typeof b === 'number' ? a - b : String(a).localeCompare(String(b));
    return entries.sort((a, b) => {
      const [left, right] = [rank(a.item), rank(b.item)];
      return compare(left[0], right[0]) || compare(left[1], right[1]);
    });
  }
}
