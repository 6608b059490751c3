// The table: whose zoo is shown, and the drafting and sending of an action.

import { isBrowserShortcut, isInFieldOrSheet } from 'turnkeep/ui/device.js';
import { fill, h } from 'turnkeep/ui/dom.js';
import { openSheet } from 'turnkeep/ui/feedback.js';
import { iconButton } from 'turnkeep/ui/forms.js';
import { patch } from 'turnkeep/ui/patch.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { signed } from 'turnkeep/ui/words.js';
import { drawChain, extendTrail } from './chain.js';
import { Draft } from './draft.js';
import { ZooMap } from './map.js';
import { promptButtons, promptText, waitingText } from './prompt.js';
import { buildingOn } from './scenery.js';
import { details, figureKey, figures } from './standing.js';
import { actionRow, choices, hand } from './tray.js';
/** @import { Commands } from './prompt.js' */
/** @import { Action, Cell as Hex, Context, Entry, PreviewReply, Services } from './types.js' */
/** @import { Setup, State, View } from './types.js' */
/** @import { KeptGain } from './words.js' */

// A ghost that is only passing over a cell asks for no preview.
const PREVIEW_AFTER_MS = 120;

/** @param {View} view Gives all that the viewer's choices depend on. */
function decisionOf({ game: { state, you } }) {
  const { phase, round, pending, action, players } = state;
  return JSON.stringify([you, phase, round, pending, action, players[you ?? 0]]);
}

export class Table {
  #view = /** @type {View} */ (/** @type {unknown} */ (null));
  #shown = 0;
  /** @type {Draft | null} */
  #draft = null;
  /** @type {PreviewReply | null} */
  #answer = null;
  /** @type {KeptGain[]} */
  #trail = [];
  /** @type {Entry | null} The log's or a hint's. */
  #highlighted = null;
  #previewTimer = 0;
  #isSending = false;
  #gone = new AbortController();
  /** @type {Commands} */
  #commands = {
    edit: (change) => this.#edit(change),
    send: (action) => this.#send(action),
    previewAgain: () => this.#edit(() => {}),
  };

  #tabs = h('div', { class: 'zoo-tabs', role: 'group', 'aria-label': 'Zoos' });
  #figures = h('div', { class: 'zoo-figures' });
  #details = h('div', { class: 'zoo-rail', role: 'group', 'aria-label': 'Tracks', tabindex: 0 });
  #chain = h('ol', { class: 'zoo-chain', 'aria-label': 'This turn’s chain' });
  #text = h('p', { class: 'zoo-text', role: 'status' });
  #buttons = h('div', { class: 'zoo-buttons' });
  #choices = h('div', { class: 'zoo-choices', role: 'group', 'aria-label': 'Choices' });
  #row = h('div', { class: 'zoo-row', role: 'group', 'aria-label': 'Action cards' });
  #hand = h('section', { class: 'zoo-hand', 'aria-label': 'Hand' });

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   * @param {Services} services
   */
  constructor(root, context, services) {
    this.context = context;
    this.services = services;
    /** @type {Setup} */
    this.setup = context.setup;
    this.map = new ZooMap(this.setup, {
      point: (hex) => this.#point(hex),
      press: (hex, isTouch) => this.#press(hex, isTouch),
      turn: () => this.#edit((draft) => draft.turn(1)),
    });
    this.element = h('div', { class: 'zoo', tabindex: -1 },
      this.#tabs, this.#figures, this.map.element, this.#details,
      h('div', { class: 'zoo-prompt', tabindex: -1 }, this.#chain, this.#text, this.#buttons),
      this.#choices, this.#row, this.#hand);
    // On the page, since a mouse moves the ghost without giving the map the focus.
    const { signal } = this.#gone;
    document.addEventListener('keydown', (event) => this.#key(event), { signal });
    fill(root, this.element);
  }

  destroy() {
    this.#gone.abort();
    clearTimeout(this.#previewTimer);
  }

  /** @returns {State} */
  get #state() {
    return this.#view.game.state;
  }

  /** Null while another's zoo is shown. */
  get #activeDraft() {
    return this.#shown === this.#view.game.you ? this.#draft : null;
  }

  /** @param {View} view */
  update(view) {
    const before = /** @type {View | null} */ (this.#view);
    const { game, canAct, replay, recent } = view;
    const isNew = before?.game.version !== game.version || before.replay !== replay;
    const follows = before?.game.version === game.version - 1;
    const shownBefore = this.#shown;
    this.#view = view;
    if (replay || game.you === null) {
      // A spectator follows the play; the history may come a moment after the game.
      if (isNew || before.recent[0] !== recent[0]) this.#shown = recent[0]?.seat ?? this.#shown;
    } else if (!before || before.replay || (isNew && canAct)) this.#shown = game.you;
    if (isNew) {
      this.#trail = extendTrail(follows ? this.#trail : [], game);
      this.#highlighted = null;
    }
    if (isNew || canAct !== before.canAct || this.#shown !== shownBefore) {
      // A rival's discard in a break, or a vote to pause, does not undo a half-made move.
      if (!canAct || !before || decisionOf(before) !== decisionOf(view)) this.#draft = null;
      else this.#edit(() => {});
      this.#drawZoo(follows && this.#shown === shownBefore);
    } else {
      this.#drawTabs();
      this.#drawMarks();
    }
    if (canAct && !this.#draft) void this.#fetchLegal();
  }

  /** @param {Entry | null} entry */
  highlight(entry) {
    this.#highlighted = entry;
    this.#drawMarks();
  }

  async #fetchLegal() {
    const { game } = this.#view;
    const legal = await this.services.legal();
    const isWanted = game.version === this.#view.game.version && this.#view.canAct && !this.#draft;
    if (!isWanted || legal.length === 0) return;
    this.#draft = new Draft(this.setup, this.#state.players[game.you ?? 0].buildings, legal);
    this.#edit(() => {});
    this.#choices.scrollLeft = 0;
    this.#hand.querySelector('.offered')?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }

  /** @param {(draft: Draft) => void} change */
  #edit(change) {
    const draft = this.#draft;
    if (!draft) return;
    change(draft);
    const { action } = draft;
    this.#answer = null;
    clearTimeout(this.#previewTimer);
    if (action) {
      const delay = action.action === 'place' ? PREVIEW_AFTER_MS : 0;
      this.#previewTimer = setTimeout(() => this.#fetchPreview(action), delay);
    }
    this.#drawChoices();
  }

  /** @param {Action} action */
  async #fetchPreview(action) {
    const answer = await this.services.preview(action);
    if (this.#draft?.action !== action) return answer;
    this.#answer = answer;
    this.#drawPrompt();
    return answer;
  }

  /**
   * A click may outrun the ghost's preview, and counts only if that loads.
   * @param {Draft} draft
   */
  async #place(draft) {
    const action = /** @type {Action} */ (draft.action);
    clearTimeout(this.#previewTimer);
    const answer = this.#answer?.preview ? this.#answer : await this.#fetchPreview(action);
    if (answer.preview && this.#draft?.action === action) await this.#send(action);
  }

  /** @param {Action} action */
  async #send(action) {
    if (this.#isSending) return;
    this.#isSending = true;
    await this.services.submit(action);
    this.#isSending = false;
  }

  /** @param {Hex} hex */
  #point(hex) {
    const draft = this.#activeDraft;
    this.map.explain(draft?.building ? null : hex);
    if (draft?.pointAt(hex)) this.#edit(() => {});
  }

  /**
   * A finger hides the ghost, so it only moves it, and a button places it.
   * @param {Hex} hex
   * @param {boolean} isTouch
   */
  #press(hex, isTouch) {
    const draft = this.#activeDraft;
    this.#point(hex);
    if (draft?.homes.length) this.#edit(() => draft.pickHome(hex));
    else if (draft?.ghost?.fits && !isTouch) void this.#place(draft);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (isInFieldOrSheet(event) || isBrowserShortcut(event) || !this.#activeDraft) return;
    const { key, shiftKey } = event;
    if (key.toLowerCase() === 'r') this.#edit((draft) => draft.turn(shiftKey ? -1 : 1));
    if (key === 'Escape') this.#edit((draft) => draft.clear());
  }

  /** @param {number} seat */
  #show(seat) {
    this.#shown = seat;
    this.#drawZoo(false);
  }

  /** @param {number} seat */
  #tab(seat) {
    const { game, recent } = this.#view;
    const { score, resigned } = this.#state.players[seat];
    const props = {
      class: ['seat-card zoo-tab', seatClass(seat), game.toMove.includes(seat) && 'to-move',
        resigned && 'resigned'],
      'aria-pressed': seat === this.#shown,
      key: `tab-${seat}`,
      'data-news': seat !== this.#shown && this.#changesIn(recent, seat).length > 0,
      onclick: () => this.#show(seat),
    };
    return h('button', props,
      h('span', { class: 'truncate' }, this.context.seatLabel(seat)),
      h('strong', null, signed(score), h('small', null, `/${this.setup.targetScore}`)));
  }

  #drawTabs() {
    const { players } = this.#state;
    const showDetails = () => openSheet(this.context.seatName(this.#shown),
      [figureKey(), details(this.setup, this.#state, players[this.#shown])]);
    patch(this.#tabs, players.map((_, seat) => this.#tab(seat)),
      iconButton('info', 'Tracks and sets', showDetails, { class: 'icon-button zoo-more' }));
  }

  /** @param {boolean} animates */
  #drawZoo(animates) {
    const state = this.#state;
    const player = state.players[this.#shown];
    this.#drawTabs();
    this.map.showZoo(player.buildings, `${this.context.seatName(this.#shown)}’s zoo`, animates);
    patch(this.#figures, figures(this.setup, state, player));
    patch(this.#details, details(this.setup, state, player));
    patch(this.#chain, drawChain(this.setup, state, this.#trail));
    this.#drawChoices();
  }

  #drawChoices() {
    const state = this.#state;
    const player = state.players[this.#shown];
    const draft = this.#activeDraft;
    const inUse = state.turn === this.#shown ? state.action?.card : undefined;
    patch(this.#choices, draft && choices(state.action, draft, this.#commands));
    patch(this.#row, actionRow(this.setup, player, inUse, draft, this.#commands));
    patch(this.#hand, hand(this.setup, player, draft, this.#commands));
    this.element.classList.toggle('asking', draft !== null);
    this.#drawMarks();
    this.#drawPrompt();
  }

  #drawPrompt() {
    this.#drawText();
    this.#drawButtons();
  }

  #drawText() {
    const { game, canAct } = this.#view;
    const draft = this.#activeDraft;
    if (draft) patch(this.#text, promptText(this.#state, this.#shown, draft, this.#answer));
    else if (!canAct) patch(this.#text, waitingText(this.#view, this.context));
    else patch(this.#text, this.#shown !== game.you && 'It is your move.');
  }

  #drawButtons() {
    const { you } = this.#view.game;
    const draft = this.#activeDraft;
    const isAway = you !== null && you !== this.#shown && !this.#view.replay;
    patch(this.#buttons,
      draft && promptButtons(this.#state, draft, this.#answer, this.#commands),
      isAway && h('button', { class: 'button', onclick: () => this.#show(you) },
        'Back to your zoo'));
  }

  /**
   * The cells of what that seat built or filled in these entries.
   * @param {Entry[]} entries
   * @param {number} seat
   * @returns {Hex[][]}
   */
  #changesIn(entries, seat) {
    const { buildings } = this.#state.players[seat];
    return entries.flatMap(({ events }) => events)
      .filter((it) => it.type === 'placed' || it.type === 'animalPlayed')
      .filter((event) => event.seat === seat)
      .map(({ cells, cell }) => cells ?? buildingOn(buildings, cell)?.cells ?? [cell]);
  }

  #drawMarks() {
    const draft = this.#activeDraft;
    const entries = this.#highlighted ? [this.#highlighted] : this.#view.recent;
    const home = draft?.action?.cell && buildingOn(draft.built, draft.action.cell);
    this.map.showMarks({
      ghost: draft?.ghost ?? null,
      sites: draft?.sites ?? [],
      homes: draft?.homes.map(({ cells }) => cells) ?? [],
      chosen: home ? [home.cells] : this.#changesIn(entries, this.#shown),
      isPlacing: Boolean(draft?.building),
    });
  }
}
