// "Play on another device": a link that logs it in, and the same as a QR code.

import { send } from '../api/client.js';
import { h, svg } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { copyField, workButton } from '../ui/forms.js';
import { countdown } from '../ui/time.js';
/** @import { LogInLink } from '../api/types.js' */

const TITLE = 'Play on another device';
// In modules. A reader needs this much light around the code.
const QR_MARGIN = 4;

/** @param {string[]} rows */
function qrCode(rows) {
  const size = rows.length + 2 * QR_MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`));
  const props = {
    class: 'qr-code',
    viewBox: `${-QR_MARGIN} ${-QR_MARGIN} ${size} ${size}`,
    'shape-rendering': 'crispEdges',
    role: 'img',
    'aria-label': 'The link as a QR code',
  };
  return svg('svg', props, svg('path', { d: runs.join('') }));
}

/** @param {LogInLink} link */
export function linkField({ url, expiresAt }) {
  const isLocal = /^https?:\/\/(localhost|127(\.\d+){3}|\[::1\])[:/]/.test(url);
  const hint = [
    'It works once (',
    countdown(expiresAt),
    '). Whoever opens it plays as you, so send it to nobody else.',
    isLocal && ' This one works only on this computer, as the site is open at a local address.',
  ];
  return copyField('Log-in link', url, hint);
}

async function newLink() {
  /** @type {LogInLink} */
  const link = await send('POST', '/me/links');
  return [qrCode(link.qr), linkField(link)];
}

/** @param {() => unknown} [onClose] */
export function anotherDeviceButton(onClose = () => {}) {
  return workButton(TITLE, async () => {
    const how = h('p', null, 'Scan this code with the other device, or open the link there.');
    const place = h('div', { class: 'stack' }, await newLink());
    const again = workButton('Make a new link', async () => {
      place.replaceChildren(...(await newLink()));
    });
    openSheet(TITLE, [how, place, again]).addEventListener('close', onClose);
  });
}
