// The hours in which notices wait, and the time zone that they are in.

import { send } from '../api/client.js';
import { deviceZone } from '../app/time-zone.js';
import { h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { field, form, input, workButton } from '../ui/forms.js';
import { panel } from '../ui/page.js';
/** @import { Me } from '../api/types.js' */

const SUGGESTED = { from: '22:00', to: '08:00' };

/** @param {string} zone */
const spoken = (zone) => zone.replaceAll('_', ' ');

/**
 * @param {Me} me
 * @param {(me: Me) => void} show
 */
export function quietHoursPanel({ quietHours, timeZone }, show) {
  /** @type {(changes: object, done: string) => Promise<void>} */
  const change = async (changes, done) => {
    show(await send('PATCH', '/me', changes));
    toast(done);
  };
  const save = (/** @type {Record<string, string>} */ values) => {
    const hours = { from: values['quietHours.from'], to: values['quietHours.to'] };
    return change({ quietHours: hours }, 'Your quiet hours are saved.');
  };
  const turnOff = () => change({ quietHours: null }, 'Your quiet hours are off.');
  const { from, to } = quietHours ?? SUGGESTED;
  const fields = h('div', { class: 'hours-fields' },
    field('From', input('quietHours.from', { type: 'time', value: from })),
    field('Until', input('quietHours.to', { type: 'time', value: to })));
  const buttons = [
    h('button', { class: 'button' }, quietHours ? 'Save the hours' : 'Turn on quiet hours'),
    quietHours && workButton('Turn off', turnOff),
  ];
  const about = quietHours
    ? 'Quiet hours are on. Notices wait until they end, unless a deadline would pass first.'
    : 'Quiet hours are off. They hold notices until morning, unless a deadline would pass first.';
  const here = deviceZone();
  const useHere = () => change({ timeZone: here }, 'Your time zone is changed.');
  return panel('Quiet hours',
    h('p', { class: 'soft' }, about),
    form(save, fields, buttons),
    h('p', null, `Your time zone is ${spoken(timeZone ?? 'UTC')}. Times in notices are in it too.`),
    here && here !== timeZone &&
    h('div', null, workButton(`Change to ${spoken(here)}`, useHere)));
}
