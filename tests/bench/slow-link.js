// A slow link in front of a server. A browser's own throttling lets a service worker's requests by.

import { once } from 'node:events';
import net from 'node:net';

const PACKET_SIZE = 1460;

/** One direction, which all connections share. A packet waits its turn, and then travels. */
function wire(delayMs, bitsPerSecond) {
  const travelling = [];
  let freeAt = 0;
  function deliver() {
    while (travelling[0]?.at <= performance.now()) travelling.shift().arrive();
    if (travelling.length > 0) setTimeout(deliver, travelling[0].at - performance.now());
  }
  return (size, arrive) => {
    freeAt = Math.max(freeAt, performance.now()) + (size * 8000) / bitsPerSecond;
    if (travelling.push({ at: freeAt + delayMs, arrive }) === 1) deliver();
  };
}

function carry(from, to, send, count = () => {}) {
  from.on('data', (data) => {
    for (let start = 0; start < data.length; start += PACKET_SIZE) {
      const packet = data.subarray(start, start + PACKET_SIZE);
      send(packet.length, () => to.writable && to.write(packet, () => count(packet.length)));
    }
  });
  from.on('error', () => {}).on('close', () => send(0, () => to.destroy()));
}

/** With `handshakes`, a new connection carries nothing for its first round trip. */
export async function slowLink(server, { roundTripMs, bitsPerSecond, handshakes }) {
  const [up, down] = [0, 1].map(() => wire(roundTripMs / 2, bitsPerSecond));
  const { hostname, port } = new URL(server.url);
  const sockets = [];
  const link = {
    url: '',
    bytesDown: 0,
    /** Cuts its connections, and counts from nothing. */
    reset() {
      for (const socket of sockets.splice(0)) socket.destroy();
      link.bytesDown = 0;
    },
    close: () => relay.close(),
  };
  const relay = net.createServer({ noDelay: true }, (near) => {
    const far = net.connect({ host: hostname, port, noDelay: true });
    sockets.push(near.on('error', () => {}));
    setTimeout(() => carry(near, far, up), handshakes ? roundTripMs : 0);
    carry(far, near, down, (size) => (link.bytesDown += size));
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  link.url = `http://127.0.0.1:${relay.address().port}`;
  return link;
}
