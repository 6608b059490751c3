// The table of a game in Lua: it follows the game, takes the player's taps, and has all redrawn.

import { inkOn } from '../board/drawing.js';
import { fill, h } from '../ui/dom.js';
import { keep, patch } from '../ui/patch.js';
import { capitalised } from '../ui/words.js';
import { Board } from './board.js';
import { Choosing } from './choosing.js';
import { drawFelt } from './felt.js';
import { holdersOf } from './holders.js';
import { colourOf } from './look.js';
import { keysNamedBy, keysTouchedBy } from './marks.js';
import { drawMat } from './mat.js';
import { prefersStillness, withMotion } from './motion.js';
import { smallPrint } from './names.js';
import { framesBetween } from './playback.js';
import { drawPrompt } from './prompt.js';
import { placeTabStops, pressOnTarget } from './scene.js';
/** @import { Draft } from './draft.js' */
/** @import { Look } from './look.js' */
/** @import { Scene } from './scene.js' */
/** @import { Context, Entry, Game, Item, Services, View } from './shapes.js' */
/** @import { Hands } from './tray.js' */

const LAST_LOOK_MS = 700;

/** @param {number} ms */
const rest = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class Table {
  /** @type {View | null} */
  #view = null;
  /** @type {Game | null} Behind the view's while others' moves are played out. */
  #shown = null;
  /** @type {Promise<void> | null} */
  #playback = null;
  #choosing = new Choosing([]);
  /** What the choosing is for, since the same version may come again. */
  #occasion = '';
  #note = '';
  /** @type {Entry | null} */
  #pointed = null;
  #isSending = false;
  /** @type {Board | null} */
  #board = null;
  #felt = h('div', { class: 'kit-felt', tabindex: 0, role: 'group', 'aria-label': 'The table' });
  #mat = keep(h('div', { class: 'kit-mat-room' }));
  #prompt = h('div', { class: 'kit-prompt', tabindex: -1 });
  #resizes = new ResizeObserver(() => requestAnimationFrame(() => this.#draw()));

  /** @type {Hands} */
  #hands = {
    work: (draft, change) => this.#change(() => {
      this.#choosing.pin(draft);
      change?.();
    }),
    play: (draft) => void this.#play(draft),
    cancel: () => this.#change(() => this.#choosing.cancel()),
    say: (text) => {
      this.#note = text;
      this.#draw();
    },
  };

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   * @param {Services} services
   * @param {Look} look
   */
  constructor(root, context, services, look) {
    this.context = context;
    this.services = services;
    this.look = look;
    const felt = colourOf(look.layout.felt);
    const style = felt && { '--felt': felt, '--on-felt': inkOn(felt) };
    this.element = h('div', { class: 'kit', style }, this.#felt, this.#prompt);
    // Before the viewport, which would pan by the same arrows.
    this.element.addEventListener('keydown', (event) => {
      if (event.key === 'Escape') this.#hands.cancel();
      else pressOnTarget(this.element, event);
    }, { capture: true });
    fill(root, this.element);
    this.#resizes.observe(this.element);
    this.#resizes.observe(this.#mat);
  }

  destroy() {
    this.#view = null;
    this.#resizes.disconnect();
    this.#board?.viewport.destroy();
  }

  async settled() {
    if (!this.#playback) return;
    await this.#playback;
    await rest(LAST_LOOK_MS);
  }

  /** @param {View} view */
  update(view) {
    const [shown, { game }] = [this.#shown, view];
    this.#view = view;
    const isAhead = shown && game.version > shown.version && game.you === shown.you;
    if (!isAhead || view.replay || prefersStillness() || document.hidden) this.#show(game);
    else this.#playback ??= this.#catchUp().finally(() => (this.#playback = null));
  }

  /** @param {Entry | null} entry */
  highlight(entry) {
    if (entry === this.#pointed) return;
    this.#pointed = entry;
    this.#draw();
    const pointed = [...this.#marks()].filter(([, mark]) => mark === 'pointed');
    this.#board?.reveal(pointed.map(([key]) => key));
  }

  /** Plays the moves one by one, until the newest is shown or something else has been. */
  async #catchUp() {
    while (this.#view && this.#shown && this.#shown.version < this.#view.game.version) {
      const newest = this.#view.game;
      let last = this.#shown;
      for await (const { game, restMs } of framesBetween(last, newest, this.context)) {
        if (this.#shown !== last) break;
        this.#show((last = game));
        if (game !== newest || !this.#view?.canAct || game !== this.#view.game) await rest(restMs);
      }
      if (this.#shown === last && last !== newest) this.#show(newest);
    }
  }

  /** @param {Game} game */
  #show(game) {
    const [before, view] = [this.#shown, this.#view];
    if (!view) return;
    this.#shown = game;
    const canAct = view.canAct && game === view.game;
    const occasion = [game.version, game.you, canAct].join();
    if (occasion !== this.#occasion) {
      this.#occasion = occasion;
      this.#choosing = new Choosing(canAct ? game.state.offers : []);
      this.#note = '';
    }
    if (!before || before.state === game.state || prefersStillness()) this.#draw();
    else withMotion(this.#felt, before.state, game.state, () => this.#draw());
  }

  /** @param {() => void} change */
  #change(change) {
    if (this.#isSending) return;
    this.#note = '';
    change();
    this.#draw();
  }

  /** @param {string} key */
  #tap(key) {
    if (this.#isSending) return;
    const choosing = this.#choosing;
    const target = choosing.targets().get(key);
    if (!target || target.reason) return this.#hands.say(target?.reason ?? '');
    const outcome = choosing.tap(key);
    const [, holder = '', index] = key.match(/^(.*)#(\d+)$/) ?? [];
    const item = this.#shown && holdersOf(this.#shown.state).get(holder)?.[Number(index)];
    this.#hands.say(item && target.status !== 'chosen' ? this.#textOf(item) : '');
    if (choosing.ready && outcome === 'again') void this.#play(choosing.ready);
    else if (choosing.ready && outcome === 'arrived') void this.#playIfUndoable(choosing.ready);
  }

  /** @param {Item} item */
  #textOf(item) {
    const face = this.look.face(item.face);
    const text = smallPrint(face, this.look);
    return face && text ? `${capitalised(face.name)}: ${text}` : '';
  }

  /** @param {Draft} draft */
  async #playIfUndoable(draft) {
    const asked = JSON.stringify(draft.action);
    const { preview, refusal, isOffline } = await this.services.preview(draft.action);
    if (this.#choosing.ready !== draft || JSON.stringify(draft.action) !== asked) return;
    if (preview && !preview.reveals) return this.#play(draft);
    if (preview) this.#hands.say('This cannot be undone. Tap it again to confirm.');
    else this.#hands.say(isOffline ? 'There is no connection. Confirm the move, and it is sent later.' : (refusal ?? ''));
  }

  /** @param {Draft} draft */
  async #play(draft) {
    if (this.#isSending) return;
    this.#isSending = true;
    await this.services.submit(draft.action);
    this.#isSending = false;
  }

  /** @returns {Map<string, string>} */
  #marks() {
    const marks = new Map();
    const [view, game, pointed] = [this.#view, this.#shown, this.#pointed];
    if (!view || !game) return marks;
    const { state, you, version } = game;
    /** @type {(keys: Iterable<string>, mark: string) => void} */
    const add = (keys, mark) => [...keys].forEach((key) => marks.set(key, mark));
    if (pointed) {
      // A hint, or a move that waits, bears the version that it would follow.
      const isAhead = !view.entries?.includes(pointed) && pointed.version >= version;
      const { found, left } = keysTouchedBy([pointed], state, isAhead);
      const named = pointed.action ? keysNamedBy(pointed.action, pointed.seat, state) : [];
      add([...found, ...left, ...named], 'pointed');
    } else if (game === view.game) {
      const { found, left } = keysTouchedBy(view.recent.filter(({ kind }) => kind !== 'started'), state);
      add(left, 'left');
      add(found, 'recent');
    }
    const made = state.sealed.find(({ seat }) => seat === you);
    if (made) add(keysNamedBy(made.action, you, state), 'sealed');
    return marks;
  }

  #draw() {
    const [view, game, { look, context }] = [this.#view, this.#shown, this];
    if (!view || !game) return;
    const { state, yourSeats, you } = game;
    // Round one device, the board stays as it lies unless the device is passed.
    const side = (yourSeats.length > 1 && !state.hasSecrets ? yourSeats[0] : you) ?? 0;
    /** @type {Scene} */
    const scene = {
      look, context, game, state, side,
      width: this.#felt.clientWidth,
      height: this.element.clientHeight,
      targets: this.#choosing.targets(),
      marks: this.#marks(),
      tap: (key) => this.#tap(key),
      inspect: (item) => this.#hands.say(this.#textOf(item)),
    };
    const [{ board }, { mat }] = [context.setup, look.layout];
    if (board) (this.#board ??= new Board(board, look, side)).draw(scene);
    patch(this.#prompt, drawPrompt(scene, view, this.#choosing, this.#note, this.#hands));
    patch(this.#felt, drawFelt(scene, this.#board?.element ?? (mat ? this.#mat : null)));
    if (mat) patch(this.#mat, drawMat(scene, mat, this.#mat.clientHeight / (this.#mat.clientWidth || 1)));
    placeTabStops(this.element);
  }
}
