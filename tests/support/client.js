// One caller of the API. Every reply that it gets is checked against the contract.

import assert from 'node:assert/strict';
import http from 'node:http';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { checkEvent, checkReply } from './contract.js';

async function* readEvents(response) {
  const input = createInterface({ input: response });
  // A connection that breaks is the stream's end, like one that closes.
  const lines = new Readable({ objectMode: true, read() {} });
  input.on('line', (line) => lines.push(line)).on('error', () => {});
  response.on('close', () => lines.push(null));
  let event = {};
  for await (const line of lines) {
    const [, field, value] = /^([^:]*):? ?(.*)$/s.exec(line);
    if (line === ':') yield { event: 'heartbeat' };
    else if (field) event[field] = value;
    else if (event.event) yield parseEvent(event);
    if (line === '') event = {};
  }
}

function parseEvent({ event, id, data }) {
  return { event, ...(id && { id: Number(id) }), data: JSON.parse(data) };
}

function unexpected(method, path, reply) {
  const error = new Error(`${method} ${path} gave ${reply.status}: ${reply.text}`);
  return Object.assign(error, { code: reply.body?.code });
}

export class Client {
  constructor(server, { token, user } = {}) {
    Object.assign(this, { server, token, id: user?.id, name: user?.name });
  }

  #open(method, address, body, headers) {
    const isRaw = body === undefined || typeof body === 'string' || Buffer.isBuffer(body);
    const payload = isRaw ? body : JSON.stringify(body);
    const options = {
      method,
      agent: this.server.agent,
      headers: {
        ...(this.token && { authorization: `Bearer ${this.token}` }),
        ...(payload !== undefined && { 'content-length': Buffer.byteLength(payload) }),
        ...headers,
      },
    };
    return new Promise((resolve, reject) => {
      http
        .request(this.server.url + address, options, resolve)
        .on('error', reject)
        .end(payload);
    });
  }

  async #read(method, address, response) {
    const text = (await buffer(response)).toString();
    const isJson = /json/.test(response.headers['content-type']);
    const reply = { status: response.statusCode, headers: response.headers, text };
    reply.body = isJson ? JSON.parse(text) : undefined;
    checkReply(method, address, reply);
    return reply;
  }

  /** The whole reply. `path` is below /api/v1; a string or Buffer body goes as it is. */
  async send(method, path, body, { headers, prefix = '/api/v1' } = {}) {
    return this.#read(
      method,
      prefix + path,
      await this.#open(method, prefix + path, body, headers),
    );
  }

  async #succeed(method, path, body, options) {
    const reply = await this.send(method, path, body, options);
    if (reply.status >= 300) throw unexpected(method, path, reply);
    return reply.body;
  }

  get(path, options) {
    return this.#succeed('GET', path, undefined, options);
  }

  post(path, body, options) {
    return this.#succeed('POST', path, body, options);
  }

  put(path, body, options) {
    return this.#succeed('PUT', path, body, options);
  }

  patch(path, body, options) {
    return this.#succeed('PATCH', path, body, options);
  }

  delete(path, body, options) {
    return this.#succeed('DELETE', path, body, options);
  }

  /** Every item of a list, page by page. */
  async all(path) {
    const items = [];
    for (let cursor = ''; cursor !== null;) {
      const page = await this.get(`${path}${path.includes('?') ? '&' : '?'}cursor=${cursor}`);
      items.push(...page.items);
      cursor = page.next;
    }
    return items;
  }

  /** `next()` gives {event, id, data}, or null once the stream has ended. */
  async stream(path, { headers, heartbeats = false } = {}) {
    const address = `/api/v1${path}`;
    const response = await this.#open('GET', address, undefined, headers);
    if (response.statusCode !== 200) {
      throw unexpected('GET', path, await this.#read('GET', address, response));
    }
    checkReply('GET', address, { status: 200, headers: response.headers });
    const events = readEvents(response);
    let coming = events.next();
    return {
      close: () => response.destroy(),
      async next() {
        const { value = null } = await coming;
        coming = events.next();
        if (value?.event === 'heartbeat' && !heartbeats) return this.next();
        if (value?.data) checkEvent(address, { ...value, ...(value.id && { id: `${value.id}` }) });
        return value;
      },
    };
  }
}

/** A refusal's code and what it says of the field to blame, in one line. */
export async function blameOf(reply) {
  const { code, field, fault, min } = (await reply).body;
  return [code, field, fault, min].filter(Boolean).join(' ');
}

/** Asserts a refusal's status and code, and that its detail matches. Gives the reply. */
export async function assertRefused(pending, status, code, detail = /./) {
  const reply = await pending;
  assert.deepEqual([reply.status, reply.body?.code], [status, code], reply.text.slice(0, 300));
  assert.match(reply.body.detail, detail);
  return reply;
}
