// Asks which channels to keep. A new password pauses them all, in case someone else added one.

import { send } from '../api/client.js';
import { showScreen } from '../app/router.js';
import { loadPausedChannels } from '../app/session.js';
import { h } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { checkbox, field, form, passwordInput, submitButton } from '../ui/forms.js';
import { dateAndTime } from '../ui/time.js';
import { channelName } from './channels.js';

/** @param {import('./channels.js').Channel} channel */
function choice(channel) {
  const added = h('span', { class: 'soft small' }, `Added ${dateAndTime(channel.createdAt)}`);
  return checkbox(channel.id, [channelName({ ...channel, paused: false }), added]);
}

/**
 * Does nothing if none is paused.
 * @param {string} [password] If the user has just typed it, so that they are not asked again.
 */
export async function askWhichToKeep(password) {
  const channels = await loadPausedChannels();
  if (channels.length === 0) return;
  const passwordBox = Object.assign(passwordInput('currentPassword'), { required: false });
  const needsPassword = !password && channels.some(({ kind }) => kind === 'email');

  const decide = async (/** @type {Record<string, string>} */ values) => {
    const currentPassword = password ?? values.currentPassword;
    // Read anew, since an earlier try or another device may have settled some.
    const stillPaused = new Set((await loadPausedChannels()).map(({ id }) => id));
    const ids = channels.map(({ id }) => id).filter((id) => stillPaused.has(id));
    // Keeping goes first, so that a wrong password removes nothing.
    for (const id of ids.filter((it) => values[it]))
      await send('POST', `/me/channels/${id}/keep`, { currentPassword });
    for (const id of ids.filter((it) => !values[it])) await send('DELETE', `/me/channels/${id}`);
    await loadPausedChannels();
    sheet.close();
    if (location.pathname === '/account/notices') await showScreen();
    toast('Your channels are saved.');
  };

  const save = submitButton('Remove them all');
  const choices = h(
    'fieldset',
    { class: 'channel-choices' },
    h('legend', null, 'Tick the ones that are yours. The others will be removed.'),
    channels.map(choice),
  );
  choices.addEventListener('change', () => {
    const kept = channels.filter((_, index) => choices.querySelectorAll('input')[index].checked);
    passwordBox.required = kept.some(({ kind }) => kind === 'email');
    if (kept.length === 0) save.textContent = 'Remove them all';
    else if (kept.length === channels.length) save.textContent = 'Keep them all';
    else save.textContent = 'Keep these, and remove the rest';
  });
  const why =
    'Your password has changed, so these get no notices and no reset links, in case someone ' +
    'else added one.';
  const fields = [
    h('p', null, why),
    choices,
    needsPassword && field('Current password', passwordBox, 'Needed to keep an email address.'),
  ];
  const sheet = openSheet('Review your channels', form(decide, fields, save));
}
