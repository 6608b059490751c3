// What a host sees of a server: its request log and its metrics.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createInterface } from 'node:readline';

function parseLine(line) {
  if (line.startsWith('{')) return JSON.parse(line);
  assert.match(line, /^time=\S+( [a-z]+=\S+)+$/);
  return Object.fromEntries(line.split(' ').map((field) => field.split('=')));
}

/** Keeps the request log from now on. `lineOf(reply)` waits for that request's line. */
export function watchRequests(server) {
  const lines = [];
  const input = createInterface({ input: server.process.stdout });
  input.on('line', (line) => lines.push(line));
  async function lineOf({ headers }) {
    const id = headers['x-request-id'];
    assert.match(id, /^[0-9a-f]{16}$/);
    while (!lines.some((line) => line.includes(id))) await once(input, 'line');
    return parseLine(lines.find((line) => line.includes(id)));
  }
  return { lines, lineOf };
}

/** The samples, by their names with their labels. */
export async function readMetrics(server) {
  const { status, text } = await server.admin.send('GET', '/metrics', undefined, { prefix: '' });
  assert.equal(status, 200);
  const samples = [...text.matchAll(/^([^#]\S*) (\S+)$/gm)];
  const metrics = Object.fromEntries(samples.map(([, name, value]) => [name, Number(value)]));
  assert.equal(Object.keys(metrics).length, samples.length, 'A series stands twice');
  return metrics;
}
