import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync } from 'node:fs';
import { test } from 'node:test';
import { output, run } from '../support/commands.js';
import { BINARY } from '../support/server.js';

const PAIR = ['sample', '--bots', 'random,random'];
const needing = (device) => ({ skip: !existsSync(device) && `there is no ${device}` });

const results = (...words) => JSON.parse(output(['selfplay', ...words, '--json']));
const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);
const withoutTime = (series) => ({ ...series, seconds: 0 });

for (const seats of [2, 3, 4]) {
  test(`every game of ${seats} bots is counted as one win or one draw`, () => {
    const bots = Array(seats).fill('random').join(',');
    const series = results('sample', '--bots', bots, '--games', '12');
    assert.deepEqual(Object.keys(series), ['games', 'actions', 'seconds', 'wins', 'draws']);
    assert.equal(series.games, 12);
    assert.equal(series.wins.length, seats);
    assert.equal(sum(series.wins) + series.draws, 12);
    assert.ok(series.actions > 12 * seats && series.seconds > 0);
  });
}

test('a seed decides the games, and counting their usage does not change them', () => {
  const play = (...words) => withoutTime(results(...PAIR, '--games=5', ...words));
  const { usage, ...observed } = play('--seed', 'winter', '--usage');
  assert.ok(usage);
  assert.deepEqual(play('--seed', 'winter'), observed);
  assert.notDeepEqual(play('--seed', 'summer'), observed);
});

test('--effort changes what a bot finds, and --opening replaces its first actions', () => {
  const short = ['--games=2', '--options={"maxRounds":10}', '--usage'];
  const play = (bots, ...words) =>
    withoutTime(results('sample', `--bots=${bots}`, ...short, ...words));
  assert.notDeepEqual(play('hard,easy', '--effort=1'), play('hard,easy', '--effort=2'));
  assert.deepEqual(play('hard,easy', '--opening=9999'), play('random,random'));
});

test('the games of a series differ', () => {
  assert.notEqual(results(...PAIR, '--games=4').actions, 4 * results(...PAIR, '--games=1').actions);
});

test('options reach the game', () => {
  const turns = (...words) =>
    results(...PAIR, '--games=3', '--usage', ...words).usage.events.turnEnded;
  assert.deepEqual([turns('--options', '{"maxRounds": 2}'), turns()], [3 * 2 * 2, 3 * 40 * 2]);
});

test('wins are counted by seat as well as by bot', () => {
  // Seats rotate, and the stronger bot wins both games.
  const { wins, usage } = results('sample', '--bots', 'easy,random', '--games=2', '--usage');
  assert.deepEqual([wins, usage.winners], [[2, 0], { seat0: 1, seat1: 1 }]);
});

test('usage counts each action, ending and event', () => {
  const { usage, actions, games } = results(...PAIR, '--games=3', '--usage');
  assert.deepEqual([sum(usage.actions), sum(usage.endings)], [actions, games]);
  assert.deepEqual([usage.events.rolled, usage.actions.jump], [usage.actions.roll, 0]);
});

test('without --json it prints a table', () => {
  const { actions, wins } = results(...PAIR, '--games=2');
  const { stdout } = run(['selfplay', ...PAIR, '--games=2', '--usage']);
  assert.match(stdout, new RegExp(`^Sample: 2 games, ${actions} actions`));
  assert.match(stdout, new RegExp(`bot 2 \\(random\\) won +${wins[1]} +${wins[1] * 50}\\.0%`));
  assert.match(stdout, /\nactions\n {2}discard +\d+\n/);
});

const ONE_GAME = ['selfplay', ...PAIR, '--games=1'];
const WRONG_CALLS = [
  [['selfplay'], /needs RULESET/],
  [['selfplay', 'chess', '--games=1'], /no ruleset "chess"\. Choose from: .*sample/],
  [['selfplay', 'sample', '--games=1'], /needs --bots/],
  [['selfplay', ...PAIR], /needs --games/],
  [[...ONE_GAME, '--games', '0'], /--games must be a whole number from 1/],
  [[...ONE_GAME, '--games', '1e3'], /not "1e3"/],
  [[...ONE_GAME, '--bots', 'random,genius'], /cannot be "genius"\. Choose from: random/],
  [[...ONE_GAME, '--bots', 'random,random,'], /cannot be ""/],
  [[...ONE_GAME, '--bots', Array(5).fill('random').join()], /needs 1 to 4 seats, not 5/],
  [[...ONE_GAME, '--bots', Array(20).fill('random').join()], /needs 1 to 4 seats, not 20/],
  [[...ONE_GAME, '--options', '{ending: 1}'], /--options: /],
  [[...ONE_GAME, '--options', '{"endin": "claim"}'], /no field "endin"/],
  [[...ONE_GAME, '--options'], /--options takes JSON/],
  [[...ONE_GAME, '--json=yes'], /--json takes no value/],
  [[...ONE_GAME, '--fast'], /does not take --fast/],
  [[...ONE_GAME, 'extra'], /does not take extra/],
  [['selfpaly'], /no command selfpaly/],
  [[], /^Usage: turnkeep COMMAND/],
];

for (const [words, complaint] of WRONG_CALLS) {
  test(`a wrong call exits with 2 and says ${complaint}`, () => {
    const { status, stdout, stderr } = run(words);
    assert.match(stderr, complaint);
    assert.deepEqual({ status, stdout }, { status: 2, stdout: '' });
  });
}

test('help goes to standard output', () => {
  assert.match(run(['--help']).stdout, /\n {2}selfplay /);
  const { status, stdout } = run(['selfplay', '--help']);
  assert.equal(status, 0);
  assert.match(stdout, /--bots LEVEL,LEVEL/);
});

test('results that cannot be written are a failure', needing('/dev/full'), () => {
  const full = openSync('/dev/full', 'w');
  const stdio = ['ignore', full, 'pipe'];
  const { status, stderr } = spawnSync(BINARY, ONE_GAME, { stdio, encoding: 'utf8' });
  closeSync(full);
  assert.equal(status, 1);
  assert.match(stderr, /Cannot write the results: No space left/);
});

test('a terminal is shown the progress', needing('/dev/pts/ptmx'), async () => {
  // script(1) gives the command a terminal, on which Ctrl-C stops it.
  const command = `exec "$BINARY" selfplay ${PAIR.join(' ')} --games 5000000`;
  const env = { ...process.env, BINARY, SHELL: '/bin/sh' };
  const terminal = spawn('script', ['--quiet', '--command', command, '/dev/null'], { env });
  let shown = '';
  for await (const text of terminal.stdout) {
    shown += text;
    if (shown.includes('left') && terminal.stdin.writable) terminal.stdin.end('\x03');
  }
  assert.match(shown, /^\r\d+ of 5000000 games, about \d+ s left/);
});
