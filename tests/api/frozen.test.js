// Databases that earlier builds wrote. If one fails here, so would a host's: mend the build, and
// leave the file as it is.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { Client } from '../support/client.js';
import { assertVerifies } from '../support/commands.js';
import { act, playOne, seededRandom } from '../support/games.js';
import { loadDump, pgDump } from '../support/postgres.js';
import { DATABASE, serverFor } from '../support/server.js';

const folder = new URL('../frozen/', import.meta.url);
const namesOf = (kind) =>
  readdirSync(folder).flatMap((file) => file.match(`.*(?=\\.${kind}\\.gz$)`) ?? []);
const names = namesOf(DATABASE === 'postgres' ? 'sql' : 'db');
const read = (name, kind) => gunzipSync(readFileSync(new URL(`${name}.${kind}.gz`, folder)));
assert.ok(names.length > 0);

/** Without the fields that the API has gained since. */
function asOf(then, now) {
  if (!then || !now || typeof then !== 'object' || typeof now !== 'object') return now;
  if (Array.isArray(now)) return now.map((item, index) => asOf(then[index], item));
  return Object.fromEntries(Object.keys(then).map((key) => [key, asOf(then[key], now[key])]));
}

function schemaOf(server) {
  if (DATABASE === 'postgres')
    return pgDump(server.db, '--schema-only').match(/^\w[^;]* public\.[^;]*/gm);
  const rows = server.sql('SELECT sql FROM sqlite_master WHERE sql IS NOT NULL ORDER BY name');
  return rows.map(({ sql }) => sql.replace(/--.*/g, '').replace(/\s+/g, ' '));
}

/** Puts it in place of the server's database, and gives how many games it has. */
function thaw(server, name) {
  if (DATABASE === 'sqlite') {
    writeFileSync(server.db, read(name, 'db'));
    return assertVerifies(server.db);
  }
  // `turnkeep verify` takes a PostgreSQL database only once it is migrated.
  loadDump(server.db, read(name, 'sql'));
  return server.sql('SELECT 1 FROM games').length;
}

async function finishAsRecorded(players, { id, moves, result }) {
  let game = { id };
  for (const { seat, action } of moves) game = await act(players[seat], game, action);
  assert.deepEqual(asOf(result, game.result), result);
}

async function finishOthers(server, players, { timed, open, unscripted }) {
  await players[1].post(`/games/${open.id}/join`, { invite: open.invite });
  await players[1].post(`/games/${open.id}/resign`);
  const finish = async (id) => {
    const random = seededRandom(1);
    for (let game = await players[0].get(`/games/${id}`); game.status === 'active';) {
      game =
        game.seats[game.toMove[0]].kind === 'bot'
          ? await players[0].get(`/games/${id}?after=${game.version}`)
          : await playOne(players, game, random);
    }
  };
  await Promise.all(unscripted.map(finish));
  await server.advance(3599);
  assert.equal((await players[0].get(`/games/${timed}`)).status, 'active');
  await server.advance(1);
}

for (const name of names) {
  test(`the frozen database ${name} opens as it was, and its games can be finished`, async (t) => {
    const { now, password, users, games, others, seen } = JSON.parse(read(name, 'json'));
    const server = await serverFor(t, { fakeClock: true });
    const fresh = schemaOf(server);
    await server.kill('SIGTERM');
    const count = await thaw(server, name);
    server.now = now;
    await server.start();
    assert.deepEqual(schemaOf(server), fresh, 'A migration was edited. Add a new one instead.');

    const players = users.map((user) => new Client(server, user));
    for (const { player, path, body } of seen)
      assert.deepEqual(asOf(body, await players[player].get(path)), body);
    await server.anonymous.post('/tokens', { name: players[0].name, password });
    await Promise.all(games.map((game) => finishAsRecorded(players, game)));
    if (others) await finishOthers(server, players, others);
    assert.deepEqual(server.sql('SELECT status, count(*) AS count FROM games GROUP BY status'), [
      { status: 'finished', count },
    ]);
    await assertVerifies(server.db);
  });
}

test('the rules that new games get each have a frozen game under way', async (t) => {
  const server = await serverFor(t);
  const label = (id, version) => `${id}, version ${version}`;
  const frozen = namesOf('json')
    .flatMap((name) => JSON.parse(read(name, 'json')).seen)
    .filter(({ body }) => body.status === 'active')
    .map(({ body }) => label(body.ruleset, body.rulesVersion));
  const missing = (await server.anonymous.all('/rulesets'))
    .filter(({ id }) => !['sample', 'goofspiel'].includes(id))
    .map(({ id, rulesVersion }) => label(id, rulesVersion))
    .filter((wanted) => !frozen.includes(wanted));
  assert.deepEqual(missing, [], `Run scripts/freeze for ${missing.join(' and ')}`);
});

test('a migrated database knows who never moved, who was replaced and who is banned', async (t) => {
  const name = DATABASE === 'postgres' ? 'postgres-1' : 'schema-6';
  const { now, users, games, others } = JSON.parse(read(name, 'json'));
  const server = await serverFor(t, { fakeClock: true });
  await server.kill('SIGTERM');
  await thaw(server, name);
  const [unplayed, played] = [others.timed, games[0].id];
  server.sql(`
    UPDATE games SET rated = 1 WHERE id IN ('${unplayed}', '${played}');
    UPDATE entries SET kind = 'replaced', seat = 0 WHERE game_id = '${unplayed}' AND version = 1;
    UPDATE entries SET detail = '{"auto":true}' WHERE game_id = '${unplayed}' AND seat = 1;
    INSERT INTO audit (id, at, act, game_id, user_id)
      SELECT max(id) + 1, 0, 'replace', '${unplayed}', '${users[2].user.id}' FROM audit;
    UPDATE users SET banned_at = ${now} WHERE id = '${users[0].user.id}'`);
  server.now = now;
  await server.start();
  await server.settle();

  const [{ status }] = server.sql(`SELECT status FROM games WHERE id = '${others.open.id}'`);
  assert.equal(status, 'aborted');
  const [{ former }] = await server.admin.all(`/games/${unplayed}/history`);
  assert.equal(former.userId, users[2].user.id);
  const player = new Client(server, users[1]);
  const isRated = async (id) => (await player.post(`/games/${id}/resign`)).rated;
  assert.deepEqual([await isRated(unplayed), await isRated(played)], [false, true]);
});

test("a rematch of a game under earlier rules is played under today's", async (t) => {
  const name = DATABASE === 'postgres' ? 'postgres-1' : 'schema-6';
  const { users, seen } = JSON.parse(read(name, 'json'));
  const server = await serverFor(t, { fakeClock: true });
  await server.kill('SIGTERM');
  await thaw(server, name);
  await server.start();
  const { body: old } = seen.find(({ body }) => body.ruleset === 'zoo' && body.seats.length > 1);
  const player = new Client(server, users[0]);
  await server.admin.post(`/admin/games/${old.id}/abort`);
  const { id, rulesVersion, options } = await player.post(`/games/${old.id}/rematch`);
  assert.deepEqual([old.rulesVersion, rulesVersion, options], [1, 2, old.options]);
  await server.restart();
  assert.equal((await new Client(server, users[1]).post(`/games/${old.id}/rematch`)).id, id);
  await assertVerifies(server.db);
});
