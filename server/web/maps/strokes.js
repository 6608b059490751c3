// From a pointer's path to the places that it means.

import { SIDE } from '../board/geometry.js';
import { between, distance } from '../board/outlines.js';
/** @import { Geometry, Place, PlaceKind } from '../board/geometry.js' */
/** @import { Point } from '../board/outlines.js' */
/** @import { Tool } from './tools.js' */

// How near counts, for a place that has to share the pointer with larger ones.
const CLOSE = { node: 0.3 * SIDE, border: 0.22 * SIDE, cell: 0 };
const FAR = 0.75 * SIDE;
const SAMPLE_GAP = SIDE / 5;

/**
 * What a tap at a point would hit: the smallest place that is close, or else any within reach.
 * @param {Geometry} geometry
 * @param {Tool} tool
 * @param {Point} point
 * @param {PlaceKind[]} [kinds]
 */
export function aim(geometry, tool, point, kinds = tool.kinds) {
  const smallestFirst = /** @type {PlaceKind[]} */ (['node', 'border', 'cell']).filter((kind) =>
    kinds.includes(kind),
  );
  for (const isClose of [true, false]) {
    for (const kind of smallestFirst) {
      const place = geometry.placeAt(kind, point, isClose ? CLOSE[kind] : FAR);
      if (place && tool.aimsAt(place)) return place;
    }
  }
  return null;
}

/** One drag. A brush for borders runs from node to node, and so leaves side roads alone. */
export class Drag {
  /** @type {Place | null} */
  #node = null;

  /**
   * @param {Geometry} geometry
   * @param {Tool} tool
   * @param {Point} start
   */
  constructor(geometry, tool, start) {
    this.geometry = geometry;
    this.tool = tool;
    this.start = start;
    this.last = start;
    this.kinds = tool.kinds;
    this.drawsLines = !!tool.spec && tool.kinds.includes('border');
  }

  /**
   * The places met on the way to a point, in order.
   * @param {Point} to
   */
  moveTo(to) {
    const from = this.last;
    const count = Math.ceil(distance(from, to) / SAMPLE_GAP) + 1;
    this.last = to;
    return Array.from({ length: count + 1 }, (_, step) => between(from, to, step / count)).flatMap(
      (point) => (this.drawsLines ? this.#borderTo(point) : this.#placeAt(point)) ?? [],
    );
  }

  /** @param {Point} point */
  #placeAt(point) {
    const place = aim(this.geometry, this.tool, point, this.kinds);
    // A drag that began on walls must not go on to take the ground beside them.
    if (place)
      this.kinds = this.kinds.filter((kind) => (kind === 'cell') === (place.kind === 'cell'));
    return place;
  }

  /**
   * @param {Point} point
   * @returns {Place | null}
   */
  #borderTo(point) {
    const from = this.#node;
    const to = this.geometry.placeAt('node', point, from ? 0.42 * SIDE : FAR);
    if (!to || to.index === from?.index) return null;
    this.#node = to;
    const index = from ? this.geometry.borderBetween(from.index, to.index) : undefined;
    if (index === undefined) return null;
    return this.tool.aimsAt({ kind: 'border', index }) ? { kind: 'border', index } : null;
  }
}
