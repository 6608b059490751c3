// The notices that are still to be sent.

import { send } from '../api/client.js';
import { showScreen } from '../app/router.js';
import { h, userText } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { workButton } from '../ui/forms.js';
import { ago, dateAndTime } from '../ui/time.js';
import { capitalised, plural } from '../ui/words.js';
import { adminPage, record, records, userLink } from './layout.js';
/** @import { QueuedNotice } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

/** @param {string} [channelId] */
async function retry(channelId) {
  const { channels } = await send('POST', '/admin/outbox/retry', { channelId });
  await showScreen();
  toast(channels > 0 ? `Trying ${plural(channels, 'channel')} again.` : 'Nothing has failed.');
}

/**
 * @param {QueuedNotice} notice
 */
function row(notice) {
  const { gameId, attempts, nextTryAt, lastError } = notice;
  return record(
    [
      `${capitalised(notice.kind)} notice for `,
      userLink(notice.userId, notice.userName),
      `, by ${notice.channelKind}`,
    ],
    [
      attempts > 0 &&
      h(
        'span',
        { class: 'admin-failure' },
        `${plural(attempts, 'attempt')}: `,
        userText(lastError),
      ),
      gameId && h('a', { href: `/admin/games/${gameId}` }, 'the game'),
      ['queued ', ago(notice.createdAt)],
      nextTryAt && `due ${dateAndTime(nextTryAt)}`,
    ],
    workButton('Send now', () => retry(notice.channelId)),
  );
}

/** @param {Visit} visit */
export async function outbox(visit) {
  const list = await records(
    '/admin/outbox',
    (items) => items.map(row),
    'Everything has been sent.',
    visit.signal,
  );
  const buttons = [
    workButton('Retry all that failed', () => retry()),
    workButton('Refresh', () => showScreen()),
  ];
  return adminPage(visit, 'Outbox', h('div', { class: 'button-row' }, buttons), list);
}
