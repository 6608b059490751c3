// The button that turns pushes on, and what it says where they cannot work.

import { prepareHomeScreen } from '../app/home-screen.js';
import { keepValue } from '../app/kept.js';
import { h } from '../ui/dom.js';
import { openSheet, toast } from '../ui/feedback.js';
import { workButton } from '../ui/forms.js';
import { OFFERED, pushObstacle, turnPushOn } from './subscription.js';
/** @import { Obstacle } from './subscription.js' */

/** @type {Record<Obstacle, {title: string, why: string, steps?: string[]}>} */
export const OBSTACLES = {
  insecure: {
    title: 'This server needs HTTPS',
    why:
      'Browsers take notifications only from a site with an https:// address, and this one has ' +
      'none. Ask its host to put it behind HTTPS, as the hosting guide describes.',
  },
  homeScreen: {
    title: 'Add Turnkeep to your home screen',
    why: 'An iPhone or iPad shows notifications only from a site that is on its home screen.',
    steps: [
      "Tap the browser's Share button. It may be in the ··· menu.",
      'Choose "Add to Home Screen".',
      'Open Turnkeep from there, and tap "Tell me when it is my turn".',
    ],
  },
  unsupported: {
    title: 'This browser has no notifications',
    why:
      "This window cannot take notifications, as a private one or another app's often cannot. " +
      'Open Turnkeep in an ordinary window of Chrome, Edge, Firefox or Safari.',
  },
  denied: {
    title: 'Notifications are blocked',
    why: 'This browser is set to block notifications from Turnkeep.',
    steps: [
      "Open this site's settings, from the icon beside its address. For Safari or an installed " +
      'app, look in Settings, under Notifications.',
      'Allow notifications. A private window may not let you.',
      'Tap "Tell me when it is my turn" again.',
    ],
  },
};

/** @param {Obstacle} obstacle */
function explain(obstacle) {
  const { title, why, steps } = OBSTACLES[obstacle];
  const otherWays = h('a', { class: 'button', href: '/account/notices' }, 'Other ways to be told');
  openSheet(title, [
    h('p', null, why),
    steps && h('ol', { class: 'push-steps' }, steps.map((step) => h('li', null, step))),
    obstacle === 'homeScreen' && prepareHomeScreen(),
    location.pathname !== '/account/notices' && h('div', { class: 'button-row' }, otherWays),
  ]);
}

/** @param {() => unknown} [onDone] Called once pushes are on. */
export function pushButton(onDone) {
  async function turnOn() {
    const obstacle = pushObstacle();
    // A block may have been lifted since the page last heard, and asking costs nothing.
    if (obstacle && obstacle !== 'denied') return explain(obstacle);
    const permission = await turnPushOn();
    if (permission === 'denied') return explain('denied');
    if (permission !== 'granted') return toast('Tap again, and allow notifications when asked.');
    keepValue(OFFERED, true);
    toast('This device will tell you when it is your turn.');
    await onDone?.();
  }
  return workButton('Tell me when it is my turn', turnOn, { class: 'button primary' });
}
