// A new server migrates the database while those of the release before are using it.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { inProject } from '../support/installed.js';
import { freshDatabase, loadDump, postgresProgram, psql } from '../support/postgres.js';
import { serverFor } from '../support/server.js';
import { until } from './cluster.js';

const WAITING = `SELECT 1 FROM pg_stat_activity
                 WHERE datname = current_database() AND wait_event_type = 'Lock'`;

// What an old server's transaction does before the migration begins, and after.
const TRANSACTIONS = {
  'a move': ['UPDATE games SET revision = revision', 'SELECT count(*) FROM users'],
  'a sign-up': ['SELECT pg_advisory_xact_lock(1414680139, 2)', 'UPDATE users SET name = name'],
  'a list': ['SELECT count(*) FROM users', 'SELECT count(*) FROM games'],
};

for (const [name, [before, after]] of Object.entries(TRANSACTIONS)) {
  test(`a migration meets ${name} that is under way, and both succeed`, async (t) => {
    const db = await freshDatabase();
    loadDump(db, gunzipSync(readFileSync(inProject('tests/frozen/postgres-1.sql.gz'))));
    const old = spawn(postgresProgram('psql'), ['-Xq', db]);
    t.after(() => old.kill());
    old.stdin.write(`BEGIN; ${before}; SELECT 1;\n`);
    await once(old.stdout, 'data');

    const starting = serverFor(t, { db, fakeClock: true });
    await until(() => psql(db, WAITING).length > 0);
    old.stdin.end(`${after}; COMMIT;\n`);
    const [server, complaints] = await Promise.all([starting, text(old.stderr)]);
    assert.equal(complaints, '');
    await server.guest();
  });
}

test("an account that an old server deletes loses its seats' notes and nicknames", async (t) => {
  const db = await freshDatabase();
  const host = await (await serverFor(t, { db, fakeClock: true })).guest();
  const seats = [{ kind: 'me', nickname: 'Ann' }, { kind: 'me' }];
  const { id } = await host.post('/games', { ruleset: 'sample', seats });
  await host.put(`/games/${id}/seats/0/notes`, { text: 'north' });
  const own = `SELECT text FROM seat_notes
               UNION ALL SELECT nickname FROM seats WHERE nickname IS NOT NULL`;
  assert.equal(psql(db, own).length, 2);
  // Triggers are off for the tests' own SQL.
  psql(db, `SET session_replication_role = origin;
            UPDATE users SET deleted = 1 WHERE id = '${host.id}'`);
  assert.deepEqual(psql(db, own), []);
});
