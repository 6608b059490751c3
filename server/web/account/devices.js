// The devices that are logged in to the account.

import { send } from '../api/client.js';
import { h } from '../ui/dom.js';
import { confirmFirst, toast } from '../ui/feedback.js';
import { workButton } from '../ui/forms.js';
import { panel } from '../ui/page.js';
import { keep } from '../ui/patch.js';
import { date, dateAndTime } from '../ui/time.js';
import { anotherDeviceButton } from './another-device.js';
import { serverList } from './layout.js';
/** @import { Device } from '../api/types.js' */

/** @param {Device} device */
function nameOf({ browser, platform }) {
  if (browser && platform) return `${browser} on ${platform}`;
  return browser ?? platform ?? 'Unnamed device';
}

/**
 * This device has no button here, since the page's own "Log out" warns a guest.
 * @param {Device} device
 * @param {() => Promise<void>} reload
 */
function deviceRow(device, reload) {
  const { id, createdAt, seenAt, thisDevice, push } = device;
  const name = nameOf(device);
  const end = async () => {
    const consequence = `${name} will need a new link or a password to play as you again.`;
    if (!(await confirmFirst('End this log-in?', consequence, 'End it'))) return;
    await send('DELETE', `/me/devices/${id}`).catch((error) => {
      if (error.code !== 'notFound') throw error;
    });
    toast('That device is logged out.');
    await reload();
  };
  const facts = [
    `Logged in on ${date(createdAt)}.`,
    !thisDevice && `Last seen around ${dateAndTime(seenAt)}.`,
    push && 'Gets push notices.',
  ];
  return [
    h('div', { class: 'device' },
      h('strong', null, name),
      h('p', { class: 'soft small' }, facts.filter(Boolean).join(' '))),
    thisDevice
      ? h('span', { class: 'tag' }, 'This device')
      : workButton('End', end, { class: 'button danger', 'aria-label': `End ${name}` }),
  ];
}

/** @param {AbortSignal} signal */
export async function devicesPanel(signal) {
  const list = await serverList('/me/devices', deviceRow, 'None.', signal);
  // A list that could not be refreshed stays as it was.
  const refresh = () => list.reload().catch(() => {});
  const add = h('div', null, anotherDeviceButton(refresh));
  return { element: keep(panel('Your devices', list.element, add)), refresh };
}
