// How a channel is named wherever it is listed.

import { h, userText } from '../ui/dom.js';
/** @import { Channel } from '../api/types.js' */

/** @type {Record<string, string>} */
const TITLES = {
  push: 'Notifications',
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

/** @type {[RegExp, string][]} By the host of a push service. */
const BROWSERS = [
  [/\.push\.apple\.com$/, 'An iPhone, iPad or Mac'],
  [/\.mozilla\.com$/, 'Firefox on another device'],
  [/\.notify\.windows\.com$/, 'Edge on another device'],
  [/\.google(apis)?\.com$/, 'Chrome or a like browser on another device'],
];

/**
 * A push service's address means nothing to a player. Any other target is shown whole, since a
 * stranger's may differ from one's own only at its end.
 * @param {Channel} channel
 */
function destination({ kind, target, thisDevice }) {
  if (kind !== 'push') return target;
  if (thisDevice) return 'This device';
  // An admin is given only the host.
  const host = URL.canParse(target) ? new URL(target).hostname : target;
  return BROWSERS.find(([pattern]) => pattern.test(host))?.[1] ?? `Another device, through ${host}`;
}

/** @param {Channel} channel */
export function channelName(channel) {
  const { kind, verified, paused } = channel;
  return h(
    'span',
    { class: 'channel-name' },
    h('strong', null, kindTitle(kind)),
    h('span', null, userText(destination(channel))),
    !verified && h('span', { class: 'tag gold' }, 'Not verified'),
    paused && h('span', { class: 'tag danger' }, 'Paused'),
  );
}
