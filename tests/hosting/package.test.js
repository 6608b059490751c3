import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { assertServesGame, inProject, scratchFolder } from '../support/installed.js';
import { serverFor } from '../support/server.js';

const run = (program, ...args) => execFileSync(program, args, { encoding: 'utf8' });

/** The help of each command, those within another included. */
function helpTexts(program, ...words) {
  const help = run(program, ...words, '--help');
  assert.ok(help.startsWith(['Usage: turnkeep', ...words].join(' ')), help);
  const parts = [...help.matchAll(/^ {2}([a-z]\S*)/gm)];
  return parts.length ? parts.flatMap(([, part]) => helpTexts(program, ...words, part)) : [help];
}

const skip = spawnSync('dpkg-deb', ['--version']).status !== 0 && 'This is not Debian.';

test('the Debian package', { skip }, async (t) => {
  const root = scratchFolder(t);
  const file = run(inProject('scripts/package'), root).trim();
  run('dpkg-deb', '--extract', file, root);
  const program = `${root}/usr/bin/turnkeep`;

  await t.test("its program serves a game, with the service's settings", async (t) => {
    const unit = readFileSync(`${root}/usr/lib/systemd/system/turnkeep.service`, 'utf8');
    const [, settings] = /^ExecStart=turnkeep serve --config (\S+)$/m.exec(unit);
    const command = ['sh', '-c', 'exec "$@" --config "$0"', root + settings, program];
    await assertServesGame(await serverFor(t, { command, env: { TURNKEEP_BACKUPS_FOLDER: 'b' } }));
  });

  await t.test('the man page has every command and flag', () => {
    const page = gunzipSync(readFileSync(`${root}/usr/share/man/man1/turnkeep.1.gz`)).toString();
    const plain = page.replace(/\\f[BIR]|\\&|\\(?=-)/g, '');
    const texts = helpTexts(program);
    assert.ok(texts.some((help) => help.startsWith('Usage: turnkeep map draw')));
    for (const help of texts) {
      const [, section] = plain.split(`.SS "${/turnkeep.*/.exec(help)[0]}"\n`);
      const flags = section.split(/^\.S[SH] /m)[0].match(/(?<=^\.TP\n)--\S+/gm);
      assert.deepEqual(flags, help.match(/(?<=^ {2})--\S+/gm), help);
    }
  });

  await t.test('the Dockerfile installs each library that it needs', () => {
    const dockerfile = readFileSync(inProject('Dockerfile'), 'utf8');
    // Up to its number, which differs by release. curl brings libcurl, and llhttp is compiled in.
    const needed = run('dpkg-deb', '--field', file, 'Depends').match(/\blib(?!c6|curl|llhttp)\D+/g);
    assert.ok(needed.includes('libuv'));
    for (const name of needed) assert.ok(dockerfile.includes(` ${name}`), name);
  });
});

test('a build without PostgreSQL needs no libpq, and says why it refuses a URL', () => {
  const target = 'tests/hosting/turnkeep-without-postgres';
  run('ninja', '-C', inProject('build'), target);
  const program = inProject(`build/${target}`);
  assert.doesNotMatch(run('ldd', program), /libpq/);
  const url = 'postgres:///games?host=/nowhere';
  const { status, stderr } = spawnSync(program, ['serve', '--db', url], { encoding: 'utf8' });
  assert.equal(status, 1);
  assert.match(stderr, /has no PostgreSQL.*-Dpostgres=enabled/);
});
