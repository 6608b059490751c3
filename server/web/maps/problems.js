// A map's problems, as a list.

import { h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
/** @import { MapProblem } from '../api/types.js' */

/**
 * As a spreadsheet names it: A to Z, then AA.
 * @param {number} column
 * @returns {string}
 */
function columnLetters(column) {
  const last = String.fromCharCode(65 + ((column - 1) % 26));
  return column > 26 ? columnLetters(Math.floor((column - 1) / 26)) + last : last;
}

/** @param {MapProblem} problem */
function whereabouts({ row, column, place }) {
  if (row) return column ? `Row ${row}, column ${columnLetters(column)}` : `Row ${row}`;
  if (place?.kind === 'shape') return `Shape ${place.id}`;
  return place?.kind === 'province' && place.id;
}

/**
 * @template {MapProblem} P
 * @param {P[]} problems
 * @param {(problem: P) => (() => void) | null} [showing] How to show where it is, if one can.
 */
export function problemList(problems, showing = () => null) {
  return h(
    'ul',
    { class: 'problem-list' },
    problems.map((problem) => {
      const onclick = showing(problem);
      const where = whereabouts(problem);
      const text = h(
        'span',
        null,
        h(
          'span',
          { class: 'visually-hidden' },
          problem.severity === 'error' ? 'Error: ' : 'Warning: ',
        ),
        where && [h('b', null, where), ': '],
        problem.message,
      );
      return h(
        'li',
        { class: problem.severity, key: problem.message },
        icon('info'),
        text,
        onclick && h('button', { class: 'button quiet', onclick }, 'Show'),
      );
    }),
  );
}
