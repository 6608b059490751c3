import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { testsSkippedOnPostgres } from '../support/databases.js';
import { BINARY, useServer } from '../support/server.js';

const test = testsSkippedOnPostgres('Its servers name their own files.');
const server = useServer({ database: 'sqlite' });
const fromTop = (name) => fileURLToPath(new URL(`../../${name}`, import.meta.url));
const options = (env) => ({
  cwd: server.folder,
  env: { ...process.env, ...env },
  encoding: 'utf8',
});

async function startAndStop(args, env) {
  const child = spawn(BINARY, ['serve', '--listen', '127.0.0.1:0', ...args], options(env));
  const closed = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), closed]);
  assert.match(String(line), /^Turnkeep is at http:\/\/127\.0\.0\.1:\d+\n$/);
  child.kill('SIGINT');
  assert.deepEqual(await closed, [0, null]);
}

test('a flag beats the environment, which beats the file', async () => {
  writeFileSync(path.join(server.folder, 'my.ini'), '[store]\ndb = from-file.db\n');
  const made = () => readdirSync(server.folder).filter((name) => name.startsWith('from-'));
  const env = { TURNKEEP_STORE_DB: 'from-env.db' };
  await startAndStop(['--config', 'my.ini', '--db=from-flag.db'], env);
  assert.deepEqual(made(), ['from-flag.db']);
  await startAndStop(['--config', 'my.ini'], env);
  assert.deepEqual(made(), ['from-env.db', 'from-flag.db']);
  await startAndStop(['--config', 'my.ini']);
  assert.equal(made().length, 3);
});

test('a wrong call is named, and exits with 2', () => {
  for (const [args, env, message] of [
    [['--port', '80'], {}, /--port/],
    [['--config', 'none.ini'], {}, /none\.ini/],
    [['--listen', '3000', '--db', 'other.db'], {}, /HOST:PORT/],
    [[], { TURNKEEP_LIMITS_SPEED: '1' }, /TURNKEEP_LIMITS_SPEED/],
    [[], { TURNKEEP_LOG_FORMAT: 'xml' }, /text or json/],
    [[], { TURNKEEP_SERVER_TRUSTED_PROXIES: '::1 caddy' }, /trusted_proxies.*"caddy"/],
    [[], { TURNKEEP_SERVER_TRUSTED_PROXIES: '10.0.0.0/33' }, /trusted_proxies.*\/33/],
    [[], { TURNKEEP_LIMITS_RATE: 'maybe' }, /on or off/],
    [[], { TURNKEEP_SERVER_PUBLIC_URL: 'games.example.org' }, /public_url.*scheme/],
    [[], { TURNKEEP_SERVER_CORS_ORIGINS: 'https://a.example/app' }, /cors_origins.*no path/],
  ]) {
    const { status, stdout, stderr } = spawnSync(BINARY, ['serve', ...args], options(env));
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});

test('a port that is taken is a failure', () => {
  const args = ['serve', '--listen', new URL(server.url).host, '--db', 'other.db'];
  const { status, stderr } = spawnSync(BINARY, args, options());
  assert.equal(status, 1);
  assert.match(stderr, /Cannot listen on .*already in use/);
});

test('config/turnkeep.ini explains every setting, with its default', async () => {
  const header = readFileSync(fromTop('server/runtime/settings.h'), 'utf8');
  const rows = [...header.matchAll(/^ +(?:TEXT|SWITCH|NUMBER)\((\w+), (\w+), "(.*?)"/gm)];
  const explained = readFileSync(fromTop('config/turnkeep.ini'), 'utf8')
    .split(/^\[/m)
    .flatMap((part) =>
      [...part.matchAll(/^;.*\n(\w+) = ?(.*)$/gm)].map(([, ...setting]) => [
        part.split(']')[0],
        ...setting,
      ]),
    );
  assert.deepEqual(explained.sort(), rows.map(([, ...setting]) => setting).sort());
  await startAndStop(['--config', fromTop('config/turnkeep.ini'), '--db', 'other.db']);
});
