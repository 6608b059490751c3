// The clock's part of the new-table form.

import { ON_TIMEOUT, timeoutTerms } from '../table/facts.js';
import { fill, h } from '../ui/dom.js';
import { field, segmented, select } from '../ui/forms.js';
import { DAY, HOUR, MINUTE, duration } from '../ui/time.js';

/** @typedef {import('../api/types.js').Ruleset} Ruleset */

const MINUTES = [1, 2, 5, 10, 30].map((count) => count * MINUTE);
const HOURS = [1, 4, 12].map((count) => count * HOUR);
const DAYS = [1, 2, 3, 7, 14, 30].map((count) => count * DAY);
const TIMES = [...MINUTES, ...HOURS, ...DAYS];
const CLOCK_TIMES = ['perTurnSeconds', 'bankSeconds', 'incrementSeconds', 'maxSeconds'];

/**
 * @param {string} label
 * @param {string} name
 * @param {number} chosen
 * @param {string} [none] What to call having no such time, if that is allowed.
 */
function timeField(label, name, chosen, none) {
  /** @type {import('../ui/forms.js').Choices} */
  const choices = TIMES.map((seconds) => [seconds, duration(seconds)]);
  return field(label, select(name, none ? [[0, none], ...choices] : choices, chosen));
}

/** @param {Ruleset} ruleset */
function timeoutField(ruleset) {
  const terms = h('span', null, timeoutTerms('pass', ruleset));
  const policy = select('onTimeout', Object.entries(ON_TIMEOUT), 'pass', {
    onchange: () => fill(terms, timeoutTerms(policy.value, ruleset)),
  });
  return field('When time runs out', policy, terms);
}

/** @type {Record<string, (ruleset: Ruleset) => Node[]>} */
const FIELDS = {
  none: () => [h('p', { class: 'hint' }, 'Everyone takes as long as they like.')],
  turn: (ruleset) => [
    timeField('Time for a turn', 'perTurnSeconds', 2 * DAY),
    timeoutField(ruleset),
  ],
  bank: (ruleset) => [
    timeField('Time to start with', 'bankSeconds', 3 * DAY),
    timeField('Added each turn', 'incrementSeconds', 12 * HOUR, 'Nothing'),
    timeField('Most that can be saved', 'maxSeconds', 0, 'No limit'),
    timeoutField(ruleset),
  ],
};

/** @param {Ruleset} ruleset */
export function clockFields(ruleset) {
  const details = h('div', { class: 'field-grid' }, FIELDS.none(ruleset));
  const kinds = Object.entries({ none: 'No clock', turn: 'Per turn', bank: 'Time bank' });
  return [
    segmented('Kind of clock', kinds, 'none', (kind) => fill(details, FIELDS[kind](ruleset))),
    details,
  ];
}

/** @param {Record<string, string>} values */
export function readClock(values) {
  if (!values.onTimeout) return undefined;
  const times = CLOCK_TIMES.map((name) => [name, Number(values[name])]).filter(([, time]) => time);
  return { ...Object.fromEntries(times), onTimeout: values.onTimeout };
}
