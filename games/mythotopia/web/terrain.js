// The parts of the map that never change: water, land, woods, borders, hills and mountains.

import { boxAround, contains, distance, linePath, pointsAlong } from 'turnkeep/board/outlines.js';
import { fill, svg } from 'turnkeep/ui/dom.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */
/** @import { Atlas } from './atlas.js' */
/** @import { Place } from './types.js' */

const SCENERY_GAP = 34;
const SCENERY_REACH = 520;
const PATCH_SIZE = 300;
const COMPASS_RADIUS = 54;
const RIPPLE_WIDTHS = [84, 52, 24];

// Path data that goes on from a starting point.
const SCENERY = {
  wave: 'm-15 0q5-7 10 0t10 0t10 0',
  tuft: 'm-5 3l-3-6m8 6v-9m5 9l3-6',
  crag: 'm-12 5l7-11l5 7l3-4l7 8',
  grove: 'm0 11v-6c-11 1-11-9-6-11c0-8 12-8 12 0c5 2 5 12-6 11',
  pine: 'm0 15v-6h-10l6-9h-3l7-14l7 14h-3l6 9h-10',
};

const RIDGES = {
  mountains: {
    gap: 21,
    body: 'M-21 13-9-6-6-5 0-20 8-5 11-7 21 13Q0 17-21 13Z',
    shade: 'M0-20 8-5 11-7 21 13 5 15 1 4 3-4Z',
    cap: 'M0-20 5-10 1-12-1-8-4-10Z',
  },
  hills: {
    gap: 27,
    body: 'M-18 8C-11-13 9-15 18 8Q0 11-18 8Z',
    shade: 'M3-8C10-6 15 1 18 8L6 9C9 3 7-4 3-8Z',
    cap: '',
  },
};

/**
 * A number from 0 to 1 that looks random, and is the same on every screen.
 * @param {number} x
 * @param {number} y
 */
function speckle(x, y) {
  return Math.abs(Math.sin(x * 12.9898 + y * 78.233) * 43758.5453) % 1;
}

/**
 * @param {Place | undefined} place Undefined in the wilds beyond the map.
 * @param {Point} point
 * @returns {keyof typeof SCENERY | false}
 */
function sceneryFor(place, [x, y]) {
  const luck = speckle(x, y);
  const woodiness = Math.sin(x / 83 + Math.cos(y / 131) * 2) + Math.sin(y / 71 + x / 217);
  if (!place) return woodiness + luck > 0.35 ? 'pine' : luck < 0.1 && 'tuft';
  if (place.sea) return luck < 0.07 && 'wave';
  if (place.rugged) return luck < 0.85 && 'crag';
  return woodiness > 0.2 ? 'grove' : luck < 0.6 && 'tuft';
}

/**
 * A compass rose, if there is open water for one down either side of the map.
 * @param {Atlas} atlas
 */
function drawCompass(atlas) {
  const { left, top, right, bottom } = atlas.bounds;
  const room = COMPASS_RADIUS * 1.15;
  const spots = pointsAlong([[0, bottom], [0, top]], room / 2).flatMap(([, y]) =>
    [left + room * 1.3, right - room * 1.3].map((x) => /** @type {Point} */ ([x, y])));
  const spot = spots.find(([x, y]) => atlas.keys.some((key) => atlas.map[key].sea
    && distance(atlas.center(key), [x, y]) > room * 2
    && y + room < bottom
    && [-room, 0, room].every((dx) => [-room, 0, room].every((dy) =>
      contains(atlas.outline(key), [x + dx, y + dy])))));
  return spot && svg('g', { class: 'mt-compass', transform: `translate(${spot})` },
    svg('circle', { r: COMPASS_RADIUS * 0.62 }),
    [45, 135, 225, 315, 0, 90, 180, 270].map((angle) => {
      const tip = -COMPASS_RADIUS * (angle % 90 ? 0.58 : 1);
      return svg('g', { transform: `rotate(${angle})` },
        svg('path', { d: `M0 0-9-9 0 ${tip}Z` }), svg('path', { d: `M0 0 9-9 0 ${tip}Z` }));
    }));
}

/** @param {Atlas} atlas */
function drawScenery(atlas) {
  const boxes = [...atlas.outlines].map(([key, it]) => ({ key, ...boxAround(it.polygon) }));
  /** @type {(x: number, y: number) => string | undefined} */
  const placeAt = (x, y) => boxes.find((box) =>
    x >= box.left && x <= box.right && y >= box.top && y <= box.bottom
    && contains(atlas.outline(box.key), [x, y]))?.key;
  /** @type {(key: string | undefined, x: number, y: number) => boolean} */
  const isClear = (key, x, y) => {
    const [cx, cy] = key ? atlas.center(key) : [Infinity, Infinity];
    const room = key && atlas.map[key].sea ? 34 : 12;
    return (Math.abs(x - cx) > 44 + room || Math.abs(y - cy) > 26 + room)
      && [-room, room].every((dx) => [-room, room].every((dy) => placeAt(x + dx, y + dy) === key));
  };

  // A path to each patch of ground, so that a browser can skip those out of sight.
  /** @type {Map<string, {class: string, d: string}>} */
  const patches = new Map();
  const { left, top, right, bottom } = atlas.bounds;
  for (let row = top - SCENERY_REACH; row < bottom + SCENERY_REACH; row += SCENERY_GAP) {
    for (let column = left - SCENERY_REACH; column < right + SCENERY_REACH; column += SCENERY_GAP) {
      const x = Math.round(column + speckle(column, row) * 20);
      const y = Math.round(row + speckle(row, column) * 14);
      const key = placeAt(x, y);
      const kind = sceneryFor(key ? atlas.map[key] : undefined, [x, y]);
      if (!kind || !isClear(key, x, y)) continue;
      const id = String([kind, Math.floor(x / PATCH_SIZE), Math.floor(y / PATCH_SIZE)]);
      const d = `${patches.get(id)?.d ?? ''}M${x} ${y}${SCENERY[kind]}`;
      patches.set(id, { class: `mt-${kind}`, d });
    }
  }
  return [...patches.values()].map((patch) => svg('path', patch));
}

/**
 * One peak or hill, standing on 0,0.
 * @param {'mountains' | 'hills'} type
 * @param {string} [transform]
 */
export function drawRidge(type, transform) {
  const { body, shade, cap } = RIDGES[type];
  return svg('g', { class: `mt-ridge mt-${type}`, transform },
    svg('path', { d: body }),
    svg('path', { class: 'shade', d: shade }),
    cap && svg('path', { class: 'cap', d: cap }));
}

/** @param {Atlas} atlas */
function drawRidges({ borders, map }) {
  return borders
    .flatMap(({ a, b, points }) => {
      const type = map[a].connection.find(({ to }) => to === b)?.type;
      if (type !== 'mountains' && type !== 'hills') return [];
      return pointsAlong(points, RIDGES[type].gap).map(([x, y]) => {
        const transform = `translate(${x} ${y}) scale(${0.82 + speckle(x, y) * 0.36})`;
        return { y, element: drawRidge(type, transform) };
      });
    })
    .sort((a, b) => a.y - b.y)
    .map(({ element }) => element);
}

/**
 * The borders that have so many seas beside them, as path data.
 * @param {Atlas} atlas
 * @param {number} seas
 * @param {boolean} [rim] Those with the wilds on one side, or those without; both if left out.
 */
function bordersPath({ borders, map }, seas, rim) {
  return borders
    .filter(({ a, b }) => [a, b].filter((key) => key && map[key].sea).length === seas)
    .filter(({ b }) => rim === undefined || rim === (b === null))
    .map(({ points }) => linePath(points))
    .join('');
}

/**
 * What lies under the owners' colours.
 * @param {Atlas} atlas
 */
export function drawGround(atlas) {
  const seas = atlas.keys.filter((key) => atlas.map[key].sea);
  const coast = bordersPath(atlas, 1);
  /** @param {string} key */
  const shape = (key) => {
    const { sea, rugged } = atlas.map[key];
    const ground = sea ? 'mt-water' : rugged ? 'mt-highland' : 'mt-lowland';
    return svg('path', { class: ground, d: atlas.path(key), 'data-place': key });
  };
  return svg('g', { class: 'mt-ground' },
    svg('path', { class: 'mt-rim-shade', d: bordersPath(atlas, 0, true) }),
    seas.map(shape),
    svg('clipPath', { id: 'mt-seas' }, seas.map((key) => svg('path', { d: atlas.path(key) }))),
    svg('g', { 'clip-path': 'url(#mt-seas)' }, RIPPLE_WIDTHS.map((width) =>
      svg('path', { class: 'mt-ripple', d: coast, 'stroke-width': width }))),
    atlas.keys.filter((key) => !seas.includes(key)).map(shape));
}

/**
 * Lines between neighbours that do not touch, as on a typed map that cannot lie flat.
 * @param {Atlas} atlas
 */
function farLinksPath(atlas) {
  return atlas.keys
    .flatMap((key) => atlas.map[key].connection
      .filter(({ to }) => key < to && !atlas.border(key, to))
      .map(({ to }) => linePath([atlas.center(key), atlas.center(to)])))
    .join('');
}

/**
 * What lies over them.
 * @param {Atlas} atlas
 */
export function drawRelief(atlas) {
  // Ornament is the slowest part to draw, so it waits until the player has the table.
  const ornament = svg('g');
  const whenIdle = window.requestIdleCallback ?? setTimeout;
  whenIdle(() => fill(ornament, drawScenery(atlas), drawCompass(atlas)));
  return svg('g', { class: 'mt-relief' },
    ornament,
    svg('path', { class: 'mt-strait', d: bordersPath(atlas, 2) }),
    svg('path', { class: 'mt-border', d: bordersPath(atlas, 0, false) }),
    svg('path', { class: 'mt-coast', d: bordersPath(atlas, 1) + bordersPath(atlas, 0, true) }),
    svg('path', { class: 'mt-far-link', d: farLinksPath(atlas) }),
    drawRidges(atlas));
}
