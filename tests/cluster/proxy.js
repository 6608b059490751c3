// Stands between a server and its PostgreSQL, on loopback, and fails as a network does.

import { once } from 'node:events';
import net from 'node:net';

/** Gives a function that takes bytes, and gives the whole messages among them. */
function messageReader({ startsUntyped }) {
  let rest = Buffer.alloc(0);
  let typeSize = startsUntyped ? 0 : 1;
  return function* read(bytes) {
    rest = Buffer.concat([rest, bytes]);
    while (rest.length >= typeSize + 4 && rest.length >= typeSize + rest.readInt32BE(typeSize)) {
      const whole = rest.subarray(0, typeSize + rest.readInt32BE(typeSize));
      const text = whole.toString('latin1', typeSize + 4);
      const type = whole.toString('latin1', 0, typeSize);
      rest = rest.subarray(whole.length);
      typeSize = 1;
      yield { type, text, whole };
    }
  };
}

/** Gives a function that tells which SQL a client's message runs, if any. */
function statementReader() {
  const prepared = new Map();
  return ({ type, text }) => {
    const [first, second] = text.split('\0');
    if (type === 'P') prepared.set(first, second);
    return { Q: first, B: prepared.get(second) }[type];
  };
}

class Proxy {
  #sockets = new Set();
  #isCut = false;
  #isDeaf = false;
  #trap;

  async listen(db) {
    const url = new URL(db);
    const { port } = url;
    this.listener = net.createServer({ noDelay: true }, (client) => {
      if (this.#isCut) client.destroy();
      else this.#join(client, net.connect({ host: '127.0.0.1', port, noDelay: true }));
    });
    await once(this.listener.listen(0, '127.0.0.1'), 'listening');
    url.port = this.listener.address().port;
    url.search = 'sslmode=disable&gssencmode=disable';
    this.url = url.href;
  }

  #join(client, database) {
    const link = { client, database, trap: null, isCommitting: false };
    for (const socket of [client, database]) {
      this.#sockets.add(socket);
      socket.on('error', () => {}).on('close', () => this.#sockets.delete(socket));
    }
    client.on('close', () => link.trap?.lose === 'time' || database.destroy());
    database.on('close', () => client.destroy());
    this.#passRequests(link);
    this.#passAnswers(link);
  }

  #passRequests(link) {
    const read = messageReader({ startsUntyped: true });
    const statementOf = statementReader();
    link.client.on('data', (bytes) => {
      const [passed, held] = [[], []];
      for (const message of read(bytes)) {
        const statement = statementOf(message) ?? '';
        if (this.#trap?.after.test(statement)) [link.trap, this.#trap] = [this.#trap, null];
        if (link.trap?.lose === 'sync' && message.type === 'S') continue;
        link.isCommitting ||= Boolean(link.trap) && /^COMMIT\b/.test(statement);
        (link.isCommitting && link.trap.lose !== 'answer' ? held : passed).push(message.whole);
      }
      link.database.write(Buffer.concat(passed));
      if (held.length === 0) return;
      this.#hangUp(link);
      this.deliver = () => link.database.end(Buffer.concat(held));
    });
  }

  #passAnswers(link) {
    const read = messageReader({ startsUntyped: false });
    link.database.on('data', (bytes) => {
      const passed = [];
      for (const { type, text, whole } of read(bytes)) {
        if (link.isCommitting && type === 'C' && text === 'COMMIT\0') return this.#hangUp(link);
        if (!(this.#isDeaf && type === 'A')) passed.push(whole);
      }
      link.client.write(Buffer.concat(passed));
    });
  }

  #hangUp({ client, trap }) {
    if (trap.thenCut) this.cut();
    client.destroy();
  }

  /**
   * Hangs up on the next transaction to run such a statement. What is lost is its `commit`, the
   * `answer` to that, or only `time`: then PostgreSQL gets the COMMIT at `deliver()`. With `sync`
   * it stays connected, and PostgreSQL waits for the end of the pipeline.
   */
  lose(lose, after, { thenCut = false } = {}) {
    this.#trap = { lose, after, thenCut };
  }

  /** From now on, no NOTIFY reaches the server. */
  deafen() {
    this.#isDeaf = true;
  }

  /** Ends the connections, and takes no new ones. */
  cut() {
    this.#isCut = true;
    this.#sockets.forEach((socket) => socket.destroy());
  }

  mend() {
    this.#isCut = this.#isDeaf = false;
  }

  close() {
    this.cut();
    this.listener.close();
  }
}

/** Its `url` leads to the database at `db`. */
export async function startProxy(db) {
  const proxy = new Proxy();
  await proxy.listen(db);
  return proxy;
}
