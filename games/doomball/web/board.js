// The drawing: tiles that take clicks and keys, and layers of counters and marks above them.

import { walkByArrowKeys } from 'turnkeep/board/arrow-keys.js';
import { between, distance } from 'turnkeep/board/outlines.js';
import { fill, setProps, svg } from 'turnkeep/ui/dom.js';
import { patch } from 'turnkeep/ui/patch.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { renew } from 'turnkeep/ui/taps.js';
import { artifact, counter } from './counter.js';
import { CELLS, FIELD_SIZE, HEX, INNER_HEX, centreOf, tile } from './ground.js';
import { piecesOf, terrainAt } from './words.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */
/** @import { Child, Props } from 'turnkeep/ui/dom.js' */
/** @import { Setup, State } from './types.js' */
/** @import { Piece } from './words.js' */

/**
 * @typedef {object} Mark
 * @property {string} cell
 * @property {'ready' | 'selected' | 'move' | 'deploy' | 'attack' | 'passArtifact' | 'giveArtifact'
 *   | 'next'} kind `next` is a target after the move that is pointed at.
 * @property {string} [note] Written on it.
 * @typedef {{kind: 'move' | 'shot' | 'retreat' | 'loss', seat: number, cells: string[]}} Trace
 */

// How far an arrow stops short of the cells' centres, so that its head clears a counter.
const [TAIL_GAP, TIP_GAP] = [4, 26];
const VIEW_BOX = `-2 0 ${FIELD_SIZE[0] + 4} ${FIELD_SIZE[1]}`;
const layer = () => svg('g', { 'aria-hidden': true, class: 'doom-layer' });

/** @param {Point[]} points */
function arrow(points) {
  const [before, last] = points.slice(-2);
  const tip = between(last, before, TIP_GAP / distance(last, before));
  const start = between(points[0], points[1], TAIL_GAP / distance(points[0], points[1]));
  const angle = (Math.atan2(last[1] - before[1], last[0] - before[0]) * 180) / Math.PI;
  const d = `M${[start, ...points.slice(1, -1), tip].join('L')}`;
  const transform = `translate(${tip}) rotate(${angle})`;
  return [
    svg('path', { class: 'halo', d }),
    svg('path', { class: 'shaft', d }),
    svg('path', { class: 'head', d: 'M3 0-7-6V6Z', transform }),
  ];
}

export class Board {
  /** @type {Map<string, SVGElement>} */
  #tiles = new Map();
  /** @type {Map<string, {piece: Piece, element: SVGElement}>} By cell. */
  #counters = new Map();
  #isTurned = false;
  #drawnFor = '';
  /** @type {string | null} */
  #asked = null;
  #ground = svg('g');
  #trail = layer();
  #pieces = layer();
  #veil = layer();
  #names = layer();
  #plan = layer();
  #marks = layer();
  #notes = layer();
  effects = layer();
  element = svg('svg',
    { class: 'doom-field', viewBox: VIEW_BOX, role: 'group', 'aria-label': 'Battlefield' },
    this.#ground, this.#trail, this.#marks, this.#pieces, this.#names, this.#veil, this.#plan,
    this.#notes, this.effects);

  /**
   * @param {Setup} setup
   * @param {{choose: (cell: string) => void, point: (cell: string | null) => void}} listeners
   */
  constructor(setup, listeners) {
    this.setup = setup;
    this.listeners = listeners;
  }

  /** @param {string} cell */
  centre(cell) {
    return centreOf(cell, this.#isTurned);
  }

  /**
   * @param {string} cell
   * @param {Props} props
   * @param {Child[]} children
   */
  at(cell, props, ...children) {
    return svg('g', { ...props, transform: `translate(${this.centre(cell)})` }, children);
  }

  /** @param {{attacker: number}} state */
  #drawGround(state) {
    const { choose, point } = this.listeners;
    this.#tiles = new Map(CELLS.map((cell) => [cell, this.at(cell, {
      class: 'doom-cell',
      role: 'button',
      'data-cell': cell,
      onclick: () => choose(cell),
      onpointerenter: (/** @type {PointerEvent} */ { pointerType }) =>
        pointerType === 'mouse' && point(cell),
      onpointerleave: () => point(null),
    },
    tile(terrainAt(this.setup, state, cell).name),
    svg('path', { class: 'doom-focus', d: INNER_HEX }))]));
    walkByArrowKeys(new Map([...this.#tiles].map(([cell, each]) => [each, this.centre(cell)])));
    // Each back row is edged in the colour of the seat that must guard it.
    const backRow = (/** @type {string} */ row, /** @type {number} */ seat) =>
      CELLS.filter((cell) => cell[0] === row).map((cell) => {
        const isAtTop = (row === '0') !== this.#isTurned;
        const transform = `translate(0 ${isAtTop ? -6 : 6})`;
        return this.at(cell, { class: ['doom-back-row', seatClass(seat)] },
          svg('path', { d: HEX, transform }));
      });
    fill(this.#ground, backRow('0', 1 - state.attacker), backRow('7', state.attacker),
      [...this.#tiles.values()]);
  }

  /**
   * @param {State} state
   * @param {boolean} isTurned
   * @param {number | null} mover Whose spent units are faded.
   */
  show(state, isTurned, mover) {
    const key = `${state.attacker} ${isTurned}`;
    this.#isTurned = isTurned;
    if (key !== this.#drawnFor) this.#drawGround(state);
    this.#drawnFor = key;
    const pieces = piecesOf(this.setup, state);
    const isLoose = state.artifact && !pieces.has(state.artifact);
    // A name moves down to clear a counter.
    patch(this.#names, CELLS.map((cell) =>
      this.at(cell, {}, svg('text', { class: 'doom-name', y: pieces.has(cell) ? 29 : 24 }, cell))));
    for (const cell of this.#counters.keys()) this.take(cell);
    fill(this.#pieces, isLoose && this.at(String(state.artifact), {}, artifact()));
    for (const piece of pieces.values()) {
      this.put(piece).classList.toggle('spent', piece.seat === mover && !!piece.acted);
    }
  }

  /**
   * Draws a unit, in place of any on its cell.
   * @param {Piece} piece
   */
  put(piece) {
    const element = this.at(piece.cell, { class: 'doom-piece' }, counter(piece));
    this.take(piece.cell);
    this.#counters.set(piece.cell, { piece, element });
    this.#tiles.get(piece.cell)?.classList.add('held');
    this.#pieces.append(element);
    return element;
  }

  /** @param {string} cell */
  take(cell) {
    const { piece, element } = this.#counters.get(cell) ?? {};
    element?.remove();
    this.#counters.delete(cell);
    this.#tiles.get(cell)?.classList.remove('held');
    return piece;
  }

  /**
   * @param {Mark[]} marks
   * @param {(cell: string) => {label: string, isActive: boolean}} describe
   */
  showMarks(marks, describe) {
    patch(this.#marks, marks.map(({ cell, kind }) =>
      this.at(cell, { class: ['doom-offer', kind] },
        kind === 'move' || kind === 'deploy'
          ? [svg('path', { d: INNER_HEX }), svg('circle', { r: 6 })]
          : svg('rect', { x: -25, y: -23, width: 50, height: 47, rx: 6 }))));
    patch(this.#notes, marks.map(({ cell, note }) =>
      note && this.at(cell, { class: 'doom-note' },
        svg('rect', { x: -17, y: -32, width: 32, height: 14, rx: 7 }),
        svg('text', { x: -1, y: -21 }, note))));
    for (const [cell, each] of this.#tiles) {
      const { label, isActive } = describe(cell);
      const isSelected = marks.some((mark) => mark.cell === cell && mark.kind === 'selected');
      each.classList.toggle('active', isActive);
      setProps(each, { 'aria-label': label, 'aria-pressed': isSelected || null });
    }
  }

  /**
   * A tap on this cell would now confirm an order, which a double tap must not do unseen.
   * @param {string | null} cell
   */
  ask(cell) {
    const each = this.#tiles.get(cell ?? '');
    if (each && cell !== this.#asked) renew(each);
    this.#asked = cell;
  }

  /** @param {string[]} lit The other cells are dimmed, if there are any of these. */
  spotlight(lit) {
    const dimmed = lit.length > 0 ? CELLS.filter((cell) => !lit.includes(cell)) : [];
    patch(this.#veil, dimmed.map((cell) =>
      this.at(cell, { class: 'doom-veil' }, svg('path', { d: HEX }))));
  }

  /** @param {Trace} trace */
  trace({ kind, seat, cells }) {
    const props = { class: ['doom-trace', kind, seatClass(seat)] };
    return kind === 'loss'
      ? this.at(cells[0], props, ['halo', 'shaft'].map((part) =>
          svg('path', { class: part, d: 'M-8-8 8 8M8-8-8 8' })))
      : svg('g', props, arrow(cells.map((cell) => this.centre(cell))));
  }

  /**
   * @param {Trace[]} past Drawn below the counters.
   * @param {Trace[]} pointed Drawn above them.
   */
  showTraces(past, pointed) {
    patch(this.#trail, past.map((each) => this.trace(each)));
    patch(this.#plan, pointed.map((each) => this.trace(each)));
  }
}
