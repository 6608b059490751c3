import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { closeSync, existsSync, openSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';

const fromTop = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));
const BINARY = process.env.TEST_BINARY ?? fromTop('build/tests/turnkeep');
const PAIR = ['mythotopia', '--bots', 'random,random'];
const needing = (device) => ({ skip: !existsSync(device) && `there is no ${device}` });

function run(words, options = {}) {
  return spawnSync(BINARY, words, { encoding: 'utf8', ...options });
}

function results(...words) {
  const { status, stdout, stderr } = run(['selfplay', ...words, '--json']);
  assert.equal(stderr, '');
  assert.equal(status, 0);
  return JSON.parse(stdout);
}

const sum = (counts) => Object.values(counts).reduce((total, count) => total + count, 0);
const withoutTime = (series) => ({ ...series, seconds: 0 });

for (const seats of [2, 3, 4]) {
  test(`every game of ${seats} bots is counted as one win or one draw`, () => {
    const bots = Array(seats).fill('random').join(',');
    const series = results('mythotopia', '--bots', bots, '--games', '12');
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
    withoutTime(results('mythotopia', `--bots=${bots}`, ...short, ...words));
  assert.notDeepEqual(play('hard,easy', '--effort=1'), play('hard,easy', '--effort=2'));
  assert.deepEqual(play('hard,easy', '--opening=9999'), play('random,random'));
});

test('the games of a series differ', () => {
  assert.notEqual(results(...PAIR, '--games=4').actions, 4 * results(...PAIR, '--games=1').actions);
});

test('options reach the game', () => {
  const { usage } = results(...PAIR, '--games=3', '--usage', '--options', '{"setup": "draft"}');
  assert.equal(usage.actions.returnProvinces, 6);
  assert.equal(results(...PAIR, '--games=3', '--usage').usage.actions.returnProvinces, 0);
});

test('wins are counted by seat as well as by bot', () => {
  // Seats rotate, and the stronger bot wins both games.
  const { wins, usage } = results('ataxx', '--bots', 'hard,random', '--games=2', '--usage');
  assert.deepEqual([wins, usage.winners], [[2, 0], { seat0: 1, seat1: 1 }]);
});

test('random play uses every action and every card', () => {
  const options = ['--options', '{"setup": "draft"}'];
  const { usage, actions, games } = results(...PAIR, '--games=60', '--usage', ...options);
  assert.equal(sum(usage.actions), actions);
  assert.equal(sum(usage.endings), games);
  assert.deepEqual(Object.keys(usage.actions).filter((kind) => usage.actions[kind] === 0), []);
  assert.equal(usage.events.invaded, usage.actions.invade);

  const cards = JSON.parse(readFileSync(fromTop('games/mythotopia/data/cards.json'), 'utf8'));
  const uses = ['paid.card', 'playCard.card', 'reserve.cards'];
  const isUsed = (card) => uses.some((use) => usage.keys[card]?.[use] > 0);
  assert.deepEqual(Object.keys(cards).filter((card) => !isUsed(card)), []);
});

test('without --json it prints a table', () => {
  const { actions, wins } = results(...PAIR, '--games=2');
  const { stdout } = run(['selfplay', ...PAIR, '--games=2', '--usage']);
  assert.match(stdout, new RegExp(`^Mythotopia: 2 games, ${actions} actions`));
  assert.match(stdout, new RegExp(`bot 2 \\(random\\) won +${wins[1]} +${wins[1] * 50}\\.0%`));
  assert.match(stdout, /\nactions\n {2}build +\d+\n/);
});

const ONE_GAME = ['selfplay', ...PAIR, '--games=1'];
const WRONG_CALLS = [
  [['selfplay'], /needs RULESET/],
  [['selfplay', 'chess', '--games=1'], /no ruleset "chess"\. Choose from: .*mythotopia/],
  [['selfplay', 'mythotopia', '--games=1'], /needs --bots/],
  [['selfplay', ...PAIR], /needs --games/],
  [[...ONE_GAME, '--games', '0'], /--games must be a whole number from 1/],
  [[...ONE_GAME, '--games', '1e3'], /not "1e3"/],
  [[...ONE_GAME, '--bots', 'random,genius'], /cannot be "genius"\. Choose from: random/],
  [[...ONE_GAME, '--bots', 'random,random,'], /cannot be ""/],
  [[...ONE_GAME, '--bots', 'random'], /needs 2 to 4 seats, not 1/],
  [[...ONE_GAME, '--bots', Array(20).fill('random').join()], /needs 2 to 4 seats, not 20/],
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
  const { status, stderr } = run(ONE_GAME, { stdio: ['ignore', full, 'pipe'] });
  closeSync(full);
  assert.equal(status, 1);
  assert.match(stderr, /Cannot write the results: No space left/);
});

test('a terminal is shown the progress', needing('/dev/pts/ptmx'), async () => {
  // script(1) gives the command a terminal, on which Ctrl-C stops it.
  const command = `exec "$BINARY" selfplay ${PAIR.join(' ')} --games 50000`;
  const env = { ...process.env, BINARY, SHELL: '/bin/sh' };
  const terminal = spawn('script', ['--quiet', '--command', command, '/dev/null'], { env });
  let shown = '';
  for await (const text of terminal.stdout) {
    shown += text;
    if (shown.includes('left') && terminal.stdin.writable) terminal.stdin.end('\x03');
  }
  assert.match(shown, /^\r\d+ of 50000 games, about \d+ s left/);
});
