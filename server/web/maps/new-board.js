// The sheet that makes a new board from a tiling or a typed chunk, and shows it at once.

import { Refusal, getAll, send } from '../api/client.js';
import { keepValue, kept } from '../app/kept.js';
import { drawBoard, drawPlaces, framed } from '../board/drawing.js';
import { Geometry } from '../board/geometry.js';
import { h } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { field, form, input, segmented, select, submitButton } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { keep, patch } from '../ui/patch.js';
import { capitalised, plural } from '../ui/words.js';
import { problemList } from './problems.js';
/** @import { MapSpec } from '../api/types.js' */
/** @import { Board } from '../board/geometry.js' */
/** @import { Choices } from '../ui/forms.js' */

const PREVIEW_AFTER_MS = 200;
const OWN_CHUNK = 'own';
const KEPT_CHUNK = 'mapChunk';
const CHUNK_HINT =
  'A shape a line: [id, parent, colour, sides, angle from its parent]. The last ' +
  'two are the first shape again, in the next chunk across and the next down.';

/** @param {any} chunk */
function chunkText(chunk) {
  const lines = (/** @type {unknown[]} */ items) =>
    items.map((it) => JSON.stringify(it)).join(',\n ');
  if (Array.isArray(chunk)) return `[${lines(chunk)}]`;
  const { shapes, ...vectors } = chunk;
  return `${JSON.stringify(vectors).slice(0, -1)},"shapes":\n[${lines(shapes)}]}`;
}

/**
 * In the chunk's own colours, where those are colours.
 * @param {Board} board
 * @param {MapSpec} spec
 */
function preview(board, spec) {
  const geometry = new Geometry(board);
  const byColour = Map.groupBy(geometry.places(['cell']), ({ index }) => board.cells[index].color);
  const isPainted = board.cells.some(({ elements }) => elements);
  const tints = [...byColour].map(
    ([color = '', cells]) =>
      !isPainted &&
      /^#?\w+$/.test(color) &&
      CSS.supports('color', color) &&
      drawPlaces(geometry, cells, { fill: color, opacity: 0.3 }),
  );
  return framed(geometry, 'The new board', [drawBoard(geometry, spec.elements), tints]);
}

/** @typedef {'across' | 'down' | 'radius' | 'provinces'} Size */

/** @type {Record<Size, {label: string, min: number, max: number}>} */
const SIZES = {
  across: { label: 'Across', min: 1, max: 4096 },
  down: { label: 'Down', min: 1, max: 4096 },
  radius: { label: 'Steps from the centre', min: 0, max: 4096 },
  provinces: { label: 'Provinces', min: 8, max: 128 },
};

/** @type {Record<string, {label: string, sizes: Size[]}>} */
const CUTS = {
  repeats: { label: 'Rows', sizes: ['across', 'down'] },
  radius: { label: 'Rings', sizes: ['radius'] },
  provinces: { label: 'Invent a map', sizes: ['provinces'] },
};

/** @typedef {{target: HTMLInputElement}} Typing */

class BoardMaker {
  element = h('div');
  /** @type {{board: Board, picture: Element} | null} The last that could be made. */
  #shown = null;
  /** @type {Error | null} Why the last try gave none. */
  #failure = null;
  /** @type {Promise<Board | null>} */
  #made = Promise.resolve(null);
  #timer = 0;

  /**
   * @param {MapSpec} spec
   * @param {{name: string, chunk: unknown}[]} tilings
   * @param {(board: Board) => void} use
   */
  constructor(spec, tilings, use) {
    const { tiling, size } = spec.blank;
    this.spec = spec;
    this.tilings = tilings;
    this.use = use;
    this.choices = {
      tiling,
      ownChunk: /** @type {string | null} */ (kept(KEPT_CHUNK)),
      cut: 'repeats',
      seed: 1,
      across: String(size),
      down: String(size),
      radius: String(Math.ceil(size / 2)),
      provinces: '24',
    };
    this.#choose({}, 0);
  }

  get #chunk() {
    const { tiling, ownChunk } = this.choices;
    const named = this.tilings.find(({ name }) => name === tiling);
    return named ? chunkText(named.chunk) : (ownChunk ?? '');
  }

  /**
   * @param {Partial<BoardMaker['choices']>} changes
   * @param {number} [delay]
   */
  #choose(changes, delay = PREVIEW_AFTER_MS) {
    Object.assign(this.choices, changes);
    clearTimeout(this.#timer);
    /** @type {Promise<Board | null>} */
    const made = new Promise((resolve) => (this.#timer = setTimeout(resolve, delay)))
      .then(() => this.#request())
      .then(
        (board) => (made === this.#made ? this.#show(board, null) : null),
        (error) => (made === this.#made ? this.#show(null, error) : null),
      );
    this.#made = made;
    this.#draw();
  }

  /**
   * @param {Board | null} board
   * @param {Error | null} failure
   */
  #show(board, failure) {
    if (board) this.#shown = { board, picture: keep(preview(board, this.spec)) };
    this.#failure = failure;
    this.#draw();
    return board;
  }

  #source() {
    const { tiling } = this.choices;
    try {
      return tiling === OWN_CHUNK ? { chunk: JSON.parse(this.#chunk) } : { tiling };
    } catch {
      throw new Error('The chunk is not valid JSON yet. Check its brackets, commas and quotes.');
    }
  }

  /** @param {Size} name */
  #size(name) {
    const { label, min, max } = SIZES[name];
    const size = parseFloat(this.choices[name]);
    if (Number.isInteger(size) && size >= min && size <= max) return size;
    throw new Error(`${label} must be a whole number from ${min} to ${max}.`);
  }

  /** @returns {Promise<Board>} */
  async #request() {
    const { cut, seed } = this.choices;
    const sizes = Object.fromEntries(CUTS[cut].sizes.map((name) => [name, this.#size(name)]));
    const body = { ...this.#source(), ...sizes };
    const board = await (cut === 'provinces'
      ? send('POST', '/tilings/provinces', { ...body, seed })
      : send('POST', '/tilings/cut', body));
    if (board.cells.length <= this.spec.maxCells) return board;
    throw new Error(`That is ${board.cells.length} cells; the most is ${this.spec.maxCells}.`);
  }

  async #submit() {
    // It may have been only the request that failed.
    if (this.#failure) this.#choose({}, 0);
    const board = await this.#made;
    if (board) this.use(board);
    else this.element.querySelector('.new-board-verdict')?.scrollIntoView({ block: 'nearest' });
  }

  #draw() {
    const fields = h('div', { class: 'new-board' },
      h('div', { class: 'stack' },
        h('div', { class: ['new-board-picture', this.#failure && 'stale'] }, this.#shown?.picture),
        h('div', { class: 'new-board-verdict', role: 'status' }, this.#verdict())),
      h('div', { class: 'stack' },
        this.#tilingField(), this.#cutField(), this.#sizeFields(), this.#chunkField()));
    const buttons = [
      submitButton('Use this board'),
      h('span', { class: 'hint' }, 'Undo brings the old one back.'),
    ];
    patch(this.element, form(() => this.#submit(), fields, buttons));
  }

  #verdict() {
    const failure = this.#failure;
    if (failure instanceof Refusal && failure.problems) return problemList(failure.problems);
    if (failure) return h('p', { class: 'form-error' }, failure.message);
    return this.#shown && h('p', { class: 'hint' }, plural(this.#shown.board.cells.length, 'cell'));
  }

  #tilingField() {
    /** @type {Choices} */
    const choices = this.tilings.map(({ name }) => [name, capitalised(name)]);
    const onchange = (/** @type {Typing} */ { target: { value } }) => {
      if (value === OWN_CHUNK) this.choices.ownChunk ||= this.#chunk;
      this.#choose({ tiling: value }, 0);
    };
    choices.push([OWN_CHUNK, 'A chunk of my own']);
    return field('Tiling', select('tiling', choices, this.choices.tiling, { onchange }));
  }

  #cutField() {
    const cuts = Object.keys(CUTS).filter((cut) => cut !== 'provinces' || this.spec.kind === cut);
    return segmented('Shape', cuts.map((cut) => [cut, CUTS[cut].label]), this.choices.cut,
      (cut) => this.#choose({ cut }, 0));
  }

  #sizeFields() {
    const { cut } = this.choices;
    const onclick = () => this.#choose({ seed: Math.floor(Math.random() * 2 ** 31) }, 0);
    return h('div', { class: 'editor-fields' },
      CUTS[cut].sizes.map((name) => {
        const { label, min, max } = SIZES[name];
        const oninput = (/** @type {Typing} */ { target }) =>
          this.#choose({ [name]: target.value });
        const value = this.choices[name];
        return field(label, input(name, { type: 'number', min, max, value, oninput }));
      }),
      cut === 'provinces' &&
      h('button', { type: 'button', class: 'button', onclick }, icon('again'), 'Another'));
  }

  #chunkField() {
    const oninput = (/** @type {Typing} */ { target }) => {
      keepValue(KEPT_CHUNK, target.value || null);
      this.#choose({ tiling: OWN_CHUNK, ownChunk: target.value });
    };
    const props = { class: 'new-board-chunk', rows: 5, spellcheck: 'false', wrap: 'off', oninput };
    return field('Chunk', h('textarea', props, this.#chunk), CHUNK_HINT);
  }
}

/**
 * @param {MapSpec} spec
 * @param {(board: Board) => void} use
 * @param {AbortSignal} signal
 */
export async function openNewBoard(spec, use, signal) {
  const all = await getAll('/tilings', signal);
  const tilings = all.filter(({ name }) => spec.tilings?.includes(name) ?? true);
  const maker = new BoardMaker(spec, tilings, (board) => {
    // The player may have closed it while the board was on its way.
    if (!sheet.open) return;
    sheet.close();
    use(board);
  });
  const sheet = openSheet('New board', maker.element, { wide: true });
}
