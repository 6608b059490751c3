// Sample's module: as little as the shell's tests need. Every action is one tap.

import { button } from 'turnkeep/board/controls.js';
import { drawBoard, drawPlaces, framed } from 'turnkeep/board/drawing.js';
import { Geometry } from 'turnkeep/board/geometry.js';
import { h } from 'turnkeep/ui/dom.js';
import { patch } from 'turnkeep/ui/patch.js';
/** @import { Action, Entry, Game, GameEvent, GameModule } from './types.js' */

/** @type {Record<Action['action'], (action: Action) => string>} */
const LABELS = {
  pass: () => 'Pass',
  step: ({ to }) => `Step to ${to}`,
  jump: ({ gate }) => `Jump to ${gate}`,
  play: ({ card }) => `Play ${card}`,
  roll: () => 'Roll',
  discard: ({ card }) => `Discard ${card}`,
  endTurn: () => 'End turn',
};

/** @type {Record<GameEvent['type'], (event: GameEvent) => string>} */
const SENTENCES = {
  passed: () => ' passed.',
  stepped: ({ to }) => ` stepped to ${to}.`,
  played: ({ card }) => ` played ${card}.`,
  rolled: ({ pips }) => ` rolled ${pips}.`,
  discarded: () => ' discarded a card.',
  drew: () => ' drew a card.',
  turnEnded: () => ' ended the turn.',
};

/** @type {GameModule['mount']} */
function mount(root, { setup, seatLabel }, services) {
  const geometry = new Geometry(setup.board);
  const [table, map] = ['sample-table', 'sample-map'].map((name) => h('div', { class: name }));
  root.append(table, map);
  let updates = 0;

  /** @param {Action} action */
  const offer = (action) => button(JSON.stringify(action), LABELS[action.action](action),
    async () => {
      // One kind is previewed, so that a move may wait to be sent both with words and without.
      if (action.action === 'endTurn') await services.preview(action);
      await services.submit(action);
    }, { 'data-action': action.action });

  /** @param {Entry | null} [entry] */
  function highlight(entry) {
    const marked = geometry.places(['cell']).filter(({ index }) => index === entry?.action?.to);
    const mark = drawPlaces(geometry, marked, { class: 'sample-mark' });
    patch(map, framed(geometry, 'The yard', [drawBoard(geometry, []), mark]));
  }

  highlight();
  return {
    highlight,
    async update({ game: { state, you, version } }) {
      const update = ++updates;
      const legal = await services.legal();
      if (update !== updates) return;
      const { players } = state;
      const hand = you !== null && players[you].hand;
      patch(table,
        h('p', { 'data-version': version }, `Round ${state.round}`),
        players.map(({ score, cell }, seat) =>
          h('p', null, seatLabel(seat), ` is on ${cell}, with ${score}.`)),
        hand && h('section', { 'aria-label': 'Your cards' }, hand.join(', ') || 'No cards'),
        h('div', { class: 'button-row', key: 'actions' }, legal.map(offer)));
    },
    destroy() {},
  };
}

/** @param {Game} game */
const scoresOf = (game) => game.state.players.map(({ score }) => score);

/** @type {GameModule} */
export default {
  mount,
  describe: ({ events }, { seatLabel }) => events.map((event) =>
    ({ content: [seatLabel(event.seat), SENTENCES[event.type](event)] })),
  scoreParts: (game) => [{ label: 'Points', points: scoresOf(game) }],
  scoreSeries: (entries, game) => [
    { label: 'Start', scores: game.seats.map(() => 0) },
    { label: 'End', scores: scoresOf(game) },
  ],
  hasNoSecrets: ({ options }) => options.setup === 'none',
  walkover: 'lastSeatLeft',
  endings: { maxRounds: 'The last round was played.', lastSeatLeft: 'Nobody else was left.' },
};
