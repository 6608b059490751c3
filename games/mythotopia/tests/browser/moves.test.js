// The table's model of a move, without a page: whatever is legal must be within a player's reach.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { useServer } from '../../../../tests/support/server.js';
import { canonical, conqueror, Match } from './plans.js';

const ACTIONS_A_GAME = 90;
const PAYMENT_CARDS = ['alchemist', 'general', 'hero', 'merchant', 'portal', 'waterMill'];

// Node would take a .js file outside a package for CommonJS.
const source = readFileSync(new URL('../../web/moves.js', import.meta.url));
const { Move, kindOf } = await import(`data:text/javascript;base64,${source.toString('base64')}`);

const server = useServer();

/** Does only what the table offers: choices that are listed, and cards that are lit. */
function reach(action, alike) {
  const move = new Move(alike, () => 1);
  for (const field of [...move.steps, ...move.amounts, ...move.amounts]) {
    const value = action[field] ?? 0;
    assert.ok(move.choices(field).includes(value), `${field} ${value} is not offered`);
    move.choose(field, value);
  }
  const wanted = action[move.list] ?? [];
  assert.deepEqual(wanted.filter((key) => !move.pickable.includes(key)), []);
  for (const key of [...move.picked]) move.toggle(key);
  for (const key of wanted) if (!move.picked.includes(key)) move.toggle(key);
  for (const key of move.picked.filter((other) => !wanted.includes(other))) move.toggle(key);
  return move.action;
}

test('every listed action can be put together, those with payment cards among them', async () => {
  const match = await Match.start(await server.guests(2), {
    suits: ({ game }) => PAYMENT_CARDS.every((key) => game.state.display.includes(key)),
  });
  const rate = (action, ...position) =>
    PAYMENT_CARDS.includes(action.card) ? 100 : conqueror(action, ...position);
  const spent = new Set();
  for (let played = 0; played < ACTIONS_A_GAME; played++) {
    const legal = await match.legal();
    for (const kind of new Set(legal.map(kindOf))) {
      const alike = legal.filter((action) => kindOf(action) === kind);
      const action = match.best(alike, ({ cardsUsed = [] }) =>
        cardsUsed.filter((key) => PAYMENT_CARDS.includes(key) && !spent.has(key)).length);
      assert.deepEqual(canonical(reach(action, alike)), canonical(action));
      action.cardsUsed?.forEach((key) => spent.add(key));
    }
    await match.post(match.best(legal, rate));
  }
  assert.deepEqual(PAYMENT_CARDS.filter((key) => !spent.has(key)), []);
});

test('the cheapest payment is offered, and a lit card swaps out the one that it replaces', () => {
  const ways = [['a', 'b', 'c'], ['a', 'dear'], ['a', 'cheap']];
  const actions = ways.map((cardsUsed) => ({ action: 'patronage', cardsUsed }));
  const move = new Move(actions, (card) => (card === 'dear' ? 11 : 10));
  assert.deepEqual(move.picked, ['a', 'cheap']);
  move.toggle('dear');
  assert.deepEqual(move.picked, ['a', 'dear']);
  move.toggle('unlisted');
  assert.deepEqual(move.action.cardsUsed, ['a', 'dear', 'unlisted']);
});

test('a road can be drawn from either end', () => {
  const road = (province, to) =>
    ({ action: 'build', structure: 'road', province, to, cardsUsed: ['x'] });
  const move = new Move([road('a', 'b'), road('b', 'c')], () => 1);
  assert.deepEqual(move.targets.sort(), ['a', 'b', 'c']);
  move.aim('b');
  assert.deepEqual(move.targets.sort(), ['a', 'c']);
  move.aim('a');
  assert.deepEqual(move.action, road('b', 'a'));
});
