import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { provincesCsv, sampleBoard } from '../support/maps.js';
import { serverFor, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const BOARD = sampleBoard(['H.$.', 'H$..']);
const MEGABYTE = 1024 * 1024;

test('a spreadsheet is saved as provinces, and comes back as JSON and as CSV', async () => {
  const ann = await server.guest();
  const saved = await ann.post(
    '/maps?name=%20Twelve%20%20Glens',
    Buffer.from(provincesCsv(), 'latin1'),
    { headers: { 'content-type': 'text/csv; charset=windows-1252' } },
  );
  assert.deepEqual(
    [saved.name, saved.ownerId, saved.provinceCount, saved.problems],
    ['Twelve Glens', ann.id, 12, []],
  );
  const { board, provinces } = await server.anonymous.get(`/maps/${saved.id}`);
  assert.equal(board, null);
  assert.equal(provinces.p0.name, 'Åsby');
  assert.ok(provinces.p2.connection.some(({ to, type }) => to === 'p1' && type === 'hills'));
  assert.ok(provinces.firth.geometry.polygon.length >= 3);

  const { text } = await ann.send('GET', `/maps/${saved.id}?format=csv`);
  assert.deepEqual(await ann.post('/maps/convert', text), provinces);
  const converted = await ann.send('POST', '/maps/convert?format=csv', provinces);
  assert.equal(converted.text, text);
});

test('a refusal has every problem, by row and column, and saves nothing', async () => {
  const ann = await server.guest();
  const csv = provincesCsv().replace('p3;Dun;stone', 'p3;Dun;wool').replace(';p9;', ';p99;');
  const { body } = await assertRefused(ann.send('POST', '/maps', csv), 422, 'invalidMap', /^Row 6/);
  assert.deepEqual(
    body.problems.map(({ row, column }) => [row, column]),
    [
      [6, 3],
      [8, 9],
    ],
  );
  await assertRefused(ann.send('POST', '/maps', ''), 422, 'invalidMap');
  await assertRefused(ann.send('POST', '/maps?ruleset=chess', BOARD), 422, 'unknownRuleset');
  await assertRefused(ann.send('POST', '/maps?name=a%0Ab', BOARD), 400, 'invalidField', /one line/);
  await assertRefused(
    ann.send('POST', '/maps?ruleset=sample', provincesCsv()),
    422,
    'invalidMap',
    /board/,
  );
  await assertRefused(server.anonymous.send('POST', '/maps', BOARD), 401, 'notLoggedIn');
  assert.deepEqual(await ann.all('/maps'), []);
});

test('a check needs no account, and marks problems on the board that it gives back', async () => {
  const checked = await server.anonymous.post('/maps/check?withMap=true', sampleBoard(['H. H']));
  assert.deepEqual([checked.valid, checked.ruleset], [false, 'sample']);
  assert.deepEqual(
    checked.problems.map(({ place }) => place),
    [{ kind: 'cell', id: checked.board.cells[2].id }],
  );
});

test('hidden elements go only to the owner and admins, and leave no trace for others', async () => {
  const [ann, bob] = await server.guests(2);
  const { id, name } = await ann.post('/maps', BOARD);
  assert.equal(name, 'A test board');
  for (const insider of [ann, server.admin]) {
    const { board } = await insider.get(`/maps/${id}`);
    assert.deepEqual(board.cells[2].elements, [{ type: 'cache', hidden: true }]);
  }
  const plain = await ann.post('/maps', sampleBoard(['H...', 'H...']));
  for (const outsider of [bob, server.anonymous]) {
    assert.deepEqual(await outsider.get(`/maps/${id}`), {
      ...(await outsider.get(`/maps/${plain.id}`)),
      id,
    });
  }
  await assertRefused(bob.send('GET', `/maps/${id}?format=csv`), 422, 'notAvailable');
});

test('maps are listed, never change, and are deleted by their owner or an admin', async () => {
  const [ann, bob] = await server.guests(2);
  const ids = [];
  for (const file of [BOARD, provincesCsv(), BOARD]) {
    ids.unshift((await ann.post('/maps', file)).id);
    await server.advance(1);
  }
  const listed = async (path) => (await ann.all(path)).map(({ id }) => id);
  assert.deepEqual(await listed('/maps?limit=2'), ids);
  assert.deepEqual(await listed('/maps?ruleset=sample'), [ids[0], ids[2]]);
  assert.deepEqual(await bob.all('/maps'), []);

  await assertRefused(ann.send('PUT', `/maps/${ids[0]}`, BOARD), 405, 'methodNotAllowed');
  await assertRefused(bob.send('DELETE', `/maps/${ids[0]}`), 404, 'notFound');
  await ann.delete(`/maps/${ids[0]}`);
  await assertRefused(server.admin.send('DELETE', `/maps/${ids[1]}`), 404, 'notFound');
  await server.admin.delete(`/admin/maps/${ids[1]}`);
  await assertRefused(ann.send('GET', `/maps/${ids[0]}`), 404, 'notFound');
  assert.deepEqual(await listed('/maps'), [ids[2]]);
});

test('an upload that is sent twice with one key is saved once', async () => {
  const ann = await server.guest();
  const options = { headers: { 'idempotency-key': 'once' } };
  const first = await ann.post('/maps', BOARD, options);
  assert.deepEqual(await ann.post('/maps', BOARD, options), first);
  assert.equal((await ann.all('/maps')).length, 1);
});

test('a map may be a megabyte, and other bodies may not', async () => {
  const ann = await server.guest();
  const padded = (size) => JSON.stringify(BOARD).padEnd(size);
  await ann.post('/maps', padded(MEGABYTE));
  const announced = (path, size) =>
    ann.send('POST', path, undefined, { headers: { 'content-length': size } });
  await assertRefused(announced('/maps', MEGABYTE + 1), 413, 'bodyTooLarge', /1024 KB/);
  await assertRefused(announced('/tilings/cut', 70_000), 413, 'bodyTooLarge', /64 KB/);
});

test('uploads that are announced and never sent hold up no other', async () => {
  const file = JSON.stringify(BOARD).padEnd(70_000);
  const open = (headers) =>
    http.request(`${server.url}/api/v1/maps/check`, { method: 'POST', headers });
  const statusOf = async (request) => (await once(request, 'response'))[0].resume().statusCode;
  const announce = () => open({ 'content-length': file.length, expect: '100-continue' });
  const waiting = Array.from({ length: 200 }, announce);
  await Promise.all(waiting.map((request) => once(request, 'continue')));
  assert.equal(await statusOf(waiting.pop().end(file)), 200);
  assert.equal(await statusOf(open({ 'transfer-encoding': 'chunked' }).end(file)), 200);
  for (const request of waiting) request.on('error', () => {}).destroy();
});

test('a damaged map is reported, and can still be listed and deleted', async () => {
  const ann = await server.guest();
  const { id } = await ann.post('/maps', BOARD);
  server.sql(`UPDATE maps SET content = '{"cells":' WHERE id = '${id}'`);
  await assertRefused(ann.send('GET', `/maps/${id}`), 500, 'damaged');
  assert.equal((await ann.all('/maps')).length, 1);
  await ann.delete(`/maps/${id}`);
});

test('there is a quota of maps, and a rate for work on them', async (t) => {
  const limited = await serverFor(t, {
    fakeClock: true,
    env: {
      TURNKEEP_LIMITS_RATE: 'on',
      TURNKEEP_LIMITS_MAPS_PER_USER: '1',
      TURNKEEP_LIMITS_MAP_REQUESTS_PER_MINUTE: '3',
    },
  });
  const ann = await limited.guest();
  const { id } = await ann.post('/maps', BOARD);
  await assertRefused(ann.send('POST', '/maps', BOARD), 429, 'quotaReached', /Delete one/);
  await ann.delete(`/maps/${id}`);
  await ann.post('/maps', BOARD);
  const cut = { tiling: 'hex', radius: 1 };
  await assertRefused(ann.send('POST', '/tilings/cut', cut), 429, 'rateLimited', /maps/);
  await limited.advance(20);
  await ann.post('/tilings/cut', cut);
});

test('a board is cut from a built-in tiling or from its chunk, within a limit', async () => {
  const { anonymous } = server;
  const tilings = await anonymous.all('/tilings?limit=5');
  assert.equal(tilings.length, 12);
  const { chunk } = tilings.find(({ name }) => name === 'hex');
  const cut = (body) => anonymous.send('POST', '/tilings/cut', body);
  assert.equal((await cut({ chunk, radius: 4 })).body.cells.length, 61);
  const { body: board } = await cut({ tiling: 'square', across: 3, down: 2 });
  assert.deepEqual([board.cells.length, board.borders.length, board.nodes.length], [6, 17, 12]);

  await assertRefused(
    cut({ tiling: 'square', across: 65, down: 64 }),
    400,
    'invalidField',
    /4,?096/,
  );
  await assertRefused(cut({ tiling: 'hex', radius: 4096 }), 400, 'invalidField', /4,?096/);
  await assertRefused(cut({ tiling: 'hex', across: 2 }), 400, 'invalidField', /either/);
  await assertRefused(cut({ tiling: 'hex', chunk, radius: 1 }), 400, 'invalidField', /either/);
  const pentagons = [
    ['A', null, '', 5, 0],
    ['across', 'A', '', 5, 0],
    ['down', 'A', '', 5, 72],
  ];
  const { body } = await assertRefused(cut({ chunk: pentagons, radius: 1 }), 422, 'invalidChunk');
  assert.equal(body.problems[0].place.kind, 'shape');
});

test('a board of provinces is invented', async () => {
  const fields = { tiling: 'cairo', provinces: 16, seed: 7 };
  const { cells } = await server.anonymous.post('/tilings/provinces', fields);
  const paints = cells.flatMap(({ elements = [] }) => elements);
  const lands = paints.filter(({ type }) => type === 'province');
  assert.equal(new Set(lands.map(({ parameters }) => parameters.key)).size, 16);
});
