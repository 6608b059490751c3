// PostgreSQL as hosts reach it: through a real PgBouncer, and over TLS by the manual's URL.

import assert from 'node:assert/strict';
import { chmodSync, chownSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertVerifies, turnkeep } from '../support/commands.js';
import { playOne, seededRandom } from '../support/games.js';
import { inProject, scratchFolder, SHIPPED, startShippedGame } from '../support/installed.js';
import { freshDatabase, psql, startPostgres } from '../support/postgres.js';
import { makeCertificate } from '../support/receivers.js';
import { serverFor, startServer } from '../support/server.js';
import { freePort, startProgram } from './programs.js';

const HOST = '127.0.0.82';

/** Gives the URL of the same database through it. */
async function startPgBouncer(t, db, settings) {
  const { hostname, port, username, password, pathname } = new URL(db);
  const file = `${scratchFolder(t)}/pgbouncer.ini`;
  const ownPort = await freePort(HOST);
  const lines = [
    '[databases]',
    `* = host=${hostname} port=${port} user=${username} password=${password}`,
    '[pgbouncer]',
    `listen_addr = ${HOST}`,
    `listen_port = ${ownPort}`,
    'unix_socket_dir =',
    'auth_type = any',
    ...(process.getuid() === 0 ? ['user = nobody'] : []),
    ...settings,
  ];
  writeFileSync(file, `${lines.join('\n')}\n`);
  await startProgram(t, 'pgbouncer', [file], { host: HOST, port: ownPort });
  return `postgres://${username}@${HOST}:${ownPort}${pathname}`;
}

async function assertPlays(server) {
  const players = await server.guests(2);
  const game = await startShippedGame(players);
  assert.ok((await playOne(players, game, seededRandom(1))).version > game.version);
}

test('a pooler that shares sessions is refused at the start', async (t) => {
  const db = await freshDatabase();
  for (const settings of [
    ['pool_mode = transaction'],
    ['pool_mode = transaction', 'server_round_robin = 1'],
    ['pool_mode = statement'],
  ]) {
    const pooled = await startPgBouncer(t, db, settings);
    // As in a pool that is in use, there are several sessions to choose from.
    await Promise.all(Array.from({ length: 3 }, () => turnkeep('verify', '--db', pooled)));
    await assert.rejects(startServer({ ...SHIPPED, db: pooled }), /PgBouncer in transaction mode/);
    assert.match((await turnkeep('verify', '--db', pooled)).stderr, /pool_mode = session/);
  }
  assert.deepEqual(psql(db, "SELECT 1 FROM pg_tables WHERE schemaname = 'public'"), []);
});

test('a pooler in session mode works', async (t) => {
  const db = await startPgBouncer(t, await freshDatabase(), ['pool_mode = session']);
  const server = await startServer({ ...SHIPPED, db });
  await assertPlays(server);
  await assertVerifies(db);
  await server.stop();
});

test('a pool that is too small is refused with the size that is enough', async (t) => {
  const withPool = async (size) => ({
    ...SHIPPED,
    db: await startPgBouncer(t, await freshDatabase(), [`default_pool_size = ${size}`]),
  });
  const tooSmall = [await withPool(5), await withPool(7)];
  await Promise.all(tooSmall.map((pool) =>
    assert.rejects(startServer(pool), /needs 8 connections.*default_pool_size/)));
  const server = await startServer(await withPool(8));
  await assertPlays(server);
  await server.stop();
});

test("the manual's URL connects over TLS, and checks the certificate", async (t) => {
  const { folder, cert, key } = makeCertificate();
  const postgres = await startPostgres();
  const { uid, gid } = statSync(postgres.data);
  for (const file of [folder, cert, key]) chownSync(file, uid, gid);
  chmodSync(key, 0o600);
  Object.assign(postgres.settings, { ssl: 'on', ssl_cert_file: cert, ssl_key_file: key });
  await postgres.restart();

  const manual = readFileSync(inProject('docs/several-servers.md'), 'utf8');
  const [, query] = /postgres:\/\/turnkeep@HOST\/turnkeep(\?\S+)/.exec(manual);
  const trusting = (file) => postgres.url + query.replace('/etc/turnkeep/postgres-ca.pem', file);
  await assertPlays(await serverFor(t, { ...SHIPPED, db: trusting(cert) }));
  await assert.rejects(startServer({ ...SHIPPED, db: trusting(makeCertificate().cert) }), /verify failed/);
});
