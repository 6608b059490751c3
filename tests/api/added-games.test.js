// turnkeep game add, list and remove, beside a running server.

import assert from 'node:assert/strict';
import { symlinkSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import Ajv from 'ajv/dist/2020.js';
import { add, race, raceFolder, raceLua, totalOf } from '../support/added-games.js';
import { Client, assertRefused } from '../support/client.js';
import { assertVerifies, turnkeep } from '../support/commands.js';
import { act } from '../support/games.js';
import { isPostgres } from '../support/postgres.js';
import { serverFor } from '../support/server.js';

const listed = async (server, id) =>
  (await server.anonymous.all('/rulesets')).find((it) => it.id === id);
const at = (server, { token, id, name }) => new Client(server, { token, user: { id, name } });
const SVG = '<svg xmlns="http://www.w3.org/2000/svg"/>';

test('a game is added, changed, removed and brought back; tables keep their rules', async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const ann = await server.guest();
  const command = (...words) => turnkeep('game', ...words, '--db', server.db);
  assert.match(await folder.addTo(server.db), /^Added version 1 of race/);
  const first = await race(ann);
  assert.match(await folder.addTo(server.db), /^Nothing has changed since version 1/);
  assert.equal((await ann.get('/rulesets/race')).rules, 'Steps of 1.');

  assert.match(await folder.addTo(server.db, 3), /^Added version 2 of race/);
  const second = await race(ann);
  assert.deepEqual([first.rulesVersion, second.rulesVersion], [1, 2]);
  assert.equal((await ann.get('/rulesets/race')).rules, 'Steps of 3.');
  await server.restart();
  assert.equal((await ann.get('/rulesets/race?version=1')).rules, 'Steps of 1.');
  await assertRefused(ann.send('GET', '/rulesets/race?version=3'), 404, 'notFound', /version 3/);
  assert.equal(totalOf(await act(ann, first, add(2))), 2);
  assert.equal(totalOf(await act(ann, second, add(2))), 6);

  assert.equal((await command('remove', 'race')).status, 0);
  assert.equal(await listed(server, 'race'), undefined);
  assert.equal((await ann.get('/rulesets/race')).withdrawn, true);
  await assert.rejects(race(ann), /no longer offers Race/);
  assert.equal((await act(ann, second, add(2))).status, 'finished');
  await ann.post(`/games/${first.id}/resign`);
  const rematch = () => ann.send('POST', `/games/${first.id}/rematch`);
  await assertRefused(rematch(), 422, 'unknownRuleset', /no longer offers Race/);
  assert.match((await command('list')).stdout, /^race +1 .* earlier .*\nrace +2 .* removed .*\n$/);
  assert.match((await command('remove', 'race')).stderr, /removed already/);

  assert.match(await folder.addTo(server.db), /^Version 2 of race is offered again/);
  assert.equal((await ann.get('/rulesets/race')).withdrawn, undefined);
  assert.equal((await rematch()).body.rulesVersion, 2);
  const notes = await server.admin.all('/admin/audit');
  assert.deepEqual(
    notes.map((it) => `${it.act} ${it.detail.ruleset} ${it.detail.rulesVersion}`).reverse(),
    ['addGame race 1', 'addGame race 2', 'removeGame race 2', 'addGame race 2'],
  );
  assert.equal(await assertVerifies(server.db), 3);
  assert.equal(server.log, '');
});

test("a rematch has the new version's board, and the options that still suit", async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const ann = await server.guest();
  const addWith = (across, option) => {
    const board = `board = { tiling = "square", across = ${across}, down = 2 }, elements = {}`;
    const lua = raceLua(1).replace('options = {', `${board}, options = { ${option},`);
    folder.save({ 'game.lua': lua });
    return folder.addTo(server.db);
  };
  const cellsOf = async ({ id }) => (await ann.get(`/games/${id}/setup`)).board.cells.length;
  await addWith(2, '{ key = "old", default = false }');
  const plain = await race(ann, { options: { goal: 5 } });
  const { board } = await ann.get(`/games/${plain.id}/setup`);
  const { format, version, cells } = board;
  const map = await ann.post('/maps?ruleset=race&name=Own', { format, version, cells });
  const own = await race(ann, { options: { goal: 5, map: map.id } });

  await addWith(3, '{ key = "new", min = 1, max = 2, default = 2 }');
  for (const [game, cellCount] of [[plain, 6], [own, 4]]) {
    await ann.post(`/games/${game.id}/resign`);
    const again = await ann.post(`/games/${game.id}/rematch`);
    assert.deepEqual(again.options, { map: game.options.map, new: 2, goal: 5 });
    assert.equal(await cellsOf(again), cellCount);
    const file = await server.admin.get(`/admin/games/${again.id}/export`);
    await server.admin.post('/admin/games/import', file);
  }
});

test('a rematch that stands can be joined, whatever has become of the game', async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const [ann, bob] = [await server.guest(), await server.guest()];
  await folder.addTo(server.db);
  const offerRematch = async () => {
    const { id } = await race(ann, { seats: [{ kind: 'me' }, { kind: 'open' }] });
    await bob.post(`/games/${id}/join`);
    await bob.post(`/games/${id}/resign`);
    const offered = await ann.post(`/games/${id}/rematch`);
    return async () => {
      const joined = await bob.post(`/games/${id}/rematch`);
      assert.deepEqual([joined.id, joined.status, joined.rulesVersion], [offered.id, 'active', 1]);
    };
  };
  const [joinFirst, joinSecond] = [await offerRematch(), await offerRematch()];
  folder.save({ 'game.lua': raceLua(1).replace('seats = 2', 'seats = 3') });
  await folder.addTo(server.db);
  await joinFirst();
  await turnkeep('game', 'remove', 'race', '--db', server.db);
  await joinSecond();
});

/** Adds a version with these boards. */
function addBoards(server, folder, tiling, ...keys) {
  const boards = keys.map(
    (key) => `{ key = "${key}", title = "${key}", tiling = "${tiling}", across = 3, down = 2 }`,
  );
  const declared = `boards = { ${boards.join(', ')} }, elements = {}, options = {`;
  folder.save({ 'game.lua': raceLua(1).replace('options = {', declared) });
  return folder.addTo(server.db);
}

async function saveBoardOf(player, game) {
  const { format, version, cells } = (await player.get(`/games/${game.id}/setup`)).board;
  return (await player.post('/maps?ruleset=race&name=Own', { format, version, cells })).id;
}

test('a rematch has the default board if the new version refuses the own map', async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const ann = await server.guest();
  await addBoards(server, folder, 'hex', 'comb');
  const options = { map: await saveBoardOf(ann, await race(ann)) };
  const { id } = await race(ann, { options });
  await ann.post(`/games/${id}/resign`);
  await addBoards(server, folder, 'square', 'grid');
  await assert.rejects(race(ann, { options }), { code: 'invalidMap' });
  assert.equal((await ann.post(`/games/${id}/rematch`)).options.map, 'grid');
});

test("a table that is called off loses only a player's own map, by its own version", async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const folder = raceFolder(t);
  const ann = await server.guest();
  await addBoards(server, folder, 'hex', 'kept', 'dropped');
  const own = await saveBoardOf(ann, await race(ann));
  const callOff = async (options) => {
    const { id } = await race(ann, { options, seats: [{ kind: 'me' }, { kind: 'open' }] });
    await ann.post(`/games/${id}/leave`);
    return id;
  };
  const ids = [await callOff({ map: 'dropped' }), await callOff({ map: own })];
  ids.push(await callOff({ map: own, goal: 5 }));
  await addBoards(server, folder, 'hex', 'kept');
  const renameLast = (name) =>
    server.sql(`UPDATE games SET ruleset = '${name}' WHERE id = '${ids[2]}'`);
  const sweep = async () => {
    await server.advance(2 * 60 * 60);
    return ids.map(
      (id) => server.sql(`SELECT setup_id FROM games WHERE id = '${id}'`)[0].setup_id === 'dropped',
    );
  };
  renameLast('unknown');
  await server.restart();
  assert.deepEqual(await sweep(), [false, true, false]);
  renameLast('race');
  assert.deepEqual(await sweep(), [false, true, true]);
});

test('a link may not lead out of the folder', async (t) => {
  const folder = raceFolder(t);
  const db = `${folder.top}/new.db`;
  folder.save({ 'cover.svg': SVG, '.hidden': 'private' });
  writeFileSync(`${folder.path}.ini`, 'private');
  symlinkSync('cover.svg', `${folder.path}/same.svg`);
  await folder.addTo(db);
  // Each comes before the last in the order of names.
  const links = { 'c.png': '../race.ini', 'b.png': '.hidden', art: raceFolder(t).path };
  for (const [name, target] of Object.entries(links)) {
    symlinkSync(target, `${folder.path}/${name}`);
    const { status, stderr } = await turnkeep('game', 'add', folder.path, '--db', db);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`${name}: This link leads out of the game's folder`), stderr);
  }
});

test('a version number that a restored database gives again gets the new files', async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const ann = await server.guest();
  await folder.addTo(server.db);
  await race(ann);
  server.sql("UPDATE games SET ruleset = 'lost'; DELETE FROM scripts");
  assert.match(await folder.addTo(server.db, 3), /^Added version 1/);
  assert.equal(totalOf(await act(ann, await race(ann), add(1))), 3);
});

test('a game that fails, or has the id of one in the program, is not added', async (t) => {
  const server = await serverFor(t);
  const refusal = async (folder) => {
    const { status, stderr } = await turnkeep('game', 'add', folder.path, '--db', server.db);
    assert.equal(status, 1);
    return stderr;
  };
  assert.match(await refusal(raceFolder(t, 'sample')), /comes with a game "sample"/);
  const folder = raceFolder(t);
  folder.save({ 'game.lua': raceLua('g.missing') });
  assert.match(await refusal(folder), /game\.lua:23: .*\n[^]*was not added/);
  assert.deepEqual(server.sql('SELECT ruleset FROM scripts'), []);
});

test('its art, its module and its schemas are served, and its rules are not', async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const secret = { 'cards.csv': 'name\nspy', 'web/notes.lua': '', 'plan.js': '' };
  folder.save({ 'cover.svg': SVG, 'web/parts/one.js': 'export {};', ...secret });
  await folder.addTo(server.db);
  const { files } = await listed(server, 'race');
  assert.deepEqual([files.cover, files.module, files.style], ['cover.svg', false, false]);
  assert.equal((await listed(server, 'sample')).files, null);
  await folder.addTo(server.db, 2);
  await server.restart();
  const get = (name) => server.anonymous.send('GET', files.base + name, undefined, { prefix: '' });
  const { text, headers } = await get('cover.svg');
  assert.equal(text, SVG);
  assert.match(headers['content-security-policy'], /^default-src 'none'.*sandbox$/);
  assert.match(headers['cache-control'], /immutable/);
  assert.equal((await get('web/parts/one.js')).text, 'export {};');
  for (const name of ['game.lua', 'rules.md', 'none.svg', ...Object.keys(secret)])
    await assertRefused(get(name), 404, 'notFound');

  const { components } = await server.anonymous.get('/openapi.json');
  assert.equal(components.schemas.ScriptId.enum.filter((id) => id === 'race').length, 1);
  await raceFolder(t, 'dash').addTo(server.db);
  await listed(server, 'dash');
  const later = await server.anonymous.get('/openapi.json');
  assert.ok(later.components.schemas.ScriptId.enum.includes('dash'));
  const { options, face, actions } = await server.anonymous.get('/rulesets/race/schemas');
  const fits = (schema, ...values) => values.map((it) => new Ajv().validate(schema, it));
  assert.deepEqual(fits(options, { goal: 3 }, { goal: 2 }, { gaol: 3 }), [true, false, false]);
  assert.deepEqual(fits(face, 'token', 'QS', 'spy'), [true, true, false]);
  const wider = { ...add(1), more: 1 };
  assert.deepEqual(fits(actions.add, add(1), wider, add('1')), [true, true, false]);
  await assertRefused(server.anonymous.send('GET', '/rulesets/sample/schemas'), 404, 'notFound');
});

test('a file is imported wherever its rules are, and backups and copies have them', async (t) => {
  const [here, there] = await Promise.all([serverFor(t), serverFor(t)]);
  const folder = raceFolder(t);
  const ann = await here.guest();
  await folder.addTo(here.db);
  const game = await act(ann, await race(ann), add(2));
  const file = await here.admin.get(`/admin/games/${game.id}/export`);
  const send = () => there.admin.send('POST', '/admin/games/import', file);
  await folder.addTo(there.db, 3);
  await assertRefused(send(), 422, 'unknownRuleset', /lacks the files of "race".*game add/);
  await folder.addTo(there.db, 1);
  await folder.addTo(there.db, 2);
  await there.restart();
  const { body } = await send();
  assert.deepEqual([file.rulesVersion, body.rulesVersion, totalOf(body)], [1, 2, 2]);

  const db = `${folder.top}/saved.db`;
  const saving = isPostgres(here.db)
    ? ['copy', '--from', here.db, '--to', db]
    : ['backup', '--db', here.db, db];
  assert.equal((await turnkeep(...saving)).status, 0);
  assert.equal(await assertVerifies(db), 1);
  assert.equal(totalOf(await act(at(await serverFor(t, { db }), ann), game, add(1))), 3);
});

test('an added game keeps its id when a release comes with one of that id', async (t) => {
  const server = await serverFor(t);
  const ann = await server.guest();
  const folder = raceFolder(t, 'sample');
  await raceFolder(t).addTo(server.db);
  await server.kill();
  server.sql("UPDATE scripts SET ruleset = 'sample'");
  await server.start();
  await server.assertLogs(/comes with a game sample/);
  // Not through the client, whose contract has the schemas of the game in C under this id.
  const headers = { authorization: `Bearer ${ann.token}` };
  const body = JSON.stringify({ ruleset: 'sample', seats: [{ kind: 'me' }, { kind: 'me' }] });
  const reply = await fetch(`${server.url}/api/v1/games`, { method: 'POST', headers, body });
  assert.equal(totalOf(await reply.json()), 0);
  assert.match(await folder.addTo(server.db, 2), /^Added version 2 of sample/);
  assert.equal(await assertVerifies(server.db), 1);
});

test('a stored version that no longer loads stops only itself', async (t) => {
  const server = await serverFor(t);
  const folder = raceFolder(t);
  const ann = await server.guest();
  await folder.addTo(server.db);
  const old = await race(ann);
  await folder.addTo(server.db, 2);
  await server.kill();
  server.sql(`DELETE FROM script_files WHERE path = 'game.lua'
              AND digest = (SELECT digest FROM scripts WHERE version = 2)`);
  await server.start();
  await server.assertLogs(/Version 2 of the game race does not load: game\.lua/);
  assert.equal(totalOf(await act(ann, old, add(1))), 1);
  await assert.rejects(race(ann), { code: 'unknownRuleset' });
  const { status, stdout } = await turnkeep('verify', '--db', server.db);
  assert.match(`${status} ${stdout}`, /^1 Database: Version 2 of the game race does not load/);
  await folder.addTo(server.db, 3);
  assert.equal((await race(ann)).rulesVersion, 3);
});
