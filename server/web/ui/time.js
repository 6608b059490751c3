// Times in words, and elements that keep them up to date.

import { serverNow } from '../api/client.js';
import { h } from './dom.js';
import { plural } from './words.js';
/** @import { Seat } from '../api/types.js' */

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;
/** Between two of the nights for which a clock may stop. */
const DAYTIME = 15 * HOUR;

/** @type {[number, string][]} */
const UNITS = [
  [DAY, 'day'],
  [HOUR, 'hour'],
  [MINUTE, 'minute'],
  [1, 'second'],
];

/**
 * Exact, as for a setting: "2 days", "36 hours".
 * @param {number} seconds
 */
export function duration(seconds) {
  const [size, unit] = UNITS.find(([each]) => seconds % each === 0) ?? UNITS[3];
  return plural(seconds / size, unit);
}

/**
 * Short, as on a clock: "2d 3h", "5h 10m", "4:09".
 * @param {number} left In seconds.
 */
export function clockFace(left) {
  const seconds = Math.max(0, Math.round(left));
  const [days, hours] = [Math.floor(seconds / DAY), Math.floor((seconds % DAY) / HOUR)];
  const minutes = Math.floor((seconds % HOUR) / MINUTE);
  if (days > 0) return hours > 0 ? `${days}d ${hours}h` : `${days}d`;
  if (hours > 0) return minutes > 0 ? `${hours}h ${minutes}m` : `${hours}h`;
  return `${minutes}:${String(seconds % MINUTE).padStart(2, '0')}`;
}

/** @param {string} time */
export function date(time) {
  return new Date(time).toLocaleDateString(undefined, { dateStyle: 'medium' });
}

/** @param {string} time */
export function dateAndTime(time) {
  return new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}

/** @param {string} time */
const secondsUntil = (time) => (Date.parse(time) - serverNow()) / 1000;

/** @param {number} seconds */
const timeLeft = (seconds) => (seconds > 0 ? `${clockFace(seconds)} left` : 'out of time');

/** @type {Record<string, (seconds: number, time: string, data: DOMStringMap) => string>} */
const WORDINGS = {
  countdown: timeLeft,
  aroundNight(seconds, deadline, { from = '', until = '', left }) {
    const [toNight, toMorning] = [secondsUntil(from), secondsUntil(until)];
    if (toNight > 0) return timeLeft(Number(left) + toNight);
    if (toMorning > 0) return `${clockFace(Number(left))} left · night`;
    // By then another night may have begun, of which this page has not been told.
    if (-toMorning >= DAYTIME && seconds > 0) return `due ${dateAndTime(deadline)}`;
    return timeLeft(Number(left) + toMorning);
  },
  ago(seconds, time) {
    if (-seconds < MINUTE) return 'just now';
    if (-seconds > 14 * DAY) return date(time);
    const [size, unit] = UNITS.find(([each]) => -seconds >= each) ?? UNITS[3];
    return `${plural(Math.floor(-seconds / size), unit)} ago`;
  },
};

/** @param {HTMLTimeElement} element */
function refresh(element) {
  const { dateTime, dataset } = element;
  const text = WORDINGS[dataset.wording ?? ''](secondsUntil(dateTime), dateTime, dataset);
  if (element.textContent !== text) element.textContent = text;
  return element;
}

setInterval(() => {
  for (const element of document.querySelectorAll('time')) {
    if (element.dataset.wording) refresh(element);
  }
}, 1000);

/**
 * @param {'countdown' | 'aroundNight' | 'ago'} wording
 * @param {string} time
 */
function liveTime(wording, time, data = {}) {
  const title = dateAndTime(time);
  return refresh(h('time', { datetime: time, title, 'data-wording': wording, ...data }));
}

/**
 * @param {string} deadline
 * @param {Seat['night']} [night] For which the clock stands still.
 */
export function countdown(deadline, night) {
  if (!night) return liveTime('countdown', deadline);
  return liveTime('aroundNight', deadline, {
    'data-from': night.from,
    'data-until': night.until,
    'data-left': night.timeLeftSeconds,
  });
}

/** @param {string} time */
export const ago = (time) => liveTime('ago', time);
