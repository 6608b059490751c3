// How a channel is named wherever it is listed.

import { h, userText } from '../ui/dom.js';
/** @import { Channel } from '../api/types.js' */

/** @type {Record<string, string>} */
const TITLES = {
  email: 'Email',
  ntfy: 'ntfy',
  discord: 'Discord',
  slack: 'Slack',
  webhook: 'Webhook',
};

/** @param {string} kind */
export function kindTitle(kind) {
  return TITLES[kind] ?? kind;
}

/**
 * The target is shown whole, since a stranger's may differ from one's own only at its end.
 * @param {Channel} channel
 */
export function channelName({ kind, target, verified, paused }) {
  return h(
    'span',
    { class: 'channel-name' },
    h('strong', null, kindTitle(kind)),
    h('span', null, userText(target)),
    !verified && h('span', { class: 'tag gold' }, 'Not verified'),
    paused && h('span', { class: 'tag danger' }, 'Paused'),
  );
}
