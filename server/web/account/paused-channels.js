// Asks which channels to keep. A new password pauses them all, in case someone else added one.

import { getAll, send } from '../api/client.js';
import { showScreen } from '../app/router.js';
import { session } from '../app/session.js';
import { checkPush, removeChannel } from '../push/subscription.js';
import { h } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { checkbox, field, form, passwordInput, submitButton } from '../ui/forms.js';
import { patch } from '../ui/patch.js';
import { dateAndTime } from '../ui/time.js';
import { channelName } from './channels.js';
/** @import { Channel } from '../api/types.js' */

/** @returns {Promise<Channel[]>} */
async function readPaused() {
  /** @type {Channel[]} */
  const channels = session.user ? await getAll('/me/channels') : [];
  return channels.filter(({ paused }) => paused);
}

/** Those that a new password has paused, and that the user has yet to keep or remove. */
export async function loadPausedChannels() {
  let paused = await readPaused();
  // The browser can vouch for its own.
  if (paused.some(({ thisDevice }) => thisDevice)) paused = await checkPush().then(readPaused);
  session.hasPausedChannels = paused.length > 0;
  session.dispatchEvent(new Event('channels'));
  return paused;
}

/**
 * @param {number} tickedCount
 * @param {number} count
 */
function verbFor(tickedCount, count) {
  if (tickedCount === 0) return 'Remove them all';
  return tickedCount === count ? 'Keep them all' : 'Keep these, and remove the rest';
}

/**
 * Does nothing if none is paused.
 * @param {string} [password] If the user has just typed it, so that they are not asked again.
 */
export async function askWhichToKeep(password) {
  const channels = await loadPausedChannels();
  if (channels.length === 0) return;
  const needsPassword = !password && channels.some(({ kind }) => kind === 'email');

  const decide = async (/** @type {Record<string, string>} */ values) => {
    const currentPassword = password ?? values.currentPassword;
    // Read anew, since an earlier try or another device may have settled some.
    const stillPaused = new Set((await loadPausedChannels()).map(({ id }) => id));
    const unsettled = channels.filter(({ id }) => stillPaused.has(id));
    // Keeping goes first, so that a wrong password removes nothing.
    for (const { id } of unsettled.filter((it) => values[it.id]))
      await send('POST', `/me/channels/${id}/keep`, { currentPassword });
    for (const channel of unsettled.filter((it) => !values[it.id])) await removeChannel(channel);
    await loadPausedChannels();
    sheet.close();
    if (location.pathname === '/account/notices') await showScreen();
    toast('Your channels are saved.');
  };

  const why =
    'Your password has changed, so these get no notices and no reset links, in case someone ' +
    'else added one.';
  const place = h('div');
  /** @type {Set<Channel>} */
  const ticked = new Set();

  /** @param {Channel} channel */
  function choice(channel) {
    const added = h('span', { class: 'soft small' }, `Added ${dateAndTime(channel.createdAt)}`);
    const onchange = () => {
      if (!ticked.delete(channel)) ticked.add(channel);
      draw();
    };
    const label = [channelName({ ...channel, paused: false }), added];
    return checkbox(channel.id, label, { checked: ticked.has(channel), onchange });
  }

  function draw() {
    const passwordBox = passwordInput('currentPassword');
    passwordBox.required = [...ticked].some(({ kind }) => kind === 'email');
    const fields = [
      h('p', null, why),
      h('fieldset', { class: 'channel-choices' },
        h('legend', null, 'Tick the ones that are yours. The others will be removed.'),
        channels.map(choice)),
      needsPassword && field('Current password', passwordBox, 'Needed to keep an email address.'),
    ];
    patch(place, form(decide, fields, submitButton(verbFor(ticked.size, channels.length))));
  }

  draw();
  const sheet = openSheet('Review your channels', place);
}
