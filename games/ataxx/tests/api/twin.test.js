import assert from 'node:assert/strict';
import { test } from 'node:test';
import { output } from '../../../../tests/support/commands.js';

test('its twin in Lua has as many sequences of four moves', () => {
  assert.equal(output('perft ataxx --depth 4'), '155888\n');
  assert.equal(output('perft ataxx-lua --depth 4'), '155888\n');
});
