// Bringing a map in from a file, and writing one out.

import { h } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { workButton } from '../ui/forms.js';
import { icon } from '../ui/icons.js';
import { askForEncoding } from './encoding.js';
import { problemList } from './problems.js';
import { checkMap, download } from './requests.js';
/** @import { MapProblem } from '../api/types.js' */
/** @import { MapParts } from './requests.js' */
/** @import { Work } from './work.js' */

/**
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

/** @param {Imported} map */
export function showNotes({ notes }) {
  if (notes.length > 0) showProblems('The file was read', 'Do look at these.', notes);
}

/** @param {Work} work */
export function openFiles(work) {
  const { draft, ruleset } = work.editor;
  const hasCsv = ruleset.maps.kind === 'provinces';
  const about = hasCsv
    ? 'JSON keeps the whole map. CSV, for a spreadsheet, leaves out the shapes.'
    : (ruleset.maps.notation?.hint ?? 'A map travels as a JSON file, with its hidden elements.');
  const importing = importButton('Import a file', ruleset.id, (map) => {
    sheet.close();
    work.load(map);
    showNotes(map);
  });
  /** @param {'json' | 'csv'} format */
  const exporting = (format) =>
    workButton(`Export ${format.toUpperCase()}`, () =>
      download(draft.toFile(work.title), work.title, format));
  const sheet = openSheet('Import or export', [
    h('p', null, about),
    h('div', { class: 'button-row' }, importing, exporting('json'), hasCsv && exporting('csv')),
  ]);
}
