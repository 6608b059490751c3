// Follows docs/writing-a-game.md, block by block.

import assert from 'node:assert/strict';
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { play, seededRandom, startGame } from '../support/games.js';
import { BINARY, useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const page = readFileSync(new URL('../../docs/writing-a-game.md', import.meta.url), 'utf8');
const FILES = ['game.lua', 'rules.md', 'tests/tricks.lua'];

async function assertServes(args, options) {
  const child = spawn(BINARY, [...args, '--listen', '127.0.0.1:0'], options);
  const closed = once(child, 'close');
  try {
    const [line] = await Promise.race([once(child.stdout, 'data'), closed]);
    const reply = await fetch(new URL('/api/v1/rulesets/thirty-one', /http:\S+/.exec(line)[0]));
    assert.equal((await reply.json()).name, 'Thirty one');
  } finally {
    child.kill();
    await closed;
  }
}

test('the tutorial leads from an empty folder to a game with a friend', async () => {
  const options = { cwd: server.folder };
  const files = [...FILES];
  const printed = [];
  for (const [, language, text] of page.matchAll(/^```(\w+)\n(.*?)^```/gms)) {
    const args = text.trim().split(' ').slice(1);
    if (language !== 'sh') writeFileSync(`${server.folder}/thirty-one/${files.shift()}`, text);
    else if (args[1] === 'dev') await assertServes(args, options);
    else {
      if (args[1] === 'check') args.push('--seconds', '0');
      const given = args.map((it) => ({ 'turnkeep.db': server.db, 200: '4' })[it] ?? it);
      printed.push((await promisify(execFile)(BINARY, given, options)).stdout);
    }
  }
  assert.deepEqual(files, []);
  assert.match(printed.join(''), /Tests passed: 1\..*Thirty-one has passed/s);

  await server.settle();
  const friends = await server.guests(2);
  const game = await startGame(friends, { ruleset: 'thirty-one' });
  assert.equal((await play(friends, game, seededRandom(1))).status, 'finished');
});
