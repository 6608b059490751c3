// The inspector's four ways to show a version.

import { loadRulesets } from '../app/session.js';
import { loadGameModule, useStylesOf } from '../app/load-game.js';
import { sentencesFor } from '../table/sentences.js';
import { showRules } from '../table/services.js';
import { h } from '../ui/dom.js';
import { workButton } from '../ui/forms.js';
import { seatLabel, seatName } from '../ui/seats.js';
import { dateAndTime } from '../ui/time.js';
import { record } from './layout.js';
/** @import { Query } from '../api/client.js' */
/** @import { Entry, Game } from '../api/types.js' */
/** @import { Context } from '../game-module.js' */
/** @import { Child } from '../ui/dom.js' */

/**
 * @typedef {object} Look
 * @property {Game} game The latest version.
 * @property {number} version
 * @property {number} from
 * @property {(part: string, query?: Query) => Promise<any>} read As the chosen seat.
 * @property {(changes: Query) => void} turnTo
 * @property {AbortSignal} signal Aborted when something else is to be shown.
 */

const ENTRIES_SHOWN = 25;

/** @param {string} text */
const nothing = (text) => h('p', { class: 'empty' }, text);

/** @param {unknown} value */
const json = (value) => h('code', null, JSON.stringify(value, null, 1).replace(/\n */g, ' '));

/** @param {Look} look */
async function loadRules({ game, read }) {
  const fetched = read('/setup');
  const [module, setup] = await Promise.all([loadGameModule(game, fetched), fetched]);
  /** @type {Context} */
  const context = {
    setup,
    options: game.options,
    seatCount: game.seats.length,
    seatName: (seat) => seatName(game, seat),
    seatLabel: (seat) => seatLabel(seat, seatName(game, seat)),
    gameAt: (version) => read('', { version }),
  };
  return module && { module, context };
}

/** @param {Look} look */
async function board(look) {
  const game = await look.read('', { version: look.version });
  if (!game.state) return nothing('This version has no position.');
  const rules = await loadRules(look);
  if (!rules) return nothing('This game has no table in the browser.');
  const root = h('div', { class: 'board-root admin-board' });
  // A board measures itself as it mounts, so it waits until it is on the page.
  const placed = new ResizeObserver(() => {
    if (!root.isConnected) return;
    placed.disconnect();
    if (look.signal.aborted) return;
    useStylesOf(game.ruleset);
    const mounted = rules.module.mount(root, rules.context, {
      legal: async () => [],
      preview: async () => ({ refusal: 'This is only a look.' }),
      submit: async () => false,
      obstacles: async () => [],
      showRules: () => showRules({ ruleset: game.ruleset, rulesVersion: game.rulesVersion }),
    });
    look.signal.addEventListener('abort', () => mounted.destroy());
    mounted.update({ game, canAct: false, replay: true, recent: [] });
  });
  placed.observe(root);
  return root;
}

/** @param {Look} look */
async function changes({ read, from, version }) {
  /** @type {{changes: {path: string, old?: unknown, value?: unknown}[]}} */
  const difference = await read('/diff', { from, to: version });
  const rows = difference.changes.map(({ path, old, value }) =>
    h(
      'li',
      null,
      h('strong', null, path.slice(1).replaceAll('/', ' › ')),
      old !== undefined && h('del', null, json(old)),
      value !== undefined && h('ins', null, json(value)),
    ),
  );
  return rows.length > 0
    ? h('ul', { class: 'admin-changes', 'aria-label': 'Changes' }, rows)
    : nothing(`Nothing differs between versions ${from} and ${version}.`);
}

/** @param {Look} look */
async function history(look) {
  const after = Math.max(0, look.version - ENTRIES_SHOWN);
  // A game whose setup is damaged still has a history, if one without words.
  const [{ items }, rules, rulesets] = await Promise.all([
    look.read('/history', { after, limit: look.version - after }),
    loadRules(look).catch(() => null),
    loadRulesets(),
  ]);
  const table = { live: look, rulesets };
  const viewpoint = rules && { ...rules, history: { entries: items }, table };
  const row = (/** @type {Entry} */ entry) => {
    const lines = viewpoint ? sentencesFor(entry, viewpoint) : [];
    const told = lines
      .filter(({ style }) => style !== 'heading')
      .map(({ content }) => [content, ' ']);
    const { version, kind, by, at, action } = entry;
    const props = { 'aria-label': `Go to version ${version}` };
    return record(
      told.length > 0 ? told : kind,
      [dateAndTime(at), by && h('bdi', null, by), action && json(action)],
      workButton(version, () => look.turnTo({ version }), props),
    );
  };
  return h('ol', { class: 'rows records', 'aria-label': 'History' }, items.map(row).reverse());
}

/**
 * Its branches are drawn when they are opened.
 * @param {object} parent
 * @returns {HTMLElement}
 */
function tree(parent) {
  const rows = Object.entries(parent).map(([key, value]) => {
    const name = h('strong', null, key);
    const parts = value && typeof value === 'object' ? Object.values(value) : [];
    const isLeaf = Array.isArray(value)
      ? parts.every((part) => typeof part !== 'object')
      : parts.length === 0;
    if (isLeaf) return h('li', null, name, ' ', json(value));
    const branch = h('details', null, h('summary', null, name));
    branch.addEventListener('toggle', () => branch.append(tree(value)), { once: true });
    return h('li', null, branch);
  });
  return h('ul', { class: 'admin-tree' }, rows);
}

/** @param {Look} look */
async function data({ read, version }) {
  const { state, events, ...table } = await read('', { version });
  return tree({ ...state, events, table });
}

/** @type {Record<string, {title: string, draw: (look: Look) => Promise<Child>}>} */
export const VIEWS = {
  board: { title: 'Board', draw: board },
  changes: { title: 'Changes', draw: changes },
  history: { title: 'History', draw: history },
  data: { title: 'Data', draw: data },
};
