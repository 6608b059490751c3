// A map being edited: a board, what is painted on it, and the steps that can be undone.

import { Geometry } from '../board/geometry.js';
import { boardOfProvinces, provincesAsPainted, sideOfProvinces } from './typed-map.js';
/** @import { ElementSpec, MapProblem } from '../api/types.js' */
/** @import { Board, BoardElement, Place, PlaceKind } from '../board/geometry.js' */
/** @import { MapParts } from './requests.js' */

/**
 * One step of the history. Only the newest is changed, and only while its change is being made.
 * @typedef {object} Version
 * @property {Geometry} geometry
 * @property {MapParts['provinces']} typed Set for provinces that were typed, not painted.
 * @property {Map<string, BoardElement[]>} paint By placeKey.
 * @property {Set<number>} holes The cells that are cut out.
 */

/** @typedef {MapParts & {paint: [string, BoardElement[]][], holes: number[]}} PackedVersion */

const UNDO_STEPS = 200;

/** @param {Place} place */
const placeKey = ({ kind, index }) => `${kind} ${index}`;

/**
 * The server takes keys that differ only in case, spaces or the like for one.
 * @param {string} [key]
 */
export function foldKey(key = '') {
  return key.normalize('NFKC').toLowerCase().replace(/\p{Cf}/gu, '').replace(/\s+/g, ' ').trim();
}

/**
 * A file may give a region's parameters on only some of its cells; here, each cell has them all.
 * @param {BoardElement[]} elements
 * @param {ElementSpec[]} specs
 */
function shareParameters(elements, specs) {
  for (const { type, regionKey } of specs) {
    if (!regionKey) continue;
    const ofType = elements.filter((element) => element.type === type);
    for (const region of Map.groupBy(ofType, (it) => it.parameters?.[regionKey]).values()) {
      const shared = Object.assign({}, ...region.map(({ parameters }) => parameters));
      for (const element of region) element.parameters = { ...shared, ...element.parameters };
    }
  }
}

/**
 * @param {MapParts} map
 * @param {ElementSpec[]} specs
 * @returns {Version}
 */
export function versionOf({ board, provinces }, specs) {
  const typed = board ? null : (provinces ?? {});
  const geometry = typed
    ? new Geometry(boardOfProvinces(typed), sideOfProvinces(typed))
    : new Geometry(/** @type {Board} */ (board));
  const painted = geometry.places().filter((place) => geometry.elementsOn(place).length > 0);
  const paint = new Map(painted.map((place) => [placeKey(place), geometry.elementsOn(place)]));
  shareParameters([...paint.values()].flat(), specs);
  return { geometry, typed, paint, holes: new Set() };
}

/**
 * As plain JSON. Unlike a map's file, it can be read back with no server, whatever its errors.
 * @param {Version} version
 * @returns {PackedVersion}
 */
export function packVersion({ geometry, typed, paint, holes }) {
  const board = typed ? null : geometry.board;
  return { board, provinces: typed, paint: [...paint], holes: [...holes] };
}

/**
 * @param {PackedVersion} packed
 * @returns {Version}
 */
export function unpackVersion({ paint, holes, ...parts }) {
  return { ...versionOf(parts, []), paint: new Map(paint), holes: new Set(holes) };
}

/** Fires `change` when what it holds does. */
export class Draft extends EventTarget {
  /** @type {Version[]} */
  #past = [];
  /** @type {Version[]} */
  #future = [];

  /** @param {Version} first */
  constructor(first) {
    super();
    this.now = first;
  }

  get geometry() {
    return this.now.geometry;
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  get canRedo() {
    return this.#future.length > 0;
  }

  /** Starts a step that can be undone, and that `changed` announces. */
  begin(next = { ...this.now, paint: new Map(this.now.paint), holes: new Set(this.now.holes) }) {
    this.#past = [...this.#past.slice(1 - UNDO_STEPS), this.now];
    this.#future = [];
    this.now = next;
  }

  changed() {
    this.dispatchEvent(new Event('change'));
  }

  /** @param {Version} version */
  replace(version) {
    this.begin(version);
    this.changed();
  }

  undo() {
    this.#move(this.#past, this.#future);
  }

  redo() {
    this.#move(this.#future, this.#past);
  }

  /** @param {Place} place */
  elementsOn(place) {
    return this.now.paint.get(placeKey(place)) ?? [];
  }

  /**
   * @param {Place} place
   * @param {BoardElement[]} elements
   */
  put(place, elements) {
    if (elements.length > 0) this.now.paint.set(placeKey(place), elements);
    else this.now.paint.delete(placeKey(place));
  }

  /**
   * Whether a cell that is not cut out has this place.
   * @param {Place} place
   * @returns {boolean}
   */
  has({ kind, index }) {
    const { geometry, holes } = this.now;
    if (holes.size === 0) return true;
    if (kind === 'cell') return !holes.has(index);
    const borders = kind === 'node' ? geometry.nodeBorders[index] : [index];
    return borders.some((border) => geometry.cellsBeside(border).some((cell) => !holes.has(cell)));
  }

  /** @param {PlaceKind[]} [kinds] */
  places(kinds) {
    return this.geometry.places(kinds).filter((place) => this.has(place));
  }

  /**
   * Each cell that is part of a region, with the element that makes it so. Cells that are cut out
   * count, as they can be put back.
   * @param {ElementSpec[]} specs
   */
  regionCells(specs) {
    return this.geometry.places(['cell']).flatMap((place) =>
      this.elementsOn(place).flatMap((element) => {
        const keyName = specs.find(({ type }) => type === element.type)?.regionKey;
        return keyName ? [{ place, element, key: element.parameters?.[keyName] }] : [];
      }));
  }

  /**
   * The places that the server means, having read toFile(). It numbers borders and nodes in the
   * order that the file's cells meet them.
   * @param {MapProblem['place']} named
   * @param {ElementSpec[]} specs
   * @returns {Place[]}
   */
  locate(named, specs) {
    if (!named || named.kind === 'shape') return [];
    const { kind, id } = named;
    if (kind === 'province') {
      return this.regionCells(specs)
        .filter(({ place, key }) => this.has(place) && foldKey(key) === id)
        .map(({ place }) => place);
    }
    const { board, cellIndexes } = this.geometry;
    const index =
      kind === 'cell'
        ? cellIndexes.get(String(id))
        : [...new Set(this.places(['cell']).flatMap((it) => board.cells[it.index][`${kind}s`]))][
            +id
          ];
    return index === undefined ? [] : [{ kind, index }];
  }

  /** @param {string} name */
  toFile(name) {
    const { geometry, typed } = this.now;
    if (typed) return provincesAsPainted(typed, geometry, (place) => this.elementsOn(place));
    const { board } = geometry;
    const cells = this.places(['cell']).map((place) => this.#cellForFile(place));
    /** @param {'border' | 'node'} kind */
    const painted = (kind) => this.places([kind]).filter((it) => this.elementsOn(it).length > 0);
    return {
      name,
      parameters: board.parameters,
      tiles: this.now.holes.size === 0 ? board.tiles : undefined,
      center: (cells.find(({ id }) => id === board.center) ?? cells[0])?.id,
      cells,
      borders: painted('border').map((place) => ({
        ends: board.borders[place.index].ends,
        elements: this.elementsOn(place),
      })),
      nodes: painted('node').map((place) => ({
        at: board.nodes[place.index].at,
        elements: this.elementsOn(place),
      })),
    };
  }

  /** @param {Place} place */
  #cellForFile(place) {
    const { geometry, holes } = this.now;
    const { id, polygon, color, neighbors } = geometry.board.cells[place.index];
    const elements = this.elementsOn(place);
    return {
      id,
      polygon,
      color,
      neighbors: neighbors.filter((other) => !holes.has(geometry.cellIndexes.get(other) ?? -1)),
      elements: elements.length > 0 ? elements : undefined,
    };
  }

  /**
   * @param {Version[]} from
   * @param {Version[]} to
   */
  #move(from, to) {
    const version = from.pop();
    if (!version) return;
    to.push(this.now);
    this.now = version;
    this.changed();
  }
}
