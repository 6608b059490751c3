// What tests do behind a server's back, where SQLite and PostgreSQL need it done differently.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { isPostgres, pgDump, postgresProgram } from './postgres.js';
import { DATABASE } from './server.js';

/** Gives whether it skipped the test, which must then return. */
export function skipOnPostgres(t, reason) {
  if (DATABASE === 'postgres') t.skip(reason);
  return DATABASE === 'postgres';
}

/** In place of `test`, for a file that has nothing to show on PostgreSQL. */
export function testsSkippedOnPostgres(reason) {
  return (name, run) => test(name, { skip: DATABASE === 'postgres' && reason }, run);
}

/** Bytes, in SQL. */
export function blob(hex) {
  return DATABASE === 'postgres' ? `'\\x${hex}'::bytea` : `x'${hex}'`;
}

function tablesOf(server) {
  const query = 'SELECT tablename FROM pg_tables WHERE schemaname = current_schema()';
  return server.sql(query).map(({ tablename }) => tablename);
}

// Dropping the function drops its triggers.
function addFault(server, condition, triggers) {
  const create = (when) => `CREATE TRIGGER fault BEFORE ${when} EXECUTE FUNCTION fault();`;
  server.sql(`CREATE FUNCTION fault() RETURNS trigger LANGUAGE plpgsql
              AS 'BEGIN RAISE ${condition}; END'; ${triggers.map(create).join('')}`);
  return () => server.sql('DROP FUNCTION fault CASCADE');
}

/** Makes such writes as "INSERT ON audit" break a constraint. Gives a function that ends this. */
export function failWrites(server, writes, condition = 'true') {
  const when = `${writes} FOR EACH ROW WHEN (${condition})`;
  if (isPostgres(server.db)) return addFault(server, 'check_violation', [when]);
  server.sql(`CREATE TRIGGER fault BEFORE ${when} BEGIN SELECT RAISE(ABORT, 'no'); END`);
  return () => server.sql('DROP TRIGGER fault');
}

/** Gives a function that makes room again. */
export function fillDisk(server) {
  if (isPostgres(server.db)) {
    const writes = tablesOf(server).map((table) => `INSERT OR UPDATE ON ${table} FOR EACH ROW`);
    return addFault(server, 'disk_full', writes);
  }
  const limit = (size) => execFileSync('prlimit', ['--pid', server.pid, `--fsize=${size}:`]);
  limit(statSync(`${server.db}-wal`).size);
  return () => limit('unlimited');
}

// All or none, and again until it has them: waiting for one could deadlock with the server.
function lockAll(server) {
  return `; DO $$ BEGIN LOOP BEGIN
    LOCK ${tablesOf(server)} IN EXCLUSIVE MODE NOWAIT; EXIT;
    EXCEPTION WHEN lock_not_available THEN PERFORM pg_sleep(0.005); END; END LOOP; END $$`;
}

/** Makes writes wait, but not reads. Gives a function that lets them go on. */
export async function holdWrites(t, server) {
  const [program, args, lock] = isPostgres(server.db)
    ? [postgresProgram('psql'), ['-Xq', server.db], lockAll(server)]
    : ['sqlite3', [server.db], ' IMMEDIATE'];
  const holder = spawn(program, args);
  t.after(() => holder.kill());
  holder.stdin.write(`BEGIN${lock}; SELECT 1;\n`);
  await once(holder.stdout, 'data');
  return () => holder.stdin.end();
}

/** All that the database holds, as text to search. */
export function storedText({ db }) {
  if (isPostgres(db)) return pgDump(db, '--data-only');
  return ['', '-wal'].map((end) => readFileSync(db + end, 'latin1')).join('');
}

/** For a server that has stopped. Gives a function that puts the rows back as they are now. */
export function saveRows(server) {
  if (!isPostgres(server.db)) {
    const bytes = readFileSync(server.db);
    return () => writeFileSync(server.db, bytes);
  }
  const tables = tablesOf(server);
  const forEach = (statement) => server.sql(tables.map(statement).join(''));
  server.sql('CREATE SCHEMA saved');
  forEach((table) => `CREATE TABLE saved.${table} AS TABLE ${table};`);
  return () => forEach((it) => `DELETE FROM ${it}; INSERT INTO ${it} TABLE saved.${it};`);
}
