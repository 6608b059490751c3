// The board in the editor: it draws the draft, and turns pointers and keys into strokes.

import { ARROWS, nearestTowards } from '../board/arrow-keys.js';
import { drawBoard, drawPlaces, specOf } from '../board/drawing.js';
import { SIDE } from '../board/geometry.js';
import { boxAround, distance } from '../board/outlines.js';
import { Viewport } from '../board/viewport.js';
import { isBrowserShortcut } from '../ui/device.js';
import { fill, h, setProps, svg } from '../ui/dom.js';
import { announce } from '../ui/feedback.js';
import { patch } from '../ui/patch.js';
import { capitalised } from '../ui/words.js';
import { Drag, aim } from './strokes.js';
/** @import { Place } from '../board/geometry.js' */
/** @import { Point } from '../board/outlines.js' */
/** @import { Editor } from './editor.js' */

const DRAG_THRESHOLD = 6;
const KEYS_HELP = 'The arrow keys move, Enter uses the tool, and Delete erases.';

export class Canvas {
  element = h('div', { class: 'editor-canvas' });
  #board = svg('g');
  #marks = svg('g');
  #pointer = svg('g');
  /** @type {Viewport | null} */
  #viewport = null;
  /** @type {{drag: Drag, id: number, at: Point, apply?: (place: Place) => void} | null} */
  #press = null;
  /** @type {Place | null} */
  #cursor = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.editor = editor;
    const capture = { capture: true };
    this.element.addEventListener('pointerdown', (event) => this.#down(event), capture);
    this.element.addEventListener('pointermove', (event) => this.#move(event), capture);
    this.element.addEventListener('pointerup', (event) => this.#up(event), capture);
    this.element.addEventListener('pointercancel', () => (this.#press = null), capture);
    this.element.addEventListener('pointerleave', () => this.#point(null));
  }

  destroy() {
    this.#viewport?.destroy();
  }

  draw() {
    const { draft, specs } = this.editor;
    const { geometry, holes, typed } = draft.now;
    if (this.#viewport?.bounds !== geometry.bounds) this.#open();
    const cutOut = geometry.places(['cell']).filter(({ index }) => holes.has(index));
    const elementsOn = (/** @type {Place} */ place) => draft.elementsOn(place);
    const showsNames = !!this.editor.ruleset.maps.notation;
    this.element.classList.toggle('typed', !!typed);
    patch(
      this.#board,
      drawPlaces(geometry, cutOut, { class: 'editor-hole' }),
      drawBoard(geometry, specs, { places: draft.places(), elementsOn, showsNames }),
    );
  }

  drawMarks() {
    const {
      draft: { geometry },
      problems,
      tool,
    } = this.editor;
    this.element.classList.toggle('painting', !!tool.stroke);
    patch(
      this.#marks,
      this.#highlight(this.editor.selectedPlaces(), 'selected'),
      problems
        .filter(({ places }) => places.length > 0)
        .map(({ places, severity }) => {
          const [x, y] = geometry.position(places[0]);
          return svg(
            'g',
            { class: ['editor-problem', severity] },
            this.#highlight(places, 'faulty'),
            svg('circle', { cx: x + 15, cy: y - 15, r: 10 }),
            svg('text', { x: x + 15, y: y - 15 }, '!'),
          );
        }),
    );
  }

  /** @param {Place[]} places */
  reveal(places) {
    const points = places.map((place) => this.editor.draft.geometry.position(place));
    if (points.length > 0) this.#viewport?.reveal(boxAround(points, SIDE));
  }

  #open() {
    this.destroy();
    this.#cursor = null;
    patch(this.#pointer);
    const { bounds } = this.editor.draft.geometry;
    const viewport = new Viewport({ label: 'Board', bounds, maxScale: 2.5, legibleScale: 0.3 });
    setProps(viewport.drawing, { 'aria-hidden': true });
    viewport.addLayer(this.#board);
    viewport.addLayer(this.#marks, this.#pointer);
    setProps(viewport.surface, {
      role: 'application',
      tabindex: 0,
      'aria-label': `Board. ${KEYS_HELP}`,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#key(event),
    });
    this.#viewport = viewport;
    fill(this.element, viewport.element);
  }

  /**
   * @param {Place[]} places
   * @param {string} className
   */
  #highlight(places, className) {
    const { geometry } = this.editor.draft;
    const { cell = [], border = [], node = [] } = Object.groupBy(places, ({ kind }) => kind);
    const inside = new Set(cell.map(({ index }) => index));
    const isEdge = (/** @type {Place} */ { index }) =>
      geometry.cellsBeside(index).filter((it) => inside.has(it)).length === 1;
    const outline = cell.length > 1 ? geometry.places(['border']).filter(isEdge) : cell;
    return svg(
      'g',
      { class: ['editor-glow', className] },
      drawPlaces(geometry, border, { class: 'wide' }),
      drawPlaces(geometry, outline, {}),
      node.map((it) => svg('circle', { r: 17, transform: `translate(${geometry.position(it)})` })),
    );
  }

  /** @param {Place | null} place */
  #point(place) {
    patch(this.#pointer, place && this.#highlight([place], 'pointed'));
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point}
   */
  #onBoard(event) {
    return this.#viewport?.locate(event) ?? [0, 0];
  }

  /** @param {PointerEvent} event */
  #down(event) {
    const { draft, tool } = this.editor;
    const isOnBoard = this.#viewport?.surface.contains(/** @type {Node} */ (event.target));
    // A field that is being typed in counts before the selection moves on.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    // A second finger, or Shift, leaves the gesture to the viewport.
    this.#press =
      isOnBoard && event.isPrimary && event.button === 0 && !event.shiftKey
        ? {
            drag: new Drag(draft.geometry, tool, this.#onBoard(event)),
            id: event.pointerId,
            at: [event.clientX, event.clientY],
          }
        : null;
    if (this.#press && tool.stroke) this.#viewport?.surface.setPointerCapture(event.pointerId);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const { editor } = this;
    const press = this.#press;
    if (press?.id !== event.pointerId) {
      if (!event.buttons)
        this.#point(aim(editor.draft.geometry, editor.tool, this.#onBoard(event)));
      return;
    }
    if (editor.tool.stroke) event.stopPropagation();
    if (!press.apply && distance(press.at, [event.clientX, event.clientY]) < DRAG_THRESHOLD) return;
    this.#point(null);
    if (!editor.tool.stroke) {
      this.#press = null;
      return;
    }
    const places = press.drag.moveTo(this.#onBoard(event));
    if (places.length === 0) return;
    press.apply ??= editor.beginStroke(places[0], false);
    places.forEach(press.apply);
    editor.draft.changed();
  }

  /** @param {PointerEvent} event */
  #up(event) {
    const press = this.#press;
    this.#press = null;
    if (press?.id !== event.pointerId || press.apply) return;
    this.#cursor = aim(press.drag.geometry, this.editor.tool, press.drag.start);
    this.editor.tap(this.#cursor);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { editor } = this;
    if (event.shiftKey || isBrowserShortcut(event)) return;
    const cursor = this.#cursor;
    if (ARROWS[event.key]) this.#moveCursor(ARROWS[event.key]);
    else if (event.key === 'Delete' || event.key === 'Backspace') editor.erase(cursor);
    else if (event.key !== 'Enter' && event.key !== ' ') return;
    else if (cursor && editor.tool.kinds.includes(cursor.kind)) editor.tap(cursor);
    else this.#moveCursor([0, 0]);
    event.preventDefault();
    this.#point(this.#cursor);
    if (this.#cursor) announce(this.#describe(this.#cursor));
  }

  /** @param {Point} direction */
  #moveCursor(direction) {
    const {
      draft: { geometry },
      tool,
    } = this.editor;
    const places = new Map(geometry.places(tool.kinds).map((it) => [it, geometry.position(it)]));
    const cursor = this.#cursor;
    const next = cursor && nearestTowards(places, geometry.position(cursor), direction);
    const stays = cursor && tool.kinds.includes(cursor.kind) ? cursor : null;
    this.#cursor = next ?? stays ?? [...places.keys()][0] ?? null;
    if (this.#cursor) this.reveal([this.#cursor]);
  }

  /** @param {Place} place */
  #describe(place) {
    const { draft, specs } = this.editor;
    const [x, y] = draft.geometry.position(place).map((it) => Math.round((it * 2) / SIDE) / 2);
    const things = draft
      .elementsOn(place)
      .map(({ type, parameters }) => parameters?.name ?? specOf(specs, type).title);
    const content = draft.has(place) ? things.join(', ') || 'empty' : 'cut out';
    return `${capitalised(place.kind)} at ${x}, ${y}: ${content}`;
  }
}
