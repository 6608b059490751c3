// A player's channels, read again for as long as a test or a link is on its way to one.

import { getAll, send } from '../api/client.js';
import { rest } from '../api/connection.js';
import { noteChannel } from '../push/subscription.js';
import { toast } from '../ui/feedback.js';
/** @import { Channel } from '../api/types.js' */

const FIRST_WAIT_MS = 300;
const LONGEST_WAIT_MS = 15_000;

export class ChannelList {
  /** @type {Channel[]} */
  channels = [];
  /** @type {Set<string>} The ids of those that a test notice was asked for on this visit. */
  tested = new Set();
  /** @type {Map<string, string[]>} Choices of notices that are being saved, by channel. */
  #unsaved = new Map();
  #saving = Promise.resolve();
  #following = new AbortController();
  #signal;
  #onChange;

  /**
   * @param {AbortSignal} signal
   * @param {() => void} onChange
   */
  constructor(signal, onChange) {
    this.#signal = signal;
    this.#onChange = onChange;
  }

  async load() {
    // An earlier read must not land after this one.
    this.#following.abort();
    this.#following = new AbortController();
    const signal = AbortSignal.any([this.#signal, this.#following.signal]);
    await this.#read(signal);
    this.#follow(signal).catch((error) => signal.aborted || toast(error.message, 'error'));
  }

  /** @param {Channel} channel */
  async test({ id, verified }) {
    this.tested.delete(id);
    this.#onChange();
    await send('POST', `/me/channels/${id}/test`);
    // Only with what is read next, since until then nothing says that it has yet to be sent.
    await this.load();
    if (verified) this.tested.add(id);
    this.#onChange();
  }

  /** @param {Channel} channel */
  noticesOf({ id, notices }) {
    return this.#unsaved.get(id) ?? notices;
  }

  /**
   * One change at a time, so that the last one made is the last one stored.
   * @param {Channel} channel
   * @param {string[]} notices
   */
  choose({ id }, notices) {
    this.#unsaved.set(id, notices);
    this.#onChange();
    this.#saving = this.#saving.then(async () => {
      try {
        const saved = await send('PATCH', `/me/channels/${id}`, { notices });
        this.channels = this.channels.map((channel) => (channel.id === id ? saved : channel));
        if (saved.thisDevice) noteChannel(saved);
        toast('Saved.');
      } catch (error) {
        toast(`Not saved. ${/** @type {Error} */ (error).message}`, 'error');
      }
      if (this.#unsaved.get(id) === notices) this.#unsaved.delete(id);
      this.#onChange();
    });
  }

  /** @param {AbortSignal} signal */
  async #read(signal) {
    this.channels = await getAll('/me/channels', signal);
    this.#onChange();
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    for (let wait = FIRST_WAIT_MS; this.channels.some(({ test }) => test); wait *= 1.5) {
      await rest(Math.min(wait, LONGEST_WAIT_MS), signal);
      await this.#read(signal);
    }
  }
}
