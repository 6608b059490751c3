// What has become of a waiting table's seats, which the seats themselves no longer show.

import { get } from '../api/client.js';
import { h, userText } from '../ui/dom.js';
import { patch } from '../ui/patch.js';
/** @import { Entry } from '../api/types.js' */
/** @import { Child } from '../ui/dom.js' */
/** @import { Table } from './screen.js' */

const ENTRIES_READ = 20;
const LINES_SHOWN = 4;

/**
 * @param {Entry} entry
 * @returns {Child}
 */
function sentenceFor({ kind, by = '', auto, former }) {
  if (auto) return [userText(by), ' can no longer play here.'];
  if (kind === 'declined') return [userText(by), ' declined the invitation.'];
  if (kind === 'left') return [userText(by), ' left the table.'];
  if (!former?.name) return null;
  return former.kind === 'invite'
    ? ['The host withdrew the invitation to ', userText(former.name), '.']
    : ['The host removed ', userText(former.name), ' from the table.'];
}

/** @param {Table} table */
export function seatNews({ live, signal }) {
  const element = h('div', { role: 'status' });
  live.watch(async ({ version }) => {
    if (version === 1) return;
    const query = { after: Math.max(0, version - ENTRIES_READ), invite: live.invite };
    /** @type {{items: Entry[]} | null} What could not be refreshed stays as it was. */
    const page = await get(live.path('/history', query), signal).catch(() => null);
    if (!page || version !== live.game.version) return;
    const lines = page.items.map(sentenceFor).filter(Boolean).slice(-LINES_SHOWN);
    patch(
      element,
      lines.map((line) => h('p', { class: 'soft' }, line)),
    );
  }, signal);
  return element;
}
