// Events, played out on the board one after another.

import { between } from 'turnkeep/board/outlines.js';
import { fill, svg } from 'turnkeep/ui/dom.js';
import { artifact, coin } from './counter.js';
import { FIELD_SIZE } from './ground.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Board } from './board.js' */
/** @import { GameEvent } from './types.js' */
/** @import { Piece } from './words.js' */

const STEP_MS = 190;
const FLIP_MS = 340;
const COIN_STAGGER_MS = 90;
const READING_MS = 520;
const BANNER_MS = 2000;
const COIN_PITCH = 25;

export class Motion {
  /** @type {Set<Animation>} */
  #running = new Set();
  /** Until this is cleared, all is done at once. */
  isSkipping = false;

  /**
   * @param {Board} board
   * @param {(seat: number) => string} seatName
   */
  constructor(board, seatName) {
    this.board = board;
    this.seatName = seatName;
  }

  skip() {
    this.isSkipping = true;
    for (const animation of this.#running) animation.finish();
  }

  /** @param {GameEvent[]} events */
  async play(events) {
    for (const event of events) {
      if (this.isSkipping) break;
      await this.#playOne(event);
      fill(this.board.effects);
    }
  }

  /** @param {GameEvent} event */
  #playOne(event) {
    switch (event.type) {
      case 'moved':
      case 'overran':
        return this.#slide(event.from, event.to, STEP_MS);
      case 'retreated':
        return this.#retreat(event);
      case 'attacked':
        return this.#attack(event);
      case 'forded':
        return this.#toss(event.cell, [event.heads], { hits: event.hits });
      case 'destroyed':
        return this.#fall(event.cell);
      case 'artifactPassed':
        return this.#pass(event);
      case 'pinned':
        return this.#say(event.cell, 'Pinned', { pinned: true });
      case 'stoodFast':
        return this.#say(event.cell, 'Stands fast');
      case 'reloaded':
        return this.#say(event.cell, 'Reloaded', { unloaded: false });
      case 'panicked':
        return this.#say(event.cell, 'Panics');
      case 'artifactTaken':
        return this.#say(event.cell, 'Has the artifact', { carries: true });
      case 'roundWon':
        return this.#banner(this.seatName(event.seat), `wins round ${event.round}`);
      default:
        return null;
    }
  }

  /**
   * @param {Element | null | undefined} element
   * @param {PropertyIndexedKeyframes} frames
   * @param {KeyframeAnimationOptions} timing
   */
  async #run(element, frames, timing) {
    if (!element || this.isSkipping) return;
    const animation = element.animate(frames, { easing: 'ease-out', fill: 'backwards', ...timing });
    this.#running.add(animation);
    await animation.finished;
    this.#running.delete(animation);
  }

  /**
   * @param {string} cell
   * @param {Partial<Piece>} changes
   */
  #change(cell, changes) {
    const piece = this.board.take(cell);
    return piece && this.board.put({ ...piece, ...changes }).firstElementChild;
  }

  /**
   * Where `cell` lies from `origin`, or a share of the way there, as a CSS translation.
   * @param {string} origin
   * @param {string} cell
   */
  #offset(origin, cell, share = 1) {
    const start = this.board.centre(origin);
    const [x, y] = between(start, this.board.centre(cell), share);
    return `${x - start[0]}px ${y - start[1]}px`;
  }

  /**
   * @param {string} from
   * @param {string} to
   * @param {number} duration
   */
  #slide(from, to, duration) {
    const translate = [this.#offset(to, from), '0 0'];
    return this.#run(this.#change(from, { cell: to }), { translate }, { duration });
  }

  /**
   * A dark label above the cell, kept within the board.
   * @param {string} cell
   * @param {number} width
   * @param {Child} content
   */
  #bubble(cell, width, content) {
    const [x, y] = this.board.centre(cell);
    const middle = Math.max(width / 2, Math.min(FIELD_SIZE[0] - width / 2, x));
    const transform = `translate(${middle} ${y < 60 ? y + 40 : y - 40})`;
    const bubble = svg('g', { class: 'doom-bubble', transform },
      svg('rect', { x: -width / 2, y: -15, width, height: 30, rx: 15 }), content);
    this.board.effects.append(bubble);
    return bubble;
  }

  /** @param {Element} bubble */
  #linger(bubble, duration = READING_MS) {
    return this.#run(bubble, { opacity: [1, 1, 1, 1, 0] }, { duration, easing: 'linear' });
  }

  /**
   * @param {string} cell
   * @param {string} text
   * @param {Partial<Piece>} [changes]
   */
  #say(cell, text, changes = {}) {
    this.#change(cell, changes);
    return this.#linger(this.#bubble(cell, 8 * text.length + 20, svg('text', { y: 5 }, text)));
  }

  /**
   * @param {string} cell
   * @param {boolean[]} faces
   * @param {Partial<Piece>} changes To the unit there, once the coins have landed.
   */
  async #toss(cell, faces, changes) {
    const coins = faces.map(coin);
    const bubble = this.#bubble(cell, COIN_PITCH * coins.length + 6, coins.map((each, index) =>
      svg('g', { transform: `translate(${COIN_PITCH * (index - (coins.length - 1) / 2)})` },
        each)));
    const flip = {
      scale: ['1 0', '1 1', '1 0', '1 1', '1 0', '1 1'],
      translate: ['0 0', '0 -14px', '0 0'],
    };
    await Promise.all(coins.map((each, index) =>
      this.#run(each, flip,
        { duration: FLIP_MS, delay: index * COIN_STAGGER_MS, easing: 'linear' })));
    const struck = this.#change(cell, changes);
    const shake = { rotate: ['0deg', '-9deg', '8deg', '-4deg', '0deg'] };
    if (faces.includes(true)) void this.#run(struck, shake, { duration: FLIP_MS });
    await this.#linger(bubble);
  }

  /** @param {{seat: number, from: string, to: string, coins: boolean[], hits: number}} event */
  async #attack({ seat, from, to, coins, hits }) {
    this.board.effects.append(this.board.trace({ kind: 'shot', seat, cells: [from, to] }));
    const translate = ['0 0', this.#offset(from, to, 0.15), '0 0'];
    await this.#run(this.#change(from, {}), { translate }, { duration: STEP_MS });
    await this.#toss(to, coins, { hits });
  }

  /** @param {{seat: number, from: string, to: string}} event */
  #retreat({ seat, from, to }) {
    this.board.effects.append(this.board.trace({ kind: 'retreat', seat, cells: [from, to] }));
    return this.#slide(from, to, 2 * STEP_MS);
  }

  /** @param {string} cell */
  async #fall(cell) {
    const frames = { opacity: [1, 0], scale: [1, 0.4], rotate: ['0deg', '40deg'] };
    await this.#run(this.#change(cell, {}), frames, { duration: 2 * STEP_MS, easing: 'ease-in' });
    this.board.take(cell);
  }

  /** @param {{from: string, to: string}} event */
  async #pass({ from, to }) {
    const orb = artifact();
    this.#change(from, { carries: false });
    this.board.effects.append(this.board.at(to, {}, orb));
    const frames = { translate: [this.#offset(to, from), '0 0'], scale: [1, 1.6, 1] };
    await this.#run(orb, frames, { duration: READING_MS });
    this.#change(to, { carries: true });
  }

  /** @param {string[]} lines */
  #banner(...lines) {
    const [width, height] = FIELD_SIZE;
    const banner = svg('g',
      { class: 'doom-bubble banner', transform: `translate(${width / 2} ${height / 2})` },
      svg('rect', { x: -width / 2, y: -40, width, height: 80, rx: 12 }),
      lines.map((line, index) => svg('text', { y: 28 * index - 7 }, line)));
    this.board.effects.append(banner);
    return this.#linger(banner, BANNER_MS);
  }
}
