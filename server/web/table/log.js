// The log: every entry in sentences, oldest first, with a mark at what is new to the viewer.

import { h } from '../ui/dom.js';
import { announce } from '../ui/feedback.js';
import { workButton } from '../ui/forms.js';
import { keep, patch } from '../ui/patch.js';
import { seatClass } from '../ui/seats.js';
import { ago } from '../ui/time.js';
import { isMove } from './history.js';
import { stickToEnd } from './scrolling.js';
import { sentencesFor } from './sentences.js';
/** @import { Entry } from '../api/types.js' */
/** @import { Viewpoint } from './viewpoint.js' */

const EARLIER_ENTRIES = 200;
// A longer silence than this gets the time written after it.
const PAUSE_MS = 3600_000;

export class Log {
  #viewpoint;
  #pointer;
  /** @type {Map<number, HTMLElement | null>} By version; null if the entry says nothing. */
  #rows = new Map();
  #lastSpoken;
  #list = h('ol', { class: 'log' });
  #newsMark = keep(h('li', { class: 'log-news' }, 'Since your last turn'));
  #earlier;

  /**
   * @param {Viewpoint} viewpoint
   * @param {{point: (entry: Entry | null) => void, choose: (entry: Entry) => void}} pointer
   */
  constructor(viewpoint, pointer) {
    this.#viewpoint = viewpoint;
    this.#pointer = pointer;
    this.#lastSpoken = viewpoint.table.live.game.version;
    this.#earlier = workButton('Show earlier moves', () => this.#showEarlier(), {
      class: 'button quiet',
    });
    const props = { class: 'side-scroll', tabindex: 0, role: 'group', 'aria-label': 'Moves' };
    const tip = h('p', { class: 'hint log-tip' }, 'Tap a move to see it on the board.');
    this.element = h('div', props, this.#earlier, this.#list, tip);
    stickToEnd(this.element, this.#list);
  }

  /**
   * @param {Entry[]} news
   * @param {Entry | null} replayed The entry that a replay has reached.
   */
  update(news, replayed) {
    const { history } = this.#viewpoint;
    // A choice that another seat's undo has repeated is shown once, where it was first made.
    const standing = new Set(history.standing.map(({ repeats, version }) => repeats ?? version));
    const start = Math.max(
      0,
      history.entries.findIndex(({ kind }) => kind === 'started'),
    );
    const rows = history.entries.slice(start).map((entry, index, shown) => {
      const row = this.#rowFor(entry, shown[index - 1]);
      row?.classList.toggle('undone', isMove(entry) && !standing.has(entry.version));
      row?.classList.toggle('new', news.includes(entry));
      row?.classList.toggle('replayed', entry === replayed);
      return [entry === news[0] && this.#newsMark, row];
    });
    this.#earlier.hidden = history.isWhole;
    patch(this.#list, rows);
    if (replayed) this.#rows.get(replayed.version)?.scrollIntoView({ block: 'nearest' });
  }

  async #showEarlier() {
    const fromEnd = this.element.scrollHeight - this.element.scrollTop;
    await this.#viewpoint.history.loadEarlier(EARLIER_ENTRIES);
    this.element.scrollTop = this.element.scrollHeight - fromEnd;
  }

  /**
   * @param {Entry} entry
   * @param {Entry | undefined} previous
   */
  #rowFor(entry, previous) {
    if (entry.repeats) return null;
    if (this.#rows.has(entry.version)) return this.#rows.get(entry.version);
    const lines = sentencesFor(entry, this.#viewpoint, previous).map(({ content, style }) =>
      h('p', { class: style }, content),
    );
    const isLate = previous && Date.parse(entry.at) - Date.parse(previous.at) > PAUSE_MS;
    const props = {
      class: ['log-entry', entry.seat !== null && isMove(entry) && seatClass(entry.seat)],
      onpointerenter: () => this.#pointer.point(entry),
      onpointerleave: () => this.#pointer.point(null),
      onclick: entry.action && (() => this.#pointer.choose(entry)),
    };
    const row = lines.length > 0 ? keep(h('li', props, isLate && ago(entry.at), lines)) : null;
    this.#rows.set(entry.version, row);
    if (row && entry.version > this.#lastSpoken) {
      this.#lastSpoken = entry.version;
      announce(lines.map((line) => line.textContent).join(' '));
    }
    return row;
  }
}
