// What a server makes of the PostgreSQL database that it is given.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertVerifies, turnkeep } from '../support/commands.js';
import { endTurn, startGame } from '../support/games.js';
import { scratchFolder } from '../support/installed.js';
import { freshDatabase, pgDump, psql } from '../support/postgres.js';
import { serverFor } from '../support/server.js';
import { clusterFor, isReady, until } from './cluster.js';
import { startProxy } from './proxy.js';

const serve = (db) => turnkeep('serve', '--listen', '127.0.0.1:0', '--db', db);

async function assertFails(running, message) {
  const { status, stdout, stderr } = await running;
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, message);
  return stderr;
}

async function assertRefusedUntouched(db, message) {
  const before = pgDump(db);
  await assertFails(serve(db), message);
  assert.equal(pgDump(db), before);
}

test('servers that start at once on an empty database all serve it', async (t) => {
  const cluster = await clusterFor(t, { size: 4 });
  const players = await cluster.guests();
  let game = await startGame(players);
  for (const player of players) game = await endTurn(player, game);
  assert.equal(game.state.round, 2);
  assert.equal(await assertVerifies(cluster.db), 1);
  assert.match(cluster.servers[0].stderr, /^turnkeep: PostgreSQL has fsync off[^\n]*\n$/);
});

test("a newer release's schema is refused, but a server that runs already goes on", async (t) => {
  const { db, servers, proxies } = await clusterFor(t, { size: 1, proxied: true });
  psql(db, 'INSERT INTO turnkeep_migrations VALUES (9999)');
  await assertRefusedUntouched(db, /newer Turnkeep \(schema 9999/);
  await assertFails(turnkeep('verify', '--db', db), /newer Turnkeep/);
  proxies[0].cut();
  proxies[0].mend();
  await until(() => servers[0].advance(1).then(() => isReady(servers[0]), () => false));
  await servers[0].guest();
});

test("another program's database is refused, and a migration that fails is undone", async () => {
  const db = await freshDatabase();
  await assertFails(turnkeep('verify', '--db', db), /is empty/);
  psql(db, 'CREATE TABLE groceries (name text)');
  await assertRefusedUntouched(db, /another program's/);
  psql(db, 'DROP TABLE groceries; CREATE VIEW receipts AS SELECT 1');
  await assertRefusedUntouched(db, /Migration 001_\w+\.sql failed.*undone/);
});

test('a database that cannot be reached is named with the cause, but no password', async (t) => {
  const db = await freshDatabase();
  const { password, host, pathname } = new URL(db);
  const deaf = await startProxy(db);
  t.after(() => deaf.close());
  deaf.cut();
  for (const [url, message] of [
    [db.replace(password, `${password}x`), /127\.0\.0\.1.*password authentication failed/],
    [`postgres://turnkeep@${host}${pathname}?password=${password}x`, /authentication failed/],
    [`${db}_missing`, /_missing" does not exist/],
    [deaf.url, /Cannot use .*127\.0\.0\.1.*connection/],
    [db.replace(password, `${password}%zz`), /URL cannot be read/],
    [`${db}?colour=red`, /URL cannot be read/],
  ]) {
    for (const running of [serve(url), turnkeep('verify', '--db', url)])
      assert.ok(!(await assertFails(running, message)).includes(password), url);
  }
});

test('a backup of PostgreSQL is refused, with what to use instead', async (t) => {
  const db = await freshDatabase();
  const { status, stderr } = await turnkeep('backup', '--db', db, `${scratchFolder(t)}/copy.db`);
  assert.notEqual(status, 0);
  assert.match(stderr, /pg_dump/);
  assert.ok(!stderr.includes(new URL(db).password));
});

const COLUMNS = {
  sqlite: `SELECT t.name AS tbl, c.name, c.type, c."notnull" OR c.pk AS required
           FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'`,
  postgres: `SELECT table_name AS tbl, column_name AS name, (is_nullable = 'NO')::int AS required,
             CASE data_type WHEN 'bigint' THEN 'INTEGER' WHEN 'bytea' THEN 'BLOB'
                            ELSE upper(data_type) END AS type
             FROM information_schema.columns
             WHERE table_schema = 'public' AND table_name <> 'turnkeep_migrations'
             AND table_name IN (SELECT tablename FROM pg_tables)`,
};

test('both databases have the same tables and columns', async (t) => {
  async function columnsOf(database) {
    const rows = (await serverFor(t, { database })).sql(COLUMNS[database]);
    return rows.map(({ tbl, name, type, required }) => `${tbl}.${name} ${type} ${required}`).sort();
  }
  const columns = await columnsOf('postgres');
  assert.deepEqual(columns, await columnsOf('sqlite'));
  assert.ok(columns.includes('games.state BLOB 0'));
});
