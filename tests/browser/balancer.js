// A load balancer in front of the test's server, which can stand for several releases of it.
// Playwright's own routing will not do, since it turns the browser's cache off.

import { once } from 'node:events';
import http from 'node:http';
import { text } from 'node:stream/consumers';

/**
 * `balancer.choose(path)` names the release that gets a request, or gives null to leave it
 * unanswered. A release has only its own files, as though each had changed. `balancer.pages` counts
 * the loads of a page.
 */
export async function startBalancer(t, server) {
  const balancer = { url: '', pages: 0, choose: () => 'old' };
  const relay = http.createServer((request, response) => {
    const release = balancer.choose(request.url);
    if (!release) return;
    const own = `/assets/${release}/`;
    const headers = { ...request.headers, 'accept-encoding': 'identity', 'if-none-match': '' };
    const address = server.url + request.url.replace(own, '/assets/');
    const onward = http.request(address, { method: request.method, headers }, async (reply) => {
      if (!reply.headers['content-type']?.startsWith('text/html')) {
        reply.on('error', () => response.destroy());
        return reply.pipe(response.writeHead(reply.statusCode, reply.headers));
      }
      balancer.pages++;
      delete reply.headers['content-length'];
      const page = (await text(reply)).replaceAll('/assets/', own);
      response.writeHead(reply.statusCode, reply.headers).end(page);
    });
    response.on('close', () => onward.destroy());
    request.pipe(onward.on('error', () => response.destroy()));
  });
  await once(relay.listen(0, '127.0.0.1'), 'listening');
  t.after(() => relay.close().closeAllConnections());
  balancer.url = `http://127.0.0.1:${relay.address().port}`;
  return balancer;
}
