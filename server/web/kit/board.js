// A board of any tiling, with the pieces on its cells, borders and nodes.

import { drawPlaces } from '../board/drawing.js';
import { Geometry, SIDE } from '../board/geometry.js';
import { between, boxAround, distance, linePath } from '../board/outlines.js';
import { Viewport } from '../board/viewport.js';
import { svg } from '../ui/dom.js';
import { keep, patch } from '../ui/patch.js';
import { seatClass } from '../ui/seats.js';
import { capitalised } from '../ui/words.js';
import { isStronger } from './choosing.js';
import { drawGround } from './ground.js';
import { itemKey } from './holders.js';
import { drawBadge, drawItem, drawOwner, isCard } from './items.js';
import { holderName, itemLabel } from './names.js';
import { targetProps } from './scene.js';
/** @import { Board as Cut, Place } from '../board/geometry.js' */
/** @import { Point } from '../board/outlines.js' */
/** @import { Look } from './look.js' */
/** @import { Scene } from './scene.js' */
/** @import { Item } from './types.js' */

/**
 * The board as it looks from the other side.
 * @param {Cut} board
 * @returns {Cut}
 */
function turnedRound(board) {
  /** @type {(point: number[]) => Point} */
  const turn = ([x, y]) => [-x, -y];
  return {
    ...board,
    cells: board.cells.map((cell) => ({
      ...cell,
      center: turn(cell.center),
      polygon: cell.polygon.map(turn),
      holes: cell.holes?.map((hole) => hole.map(turn)),
    })),
    borders: board.borders.map((border) => ({ ...border, ends: border.ends.map(turn) })),
    nodes: board.nodes.map((node) => ({ ...node, at: turn(node.at) })),
  };
}

export class Board {
  #pieces = svg('g');
  #targets = svg('g');
  /** @type {Map<string, Place>} By id: cells, then borders, then nodes, as they are stacked. */
  #places;
  /** @type {number[]} How wide a piece on each cell is. */
  #sizes;

  /**
   * @param {Cut} board
   * @param {Look} look
   * @param {number} side
   */
  constructor(board, look, side) {
    const { turn, look: style } = look.layout.board ?? {};
    const geometry = new Geometry(turn && side % 2 === 1 ? turnedRound(board) : board);
    this.geometry = geometry;
    /** @param {Place} place */
    const idOf = ({ kind, index }) => `${kind}:${kind === 'cell' ? board.cells[index].id : index}`;
    this.#places = new Map(geometry.places().map((place) => [idOf(place), place]));
    this.#sizes = geometry.outlines.map(({ center, polygon }) => 1.74 * Math.min(...polygon.map(
      (corner, index) => distance(center, between(corner, polygon.at(index - 1) ?? corner, 0.5)))));
    const { bounds } = geometry;
    const parts = geometry.outlines.map(({ polygon }) => boxAround(polygon));
    this.viewport =
      new Viewport({ label: 'The board', bounds, parts, maxScale: 4, legibleScale: 0.3 });
    this.element = keep(this.viewport.element);
    const dots = style === 'dots' &&
      drawPlaces(geometry, geometry.places(['node']), { class: 'kit-dots' });
    this.viewport.addLayer(drawGround(geometry, look));
    this.viewport.addLayer(this.#pieces, this.#targets, dots);
  }

  /** @param {string[]} keys Those that are not on the board are passed over. */
  reveal(keys) {
    const places = keys.flatMap((key) => this.#places.get(key.replace(/#\d+$/, '')) ?? []);
    const points = places.map((place) => this.geometry.position(place));
    if (points.length > 0) this.viewport.reveal(boxAround(points, SIDE / 2));
  }

  /** @param {Scene} scene */
  draw(scene) {
    const all = [...this.#places];
    const hasLitCells = all.some(([id, { kind }]) => kind === 'cell' && scene.targets.has(id));
    const spreads = all.map(([id, place]) => this.#spread(scene, id, place));
    patch(this.#pieces, all.map(([id, place], index) =>
      this.#drawPieces(scene, id, place, spreads[index])));
    patch(this.#targets, all.map(([id, place], index) =>
      this.#drawTargets(scene, id, place, spreads[index], hasLitCells)));
  }

  /**
   * Pieces that are all the same make one stack, and others lie side by side.
   * @param {Scene} scene
   * @param {string} id
   * @param {Place} place
   */
  #spread({ state, look }, id, place) {
    const items = state.places[id] ?? [];
    const covers = place.kind === 'cell' ? 'fill' : place.kind === 'border' && 'line';
    const all = items.map((item, index) => ({ item, index }));
    const flat = all.filter(({ item }) => look.face(item.face)?.shape === covers);
    const stacks = [...Map.groupBy(all.filter((each) => !flat.includes(each)),
      ({ item }) => JSON.stringify(item)).values()];
    const columns = Math.ceil(Math.sqrt(stacks.length));
    const room = place.kind === 'cell' ? this.#sizes[place.index] : SIDE * 0.62;
    const size = (room * (columns > 1 ? 1.1 : 1)) / columns;
    const [x, y] = this.geometry.position(place);
    const rows = Math.ceil(stacks.length / columns);
    const standing = stacks.map((stack, at) => ({
      item: stack[0].item,
      keys: stack.map(({ index }) => itemKey(id, index)).reverse(),
      size,
      x: x + size * ((at % columns) - (columns - 1) / 2),
      y: y + size * (Math.floor(at / columns) - (rows - 1) / 2),
    }));
    return { flat, standing };
  }

  /**
   * @param {Item} item A line along a border, or a fill of a cell.
   * @param {Place} place
   */
  #drawFlat({ owner, spent }, place) {
    const [x, y] = this.geometry.position(place);
    const isLine = place.kind === 'border';
    return svg('g',
      { class: ['kit-drawn', owner !== undefined && seatClass(owner), spent && 'spent'] },
      drawPlaces(this.geometry, [place], { class: isLine ? 'kit-line' : 'kit-fill' }),
      owner !== undefined && (isLine
        ? drawOwner(owner, x, y, 0.17, 'kit-stamp')
        : drawOwner(owner, x, y, this.#sizes[place.index] / 52, 'kit-owner')));
  }

  /**
   * @param {Scene} scene
   * @param {string} id
   * @param {Place} place
   * @param {Spread} spread
   */
  #drawPieces(scene, id, place, { flat, standing }) {
    const { look, context, marks } = scene;
    const marked = marks.get(id) ?? [...flat.map(({ index }) => itemKey(id, index)),
      ...standing.flatMap(({ keys }) => keys)].map((key) => marks.get(key)).find(Boolean);
    if (flat.length + standing.length === 0 && !marked) return null;
    const isRead = flat.length + standing.length > 0;
    return svg('g',
      { key: id, ...(isRead && { role: 'img', 'aria-label': describePlace(scene, id) }) },
      marked && drawPlaces(this.geometry, [place], { class: ['kit-mark', place.kind, marked] }),
      flat.map(({ item, index }) =>
        svg('g', { 'data-at': itemKey(id, index) }, this.#drawFlat(item, place))),
      standing.map(({ item, keys, size, x, y }) =>
        svg('g', { transform: `translate(${x} ${y}) scale(${size / (isCard(item) ? 130 : 100)})` },
          svg('g', { 'data-at': keys[0] },
            svg('title', null, itemLabel(item, look, context)),
            drawItem(item, look, true),
            keys.length > 1 && drawBadge(keys.length, 32, -32)))));
  }

  /**
   * Where a tap counts. A border reaches to the middles of its cells, unless they are lit too.
   * @param {Place} place
   * @param {boolean} hasLitCells
   */
  #reachOf(place, hasLitCells) {
    const { geometry } = this;
    const middle = geometry.position(place);
    if (place.kind === 'cell') return geometry.cellPaths[place.index];
    if (place.kind === 'node') return `M${middle}m-14 0a14 14 0 1 0 28 0 14 14 0 1 0-28 0Z`;
    const line = geometry.lines[place.index];
    const [inner, outer = between(inner, middle, 2)] =
      geometry.cellsBeside(place.index).map((index) => geometry.positions.cell[index]);
    const [a, b] = [inner, outer].map((centre) => between(middle, centre, hasLitCells ? 0.4 : 1));
    return `${linePath([line[0], a, line[line.length - 1], b])}Z`;
  }

  /**
   * @param {Scene} scene
   * @param {string} id
   * @param {Place} place
   * @param {Spread} spread
   * @param {boolean} hasLitCells
   */
  #drawTargets(scene, id, place, { flat, standing }, hasLitCells) {
    const { targets, look, context } = scene;
    /** @param {string[]} keys */
    const strongest = (keys) =>
      keys.reduce((best, key) => (isStronger(targets.get(key), targets.get(best)) ? key : best));
    const isCrowded = standing.length > 1;
    const whole = strongest([
      id,
      ...(isCrowded ? [] : standing.flatMap(({ keys }) => keys)),
      ...flat.map(({ index }) => itemKey(id, index)),
    ]);
    const props = targets.has(whole) && targetProps(scene, whole, describePlace(scene, id));
    const [cx, cy] = this.geometry.position(place);
    const looks = [targets.get(whole)?.status, standing.length > 0 && 'taken'];
    const isFree = standing.length === 0 && place.kind !== 'border';
    return [
      props && svg('g', { class: ['kit-target', place.kind, ...looks], key: id, ...props },
        svg('path', { class: 'kit-reach', d: this.#reachOf(place, hasLitCells) }),
        place.kind === 'node'
          ? svg('circle', { class: 'kit-light', cx, cy, r: isFree ? 6 : 14 })
          : drawPlaces(this.geometry, [place], { class: 'kit-light' }),
        isFree && place.kind === 'cell' && svg('circle', { class: 'kit-dot', cx, cy, r: 4 })),
      isCrowded && standing.map(({ item, keys, size, x, y }) => {
        const key = strongest(keys);
        const label = `${itemLabel(item, look, context)}, on ${holderName(id, look, context)}`;
        const own = !isStronger(targets.get(whole), targets.get(key)) &&
          targetProps(scene, key, label);
        const classes = ['kit-target taken', targets.get(key)?.status];
        return own && svg('g', { class: classes, key: `${id} ${label}`, ...own },
          svg('circle', { class: 'kit-light', cx: x, cy: y, r: size / 2 }));
      }),
    ];
  }
}

/**
 * @typedef {object} Spread What lies on one place.
 * @property {{item: Item, index: number}[]} flat Lines and fills.
 * @property {{item: Item, keys: string[], size: number, x: number, y: number}[]} standing
 */

/**
 * @param {Scene} scene
 * @param {string} id
 */
function describePlace({ state, look, context }, id) {
  const name = holderName(id, look, context);
  const contents = (state.places[id] ?? []).map((item) => itemLabel(item, look, context));
  const title = id.startsWith('cell:') ? name : capitalised(name);
  return contents.length > 0 ? `${title}: ${contents.join('; ')}` : title;
}
