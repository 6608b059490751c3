// One seat's notes. What is typed stays in the browser until the server has it, and is never
// written over what another device has saved meanwhile.

import { Refusal, accountSignal, get, send } from '../api/client.js';
import { keepTrying } from '../api/connection.js';
import { keepValue, kept } from '../app/kept.js';

const SAVE_AFTER_MS = 700;

/**
 * Both texts, with the lines that they begin and end with in common given once.
 * @param {string} theirs
 * @param {string} mine
 */
function joinTexts(theirs, mine) {
  const [first, second] = [theirs, mine].map((text) => (text ? text.split('\n') : []));
  const [head, tail] = /** @type {string[][]} */ ([[], []]);
  while (first.length > 0 && first[0] === second[0]) {
    head.push(first[0]);
    [first, second].forEach((lines) => lines.shift());
  }
  while (first.length > 0 && first.at(-1) === second.at(-1)) {
    tail.unshift(first[first.length - 1]);
    [first, second].forEach((lines) => lines.pop());
  }
  return [...head, ...first, ...second, ...tail].join('\n');
}

/**
 * A text box gives every line break as one character, however a program stored it.
 * @param {{text: string, revision: string}} notes
 */
const asTyped = ({ text, revision }) => ({ text: text.replace(/\r\n?/g, '\n'), revision });

export class Note {
  text = '';
  /** @type {Error | null} */
  failure = null;
  /** Two texts were joined, and the player has yet to go over them. */
  wasJoined = false;
  /** @type {{text: string, revision: string} | null} The server's, which `text` was made from. */
  #base = null;
  /** @type {string | null} The server may have this, though it has not said so. */
  #sent = null;
  /** @type {string | null} What this page last put in the browser's storage, or found there. */
  #keptText = null;
  #work = Promise.resolve();
  #timer = 0;
  #account = accountSignal();
  #path;
  #signal;
  #onChange;

  /**
   * @param {string} path
   * @param {AbortSignal} signal Ends reading. Saving goes on.
   * @param {() => void} onChange
   */
  constructor(path, signal, onChange) {
    this.#path = path;
    this.#signal = signal;
    this.#onChange = onChange;
    const unsent = kept(path);
    if (unsent) {
      this.text = this.#keptText = unsent.text;
      this.#base = unsent.base;
      this.#sent = unsent.sent;
    }
    this.refresh();
  }

  get isLoaded() {
    return this.#base !== null;
  }

  get isUnsaved() {
    return this.#base !== null && (this.text !== this.#base.text || this.#sent !== null);
  }

  /** @param {string} text */
  type(text) {
    this.text = text;
    this.#keep();
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.save(), SAVE_AFTER_MS);
    this.#onChange();
  }

  save() {
    clearTimeout(this.#timer);
    this.#inTurn(() => this.#write());
  }

  /** Takes in what has been saved elsewhere, and sends what is unsaved here. */
  refresh() {
    this.#inTurn(async () => {
      this.#takeIn(asTyped(await get(this.#path, this.#signal)));
      await this.#write();
    });
  }

  /** @param {() => Promise<void>} step */
  #inTurn(step) {
    this.#work = this.#work
      .then(step)
      .then(() => null, (error) => error)
      .then((failure) => {
        this.failure = failure;
        this.#onChange();
      });
  }

  /** @param {{text: string, revision: string}} stored */
  #takeIn(stored) {
    const isNews = ![this.#base?.text, this.#sent, this.text].includes(stored.text);
    if (!this.isUnsaved) this.text = stored.text;
    else if (isNews) this.#join(stored.text);
    this.#base = stored;
    this.#sent = null;
    this.#keep();
    this.#onChange();
  }

  /** @param {string} theirs */
  #join(theirs) {
    this.text = joinTexts(theirs, this.text);
    this.wasJoined = true;
  }

  async #write() {
    while (this.isUnsaved) {
      this.#account.throwIfAborted();
      const body = { text: this.text, ifRevision: this.#base?.revision };
      const unanswered = this.#sent;
      this.#sent = body.text;
      this.#keep();
      try {
        this.#takeIn(await keepTrying(() => send('PUT', this.#path, body), this.#account));
      } catch (error) {
        if (!(error instanceof Refusal && error.code === 'stale')) throw error;
        this.#sent = unanswered;
        this.#takeIn(asTyped(await get(this.#path, this.#signal)));
      }
    }
  }

  #keep() {
    // Another tab of this browser may have left a text of its own in the same place.
    const there = kept(this.#path)?.text ?? null;
    const isOthers = ![null, this.#keptText, this.text].includes(there);
    if (isOthers && !this.isUnsaved) return;
    if (isOthers) this.#join(there);
    const unsent = this.isUnsaved ? { text: this.text, base: this.#base, sent: this.#sent } : null;
    if (keepValue(this.#path, unsent)) this.#keptText = unsent?.text ?? null;
  }
}
