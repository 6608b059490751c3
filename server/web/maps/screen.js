// The editor's screen: /maps/new?ruleset=ID starts a map, and /maps/ID opens a saved one.

import { Refusal, get, send, withQuery } from '../api/client.js';
import { navigate } from '../app/router.js';
import { isInFieldOrSheet } from '../ui/device.js';
import { fill, h } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { iconButton, input, workButton } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { plural } from '../ui/words.js';
import { Canvas } from './canvas.js';
import { Editor } from './editor.js';
import { Keepsake, NAME_LENGTH_MAX, handover, importButton, showProblems } from './files.js';
import { openNewBoard } from './new-board.js';
import { canPlay, mappedRulesets } from './own-maps.js';
import { inspector, toolButtons } from './panel.js';
import { problemList } from './problems.js';
import { checkMap, download } from './requests.js';
import { saveMap } from './saving.js';

/**
 * @typedef {import('../api/types.js').MapParts} MapParts
 * @typedef {import('../api/types.js').SavedMap} SavedMap
 */

class Screen {
  #tools = h('div', { class: 'editor-tools', role: 'group', 'aria-label': 'Tools' });
  #inspector = h('div', { class: 'stack editor-inspector' });
  #problems = h('section', { 'aria-label': 'Problems' });
  #verdict = h('button', { onclick: () => this.#problems.scrollIntoView({ block: 'nearest' }) });
  #keepsake = new Keepsake();
  #frame = 0;
  #isTyping = false;

  /**
   * @param {Editor} editor
   * @param {SavedMap | null} original
   * @param {AbortSignal} signal
   */
  constructor(editor, original, signal) {
    this.editor = editor;
    this.original = original;
    this.first = editor.draft.now;
    this.canvas = new Canvas(editor);
    this.name = input('name', {
      'aria-label': 'Map name',
      maxlength: NAME_LENGTH_MAX,
      required: false,
      placeholder: `Untitled ${editor.ruleset.name} map`,
      value: original?.name,
    });
    this.undo = iconButton('undo', 'Undo', () => editor.draft.undo());
    this.redo = iconButton('undo', 'Redo', () => editor.draft.redo(), {
      class: 'icon-button mirrored',
    });
    this.save = workButton('Save', () => this.#save(false));
    this.play = workButton('', () => this.#save(true), { class: 'button primary' });
    this.element = this.#layOut();
    this.#listen(signal);
    this.#draw();
  }

  get #title() {
    return this.name.value.trim() || this.name.placeholder;
  }

  get #isUntouched() {
    return this.editor.draft.now === this.first && this.name.value === (this.original?.name ?? '');
  }

  /** @param {import('./files.js').Imported} map */
  take(map) {
    this.name.value ||= map.name;
    this.editor.load(map);
    if (map.notes.length > 0) showProblems('The file was read', 'Do look at these.', map.notes);
  }

  async restore() {
    const work = this.#keepsake.read();
    const query = { ruleset: this.editor.ruleset.id, withMap: true };
    const map = work && (await checkMap(JSON.stringify(work.file), query).catch(() => null));
    if (!work || !(map?.board || map?.provinces)) return;
    this.name.value = work.name;
    this.editor.load(map);
    toast('Your unsaved changes are back. Undo drops them.');
  }

  #layOut() {
    const { editor } = this;
    const newBoard = () => openNewBoard(editor.ruleset.maps, (board) => editor.load({ board }));
    const back = { class: 'icon-button', href: '/maps', 'aria-label': 'All your maps' };
    return h(
      'div',
      { class: 'editor' },
      h('h1', { class: 'visually-hidden' }, `${editor.ruleset.name} map editor`),
      h(
        'div',
        { class: 'editor-bar' },
        h('a', back, icon('back')),
        this.name,
        this.undo,
        this.redo,
        !editor.ruleset.maps.notation &&
        workButton([icon('grid'), h('span', { class: 'wide-only' }, 'New board')], newBoard, {
          class: 'button quiet',
          'aria-label': 'New board',
        }),
        workButton(
          [icon('share'), h('span', { class: 'wide-only' }, 'Import or export')],
          () => this.#openFiles(),
          { class: 'button quiet', 'aria-label': 'Import or export' },
        ),
      ),
      this.canvas.element,
      h('div', { class: 'editor-panel' }, this.#tools, this.#inspector, this.#problems),
      h(
        'div',
        { class: 'editor-foot' },
        h('div', { role: 'status' }, this.#verdict),
        this.save,
        this.play,
      ),
    );
  }

  /** @param {AbortSignal} signal */
  #listen(signal) {
    const { editor } = this;
    // A typed field changes as it is left, and what is being clicked then must not be rebuilt.
    this.#inspector.addEventListener('change', ({ target }) => {
      this.#isTyping = target instanceof HTMLInputElement && target.type !== 'checkbox';
    });
    editor.addEventListener('change', () => {
      this.#isTyping = false;
      this.#frame ||= requestAnimationFrame(() => this.#draw());
    });
    editor.addEventListener('checked', () => {
      this.#drawProblems();
      this.#keep();
    });
    this.name.addEventListener('input', () => this.#drawButtons());
    addEventListener('pagehide', () => this.#keep(), { signal });
    addEventListener('keydown', (event) => this.#shortcut(event), { signal });
    signal.addEventListener('abort', () => {
      this.#keep();
      cancelAnimationFrame(this.#frame);
      editor.destroy();
      this.canvas.destroy();
    });
  }

  /** @param {KeyboardEvent} event */
  #shortcut(event) {
    const key = event.key.toLowerCase();
    const isCommand = event.ctrlKey || event.metaKey;
    if (isInFieldOrSheet(event) || !isCommand || !['z', 'y'].includes(key)) return;
    event.preventDefault();
    if (key === 'z' && !event.shiftKey) this.editor.draft.undo();
    else this.editor.draft.redo();
  }

  #draw() {
    const { editor } = this;
    this.#frame = 0;
    this.canvas.draw();
    if (!this.#isTyping) {
      fill(this.#tools, toolButtons(editor));
      fill(this.#inspector, inspector(editor));
    }
    this.#drawButtons();
    this.#drawProblems();
  }

  #drawButtons() {
    const { draft } = this.editor;
    const isSaved = !!this.original && this.#isUntouched;
    this.undo.disabled = !draft.canUndo;
    this.redo.disabled = !draft.canRedo;
    this.save.hidden = isSaved;
    const label = isSaved ? 'Play on it' : 'Save and play';
    if (this.play.textContent !== label) fill(this.play, label);
  }

  #drawProblems() {
    const { editor } = this;
    const { problems, isChecked } = editor;
    const errors = problems.filter(({ severity }) => severity === 'error').length;
    this.canvas.drawMarks();
    this.#problems.classList.toggle('stale', !isChecked);
    this.#verdict.className = `editor-verdict ${!isChecked ? 'soft' : errors ? 'faulty' : 'ready'}`;
    if (!isChecked) {
      if (this.#verdict.textContent !== 'Checking…') fill(this.#verdict, 'Checking…');
      return;
    }
    fill(
      this.#verdict,
      icon(errors ? 'info' : 'check'),
      errors ? plural(errors, 'problem') : 'Ready',
    );
    fill(
      this.#problems,
      problemList(problems, ({ places }) =>
        places.length === 0
          ? null
          : () => {
              editor.choose(editor.tools[0]);
              editor.select(places[0]);
              this.canvas.reveal(places);
            },
      ),
    );
  }

  #keep() {
    const work = { name: this.name.value, file: this.editor.draft.toFile(this.#title) };
    this.#keepsake.write(this.#isUntouched ? null : work);
  }

  #openFiles() {
    const { draft, ruleset } = this.editor;
    const hasCsv = ruleset.maps.kind === 'provinces';
    /** @param {'json' | 'csv'} format */
    const exporting = (format) =>
      workButton(`Export ${format.toUpperCase()}`, () =>
        download(draft.toFile(this.#title), this.#title, format),
      );
    const sheet = openSheet('Import or export', [
      h(
        'p',
        null,
        hasCsv
          ? 'JSON keeps the whole map. CSV, for a spreadsheet, leaves out the shapes.'
          : (ruleset.maps.notation?.hint ??
            'A map travels as a JSON file, with its hidden elements.'),
      ),
      h(
        'div',
        { class: 'button-row' },
        importButton('Import a file', ruleset.id, (map) => {
          sheet.close();
          this.take(map);
        }),
        exporting('json'),
        hasCsv && exporting('csv'),
      ),
    ]);
  }

  /** @param {boolean} thenPlay */
  async #save(thenPlay) {
    const { draft, ruleset } = this.editor;
    let saved = this.#isUntouched ? this.original : null;
    try {
      const query = { name: this.#title, ruleset: ruleset.id };
      saved ??= await saveMap(draft.toFile(query.name), query, this.original);
    } catch (error) {
      if (!(error instanceof Refusal && error.problems)) throw error;
      showProblems('Not saved yet', 'A map is saved once it can be played.', error.problems);
    }
    if (!saved) return;
    [this.original, this.first, this.name.value] = [saved, draft.now, saved.name];
    this.#keep();
    history.replaceState(history.state, '', `/maps/${saved.id}`);
    this.#keepsake = new Keepsake();
    this.#drawButtons();
    if (thenPlay) navigate(withQuery('/new', { ruleset: ruleset.id, map: saved.id }));
    else toast('Saved.');
  }
}

/**
 * @param {import('../api/types.js').MapSpec} spec
 * @returns {Promise<MapParts>}
 */
async function blankMap({ notation, blank: { tiling, size } }) {
  if (notation) return checkMap(notation.blank, { withMap: true });
  return { board: await send('POST', '/tilings/cut', { tiling, across: size, down: size }) };
}

/** @type {import('../app/router.js').Screen} */
export async function editMap({ id, query, signal, setTitle }) {
  const imported = handover.map;
  handover.map = null;
  const rulesets = await mappedRulesets();
  /** @type {(SavedMap & MapParts) | null} */
  const original = id === 'new' ? null : await get(`/maps/${id}`, signal);
  const wanted = original?.ruleset ?? query.get('ruleset');
  const ruleset =
    rulesets.find((each) => each.id === wanted) ??
    rulesets.find((each) => !original || canPlay(each, original, rulesets)) ??
    rulesets[0];
  const map = original ?? (await blankMap(ruleset.maps));
  signal.throwIfAborted();
  setTitle(original?.name ?? `New ${ruleset.name} map`);
  const screen = new Screen(new Editor(ruleset, map), original, signal);
  if (imported) screen.take(imported);
  else await screen.restore();
  return screen.element;
}
