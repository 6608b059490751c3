import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { run } from '../support/commands.js';
import { cyrillicCsv, provincesCsv } from '../support/maps.js';
import { useServer } from '../support/server.js';

const server = useServer();
const as = (charset) => ({ headers: { 'content-type': `text/csv; ${charset}` } });
const check = (file) => server.anonymous.post('/maps/check', file);

test('a sheet that is not UTF-8 is refused with its line, until its charset is named', async () => {
  const ann = await server.guest();
  for (const path of ['/maps', '/maps/convert']) {
    const reply = ann.send('POST', path, cyrillicCsv());
    await assertRefused(reply, 422, 'invalidMap', /^Line 3 is not text in UTF-8\..*charset=/);
  }
  assert.equal((await check(cyrillicCsv())).needsEncoding, true);
  for (const charset of ['charset=windows-1251', 'Charset="CP1251"; header=present']) {
    const { id } = await ann.post('/maps', cyrillicCsv(), as(charset));
    assert.equal((await ann.get(`/maps/${id}`)).provinces.p0.name, 'Ольха');
  }
  const unknown = ann.send('POST', '/maps', cyrillicCsv(), as('charset=runes'));
  await assertRefused(unknown, 400, 'badRequest', /"runes"/);
});

test('one stray byte does not garble the rest', async () => {
  const [before, after] = provincesCsv().split('Dun');
  const file = Buffer.concat([Buffer.from(before), Buffer.from([0xe9]), Buffer.from(after)]);
  const { valid, problems } = await check(file);
  assert.equal(valid, false);
  assert.match(problems[0].message, /^Line 6 is not text in UTF-8/);
});

test('a byte-order mark outranks a charset', async () => {
  const file = Buffer.from(`\uFEFF${provincesCsv()}`, 'utf16le');
  const provinces = await server.anonymous.post('/maps/convert', file, as('charset=utf-8'));
  assert.equal(provinces.p0.name, 'Åsby');
});

test('no encoding is offered for a stray byte in a file with a byte-order mark', async () => {
  const file = Buffer.concat([Buffer.from('\uFEFFkey,name\nash,Ash'), Buffer.from([0x92])]);
  const advice = /Line 2 is not text in UTF-8\. [^.]*, so type that line again\.\s*$/;
  const { needsEncoding, problems } = await check(file);
  assert.equal(needsEncoding, false);
  assert.match(problems[0].message, advice);
  assert.match(run('map check -', file).stderr, advice);
});

test('the command takes --encoding', () => {
  const refused = run('map check -', cyrillicCsv());
  assert.equal(refused.status, 1);
  assert.match(refused.stderr, /Line 3 is not text in UTF-8\..*--encoding/);
  const { stdout } = run('map convert - --encoding windows-1251', cyrillicCsv());
  assert.equal(JSON.parse(stdout).p0.name, 'Ольха');
  assert.equal(run('map check - --encoding runes', cyrillicCsv()).status, 2);
});
