// A bare connection to a server under test, for what no HTTP client would send.

import { once } from 'node:events';
import net from 'node:net';

export async function connect(server) {
  const { hostname, port } = new URL(server.url);
  const socket = net.connect({ host: hostname, port, noDelay: true, allowHalfOpen: true });
  await once(socket, 'connect');
  let received = '';
  let hasEnded = false;
  let wake = () => {};
  socket.setEncoding('latin1');
  socket.on('data', (text) => {
    received += text;
    wake();
  });
  const ended = new Promise((resolve) => {
    for (const event of ['end', 'close', 'error']) socket.on(event, resolve);
  }).then(() => {
    hasEnded = true;
    socket.destroy();
    wake();
  });

  async function until(isEnough) {
    while (!isEnough()) {
      if (hasEnded) throw new Error(`The connection ended after: ${received.slice(0, 200)}`);
      await new Promise((resolve) => (wake = resolve));
    }
  }

  function take(length) {
    const taken = received.slice(0, length);
    received = received.slice(length);
    return taken;
  }

  return {
    socket,
    write: (text) => new Promise((resolve) => socket.write(text, 'latin1', resolve)),
    /** Waits for the server to close it, and gives what was not yet read. */
    rest: () => ended.then(() => received),
    async reply({ hasBody = true } = {}) {
      await until(() => received.includes('\r\n\r\n'));
      const [line, ...fields] = take(received.indexOf('\r\n\r\n') + 4)
        .trim()
        .split('\r\n');
      const pairs = fields.map((field) => /^(.*?): (.*)$/.exec(field));
      const headers = Object.fromEntries(
        pairs.map(([, name, value]) => [name.toLowerCase(), value]),
      );
      const length = hasBody ? Number(headers['content-length'] ?? 0) : 0;
      await until(() => received.length >= length);
      const text = take(length);
      const isJson = text && /json/.test(headers['content-type']) && !headers['content-encoding'];
      return {
        status: Number(line.split(' ')[1]),
        headers,
        text,
        body: isJson && JSON.parse(text),
      };
    },
  };
}

export function request(line, headers = [], body = '') {
  return [`${line} HTTP/1.1`, 'Host: localhost', ...headers, '', body].join('\r\n');
}
