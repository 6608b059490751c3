// The sheets that change a game.

import { deliver } from '../api/client.js';
import { h, userText } from '../ui/dom.js';
import { field, input, nameInput, select } from '../ui/forms.js';
import { seatName } from '../ui/seats.js';
import { DAY, HOUR, MINUTE, duration } from '../ui/time.js';
import { capitalised } from '../ui/words.js';
import { askAndAct, reasonField } from './layout.js';
/** @import { GameHead } from '../ui/seats.js' */

const SEEN = 'The players see it.';
const EXTENSIONS = [10 * MINUTE, HOUR, 6 * HOUR, DAY, 3 * DAY, 7 * DAY, 30 * DAY];

/**
 * @param {GameHead} game
 * @param {string} act
 * @param {object} body
 */
function repair({ id }, act, body) {
  return deliver(`/admin/games/${id}/${act}`, body);
}

/**
 * @param {GameHead} game
 * @param {number} suggested
 */
export function askToRewind(game, suggested) {
  const props = { type: 'number', min: 1, max: game.version, value: suggested };
  const about = 'That position comes back with the decks reshuffled. The history keeps everything.';
  const fields = [field('To version', input('version', props)), reasonField(SEEN, true)];
  askAndAct({ title: 'Rewind the game', about, fields, verb: 'Rewind' }, async (values) => {
    await repair(game, 'rewind', { ...values, version: Number(values.version) });
    return `The position of version ${values.version} is back.`;
  });
}

/** @param {GameHead} game */
export function askToAbort(game) {
  const about = 'It ends with no winner, and changes no rating.';
  const sheet = { title: 'Call the game off', about, fields: reasonField(SEEN), isHarsh: true };
  askAndAct({ ...sheet, verb: 'Call it off' }, async (values) => {
    await repair(game, 'abort', values);
    return 'The game is called off.';
  });
}

/**
 * @param {GameHead} game
 * @param {number} [seat] None for an open table.
 */
export function askToExtend(game, seat) {
  const about =
    seat === undefined
      ? 'The table stays open for longer.'
      : ['For ', userText(seatName(game, seat)), '. If they are overdue, it counts from now.'];
  const lengths = select(
    'seconds',
    EXTENSIONS.map((each) => [each, duration(each)]),
    DAY,
  );
  const fields = [field('How much', lengths), reasonField(SEEN)];
  askAndAct({ title: 'Give more time', about, fields, verb: 'Add the time' }, async (values) => {
    const seconds = Number(values.seconds);
    await repair(game, 'extend', { ...values, seconds, seat });
    return `Added ${duration(seconds)}.`;
  });
}

/**
 * @param {GameHead} game
 * @param {number} seat
 * @param {string[]} levels
 */
export function askToReplace(game, seat, levels) {
  const name = nameInput({ autocomplete: 'off' });
  const named = h('div', null, field("The player's name", name));
  /** @type {[string, string][]} */
  const bots = levels.map((level) => [level, `${capitalised(level)} bot`]);
  const onchange = () => (named.hidden = name.disabled = who.value !== '');
  const who = select('bot', [['', 'Another player'], ...bots], '', { onchange });
  const about = [userText(seatName(game, seat)), ' loses the seat, and the game becomes unrated.'];
  const fields = [field('Who takes it', who), named, reasonField(SEEN)];
  askAndAct({ title: 'Replace a player', about, fields, verb: 'Replace' }, async (values) => {
    await repair(game, 'replace', { ...values, seat });
    return 'The seat has changed hands.';
  });
}
