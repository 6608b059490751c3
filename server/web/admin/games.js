// Finding games, and importing one.

import { open, withQuery } from '../api/client.js';
import { navigate } from '../app/router.js';
import { loadRulesets, rulesetName } from '../app/session.js';
import { h, userText } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { field, form, input, select, submitButton, workButton } from '../ui/forms.js';
import { seatName } from '../ui/seats.js';
import { ago } from '../ui/time.js';
import { adminPage, filtersOf, record, records, searchForm } from './layout.js';
/** @import { Query } from '../api/client.js' */
/** @import { Visit } from '../app/router.js' */
/** @import { GameHead } from '../ui/seats.js' */

const STATUSES = { open: 'Open', active: 'Under way', finished: 'Finished', aborted: 'Called off' };

/** @type {[string, string][]} Each value is a parameter of the API, and its number of days. */
const AGES = [
  ['', 'Any'],
  ['newerThanDays-1', 'Made in the last day'],
  ['newerThanDays-7', 'Made in the last week'],
  ['olderThanDays-30', 'Over 30 days old'],
  ['olderThanDays-365', 'Over a year old'],
  ['idleDays-7', 'Idle for a week'],
  ['idleDays-30', 'Idle for 30 days'],
];

/** @param {GameHead} game */
export function statusTag({ status, paused }) {
  return h(
    'span',
    { class: ['tag', status === 'active' && 'good'] },
    paused ? 'Paused' : STATUSES[status],
  );
}

/**
 * @param {Query} query
 * @param {AbortSignal} signal
 */
export async function gameRecords(query, signal) {
  const rulesets = await loadRulesets();
  const row = (/** @type {GameHead} */ game) => {
    const kind = rulesetName(rulesets, game.ruleset);
    const players = game.seats
      .filter(({ name }) => name)
      .map(({ seat }, index) => [index > 0 && ', ', userText(seatName(game, seat))]);
    return record(
      h('a', { href: `/admin/games/${game.id}` }, userText(game.name ?? kind)),
      [
        game.name && kind,
        players.length > 0 && players,
        game.visibility === 'private' && 'private',
        ['changed ', ago(game.updatedAt)],
      ],
      statusTag(game),
    );
  };
  return records(
    withQuery('/admin/games', query),
    (items) => items.map(row),
    'No game fits.',
    signal,
  );
}

function askForFile() {
  const file = input('file', { type: 'file', accept: '.json,application/json' });
  /** @type {[string, string][]} */
  const choices = [
    ['me', 'Me, in a private copy'],
    ['same', 'The same players'],
  ];
  const hint =
    'Players are found by id, then by name, and you get the other seats. If the original is ' +
    'still being played, they could try out its future in the copy.';
  const submit = async (/** @type {Record<string, string>} */ { players }) => {
    const path = withQuery('/admin/games/import', { players });
    const { id } = await (await open(path, { method: 'POST', body: file.files?.[0] })).json();
    navigate(`/admin/games/${id}`);
    toast('The game was replayed, and is imported.');
  };
  const fields = [
    field('An exported game', file),
    field('Who plays', select('players', choices, 'me'), hint),
  ];
  openSheet('Import a game', form(submit, fields, submitButton('Import')));
}

/** @param {Visit} visit */
export async function games(visit) {
  const { age = '', ...filters } = filtersOf(visit, 'player', 'ruleset', 'status', 'age');
  const [limit, days] = age.split('-');
  const list = await gameRecords({ ...filters, ...(days && { [limit]: days }) }, visit.signal);
  const rulesets = await loadRulesets();
  /** @type {(name: string, choices: [string, string][]) => HTMLElement} */
  const anyOr = (name, choices) => select(name, [['', 'Any'], ...choices], filters[name] ?? '');
  return adminPage(
    visit,
    'Games',
    h('div', { class: 'button-row' }, workButton('Import a game', askForFile)),
    searchForm(
      field('Player', input('player', { required: false, value: filters.player })),
      field(
        'Game',
        anyOr(
          'ruleset',
          rulesets.map(({ id, name }) => [id, name]),
        ),
      ),
      field('Status', anyOr('status', Object.entries(STATUSES))),
      field('Age', select('age', AGES, age)),
    ),
    list,
  );
}
