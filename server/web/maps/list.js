// The maps page: the player's saved maps, and the ways to start one.

import { get, getAll, send, withQuery } from '../api/client.js';
import { assetAddress } from '../app/assets.js';
import { navigate, showScreen } from '../app/router.js';
import { session } from '../app/session.js';
import { drawBoard, framed } from '../board/drawing.js';
import { fill, h, userText } from '../ui/dom.js';
import { confirmFirst, toast } from '../ui/feedback.js';
import { iconButton } from '../ui/forms.js';
import { coverArt } from '../ui/page.js';
import { date } from '../ui/time.js';
import { plural } from '../ui/words.js';
import { versionOf } from './draft.js';
import { handover, importButton } from './files.js';
import { canPlay, mappedRulesets } from './own-maps.js';

/**
 * @typedef {import('../api/types.js').MappedRuleset} MappedRuleset
 * @typedef {import('../api/types.js').SavedMap} SavedMap
 */

/**
 * Fetches and draws a map once it scrolls into sight.
 * @param {SavedMap} map
 * @param {MappedRuleset | undefined} ruleset
 * @param {AbortSignal} signal
 */
function thumbnail(map, ruleset, signal) {
  const box = h('div', { class: 'map-thumbnail', 'aria-hidden': true });
  const specs = ruleset?.maps.elements ?? [];
  const observer = new IntersectionObserver(async (entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    const parts = await get(`/maps/${map.id}`, signal).catch(() => null);
    if (!parts) return;
    const { geometry, typed } = versionOf(parts, specs);
    box.classList.toggle('typed', !!typed);
    fill(box, framed(geometry, map.name, drawBoard(geometry, specs)));
  });
  observer.observe(box);
  signal.addEventListener('abort', () => observer.disconnect());
  return box;
}

/** @param {SavedMap} map */
async function remove({ id, name }) {
  const consequence = ['Games on ', h('b', null, userText(name)), ' will go on as they are.'];
  if (!(await confirmFirst('Delete this map?', consequence, 'Delete'))) return;
  await send('DELETE', `/maps/${id}`);
  await showScreen();
  toast('The map is deleted.');
}

/**
 * @param {SavedMap} map
 * @param {MappedRuleset[]} rulesets
 * @param {AbortSignal} signal
 */
function mapCard(map, rulesets, signal) {
  const own = rulesets.find(({ id }) => id === map.ruleset);
  const ruleset = own ?? rulesets.find((each) => canPlay(each, map, rulesets));
  const size = map.provinceCount
    ? plural(map.provinceCount, 'province')
    : plural(map.cellCount, 'cell');
  const play = withQuery('/new', { ruleset: ruleset?.id, map: map.id });
  return h(
    'li',
    { class: 'map-card' },
    h(
      'a',
      { href: `/maps/${map.id}` },
      thumbnail(map, ruleset, signal),
      h('h3', { class: 'truncate' }, userText(map.name)),
      h('p', { class: 'hint' }, `${own?.name ?? 'A bare board'} · ${size}`),
      h('p', { class: 'hint' }, `Saved ${date(map.createdAt)}`),
    ),
    h(
      'div',
      { class: 'button-row' },
      h('a', { class: 'button primary', href: play, 'aria-label': `Play on ${map.name}` }, 'Play'),
      h(
        'a',
        { class: 'button', href: `/maps/${map.id}`, 'aria-label': `Edit ${map.name}` },
        'Edit',
      ),
      iconButton('bin', `Delete ${map.name}`, () => remove(map)),
    ),
  );
}

/** @type {import('../app/router.js').Screen} */
export async function listMaps({ signal, setTitle }) {
  setTitle('Maps');
  const rulesets = await mappedRulesets();
  /** @type {SavedMap[]} */
  const maps = session.user ? await getAll('/maps', signal) : [];
  const upload = importButton('Upload a map', undefined, (map) => {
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
    h('ul', { class: 'map-starters' }, starters),
    h(
      'div',
      { class: 'panel map-upload' },
      h(
        'p',
        null,
        h('b', null, 'Have a file? '),
        'A map from this editor, or a spreadsheet saved as CSV, with a row for each province. ',
        h(
          'a',
          { href: assetAddress('maps/example.csv'), download: 'example-map.csv', target: '_blank' },
          'Start from an example',
        ),
        '.',
      ),
      upload,
    ),
    h('h2', null, 'Your maps'),
    maps.length === 0
      ? h('p', { class: 'empty' }, 'The maps that you save will be here.')
      : h(
          'ul',
          { class: 'map-cards' },
          maps.map((map) => mapCard(map, rulesets, signal)),
        ),
  );
}
