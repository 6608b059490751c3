// Times in words, and elements that keep them up to date.

import { serverNow } from '../api/client.js';
import { h } from './dom.js';
import { plural } from './words.js';

export const MINUTE = 60;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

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
 * @param {number} timeLeft In seconds.
 */
export function clockFace(timeLeft) {
  const seconds = Math.max(0, Math.round(timeLeft));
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

/** @type {Record<string, (seconds: number, time: string) => string>} Seconds are from now. */
const WORDINGS = {
  countdown: (seconds) => (seconds > 0 ? `${clockFace(seconds)} left` : 'out of time'),
  ago(seconds, time) {
    if (-seconds < MINUTE) return 'just now';
    if (-seconds > 14 * DAY) return date(time);
    const [size, unit] = UNITS.find(([each]) => -seconds >= each) ?? UNITS[3];
    return `${plural(Math.floor(-seconds / size), unit)} ago`;
  },
};

/** @param {HTMLTimeElement} element */
function refresh(element) {
  const seconds = (Date.parse(element.dateTime) - serverNow()) / 1000;
  const text = WORDINGS[element.dataset.wording ?? ''](seconds, element.dateTime);
  if (element.textContent !== text) element.textContent = text;
  return element;
}

setInterval(() => {
  for (const element of document.querySelectorAll('time')) {
    if (element.dataset.wording) refresh(element);
  }
}, 1000);

/**
 * @param {'countdown' | 'ago'} wording
 * @param {string} time
 */
function liveTime(wording, time) {
  return refresh(h('time', { datetime: time, title: dateAndTime(time), 'data-wording': wording }));
}

/** @param {string} deadline */
export const countdown = (deadline) => liveTime('countdown', deadline);

/** @param {string} time */
export const ago = (time) => liveTime('ago', time);
