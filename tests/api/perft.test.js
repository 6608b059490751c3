import assert from 'node:assert/strict';
import { test } from 'node:test';
import { output, run } from '../support/commands.js';

const perft = (...words) => output(['perft', ...words]).trimEnd().split('\n');

test('perft divides the count of any game by its first action', () => {
  const lines = perft('sample', '--depth', '2', '--divide');
  const total = Number(lines.pop());
  assert.match(lines[0], /^\{"action":.*\} \d+$/);
  assert.equal(lines.reduce((sum, line) => sum + Number(line.split(' ').at(-1)), 0), total);
  assert.deepEqual(perft('sample', '--depth', '1'), [`${lines.length}`]);
});

test('perft names what is wrong with a call', () => {
  for (const [words, message] of [
    [['sample'], /needs --depth/],
    [['sample', '--depth', '65'], /from 0 to 64/],
    [['chess', '--depth', '1'], /no ruleset "chess"/],
    [['sample', '--depth', '1', '--seats', '5'], /1 to 4 seats/],
    [['sample', '--depth', '1', '--options', '{"headStart":"x"}'], /only digits/],
  ]) {
    const { status, stdout, stderr } = run(['perft', ...words]);
    assert.deepEqual([status, stdout], [2, '']);
    assert.match(stderr, message);
  }
});
