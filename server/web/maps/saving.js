// Saving a map. A saved map never changes, so an edited one is saved anew.

import { deliver, get, withQuery } from '../api/client.js';
import { ensureUser, guestNameField } from '../app/guest.js';
import { session } from '../app/session.js';
import { h, userText } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { form, submitButton } from '../ui/forms.js';
import { deleteMap } from './requests.js';
/** @import { MapSummary } from '../api/types.js' */
/** @import { Child } from '../ui/dom.js' */

/**
 * @typedef {Pick<MapSummary, 'id' | 'name' | 'ownerId'>} Original The saved map that an edit is of.
 * @typedef {{saved: MapSummary, oldOneStays: boolean}} Outcome
 *   `oldOneStays` is set if the original was to be replaced, and could not be deleted.
 */

/**
 * A sheet with a form. Gives its values once `work` has passed, or null if it is closed.
 * @param {string} title
 * @param {Child} fields
 * @param {Child} buttons
 * @param {(values: Record<string, string>) => unknown} [work]
 * @returns {Promise<Record<string, string> | null>}
 */
function ask(title, fields, buttons, work) {
  return new Promise((resolve) => {
    const sheet = openSheet(
      title,
      form(
        async (values) => {
          await work?.(values);
          resolve(values);
          sheet.close();
        },
        fields,
        buttons,
      ),
    );
    sheet.addEventListener('close', () => resolve(null));
  });
}

/** @param {Original} original */
function askToReplace({ name }) {
  return ask(
    'Replace your map?',
    h(
      'p',
      null,
      'You already have ',
      h('b', null, userText(name)),
      '. Either way, games that have begun on it keep it as it was.',
    ),
    [
      h('button', { class: 'button primary', name: 'replace' }, 'Replace it'),
      h('button', { class: 'button' }, 'Keep both'),
    ],
  );
}

/**
 * Another device may have replaced or deleted it meanwhile.
 * @param {Original} original
 * @param {AbortSignal} signal
 */
function stillExists({ id }, signal) {
  return get(`/maps/${id}`, signal).then(
    () => true,
    (error) => (error.status === 404 ? false : Promise.reject(error)),
  );
}

/**
 * @param {object} file
 * @param {{name: string, ruleset: string}} query
 * @param {Original | null} original
 * @param {AbortSignal} signal
 * @returns {Promise<Outcome | null>} Null if the player thought better of it.
 */
export async function saveMap(file, query, original, signal) {
  if (
    !session.user &&
    !(await ask('Whose map is it?', guestNameField(), submitButton('Save'), ensureUser))
  ) {
    return null;
  }
  const mayReplace =
    original &&
    original.ownerId === session.user?.id &&
    original.name === query.name &&
    (await stillExists(original, signal));
  const answer = mayReplace ? await askToReplace(original) : {};
  if (!answer) return null;
  const saved = await deliver(withQuery('/maps', query), file);
  const replaces = original !== null && 'replace' in answer;
  const oldOneStays = replaces && (await deleteMap(original.id).then(() => false, () => true));
  return { saved, oldOneStays };
}
