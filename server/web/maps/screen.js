// The editor's screen: the bar, the board, the panel and the foot, drawn from the work.

import { Refusal, withQuery } from '../api/client.js';
import { retryNow } from '../api/connection.js';
import { navigate } from '../app/router.js';
import { isInFieldOrSheet } from '../ui/device.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { iconButton, input, workButton } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { keep, patch } from '../ui/patch.js';
import { plural } from '../ui/words.js';
import { Canvas } from './canvas.js';
import { NAME_LENGTH_MAX, openFiles, showProblems } from './files.js';
import { openNewBoard } from './new-board.js';
import { inspector, toolButtons } from './panel.js';
import { problemList } from './problems.js';
import { editorAddress } from './unsaved.js';
import { untitled } from './work.js';
/** @import { Child } from '../ui/dom.js' */
/** @import { IconName } from '../ui/icons.js' */
/** @import { Editor, Problem } from './editor.js' */
/** @import { UnsavedMap } from './unsaved.js' */
/** @import { Work } from './work.js' */

const AT_RISK = 'This browser cannot keep your changes. Save or export the map before you leave.';
const UNCHECKED = 'The map could not be checked just now. The editor will keep trying.';

/**
 * A button whose words show only where there is room.
 * @param {IconName} symbol
 * @param {string} label
 * @param {() => unknown} work
 */
function barButton(symbol, label, work) {
  const props = { class: 'button quiet', 'aria-label': label, key: label };
  return workButton([icon(symbol), h('span', { class: 'wide-only' }, label)], work, props);
}

/**
 * @param {Editor} editor
 * @returns {[tone: string, content: Child]}
 */
function verdictOf({ check, problems }) {
  if (check === 'waiting') return ['soft', 'Checking…'];
  if (check === 'failed') return ['soft', [icon('again'), 'Unchecked']];
  const errors = problems.filter(({ severity }) => severity === 'error').length;
  return errors > 0
    ? ['faulty', [icon('info'), plural(errors, 'problem')]]
    : ['ready', [icon('check'), 'Ready']];
}

class Screen {
  element = h('div', { class: 'editor' });
  #frame = 0;
  #boardHasChanged = true;

  /**
   * @param {Work} work
   * @param {UnsavedMap | null} earlier
   * @param {AbortSignal} signal
   */
  constructor(work, earlier, signal) {
    this.work = work;
    this.editor = work.editor;
    this.earlier = earlier;
    this.signal = signal;
    this.canvas = new Canvas(this.editor);
    this.#listen();
    this.#draw();
  }

  #listen() {
    const { editor, work, signal } = this;
    const drawSoon = () => (this.#frame ||= requestAnimationFrame(() => this.#draw()));
    editor.draft.addEventListener('change', () => (this.#boardHasChanged = true));
    editor.addEventListener('change', drawSoon, { signal });
    work.addEventListener('change', drawSoon, { signal });
    addEventListener('keydown', (event) => this.#shortcut(event), { signal });
    // A phone may close a hidden page with no further event.
    const onHidden = () => document.hidden && this.#keepAll();
    document.addEventListener('visibilitychange', onHidden, { signal });
    addEventListener('pagehide', () => this.#keepAll(), { signal });
    signal.addEventListener('abort', () => {
      this.#keepAll();
      cancelAnimationFrame(this.#frame);
      editor.destroy();
      this.canvas.destroy();
    });
  }

  /** A field counts once it is left, so the one that is being typed in has yet to. */
  #keepAll() {
    const field = document.activeElement;
    if (field?.matches('.editor-inspector :read-write')) field.dispatchEvent(new Event('change'));
    this.work.keepChanges();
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
    if (this.#boardHasChanged) this.canvas.draw();
    this.#frame = 0;
    this.#boardHasChanged = false;
    this.canvas.drawMarks();
    patch(this.element,
      h('h1', { class: 'visually-hidden' }, `${editor.ruleset.name} map editor`),
      this.#bar(),
      this.#offer(),
      keep(this.canvas.element),
      h('div', { class: 'editor-panel' },
        this.work.isAtRisk &&
        h('p', { class: 'editor-at-risk form-error', role: 'alert' }, AT_RISK),
        h('div', { class: 'editor-tools', role: 'group', 'aria-label': 'Tools' },
          toolButtons(editor)),
        h('div', { class: 'stack editor-inspector' }, inspector(editor)),
        this.#problems()),
      this.#foot());
  }

  #bar() {
    const { work, signal, editor: { draft, ruleset } } = this;
    const newBoard = () => openNewBoard(ruleset.maps, (board) => work.load({ board }), signal);
    return h('div', { class: 'editor-bar' },
      h('a', { class: 'icon-button', href: '/maps', 'aria-label': 'All your maps' }, icon('back')),
      input('name', {
        'aria-label': 'Map name',
        maxlength: NAME_LENGTH_MAX,
        required: false,
        placeholder: untitled(ruleset),
        value: work.name,
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) =>
          work.rename(target.value),
      }),
      iconButton('undo', 'Undo', () => draft.undo(), { disabled: !draft.canUndo }),
      iconButton('undo', 'Redo', () => draft.redo(), {
        class: 'icon-button mirrored',
        disabled: !draft.canRedo,
      }),
      !ruleset.maps.notation && barButton('grid', 'New board', newBoard),
      barButton('share', 'Import or export', () => openFiles(work)));
  }

  /** It lies over the board, which thus stays put under a finger that is drawing. */
  #offer() {
    const { work, earlier } = this;
    if (!earlier || !work.isClean) return null;
    const href = editorAddress(earlier.ruleset, earlier.original, earlier.id);
    return h('p', { class: 'editor-offer' },
      earlier.original ? 'You have unsaved changes to this map.' : 'You have an unsaved map.',
      h('a', { class: 'button', href }, 'Go on with it'));
  }

  #problems() {
    const { editor } = this;
    /** @param {Problem} problem */
    const show = ({ places }) => {
      editor.choose(editor.tools[0]);
      editor.select(places[0]);
      this.canvas.reveal(places);
    };
    const props = { class: ['editor-problems', editor.check !== 'done' && 'stale'] };
    return h('section', { ...props, 'aria-label': 'Problems' },
      editor.check === 'failed'
        ? h('p', { class: 'note' }, UNCHECKED)
        : problemList(editor.problems, (it) => (it.places.length > 0 ? () => show(it) : null)));
  }

  #foot() {
    const { isSaved } = this.work;
    const [tone, verdict] = verdictOf(this.editor);
    const onclick = () => {
      if (this.editor.check === 'failed') retryNow();
      this.element.querySelector('.editor-problems')?.scrollIntoView({ block: 'nearest' });
    };
    return h('div', { class: 'editor-foot' },
      h('div', { role: 'status' },
        h('button', { class: ['editor-verdict', tone], onclick }, verdict)),
      !isSaved && workButton('Save', () => this.#save()),
      workButton(isSaved ? 'Play on it' : 'Save and play', () => this.#play(), {
        class: 'button primary',
      }));
  }

  /** @returns {Promise<boolean>} Whether it is saved now. */
  async #save(isSilent = false) {
    try {
      const outcome = await this.work.save();
      if (outcome?.oldOneStays) {
        toast('Saved, but the old map could not be deleted. It is still among your maps.', 'error');
      } else if (outcome && !isSilent) toast('Saved.');
      return outcome !== null;
    } catch (error) {
      if (!(error instanceof Refusal && error.problems)) throw error;
      showProblems('Not saved yet', 'A map is saved once it can be played.', error.problems);
      return false;
    }
  }

  async #play() {
    const { work } = this;
    if (!(work.isSaved || (await this.#save(true))) || this.signal.aborted) return;
    navigate(withQuery('/new', { ruleset: this.editor.ruleset.id, map: work.original?.id }));
  }
}

/**
 * @param {Work} work
 * @param {UnsavedMap | null} earlier Other unsaved work on the same map, to offer.
 * @param {AbortSignal} signal
 */
export function editorScreen(work, earlier, signal) {
  return new Screen(work, earlier, signal).element;
}
