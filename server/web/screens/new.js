// The new-table form, drawn from what the ruleset declares.

import { deliver } from '../api/client.js';
import { ensureUser, guestNameField } from '../app/guest.js';
import { navigate } from '../app/router.js';
import { loadRulesets } from '../app/session.js';
import { withOwnMaps } from '../maps/own-maps.js';
import { fill, h } from '../ui/dom.js';
import { checkbox, field, form, input, segmented, select, submitButton } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { coverArt, pageTabs, panel } from '../ui/page.js';
import { gentleBot, seatPicker } from '../ui/seat-picker.js';
import { seatMark } from '../ui/seats.js';
import { clockFields, readClock } from './clock-fields.js';

/** @typedef {import('../api/types.js').Ruleset} Ruleset */

/**
 * Each kind of company fills the other seats in its own way.
 * @type {Record<string, {title: string, symbol: import('../ui/icons.js').IconName,
 *   seat: (ruleset: Ruleset) => string}>}
 */
const COMPANY = {
  friends: { title: 'Friends', symbol: 'link', seat: () => 'link' },
  anyone: { title: 'Anyone', symbol: 'users', seat: () => 'open' },
  bots: { title: 'Bots', symbol: 'bot', seat: (ruleset) => `bot:${gentleBot(ruleset)}` },
  device: { title: 'One device', symbol: 'device', seat: () => 'me' },
};

/**
 * @param {Ruleset} ruleset
 * @param {string} firstCompany
 */
function seatFields(ruleset, firstCompany) {
  const { minSeats, maxSeats } = ruleset;
  const list = h('ol', { class: 'seat-list' });
  let [company, count] = [firstCompany, Math.min(Math.max(2, minSeats), maxSeats)];
  /** @type {ReturnType<typeof seatPicker>[]} */
  let pickers = [];

  /** @param {number} kept How many of the seats stay as they are. */
  function draw(kept) {
    pickers = Array.from({ length: count }, (_, seat) => {
      const chosen = seat === 0 ? 'me' : COMPANY[company].seat(ruleset);
      const old = seat < kept && pickers[seat];
      return old || seatPicker(`Seat ${seat + 1}`, ruleset, chosen, { canBeMe: true });
    });
    fill(
      list,
      pickers.map(({ element }, seat) => h('li', null, seatMark(seat), element)),
    );
  }

  /** @type {[string, Node[]][]} */
  const companies = Object.entries(COMPANY).map(([key, { title, symbol }]) => [
    key,
    [icon(symbol), h('span', null, title)],
  ]);
  const counts = Array.from({ length: maxSeats - minSeats + 1 }, (_, index) => minSeats + index);
  draw(0);
  const fields = [
    segmented('Play with', companies, company, (value) => {
      company = value;
      draw(0);
    }),
    counts.length > 1 &&
    segmented(
      'Number of players',
      counts.map((each) => [each, each]),
      count,
      (value) => {
        count = Number(value);
        draw(count);
      },
    ),
    list,
    checkbox('shuffleSeats', 'Shuffle the seats'),
  ];
  return { fields, read: () => pickers.map(({ read }) => read()) };
}

/**
 * @param {import('../api/types.js').RulesetOption} option
 * @returns {import('../ui/dom.js').Child}
 */
function optionField({ key, title, description, type, choices, default: value, ...limits }) {
  if (Array.isArray(value)) {
    return value.map((chosen, seat) =>
      optionField({
        key: `${key}.${seat}`,
        title: `${title}: seat ${seat + 1}`,
        description: seat === value.length - 1 && description,
        type: 'choice',
        choices,
        default: chosen,
      }),
    );
  }
  const name = `option.${key}`;
  const { min, max, step, maxLength } = limits;
  const typed =
    type === 'text'
      ? { maxlength: maxLength, required: false, autocapitalize: 'off', spellcheck: 'false' }
      : { type: 'number', min, max, step };
  const control = choices
    ? select(
        name,
        choices.map((choice) => [choice.value, choice.title]),
        value,
      )
    : input(name, { ...typed, value });
  return field(title, control, description);
}

/**
 * @param {Ruleset} ruleset
 * @param {Record<string, string>} values
 */
function readOptions({ options }, values) {
  return Object.fromEntries(
    options.map(({ key, type, default: usual }) => {
      const value = Array.isArray(usual)
        ? usual.map((_, seat) => values[`option.${key}.${seat}`])
        : values[`option.${key}`];
      return [key, type === 'integer' ? Number(value) : value];
    }),
  );
}

/** Anyone can join only a public table, so the box follows the seats until it is set by hand. */
function publicBox() {
  const label = checkbox('public', 'Public: listed on the home page, and anyone may watch');
  const box = /** @type {HTMLInputElement} */ (label.control);
  let isWanted = false;
  box.addEventListener('change', () => (isWanted = box.checked));
  /** @param {{kind: string}[]} seats */
  const follow = (seats) => {
    box.disabled = seats.some(({ kind }) => kind === 'open');
    box.checked = box.disabled || isWanted;
  };
  return { label, box, follow };
}

/**
 * @param {Ruleset} ruleset
 * @param {string} company
 */
function tableForm(ruleset, company) {
  const seats = seatFields(ruleset, company);
  const visibility = publicBox();
  const create = async (/** @type {Record<string, string>} */ values) => {
    await ensureUser(values);
    const { body } = await deliver('/games', {
      ruleset: ruleset.id,
      name: values.title.trim() || undefined,
      seats: seats.read(),
      shuffleSeats: 'shuffleSeats' in values,
      visibility: visibility.box.checked ? 'public' : 'private',
      rated: 'rated' in values,
      options: readOptions(ruleset, values),
      clock: readClock(values),
    });
    navigate(`/games/${body.id}`);
  };
  const title = input('title', { required: false, maxlength: 80, placeholder: ruleset.name });
  const fields = h(
    'div',
    { class: 'columns even' },
    h(
      'div',
      { class: 'stack' },
      panel('Players', guestNameField(), seats.fields),
      panel('Clock', clockFields(ruleset)),
    ),
    h(
      'div',
      { class: 'stack' },
      ruleset.options.length > 0 && panel('Game options', ruleset.options.map(optionField)),
      panel(
        'Table',
        field('Table name (optional)', title),
        h(
          'div',
          null,
          visibility.label,
          checkbox('rated', 'Rated, if everyone has a full account', { checked: true }),
        ),
      ),
    ),
  );
  const element = form(create, fields, submitButton('Create the table'), 'stack new-table');
  element.addEventListener('change', () => visibility.follow(seats.read()));
  visibility.follow(seats.read());
  return element;
}

/** @type {import('../app/router.js').Screen} */
export async function newTable({ query, setTitle, signal }) {
  const rulesets = await loadRulesets();
  const ruleset = rulesets.find(({ id }) => id === query.get('ruleset')) ?? rulesets[0];
  const company = Object.keys(COMPANY).find((key) => key === query.get('with')) ?? 'friends';
  setTitle('New table');
  const heading = h(
    'div',
    null,
    h('h1', null, `New ${ruleset.name} table`),
    h('p', null, ruleset.summary),
  );
  return h(
    'div',
    { class: 'page stack' },
    rulesets.length > 1 &&
    pageTabs(
      'Games',
      rulesets.map(({ id, name }) => [`/new?ruleset=${id}`, name]),
      `/new?ruleset=${ruleset.id}`,
    ),
    h('div', { class: 'page-head' }, coverArt(ruleset.id), heading),
    tableForm(await withOwnMaps(ruleset, query.get('map'), signal), company),
  );
}
