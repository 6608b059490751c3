// The sheet that makes a new board from a tiling or a typed chunk, and shows it at once.

import { Refusal, getAll, send } from '../api/client.js';
import { drawBoard, drawPlaces, framed } from '../board/drawing.js';
import { Geometry } from '../board/geometry.js';
import { fill, h } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { field, form, input, segmented, select, submitButton } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { capitalised, plural } from '../ui/words.js';
import { problemList } from './problems.js';

/**
 * @typedef {import('../board/geometry.js').Board} Board
 * @typedef {import('../api/types.js').MapSpec} MapSpec
 */

const PREVIEW_AFTER_MS = 200;
const OWN_CHUNK = 'own';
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

class BoardMaker {
  picture = h('div', { class: 'new-board-picture' });
  verdict = h('div', { class: 'new-board-verdict', role: 'status' });
  sizes = h('div', { class: 'editor-fields' });
  cut = 'repeats';
  seed = 1;
  #timer = 0;
  /** @type {Promise<Board | null>} */
  made = Promise.resolve(null);

  /**
   * @param {MapSpec} spec
   * @param {{name: string, chunk: unknown}[]} tilings
   */
  constructor(spec, tilings) {
    this.spec = spec;
    this.tilings = tilings;
    /** @type {import('../ui/forms.js').Choices} */
    const choices = tilings.map(({ name }) => [name, capitalised(name)]);
    this.tiling = select(
      'tiling',
      [...choices, [OWN_CHUNK, 'A chunk of my own']],
      spec.blank.tiling,
    );
    this.chunk = h('textarea', {
      class: 'new-board-chunk',
      rows: 5,
      spellcheck: 'false',
      wrap: 'off',
    });
    /** @type {(name: string, value: number, min: number) => HTMLInputElement} */
    const number = (name, value, min) => input(name, { type: 'number', min, value });
    this.numbers = {
      across: number('across', spec.blank.size, 1),
      down: number('down', spec.blank.size, 1),
      radius: number('radius', Math.ceil(spec.blank.size / 2), 0),
      provinces: number('provinces', 24, 8),
    };
    this.tiling.addEventListener('change', () => this.#showChunk());
    this.chunk.addEventListener('input', () => (this.tiling.value = OWN_CHUNK));
    this.#showChunk();
    this.choose(this.cut);
  }

  /** @param {string} cut */
  choose(cut) {
    const { across, down, radius, provinces } = this.numbers;
    const onclick = () => {
      this.seed = Math.floor(Math.random() * 2 ** 31);
      this.remake(0);
    };
    this.cut = cut;
    fill(
      this.sizes,
      cut === 'repeats' && [field('Across', across), field('Down', down)],
      cut === 'radius' && field('Steps from the centre', radius),
      cut === 'provinces' && [
        field('Provinces', provinces),
        h('button', { type: 'button', class: 'button', onclick }, icon('again'), 'Another'),
      ],
    );
    this.remake(0);
  }

  /** @param {number} delay */
  remake(delay) {
    clearTimeout(this.#timer);
    const made = new Promise((resolve) => (this.#timer = setTimeout(resolve, delay)))
      .then(() => this.#request())
      .then((board) => {
        if (board.cells.length > this.spec.maxCells) {
          throw new Error(
            `That is ${board.cells.length} cells; the most is ${this.spec.maxCells}.`,
          );
        }
        if (made !== this.made) return board;
        fill(this.picture, preview(board, this.spec));
        fill(this.verdict, h('p', { class: 'hint' }, plural(board.cells.length, 'cell')));
        return board;
      })
      .catch((error) => {
        const problems = error instanceof Refusal ? error.problems : undefined;
        const text = h('p', { class: 'form-error' }, error.message);
        if (made === this.made) fill(this.verdict, problems ? problemList(problems) : text);
        return null;
      });
    this.made = made;
  }

  #showChunk() {
    const chosen = this.tilings.find(({ name }) => name === this.tiling.value);
    if (chosen) this.chunk.value = chunkText(chosen.chunk);
  }

  #source() {
    if (this.tiling.value !== OWN_CHUNK) return { tiling: this.tiling.value };
    try {
      return { chunk: JSON.parse(this.chunk.value) };
    } catch {
      throw new Error('The chunk is not valid JSON yet. Check its brackets, commas and quotes.');
    }
  }

  /** @returns {Promise<Board>} */
  #request() {
    const shown = Object.values(this.numbers).filter((box) => this.sizes.contains(box));
    const sizes = Object.fromEntries(shown.map(({ name, value }) => [name, Number(value)]));
    const body = { ...this.#source(), ...sizes };
    return this.cut === 'provinces'
      ? send('POST', '/tilings/provinces', { ...body, seed: this.seed })
      : send('POST', '/tilings/cut', body);
  }
}

/**
 * @param {MapSpec} spec
 * @param {(board: Board) => void} use
 */
export async function openNewBoard(spec, use) {
  const tilings = (await getAll('/tilings')).filter(
    ({ name }) => spec.tilings?.includes(name) ?? true,
  );
  const maker = new BoardMaker(spec, tilings);
  /** @type {[string, string][]} */
  const cuts = [
    ['repeats', 'Rows'],
    ['radius', 'Rings'],
  ];
  if (spec.kind === 'provinces') cuts.push(['provinces', 'Invent a map']);
  const submit = async () => {
    const board = await maker.made;
    if (!board) return;
    sheet.close();
    use(board);
  };
  const fields = h(
    'div',
    { class: 'new-board', oninput: () => maker.remake(PREVIEW_AFTER_MS) },
    h('div', { class: 'stack' }, maker.picture, maker.verdict),
    h(
      'div',
      { class: 'stack' },
      field('Tiling', maker.tiling),
      segmented('Shape', cuts, maker.cut, (cut) => maker.choose(cut)),
      maker.sizes,
      field('Chunk', maker.chunk, CHUNK_HINT),
    ),
  );
  const buttons = [
    submitButton('Use this board'),
    h('span', { class: 'hint' }, 'Undo brings the old one back.'),
  ];
  const sheet = openSheet('New board', form(submit, fields, buttons), { wide: true });
}
