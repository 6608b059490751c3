// Bringing a file in, and keeping unsaved work through a reload.

import { h } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { askForEncoding } from './encoding.js';
import { problemList } from './problems.js';
import { checkMap } from './requests.js';

/**
 * @typedef {import('../api/types.js').MapParts} MapParts
 * @typedef {import('../api/types.js').MapProblem} MapProblem
 * @typedef {MapParts & {name: string, ruleset: string | null, notes: MapProblem[]}} Imported
 *   `notes` are the warnings about a spreadsheet's rows, which later checks do not repeat.
 */

export const NAME_LENGTH_MAX = 63;

/**
 * @param {string} title
 * @param {string} text
 * @param {MapProblem[]} problems
 */
export function showProblems(title, text, problems) {
  openSheet(title, [h('p', null, text), problemList(problems)]);
}

/**
 * @param {File} file
 * @param {string} [ruleset]
 * @returns {Promise<Imported | null>} Null if it was given up, or if its problems have been shown.
 */
async function read(file, ruleset) {
  const query = { ruleset, withMap: true };
  let checked = await checkMap(file, query);
  if (checked.needsEncoding) {
    const text = await askForEncoding(file);
    if (text === null) return null;
    checked = await checkMap(new Blob([text]), query);
  }
  if (!checked.board && !(checked.provinces && checked.valid)) {
    showProblems('That file cannot be used', 'Mend these, and choose it again.', checked.problems);
    return null;
  }
  const name = checked.board?.name || file.name.replace(/\.\w+$/, '');
  const notes = checked.problems.filter(({ row }) => row !== null);
  return { ...checked, name: [...name].slice(0, NAME_LENGTH_MAX).join(''), notes };
}

/**
 * @param {string} text
 * @param {string | undefined} ruleset
 * @param {(map: Imported) => void} use
 */
export function importButton(text, ruleset, use) {
  const picker = h('input', { type: 'file', accept: '.json,.csv,.tsv,.txt', hidden: true });
  const onclick = () => picker.click();
  const button = h('button', { class: 'button', onclick }, icon('share'), text);
  picker.addEventListener('change', async () => {
    const [file] = picker.files ?? [];
    button.setAttribute('aria-busy', 'true');
    try {
      const map = file && (await read(file, ruleset));
      if (map) use(map);
    } catch (error) {
      toast(error instanceof Error ? error.message : String(error), 'error');
    }
    picker.value = '';
    button.removeAttribute('aria-busy');
  });
  return [button, picker];
}

/** A map on its way from the maps page to the editor. */
export const handover = { map: /** @type {Imported | null} */ (null) };

/** Unsaved work, by the editor's address. A browser that refuses storage just does without. */
export class Keepsake {
  key = `map-draft ${location.pathname}${location.search}`;

  /** @returns {{name: string, file: object} | null} */
  read() {
    try {
      return JSON.parse(sessionStorage.getItem(this.key) ?? 'null');
    } catch {
      return null;
    }
  }

  /** @param {{name: string, file: object} | null} work */
  write(work) {
    try {
      if (work) sessionStorage.setItem(this.key, JSON.stringify(work));
      else sessionStorage.removeItem(this.key);
    } catch {
      // It is only a convenience.
    }
  }
}
