// Server-sent events. EventSource hides both the heartbeat and the reason for a refusal, so it
// cannot tell a dead connection from a quiet one; this reads the stream itself.

import { Refusal, open } from './client.js';
import { Unreachable, keepTrying, rest } from './connection.js';

const SILENCE_LIMIT_MS = 60_000;
const RECONNECT_MS = 300;
const BACK_OFF_MS = 5000;

// Over HTTP/1.1 a browser opens six connections to a host, for all its tabs together. So a hidden
// tab that has been overtaken by three others gives up its stream, and only looks in now and then.
const NEWER_TABS_LIMIT = 3;
const LOOK_IN = { forMs: 500, everyMs: 20_000 };
const tabs = new BroadcastChannel('turnkeep.streams');
const thisTab = Math.random();
const newerTabs = new Set();

tabs.addEventListener('message', ({ data }) => newerTabs.add(data));
document.addEventListener('visibilitychange', () => document.hidden || comeForward());

function comeForward() {
  newerTabs.clear();
  tabs.postMessage(thisTab);
}

function mustYield() {
  return document.hidden && newerTabs.size >= NEWER_TABS_LIMIT;
}

/**
 * @typedef {object} Listener
 * @property {() => string} path Asked for at each connection, so that it can resume.
 * @property {(name: string, data: any) => void} onEvent Each connection begins with "open".
 * @property {(refusal: Refusal) => void} [onRefused] Nothing follows this.
 */

/**
 * @param {string} block
 * @param {Listener} listener
 */
function dispatch(block, listener) {
  const name = /^event: ?(.*)$/m.exec(block)?.[1];
  const data = /(?:^|\n)data: ?([^\n]*)/.exec(block)?.[1];
  if (name) listener.onEvent(name, data ? JSON.parse(data) : null);
}

/**
 * Connects, and gives a function that reads until the connection ends.
 * @param {Listener} listener
 * @param {AbortSignal} stop
 */
async function connect(listener, stop) {
  const line = new AbortController();
  const hangUp = () => line.abort();
  const signal = AbortSignal.any([stop, line.signal]);
  let silence = setTimeout(hangUp, SILENCE_LIMIT_MS);
  const response = await open(listener.path(), { signal, cache: 'no-store' }).catch((error) => {
    const mayPass = error instanceof Refusal && (error.status === 429 || error.status >= 500);
    throw mayPass ? new Unreachable(BACK_OFF_MS) : error;
  });
  const body = /** @type {NonNullable<Response['body']>} */ (response.body);
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();

  return async () => {
    addEventListener('offline', hangUp, { signal });
    tabs.addEventListener('message', () => mustYield() && hangUp(), { signal });
    if (mustYield()) setTimeout(hangUp, LOOK_IN.forMs);
    listener.onEvent('open', null);
    for (let unread = ''; ;) {
      const chunk = await reader.read().catch(() => null);
      clearTimeout(silence);
      if (!chunk || chunk.done || signal.aborted) return hangUp();
      silence = setTimeout(hangUp, SILENCE_LIMIT_MS);
      const blocks = (unread + chunk.value).split('\n\n');
      unread = blocks.pop() ?? '';
      for (const block of blocks) dispatch(block, listener);
    }
  };
}

/**
 * Listens, and reconnects, until the signal says stop or the server says no.
 * @param {Listener} listener
 * @param {AbortSignal} signal
 */
export async function listen(listener, signal) {
  comeForward();
  try {
    while (!signal.aborted) {
      const read = await keepTrying(() => connect(listener, signal), signal);
      await read();
      await rest(mustYield() ? LOOK_IN.everyMs : RECONNECT_MS, signal);
    }
  } catch (error) {
    if (signal.aborted) return;
    if (!(error instanceof Refusal)) throw error;
    listener.onRefused?.(error);
  }
}
