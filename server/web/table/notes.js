// A player's private notes on a game, saved as they type. Each seat on a device has its own.

import { connection, trouble } from '../api/connection.js';
import { h, userText } from '../ui/dom.js';
import { select, workButton } from '../ui/forms.js';
import { patch } from '../ui/patch.js';
import { seatName } from '../ui/seats.js';
import { Note } from './note.js';
/** @import { Game } from '../api/types.js' */
/** @import { Table } from './screen.js' */

const LENGTH_MAX = 10_000;

/** @param {Note} note */
function problemWith({ failure, isLoaded, isUnsaved, text }) {
  if (!failure || failure.name === 'AbortError') return null;
  if ([...text].length > LENGTH_MAX) return 'Not saved, as the notes are too long. Shorten them.';
  if (isUnsaved) return `Not saved yet. ${failure.message}`;
  return isLoaded ? null : `Your notes could not be fetched. ${failure.message}`;
}

/**
 * @param {Note} note
 * @param {Game} game
 * @param {number} seat
 */
function noteFields(note, game, seat) {
  const problem = problemWith(note);
  const whose =
    game.yourSeats.length > 1
      ? ['These notes are for ', userText(seatName(game, seat)), '. Each seat has its own.']
      : 'Only you can read these.';
  const saving = trouble() ? 'Kept on this device until it can be saved.' : 'Saving…';
  const progress = note.isUnsaved ? saving : [note.text !== '' && 'Saved. ', whose];
  const joined = 'These notes were also changed elsewhere. Both texts are kept here.';
  const box = h('textarea', {
    // A box of its own, or Undo would bring back another seat's text.
    key: `seat-${seat}`,
    'aria-label': 'Your notes',
    placeholder: 'What were you planning? Leave yourself a note for your next turn.',
    maxlength: LENGTH_MAX,
    dir: 'auto',
    disabled: !note.isLoaded,
    oninput: (/** @type {{target: HTMLTextAreaElement}} */ { target }) => note.type(target.value),
    onchange() {
      note.wasJoined = false;
      note.save();
    },
  }, note.text);
  return [
    box,
    h('div', { class: 'notes-status', role: 'status' },
      note.wasJoined && h('p', { class: 'note' }, joined),
      h('p', { class: problem ? 'form-error' : 'hint' }, problem ?? progress)),
    problem && workButton('Try again', () => note.refresh()),
  ];
}

/** @param {Table} table */
export function notesPane({ live, signal }) {
  const element = h('div', { class: 'side-pane notes' });
  /** @type {Map<number, Note>} */
  const notes = new Map();
  let isCovered = true;
  /** @type {number | null} Once the game is over, the device no longer passes from seat to seat. */
  let pickedSeat = null;

  /** @param {number} seat */
  function noteOf(seat) {
    const path = `/games/${live.game.id}/seats/${seat}/notes`;
    const note = notes.get(seat) ?? new Note(path, signal, draw);
    notes.set(seat, note);
    return note;
  }

  /** @param {number} seat */
  function seatChooser(seat) {
    const { game } = live;
    /** @param {{target: HTMLSelectElement}} event */
    const onchange = ({ target }) => {
      pickedSeat = Number(target.value);
      draw();
    };
    return select('', game.yourSeats.map((each) => [each, seatName(game, each)]), seat, {
      'aria-label': 'Whose notes',
      onchange,
    });
  }

  function draw() {
    const { game } = live;
    const isShared = game.yourSeats.length > 1;
    const canPick = isShared && game.status !== 'active';
    const seat = (canPick ? pickedSeat : null) ?? game.you;
    if (seat === null || (isShared && isCovered)) {
      patch(element, h('p', { class: 'side-empty' }, 'The notes are hidden between hands.'));
    } else patch(element, canPick && seatChooser(seat), noteFields(noteOf(seat), game, seat));
  }

  // A phone may never bring a hidden page back, and meanwhile another device may write.
  const onVisibilityChange = () =>
    notes.forEach((note) => (document.hidden ? note.save() : note.refresh()));
  document.addEventListener('visibilitychange', onVisibilityChange, { signal });
  connection.addEventListener('change', draw, { signal });
  live.watch(draw, signal);
  return {
    element,
    /** @param {boolean} covered Whether the cover is up between two seats. */
    setCovered(covered) {
      isCovered = covered;
      draw();
    },
  };
}
