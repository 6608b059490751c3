// One game goes wrong, and the rest of the server does not.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { endTurn, play, rulesetsForTwo, seededRandom, startGame } from '../support/games.js';
import { DATABASE, serverFor } from '../support/server.js';
import { byForm, faultyServerFor, setFaults } from './faulty.js';

// Where servers share a database, such rules may be those of a later release.
const UNKNOWN_RULES = DATABASE === 'postgres' ? /needs a newer server/ : /record is damaged/;

test('an action that breaks an invariant is refused and logged, and play goes on', async (t) => {
  const server = await faultyServerFor(t);
  const players = await server.guests(2);
  const { id } = await startGame(players);
  await server.restart();
  const before = await players[0].get(`/games/${id}`);
  setFaults(server, { rules: 1 });
  const reply = players[0].send('POST', `/games/${id}/actions`, { action: 'endTurn' });
  await assertRefused(reply, 500, 'internal', /fault in the server's rules/);
  assert.deepEqual(await players[0].get(`/games/${id}`), before);
  setFaults(server, {});
  assert.equal((await endTurn(players[0], before)).version, before.version + 1);
  await server.assertLogs(new RegExp(`Game ${id} would break its rules: .*wrong cards`));
  await server.kill();
});

test('a game that names unknown rules is damaged, even if its setup is at hand', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(2);
  const [whole, hurt] = [await startGame(players), await startGame(players)];
  await players[0].post(`/games/${hurt.id}/resign`);
  await server.kill('SIGTERM');
  server.sql(`UPDATE games SET ruleset = 'junk' WHERE id = '${hurt.id}'`);
  await server.start();
  await players[0].get(`/games/${whole.id}`);
  const { body } = await players[0].send('POST', `/games/${hurt.id}/rematch`);
  assert.match(body.detail, UNKNOWN_RULES);
});

test('a game whose revision is negative, or about to be, is played on', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(2);
  for (const revision of ['-2', '9223372036854775807']) {
    const { id } = await startGame(players);
    await server.kill('SIGTERM');
    server.sql(`UPDATE games SET revision = ${revision} WHERE id = '${id}'`);
    await server.start();
    await players[0].post(`/games/${id}/resign`);
    assert.equal((await players[1].get(`/games/${id}`)).status, 'finished');
  }
});

const KEYS = { games: 'id', seats: 'game_id', entries: 'game_id' };

function wrongValues({ name: column }, random) {
  const byte = Math.floor(random() * 256).toString(16);
  const at = `${Math.floor(random() * 1000)} % max(length(${column}), 1)`;
  const start = `substr(${column}, 1, ${at})`;
  const oneByteOff = `${start} || x'${byte.padStart(2, '0')}' || substr(${column}, ${at} + 2)`;
  const plain = ['NULL', "''", "'junk'", "x'ff22'", '-2', '7', '2147483648', '9223372036854775807'];
  return [...plain, start, `CAST(${oneByteOff} AS BLOB)`, 'zeroblob(70000)'];
}

// PostgreSQL lets in only values of the column's type.
function wrongValuesOfType({ name, type }, random) {
  if (/int/.test(type)) return ['NULL', '-2', '7', '2147483647', '9223372036854775807'];
  const at = `${Math.floor(random() * 1000)} % greatest(length(${name}), 1)`;
  const values = ['NULL', "''", "'junk'", `substr(${name}, 1, ${at})`];
  if (type === 'bytea') values.push(`set_byte(${name}, ${at}, ${Math.floor(random() * 256)})`);
  return [...values, `repeat('é', 35000)::${type}`];
}

const DIALECT = {
  sqlite: {
    columns: `SELECT t.value AS tbl, c.name
              FROM json_each('${JSON.stringify(Object.keys(KEYS))}') t, pragma_table_info(t.value) c
              WHERE c.name NOT IN ('id', 'game_id')`,
    wrongValues,
    tryUpdate: (change) => `UPDATE OR IGNORE ${change};`,
  },
  postgres: {
    columns: `SELECT table_name AS tbl, column_name AS name, data_type AS type
              FROM information_schema.columns WHERE table_name = ANY ('{${Object.keys(KEYS)}}')
              AND column_name NOT IN ('id', 'game_id') ORDER BY 1, ordinal_position`,
    wrongValues: wrongValuesOfType,
    tryUpdate: (change) => `DO $$ BEGIN UPDATE ${change};
      EXCEPTION WHEN integrity_constraint_violation OR data_exception THEN END $$;`,
  },
}[DATABASE];

// Each of a game's columns in turn, in all its rows or in only some.
function damageEach(server, games, round, random) {
  const columns = server.sql(DIALECT.columns);
  return games.map(({ id }, index) => {
    const column = columns[(round * games.length + index) % columns.length];
    const { tbl, name } = column;
    const values = DIALECT.wrongValues(column, random);
    const rows = tbl === 'entries' && random() < 0.5 ? 'AND version % 3 = 2' : '';
    const value = values[Math.floor(random() * values.length)];
    return DIALECT.tryUpdate(`${tbl} SET ${name} = ${value} WHERE ${KEYS[tbl]} = '${id}' ${rows}`);
  });
}

// The replies need not fit the contract, as a date in the year 292,000,000 does not.
async function assertAnswers({ server, token }, method, path, body) {
  const headers = { authorization: `Bearer ${token}` };
  const reply = await fetch(`${server.url}/api/v1${path}`, { method, headers, body });
  const { code, detail } = await reply.json();
  const isExplained = ['damaged', 'storeFailed'].includes(code) || UNKNOWN_RULES.test(detail);
  assert.ok(reply.status < 500 || isExplained, `${path}: ${code}`);
  return reply.status;
}

async function tryEverything(player, { id, version }) {
  const { admin } = player.server;
  for (const route of ['', '/legal', '/setup', '/history', '?version=3', '/export'])
    await assertAnswers(player, 'GET', `/games/${id}${route}`);
  await assertAnswers(player, 'POST', `/games/${id}/actions`, '{"action": "pass"}');
  for (const route of ['/undo', '/resign', '/rematch'])
    await assertAnswers(player, 'POST', `/games/${id}${route}`);
  for (const route of ['', '/history', '/export'])
    await assertAnswers(admin, 'GET', `/admin/games/${id}${route}`);
  const rewind = JSON.stringify({ version: version - 1, reason: 'Repair.' });
  await assertAnswers(admin, 'POST', `/admin/games/${id}/rewind`, rewind);
  await assertAnswers(admin, 'POST', `/admin/games/${id}/abort`, '{"reason": "Beyond repair."}');
}

test('whatever a game\'s rows hold, it is listed and answered for, and others go on', async (t) => {
  const random = seededRandom(11);
  for (let round = 0; round < byForm(1, 36); round++) {
    await t.test(`round ${round}`, async (t) => {
      const server = await serverFor(t, { fakeClock: true });
      const players = await server.guests(2);
      const rulesets = await rulesetsForTwo(server);
      const clock = { perTurnSeconds: 100, onTimeout: 'pass' };
      const begin = async (_, index) => {
        const ruleset = rulesets[(round + index) % rulesets.length];
        const fields = { ruleset, seed: `${round} ${index}`, clock };
        return play(players, await startGame(players, fields), seededRandom(index), 3);
      };
      const [whole, ...games] = await Promise.all(Array.from({ length: 45 }, begin));
      await server.kill('SIGTERM');
      server.sql(damageEach(server, games, round, random).join(''));
      await server.start();
      if (round % 2) await server.advance(100);
      for (const list of ['/me/games', '/games', '/admin/games', `/users/${players[0].id}/games`]) {
        const caller = list.startsWith('/admin') ? server.admin : players[0];
        assert.equal(await assertAnswers(caller, 'GET', `${list}?limit=100`), 200);
      }
      for (const game of games) await tryEverything(players[0], game);
      await server.advance(100);
      const current = await players[0].get(`/games/${whole.id}`);
      assert.ok((await play(players, current, random, 1)).version > current.version);
    });
  }
});
