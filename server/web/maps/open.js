// Opens the editor: /maps/new?ruleset=ID starts a map, /maps/ID opens a saved one, and with
// ?draft=ID either goes on with unsaved work.

import { Refusal, get, send } from '../api/client.js';
import { toast } from '../ui/feedback.js';
import { unpackVersion, versionOf } from './draft.js';
import { Editor } from './editor.js';
import { handover, showNotes } from './files.js';
import { canPlay, mappedRulesets } from './own-maps.js';
import { checkMap } from './requests.js';
import { editorScreen } from './screen.js';
import { unsavedMap, unsavedMaps } from './unsaved.js';
import { Work } from './work.js';
/** @import { MapSpec, MapSummary } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */
/** @import { MapParts } from './requests.js' */
/** @import { UnsavedMap } from './unsaved.js' */

/**
 * @param {MapSpec} spec
 * @returns {Promise<MapParts>}
 */
async function blankMap({ notation, blank: { tiling, size } }) {
  if (notation) return checkMap(notation.blank, { withMap: true });
  return { board: await send('POST', '/tilings/cut', { tiling, across: size, down: size }) };
}

/**
 * @param {Visit} visit
 * @returns {Promise<{saved?: MapSummary & MapParts, unsaved?: UnsavedMap}>}
 */
async function findMap({ id, query, signal }) {
  const unsaved = unsavedMap(query.get('draft'));
  if (unsaved) return { unsaved };
  try {
    return id === 'new' ? {} : { saved: await get(`/maps/${id}`, signal) };
  } catch (error) {
    // It may have been replaced or deleted on another device.
    const changes = unsavedMaps().find(({ original }) => original?.id === id);
    if (changes && error instanceof Refusal && error.status === 404) return { unsaved: changes };
    throw error;
  }
}

/** @param {Visit} visit */
export async function editMap(visit) {
  const { query, signal } = visit;
  const imported = handover.map;
  handover.map = null;
  const [rulesets, { saved, unsaved = null }] =
    await Promise.all([mappedRulesets(), findMap(visit)]);
  const wanted = unsaved?.ruleset ?? saved?.ruleset ?? query.get('ruleset');
  const ruleset =
    rulesets.find((each) => each.id === wanted) ??
    rulesets.find((each) => !saved || canPlay(each, saved, rulesets)) ??
    rulesets[0];
  const specs = ruleset.maps.elements;
  const first = unsaved
    ? unpackVersion(unsaved.version)
    : versionOf(saved ?? imported ?? (await blankMap(ruleset.maps)), specs);
  signal.throwIfAborted();

  const original = saved
    ? { id: saved.id, name: saved.name, ownerId: saved.ownerId }
    : (unsaved?.original ?? null);
  visit.setTitle(original?.name ?? `New ${ruleset.name} map`);
  const work = new Work(new Editor(ruleset, first), { original, unsaved }, signal);
  if (imported) {
    work.name = imported.name;
    work.markAsUnsaved();
    showNotes(imported);
  }
  if (unsaved) toast('Your unsaved changes are back.');
  const earlier = unsavedMaps().find((map) =>
    original ? map.original?.id === original.id : !map.original && map.ruleset === ruleset.id);
  return editorScreen(work, (work.isClean && earlier) || null, signal);
}
