// The drawing: tiles that take clicks and keys, and layers of pieces and marks above them.

import { walkByArrowKeys } from 'turnkeep/board/arrow-keys.js';
import { boxAround } from 'turnkeep/board/outlines.js';
import { Viewport } from 'turnkeep/board/viewport.js';
import { wantsStillness } from 'turnkeep/ui/device.js';
import { setProps, svg } from 'turnkeep/ui/dom.js';
import { patch } from 'turnkeep/ui/patch.js';
import { cellOutline, jumpArrow, nameTag, piece, ring, target, tileOutline } from './art.js';
import { CELL_REACH } from './cells.js';
import { arrive, turnOver } from './motion.js';
/** @import { Cell } from './cells.js' */
/** @import { Move } from './log.js' */

const MARGIN = 12;
const layer = () => svg('g', { 'aria-hidden': true });

export class Board {
  /** @type {Map<string, SVGElement>} */
  #tiles = new Map();
  /** @type {Map<string, {seat: number, element: SVGElement}>} */
  #pieces = new Map();
  #layers = { pieces: layer(), targets: layer(), veil: layer(), trail: layer(), names: layer() };

  /**
   * @param {Map<string, Cell>} cells
   * @param {{choose: (id: string) => void, point: (id: string | null) => void}} listeners
   */
  constructor(cells, { choose, point }) {
    this.cells = cells;
    const all = [...cells.values()];
    this.viewport = new Viewport({
      label: 'Board',
      bounds: boxAround(all.flatMap(({ polygon }) => polygon), MARGIN),
      parts: all.map(({ polygon }) => boxAround(polygon, MARGIN)),
      maxScale: 1.8,
      legibleScale: 0,
    });
    const open = all.filter(({ isHole }) => !isHole);
    for (const cell of open) {
      const { id } = cell;
      this.#tiles.set(id, svg('g', {
        class: 'hexx-cell',
        role: 'button',
        'data-cell': id,
        onclick: () => choose(id),
        onpointerenter: () => point(id),
        onpointerleave: () => point(null),
        onfocus: (/** @type {FocusEvent} */ event) => this.#followFocus(event, cell, point),
        onblur: () => point(null),
      },
      svg('path', { class: 'hexx-cell-area', d: cellOutline(cell) }),
      svg('path', { class: 'hexx-tile', d: tileOutline(cell) })));
    }
    walkByArrowKeys(new Map([...this.#tiles].map(([id, tile]) => [tile, this.#cell(id).center])));
    const holes = all.filter(({ isHole }) => isHole);
    this.viewport.addLayer(
      svg('path', { class: 'hexx-tray', d: all.map(cellOutline).join('') }),
      holes.length > 0 && svg('path', { class: 'hexx-holes', d: holes.map(tileOutline).join('') }),
      [...this.#tiles.values()]);
    this.#layers.names.append(...open.map(nameTag));
    this.viewport.addLayer(Object.values(this.#layers));
  }

  /** @param {string} id */
  #cell(id) {
    return /** @type {Cell} */ (this.cells.get(id));
  }

  /**
   * @param {FocusEvent} event
   * @param {Cell} cell
   * @param {(id: string) => void} point
   */
  #followFocus(event, { id, polygon }, point) {
    if (!(/** @type {Element} */ (event.target).matches(':focus-visible'))) return;
    this.viewport.reveal(boxAround(polygon, CELL_REACH));
    point(id);
  }

  /**
   * @param {Map<string, number>} owners
   * @param {Move | null} move To animate, if it is what led here from the pieces now shown.
   */
  showPieces(owners, move) {
    const before = new Map(this.#pieces);
    for (const [id, { seat, element }] of before) {
      if (owners.get(id) === seat) continue;
      element.remove();
      this.#pieces.delete(id);
    }
    for (const [id, seat] of owners) {
      if (this.#pieces.has(id)) continue;
      const element = piece(this.#cell(id), seat);
      this.#pieces.set(id, { seat, element });
      this.#layers.pieces.append(element);
    }
    if (move && !wantsStillness()) this.#animate(move, before);
  }

  /**
   * @param {Move} move
   * @param {Map<string, {seat: number}>} before
   */
  #animate({ seat, from, to, turned }, before) {
    const source = from ?? this.#cell(to).neighbors.find((id) => before.get(id)?.seat === seat);
    const moved = this.#pieces.get(to)?.element;
    if (!source || !moved) return;
    this.#layers.pieces.append(moved);
    const wait = arrive(moved, this.#cell(source), this.#cell(to), from !== undefined);
    turned.forEach((id, place) => {
      const [now, was] = [this.#pieces.get(id), before.get(id)];
      if (now && was) turnOver(now.element, was.seat, wait, place);
    });
  }

  /**
   * Marks where each move came from, where it landed, and what it turned.
   * @param {Move[]} moves
   * @param {boolean} isPlan The move has not been made yet.
   */
  showTrail(moves, isPlan) {
    patch(this.#layers.trail, moves.map(({ seat, from, to, turned }) => [
      turned.map((id) => ring(this.#cell(id), isPlan ? 'to-turn' : 'turned', seat)),
      ring(this.#cell(to), 'landed', seat),
      from !== undefined && jumpArrow(this.#cell(from), this.#cell(to), seat),
    ]));
  }

  /**
   * Dims all but the cells of one move, and brings those into view.
   * @param {Move | null} move
   */
  spotlight(move) {
    const lit = move ? [move.from ?? move.to, move.to, ...move.turned] : [];
    const dimmed = [...this.cells.values()].filter(({ id }) => !lit.includes(id));
    patch(this.#layers.veil,
      move && svg('path', { class: 'hexx-veil', d: dimmed.map(cellOutline).join('') }));
    if (move) this.viewport.reveal(boxAround(lit.flatMap((id) => this.#cell(id).polygon)));
  }

  /**
   * @param {Map<string, Move>} offers By target.
   * @param {string | null} selected
   * @param {(id: string) => {label: string, isActive: boolean}} describe
   */
  showOffers(offers, selected, describe) {
    patch(this.#layers.targets, [...offers].map(([id, { from, turned }]) =>
      target(this.#cell(id), from === undefined ? 'clone' : 'jump', turned.length)));
    for (const [id, tile] of this.#tiles) {
      const { label, isActive } = describe(id);
      setProps(tile, {
        class: ['hexx-cell', id === selected && 'selected', offers.has(id) && 'offered'],
        'aria-label': label,
        'aria-disabled': !isActive,
        'aria-pressed': id === selected || null,
      });
    }
  }
}
