// What surrounds every screen: the bar at the top, and notices that concern every page.

import { askWhichToKeep } from '../account/paused-channels.js';
import { hasUnsent } from '../api/client.js';
import { connection, isOffline, retryNow } from '../api/connection.js';
import { fill, h } from '../ui/dom.js';
import { icon } from '../ui/icons.js';
import { avatar } from '../ui/page.js';
import { assetAddress } from './assets.js';
import { loadPausedChannels, session } from './session.js';

function accountLinks() {
  const { user } = session;
  const maps = h('a', { class: 'bar-link wide-only', href: '/maps' }, icon('map'), 'Maps');
  if (!user) return [maps, h('a', { class: 'bar-link', href: '/login' }, 'Log in')];
  return [
    maps,
    user.admin &&
    h(
      'a',
      { class: 'bar-link', href: '/admin', 'aria-label': 'Admin' },
      icon('shield'),
      h('span', { class: 'wide-only' }, 'Admin'),
    ),
    h(
      'a',
      { class: 'bar-link', href: '/new', 'aria-label': 'New table' },
      icon('plus'),
      h('span', { class: user.admin && 'wide-only' }, 'New table'),
    ),
    h(
      'a',
      { class: 'bar-link', href: '/account', 'aria-label': `Account: ${user.name}` },
      avatar(user.name),
      h('bdi', { class: 'truncate wide-only' }, user.name),
    ),
  ];
}

export function siteBar() {
  const links = h('nav', { 'aria-label': 'Site' });
  session.addEventListener('change', () => fill(links, accountLinks()));
  const logo = h('img', { src: assetAddress('icons/icon.svg'), alt: '', width: 36, height: 36 });
  return h(
    'header',
    { class: 'site-bar' },
    h('a', { class: 'button skip-link', href: '#main' }, 'Skip to the content'),
    h('a', { class: 'brand', href: '/' }, logo, 'Turnkeep'),
    links,
  );
}

export function offlineNotice() {
  const notice = h('div', { class: 'site-notice', role: 'status' });
  const retry = h('button', { class: 'button quiet', onclick: retryNow }, 'Try now');
  connection.addEventListener('change', () => {
    const outlook = hasUnsent() ? 'Your move will be sent once you are back.' : 'Reconnecting…';
    const text = isOffline() ? `Offline. ${outlook}` : '';
    if (text === (notice.firstChild?.textContent ?? '')) return;
    fill(notice, text && [h('span', null, text), retry]);
  });
  return notice;
}

export function banNotice() {
  const notice = h('div', { class: 'site-notice', role: 'alert' });
  session.addEventListener('change', () => fill(notice, session.ban && h('p', null, session.ban)));
  return notice;
}

/** For whoever has put off the question, or changed their password elsewhere. */
export function pausedChannelsNotice() {
  const notice = h('div', { class: 'site-notice', role: 'status' });
  const ask = () => askWhichToKeep();
  const content = [
    h('p', null, 'Your notices are paused since your password changed.'),
    h('button', { class: 'button quiet', onclick: ask }, 'Review'),
  ];
  // A log-in that has ended is reported by the request's own `logout` event.
  session.addEventListener('change', () => loadPausedChannels().catch(() => {}));
  session.addEventListener('channels', () => fill(notice, session.hasPausedChannels && content));
  return notice;
}
