// What the account's pages share.

import { getAll } from '../api/client.js';
import { session } from '../app/session.js';
import { h } from '../ui/dom.js';
import { pageTabs, userHead } from '../ui/page.js';
import { keep, patch } from '../ui/patch.js';
/** @import { User } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */
/** @import { Child } from '../ui/dom.js' */

/** @type {[string, string][]} */
const PAGES = [
  ['/account', 'Account'],
  ['/account/notices', 'Notices'],
  ['/account/tokens', 'API tokens'],
];

/**
 * @param {Visit} visit
 * @param {string} title
 * @param {Child[]} children
 */
export function accountPage(visit, title, ...children) {
  visit.setTitle(title);
  const { id, name, guest } = /** @type {User} */ (session.user);
  return h(
    'div',
    { class: 'page medium stack' },
    userHead(name, guest && 'Guest · ', h('a', { href: `/users/${id}` }, 'Your profile')),
    pageTabs('Settings', PAGES),
    ...children,
  );
}

/**
 * A list from the server, whose rows can have it loaded again.
 * @param {string} path
 * @param {(item: any, reload: () => Promise<void>) => Child} row
 * @param {string} whenEmpty
 * @param {AbortSignal} signal
 */
export async function serverList(path, row, whenEmpty, signal) {
  const element = keep(h('ul', { class: 'rows' }));
  async function reload() {
    const rows = (await getAll(path, signal)).map((item) =>
      h('li', { key: item.id ?? item.userId }, row(item, reload)));
    patch(element, rows.length > 0 ? rows : h('li', { class: 'soft' }, whenEmpty));
  }
  await reload();
  return { element, reload };
}
