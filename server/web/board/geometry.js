// Where the cells, borders and nodes of any board lie, scaled to a size that suits drawing.

import { between, boxAround, contains, distance, linePath, outlinePath } from './outlines.js';
/** @import { Board as SentBoard, Elements } from '../api/types.js' */
/** @import { Outline, Point } from './outlines.js' */

/**
 * @typedef {'cell' | 'border' | 'node'} PlaceKind
 * @typedef {{kind: PlaceKind, index: number}} Place
 * @typedef {Elements[0]} BoardElement
 */

/**
 * A board as the API sends it, or as it is made from provinces that were typed.
 * @typedef {Omit<SentBoard, 'cells' | 'borders'> & {cells: (SentBoard['cells'][0] & Outline)[],
 *   borders: Omit<SentBoard['borders'][0], 'id'>[]}} Board
 */

/** @type {PlaceKind[]} */
export const PLACE_KINDS = ['cell', 'border', 'node'];

/** How long a usual border is drawn. */
export const SIDE = 40;

/** @param {number[]} numbers */
export function median(numbers) {
  return numbers.toSorted((a, b) => a - b)[numbers.length >> 1];
}

/**
 * @param {Point} point
 * @param {Point[]} line
 */
function distanceToLine(point, line) {
  const gaps = line.slice(1).map((to, index) => {
    const from = line[index];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    const share = ((point[0] - from[0]) * dx + (point[1] - from[1]) * dy) / (dx * dx + dy * dy);
    return distance(point, between(from, to, Math.max(0, Math.min(1, share || 0))));
  });
  return Math.min(...gaps);
}

/** @param {Board} board */
function usualSide(board) {
  return median(board.borders.map(({ ends }) => distance(ends[0], ends[1])));
}

export class Geometry {
  /**
   * @param {Board} board
   * @param {number} [side] The length in the board that is drawn as SIDE.
   */
  constructor(board, side = usualSide(board)) {
    /** @type {(point: Point) => Point} */
    const scale = ([x, y]) => [
      Math.round((x * SIDE * 10) / side) / 10,
      Math.round((y * SIDE * 10) / side) / 10,
    ];
    this.board = board;
    this.outlines = board.cells.map(({ center, polygon, holes }) => ({
      center: scale(center),
      polygon: polygon.map(scale),
      holes: holes?.map((hole) => hole.map(scale)),
    }));
    this.lines = board.borders.map(({ ends }) => ends.map(scale));
    this.cellPaths = this.outlines.map(outlinePath);
    this.borderPaths = this.lines.map(linePath);
    /** @type {Record<PlaceKind, Point[]>} A cell's centre, a border's middle, or the node. */
    this.positions = {
      cell: this.outlines.map(({ center }) => center),
      border: this.lines.map((line) =>
        between(line[(line.length - 1) >> 1], line[line.length >> 1], 0.5),
      ),
      node: board.nodes.map(({ at }) => scale(at)),
    };
    this.cellIndexes = new Map(board.cells.map(({ id }, index) => [id, index]));
    /** @type {number[][]} The borders that meet at each node. */
    this.nodeBorders = board.nodes.map(() => []);
    board.borders.forEach(({ nodes }, border) => {
      for (const node of nodes) this.nodeBorders[node].push(border);
    });
    const boxes = this.outlines.map(({ polygon }) => boxAround(polygon));
    this.bounds = boxAround(
      boxes.flatMap(
        (box) =>
          /** @type {Point[]} */ ([
            [box.left, box.top],
            [box.right, box.bottom],
          ]),
      ),
      SIDE / 2,
    );
  }

  /** @param {Place} place */
  position({ kind, index }) {
    return this.positions[kind][index];
  }

  /** @param {Place} place */
  elementsOn({ kind, index }) {
    return this.board[`${kind}s`][index].elements ?? [];
  }

  /**
   * @param {PlaceKind[]} [kinds]
   * @returns {Place[]}
   */
  places(kinds = PLACE_KINDS) {
    return kinds.flatMap((kind) => this.positions[kind].map((_, index) => ({ kind, index })));
  }

  /** @param {number} border */
  cellsBeside(border) {
    return this.board.borders[border].cells.flatMap((id) => this.cellIndexes.get(id) ?? []);
  }

  /** @param {number} node */
  nodesBeside(node) {
    const ends = this.nodeBorders[node].flatMap((border) => this.board.borders[border].nodes);
    return ends.filter((end) => end !== node);
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  borderBetween(from, to) {
    return this.nodeBorders[from].find((border) => this.nodeBorders[to].includes(border));
  }

  /**
   * The cell that holds a point, or the nearest border or node within reach of it.
   * @param {PlaceKind} kind
   * @param {Point} point
   * @param {number} [reach]
   * @returns {Place | null}
   */
  placeAt(kind, point, reach = SIDE / 2) {
    if (kind === 'cell') {
      const index = this.outlines.findIndex((outline) => contains(outline, point));
      return index < 0 ? null : { kind, index };
    }
    const gaps =
      kind === 'node'
        ? this.positions.node.map((node) => distance(point, node))
        : this.lines.map((line) => distanceToLine(point, line));
    const least = gaps.reduce((a, b) => Math.min(a, b), Infinity);
    return least <= reach ? { kind, index: gaps.indexOf(least) } : null;
  }
}
