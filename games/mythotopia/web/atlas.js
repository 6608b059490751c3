// Where things lie on a game's map, worked out once from the setup's outlines.

import { boxAround, findBorders, outlinePath, pointsAlong } from 'turnkeep/board/outlines.js';
/** @import { Outline, Point } from 'turnkeep/board/outlines.js' */
/** @import { Setup } from './types.js' */

// Names and pieces are drawn to suit a province of this size, and every map is scaled to it.
const PROVINCE_SPAN = 190;
const MARGIN = 22;
const SEA_LABEL_REACH = 70;

/** @param {Setup['map']} map */
function scaledOutlines(map) {
  const spans = Object.values(map)
    .filter((place) => !place.sea)
    .map((place) => boxAround(place.geometry.polygon))
    .map(({ left, top, right, bottom }) => Math.sqrt((right - left) * (bottom - top)))
    .sort((a, b) => a - b);
  const factor = PROVINCE_SPAN / spans[spans.length >> 1];
  /** @type {(point: Point) => Point} */
  const scale = ([x, y]) => [Math.round(x * factor * 10) / 10, Math.round(y * factor * 10) / 10];
  return new Map(Object.entries(map).map(([key, { geometry }]) => [key, {
    center: scale(geometry.center),
    polygon: geometry.polygon.map(scale),
    holes: geometry.holes?.map((hole) => hole.map(scale)),
  }]));
}

export class Atlas {
  /** @param {Setup['map']} map */
  constructor(map) {
    this.map = map;
    this.keys = Object.keys(map);
    /** @type {Map<string, Outline>} */
    this.outlines = scaledOutlines(map);
    this.borders = findBorders(this.outlines);
    this.bounds = this.boxOf(this.keys);
  }

  /** @param {string} key */
  outline(key) {
    return /** @type {Outline} */ (this.outlines.get(key));
  }

  /** @param {string} key */
  center(key) {
    return this.outline(key).center;
  }

  /** @param {string[]} keys */
  path(...keys) {
    return keys.map((key) => outlinePath(this.outline(key))).join('');
  }

  /**
   * A sea may run far past the land, so only the water round its name counts.
   * @param {string[]} keys
   */
  boxOf(keys) {
    const corners = keys.flatMap((key) => {
      const { center, polygon } = this.outline(key);
      const box = this.map[key].sea ? boxAround([center], SEA_LABEL_REACH) : boxAround(polygon);
      return /** @type {Point[]} */ ([[box.left, box.top], [box.right, box.bottom]]);
    });
    return boxAround(corners, MARGIN);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  border(from, to) {
    return this.borders.find(({ a, b }) => (a === from && b === to) || (a === to && b === from));
  }

  /**
   * The middle of the border between two places, if they have one.
   * @param {string} from
   * @param {string} to
   */
  crossing(from, to) {
    const border = this.border(from, to);
    return border && pointsAlong(border.points, Infinity)[0];
  }
}

/** @type {WeakMap<Setup, Atlas>} */
const atlases = new WeakMap();

/** @param {Setup} setup */
export function atlasOf(setup) {
  const atlas = atlases.get(setup) ?? new Atlas(setup.map);
  atlases.set(setup, atlas);
  return atlas;
}
