import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { output, run } from '../../../../tests/support/commands.js';
import { BINARY } from '../../../../tests/support/server.js';

const linesOf = (words, input) => output(words, input).trimEnd().split('\n');
const perft = (...words) => linesOf(['perft', ...words]);
const uai = (...commands) => linesOf(['uai'], `${commands.join('\n')}\n`);

test('perft prints the count alone', () => {
  const options = JSON.stringify({ fen: 'x5o/7/2-1-2/7/2-1-2/7/o5x x 0 1' });
  assert.deepEqual(perft('ataxx', '--depth', '4', '--options', options), ['86528']);
  assert.deepEqual(perft('ataxx', '--depth', '0'), ['1']);
});

test('the fast count is what listing and applying every action gives', () => {
  for (const [seats, options] of [
    ['3', { map: 'arrows' }],
    ['2', { stuck: 'fill', fen: '7/7/7/7/4ooo/3o1oo/4oox o 97 1' }],
  ]) {
    const words = ['ataxx', '--depth', '4', '--seats', seats, '--options', JSON.stringify(options)];
    assert.deepEqual(perft(...words, '--divide'), perft(...words, '--divide', '--plain'));
  }
});

test('perft refuses a position that is none', () => {
  const { status, stderr } = run('perft ataxx --depth 1 --options {"fen":"7"}');
  assert.equal(status, 2);
  assert.match(stderr, /7 ranks/);
});

test('the hard bot beats the random one from either seat', () => {
  const { wins } = JSON.parse(output('selfplay ataxx --bots hard,random --games=2 --json'));
  assert.deepEqual(wins, [2, 0]);
});

test('uai introduces itself, and reports each depth before its move', () => {
  const position = 'position startpos moves b6 g7e5';
  const lines = uai('uai', 'isready', 'uainewgame', position, 'go depth 3');
  assert.match(lines[0], /^id name Turnkeep/);
  assert.deepEqual(lines.slice(3, 5), ['uaiok', 'readyok']);
  assert.match(lines.at(-2), /^info depth 3 score cp -?\d+ nodes \d+ time \d+ pv \w+$/);
  assert.equal(lines.at(-1), `bestmove ${lines.at(-2).split(' ').at(-1)}`);
});

test('uai finds the winning move under every kind of limit, and at every level that looks', () => {
  const position = 'position fen 7/7/7/7/4o1o/3x3/4o1o x 0 1';
  const limits = ['movetime 5', 'nodes 500', 'btime 0 wtime 9', 'btime 900 wtime 1 binc 9 winc 9'];
  const levels = ['easy', 'hard'].flatMap((level) => [
    `setoption name Level value ${level}`,
    'go depth 1',
  ]);
  const lines = uai(position, ...limits.map((limit) => `go ${limit}`), ...levels);
  const moves = lines.filter((line) => line.startsWith('bestmove'));
  assert.deepEqual(moves, Array(6).fill('bestmove d2f2'));
});

test('uai passes when it must, and goes on after a pass', () => {
  const stuck = 'position fen 7/7/7/7/4ooo/4ooo/4oox x 0 1';
  assert.deepEqual(uai(stuck, 'go depth 2'), ['bestmove 0000']);
  assert.match(uai(`${stuck} moves 0000`, 'go depth 2').at(-1), /^bestmove [a-g]/);
});

test('uai says why it refuses a line, and plays no move from a refused position', () => {
  assert.deepEqual(
    uai('dance', 'position startpos moves d4', 'go depth 1', 'x'.repeat(70_000), 'isready'),
    [
      'info string There is no command dance.',
      'info string d4 cannot be played. You have no piece next to d4 to clone.',
      'info string The last position was refused.',
      'bestmove 0000',
      'info string A line has at most 65536 bytes.',
      'readyok',
    ],
  );
});

test('uai answers while it thinks without limit, and moves when stopped', async (t) => {
  const engine = spawn(BINARY, ['uai']);
  t.after(() => engine.kill());
  const exit = once(engine, 'exit');
  const seen = [];
  engine.stdin.write('go infinite\nisready\n');
  for await (const line of createInterface(engine.stdout)) {
    if (!line.startsWith('info')) seen.push(line.split(' ')[0]);
    if (line === 'readyok') engine.stdin.write('stop\nquit\n');
  }
  assert.deepEqual(seen, ['readyok', 'bestmove']);
  assert.deepEqual(await exit, [0, null]);
});
