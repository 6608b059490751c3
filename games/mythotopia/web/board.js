// Lays out the table, and redraws its parts whenever the Table changes.

import { Tooltip } from 'turnkeep/board/tooltip.js';
import { isInFieldOrSheet } from 'turnkeep/ui/device.js';
import { h } from 'turnkeep/ui/dom.js';
import { announce, openSheet } from 'turnkeep/ui/feedback.js';
import { patch } from 'turnkeep/ui/patch.js';
import { fullCard, victoryCard } from './cards.js';
import { drawComposer } from './composer.js';
import { drawHand } from './hand.js';
import { drawInspector } from './inspector.js';
import { MapView } from './map.js';
import { isNameCut } from './pieces.js';
import { drawMenu } from './prompt.js';
import { sceneOf } from './scene.js';
import { SHEETS } from './sheets.js';
import { drawPlayers, drawShelf } from './standings.js';
import { Table } from './table.js';
import { verbOf } from './verbs.js';
import { drawWar } from './war.js';
import { placesOf } from './words.js';
/** @import { Sheet } from './table.js' */
/** @import { Context, Entry, Services, View } from './types.js' */

/**
 * @param {Table} table
 * @param {string} subject A `data-tip`, such as "card:hero".
 */
function describeTip({ setup, state, context }, subject) {
  // A player's own map may have a colon in a key.
  const [sort, key] = subject.split(/:(.*)/);
  if (sort === 'card') return fullCard(setup, key);
  if (sort === 'victory') return victoryCard(setup, key, state.victoryCards[key].counters);
  if (sort === 'verb') return verbOf(setup, key).description;
  const { war } = state.map[key];
  const place = setup.map[key];
  if (!war && !isNameCut(place)) return null;
  return [isNameCut(place) && h('strong', null, place.name), war && drawWar(context, war)];
}

export class Board {
  /** @type {Table | null} */
  #table = null;
  #players = h('section', { class: 'mt-players', 'aria-label': 'Players' });
  #shelf = h('section', { class: 'mt-shelf', 'aria-label': 'Cards on display' });
  #panel = h('section', { class: 'mt-panel', 'aria-label': 'Your move', tabindex: -1 });
  #hand = h('section', { class: 'mt-hand', 'aria-label': 'Your cards' });
  #lifetime = new AbortController();
  /** @type {{dialog: HTMLDialogElement, body: HTMLElement} | null} */
  #sheet = null;
  /** What was last shown, so that each change pans or speaks only once. */
  #shown = { places: '', verdict: '' };

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   * @param {Services} services
   */
  constructor(root, context, services) {
    this.context = context;
    this.services = services;
    this.map = new MapView(context, (place) => this.#table?.pickPlace(place));
    this.element = h('div', { class: 'mt-table' },
      this.#players, this.#shelf, this.map.element, this.#panel, this.#hand);
    this.tooltip = new Tooltip(this.element, (tip) => this.#table && describeTip(this.#table, tip));
    root.append(this.element);

    for (const part of [this.#panel, this.#hand]) {
      for (const type of ['pointerover', 'focusin']) {
        part.addEventListener(type, ({ target }) => {
          const { dataset } = /** @type {Element} */ (target).closest('button') ?? part;
          this.map.trace(dataset.trace ?? dataset.card ?? null);
        });
      }
      part.addEventListener('pointerleave', () => this.map.trace(null));
    }
    document.addEventListener('keydown', (event) => {
      const isElsewhere = isInFieldOrSheet(event) || document.querySelector('dialog[open]');
      if (event.key === 'Escape' && !isElsewhere) this.#table?.back();
    }, { signal: this.#lifetime.signal });
  }

  /** @param {View} view */
  update(view) {
    this.#table ??= new Table(this.context, this.services, view, () => this.#draw());
    this.#table.update(view);
  }

  /** @param {Entry | null} entry */
  highlight(entry) {
    this.map.point(entry?.events ?? []);
  }

  destroy() {
    this.#table = null;
    this.#lifetime.abort();
    this.#closeSheet();
    this.map.viewport.destroy();
  }

  #draw() {
    const table = this.#table;
    if (!table) return;
    this.tooltip.hide();
    this.element.dataset.version = String(table.view.game.version);
    // A sheet gives the focus back as it closes, to what may be about to go.
    if (!table.sheet) this.#closeSheet();
    this.#drawPanel(table);
    patch(this.#players, drawPlayers(table));
    patch(this.#shelf, drawShelf(table));
    patch(this.#hand, drawHand(table));
    this.#drawMap(table);
    if (table.sheet) this.#drawSheet(table, table.sheet);
  }

  /** @param {Table} table */
  #drawPanel(table) {
    const { subject, move } = table;
    patch(this.#panel,
      subject ? drawInspector(table, subject) : move ? drawComposer(table, move) : drawMenu(table));

    /** @type {HTMLElement | null} */
    const verdict = this.#panel.querySelector('.mt-verdict');
    const words = verdict?.innerText ?? '';
    if (words && words !== this.#shown.verdict) announce(words);
    this.#shown.verdict = words;
  }

  /** @param {Table} table */
  #drawMap(table) {
    const scene = sceneOf(table);
    this.map.show(scene);
    const { selected, targets, news } = scene;
    const { move, subject } = table;
    const isChoosing = !subject && (move?.step || move?.list === 'provinces');
    const origins = scene.plan.flatMap(({ from }) => from ?? []);
    const places = isChoosing ? targets
      : selected.length > 0 ? [...selected, ...origins] : news.flatMap(placesOf);
    if (places.join() !== this.#shown.places) this.map.reveal(places);
    this.#shown.places = places.join();
  }

  /**
   * @param {Table} table
   * @param {Sheet} sheet
   */
  #drawSheet(table, sheet) {
    const { title, content } = SHEETS[sheet.name](table);
    if (!this.#sheet) {
      const body = h('div', { class: 'stack mt-sheet', tabindex: -1 });
      const dialog = openSheet(title, body, { wide: true });
      dialog.addEventListener('close', () => this.#sheet?.dialog === dialog && table.open(null));
      this.#sheet = { dialog, body };
    }
    patch(this.#sheet.body, content);
  }

  #closeSheet() {
    const dialog = this.#sheet?.dialog;
    this.#sheet = null;
    dialog?.close();
    dialog?.remove();
  }
}
