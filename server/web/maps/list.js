// The maps page: the player's saved and unsaved maps, and the ways to start one.

import { getAll, withQuery } from '../api/client.js';
import { assetAddress } from '../app/assets.js';
import { navigate } from '../app/router.js';
import { session } from '../app/session.js';
import { h, userText } from '../ui/dom.js';
import { confirmFirst, toast } from '../ui/feedback.js';
import { iconButton } from '../ui/forms.js';
import { coverArt } from '../ui/page.js';
import { patch } from '../ui/patch.js';
import { date, dateAndTime } from '../ui/time.js';
import { plural } from '../ui/words.js';
import { handover, importButton } from './files.js';
import { canPlay, mappedRulesets } from './own-maps.js';
import { deleteMap } from './requests.js';
import { Thumbnails } from './thumbnails.js';
import { discardUnsaved, editorAddress, unsavedMaps } from './unsaved.js';
import { untitled } from './work.js';
/** @import { MapSummary } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */
/** @import { MappedRuleset } from './own-maps.js' */
/** @import { UnsavedMap } from './unsaved.js' */

/** The two lists of maps, which keep themselves drawn. */
class Shelves {
  unsavedPart = h('section', { class: 'stack map-shelf' });
  savedPart = h('section', { class: 'stack map-shelf', tabindex: -1 });

  /**
   * @param {MapSummary[]} saved
   * @param {MappedRuleset[]} rulesets
   * @param {AbortSignal} signal
   */
  constructor(saved, rulesets, signal) {
    this.saved = saved;
    this.rulesets = rulesets;
    this.thumbnails = new Thumbnails(signal);
    // An editor may be open in another tab.
    addEventListener('storage', () => this.#draw(), { signal });
    this.#draw();
  }

  #draw() {
    const unsaved = unsavedMaps();
    patch(this.unsavedPart, unsaved.length > 0 && [
      h('h2', null, 'Not saved yet'),
      h('p', { class: 'hint' }, 'These are kept in this browser only.'),
      h('ul', { class: 'map-cards' }, unsaved.map((map) => this.#unsavedCard(map))),
    ]);
    patch(this.savedPart,
      h('h2', null, 'Your maps'),
      this.saved.length === 0
        ? h('p', { class: 'empty' }, 'The maps that you save will be here.')
        : h('ul', { class: 'map-cards' }, this.saved.map((map) => this.#savedCard(map))));
  }

  /** @param {UnsavedMap} map */
  #unsavedCard(map) {
    const ruleset = this.rulesets.find(({ id }) => id === map.ruleset) ?? this.rulesets[0];
    const name = map.name.trim() || untitled(ruleset);
    const href = editorAddress(map.ruleset, map.original, map.id);
    return h('li', { class: 'map-card', key: map.id },
      h('a', { href },
        this.thumbnails.ofUnsaved(map, ruleset),
        h('h3', { class: 'truncate' }, userText(name)),
        h('p', { class: 'hint' }, ruleset.name),
        h('p', { class: 'hint' }, `Changed ${dateAndTime(map.keptAt)}`)),
      h('div', { class: 'button-row' },
        h('a', { class: 'button primary', href, 'aria-label': `Go on with ${name}` }, 'Go on'),
        iconButton('bin', `Discard ${name}`, () => this.#discard(map))));
  }

  /** @param {MapSummary} map */
  #savedCard(map) {
    const { rulesets } = this;
    const own = rulesets.find(({ id }) => id === map.ruleset);
    const ruleset = own ?? rulesets.find((each) => canPlay(each, map, rulesets));
    const size = map.provinceCount
      ? plural(map.provinceCount, 'province')
      : plural(map.cellCount, 'cell');
    const href = `/maps/${map.id}`;
    const play = withQuery('/new', { ruleset: ruleset?.id, map: map.id });
    return h('li', { class: 'map-card', key: map.id },
      h('a', { href },
        this.thumbnails.ofSaved(map, ruleset),
        h('h3', { class: 'truncate' }, userText(map.name)),
        h('p', { class: 'hint' }, `${own?.name ?? 'A bare board'} · ${size}`),
        h('p', { class: 'hint' }, `Saved ${date(map.createdAt)}`)),
      h('div', { class: 'button-row' },
        h('a', { class: 'button primary', href: play, 'aria-label': `Play on ${map.name}` },
          'Play'),
        h('a', { class: 'button', href, 'aria-label': `Edit ${map.name}` }, 'Edit'),
        iconButton('bin', `Delete ${map.name}`, () => this.#delete(map))));
  }

  /** @param {UnsavedMap} map */
  async #discard({ id, original }) {
    const consequence = original
      ? 'The map stays as it was saved.'
      : 'This map has never been saved, so it will be gone.';
    if (!(await confirmFirst('Discard this work?', consequence, 'Discard'))) return;
    discardUnsaved(id);
    this.#draw();
  }

  /** @param {MapSummary} map */
  async #delete({ id, name }) {
    const consequence = ['Games on ', h('b', null, userText(name)), ' will go on as they are.'];
    if (!(await confirmFirst('Delete this map?', consequence, 'Delete'))) return;
    await deleteMap(id);
    this.saved = this.saved.filter((map) => map.id !== id);
    this.#draw();
    toast('The map is deleted.');
  }
}

/** @param {MappedRuleset[]} rulesets */
function aboutFiles(rulesets) {
  const typed = rulesets.find(({ maps }) => maps.kind === 'provinces');
  if (!typed) return 'A map from this editor.';
  const href = assetAddress(`games/${typed.id}/example.csv`);
  const example = { href, download: 'example-map.csv', target: '_blank' };
  return [
    'A map from this editor, or a spreadsheet saved as CSV, with a row for each province. ',
    href && [h('a', example, 'Start from an example'), '.'],
  ];
}

/** @param {Visit} visit */
export async function listMaps({ signal, setTitle }) {
  setTitle('Maps');
  const [rulesets, saved] = await Promise.all([
    mappedRulesets(),
    session.user ? getAll('/maps', signal) : [],
  ]);
  const shelves = new Shelves(saved, rulesets, signal);
  const upload = importButton('Upload a map', undefined, (map) => {
    if (signal.aborted) return;
    handover.map = map;
    const ruleset = map.ruleset ?? rulesets.find((each) => each.maps.kind === 'board')?.id;
    navigate(withQuery('/maps/new', { ruleset }));
  });
  const starters = rulesets.map(({ id, name }) =>
    h(
      'li',
      null,
      h(
        'a',
        { class: 'map-starter', href: `/maps/new?ruleset=${id}` },
        coverArt(id),
        `Draw one for ${name}`,
      ),
    ),
  );
  return h(
    'div',
    { class: 'page stack maps-page' },
    h(
      'div',
      { class: 'page-head' },
      h(
        'div',
        null,
        h('h1', null, 'Maps'),
        h('p', null, 'Draw a map of your own, or type one in a spreadsheet, and play on it.'),
      ),
    ),
    shelves.unsavedPart,
    h('ul', { class: 'map-starters' }, starters),
    h(
      'div',
      { class: 'panel map-upload' },
      h('p', null, h('b', null, 'Have a file? '), aboutFiles(rulesets)),
      upload,
    ),
    shelves.savedPart,
  );
}
