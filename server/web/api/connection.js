// Waiting out a lost connection, and knowing when that is going on.

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 8000;

/** A failure that may pass: no answer at all, or a server that is busy or restarting. */
export class Unreachable extends Error {
  /**
   * @param {number} [retryAfterMs]
   * @param {boolean} [wasAnswered] The fault is at the server's end.
   */
  constructor(retryAfterMs = 0, wasAnswered = false) {
    super(wasAnswered
      ? 'The server cannot do that just now. Try again in a moment.'
      : 'The server cannot be reached. Check your connection and try again.');
    this.retryAfterMs = retryAfterMs;
    this.wasAnswered = wasAnswered;
  }
}

/**
 * Fires `change` when `trouble()` may have changed, `retry` when it is worth trying now, and
 * `logout` when it seems that the log-in has ended or changed.
 */
export const connection = new EventTarget();

/** @type {Map<unknown, Unreachable>} */
const failing = new Map();

/** Why something is being tried again, if anything is. */
export function trouble() {
  if (failing.size === 0) return null;
  return [...failing.values()].every(({ wasAnswered }) => wasAnswered) ? 'server' : 'offline';
}

export function retryNow() {
  connection.dispatchEvent(new Event('retry'));
}

addEventListener('online', retryNow);
document.addEventListener('visibilitychange', () => document.hidden || retryNow());

/**
 * Waits for that long, or until it is worth trying again.
 * @param {number} ms
 * @param {AbortSignal} [signal]
 * @returns {Promise<void>}
 */
export function rest(ms, signal) {
  return new Promise((resolve) => {
    const wake = () => {
      clearTimeout(timer);
      connection.removeEventListener('retry', wake);
      signal?.removeEventListener('abort', wake);
      resolve();
    };
    const timer = setTimeout(wake, ms);
    connection.addEventListener('retry', wake);
    signal?.addEventListener('abort', wake);
  });
}

/**
 * Calls `attempt` until it does anything but throw Unreachable.
 * @template T
 * @param {() => Promise<T>} attempt
 * @param {AbortSignal} [signal]
 */
export async function keepTrying(attempt, signal) {
  try {
    for (let wait = FIRST_WAIT_MS; ; wait = Math.min(wait * 1.6, LONGEST_WAIT_MS)) {
      signal?.throwIfAborted();
      try {
        const result = await attempt();
        if (failing.has(attempt)) retryNow();
        return result;
      } catch (error) {
        signal?.throwIfAborted();
        if (!(error instanceof Unreachable)) throw error;
        failing.set(attempt, error);
        connection.dispatchEvent(new Event('change'));
        // At random, so that a restarted server is not met by everyone at once.
        await rest(Math.max(error.retryAfterMs, wait * (0.5 + Math.random() / 2)), signal);
      }
    }
  } finally {
    if (failing.delete(attempt)) connection.dispatchEvent(new Event('change'));
  }
}
