import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, startGame } from '../support/games.js';
import { FAKE_START, serverFor } from '../support/server.js';

const HOUR = 60 * 60;
const DAY = 24 * HOUR;

async function tableWithReceipt(t) {
  const server = await serverFor(t, { fakeClock: true });
  const players = await server.guests(2);
  const game = await startGame(players, { clock: { perTurnSeconds: DAY } });
  const look = () => players[0].get(`/games/${game.id}`);
  const headers = { 'idempotency-key': 'once' };
  const pass = () => act(players[0], game, { action: 'pass' }, { headers });
  const { version } = await pass();
  return {
    server,
    async assertUnharmed(secondsLeft) {
      await server.settle();
      assert.equal((Date.parse((await look()).deadline) - server.now) / 1000, secondsLeft);
      await pass();
      await server.advance(secondsLeft - 1);
      assert.equal((await look()).version, version);
      await server.advance(1);
      assert.deepEqual((await look()).toMove, [1]);
    },
  };
}

for (const [way, jump] of [
  ['ahead', 30 * DAY],
  ['back', -30 * DAY],
]) {
  test(`a clock that jumps ${way} for three seconds is not followed`, async (t) => {
    const { server, assertUnharmed } = await tableWithReceipt(t);
    await server.jump(jump);
    await server.advance(3);
    assert.equal(server.now, FAKE_START + 3000);
    await server.jump(-jump);
    await assertUnharmed(DAY - 3);
  });

  test(`a clock that stays ${way} is followed, and players keep their time`, async (t) => {
    const { server, assertUnharmed } = await tableWithReceipt(t);
    await server.jump(jump);
    await server.advance(HOUR);
    assert.equal(server.now, FAKE_START + (jump + HOUR) * 1000);
    await server.assertLogs(/The system's clock has moved by [+-]2592000 seconds/);
    await server.restart();
    await assertUnharmed(23 * HOUR);
  });

  test(`a clock that is ${way} for an hour and then put right harms nothing`, async (t) => {
    const { server, assertUnharmed } = await tableWithReceipt(t);
    await server.jump(jump);
    await server.advance(HOUR);
    await server.jump(-jump);
    await server.advance(HOUR);
    assert.equal(server.now, FAKE_START + 2 * HOUR * 1000);
    await assertUnharmed(22 * HOUR);
  });

  test(`a server that once starts with its clock ${way} harms nothing`, async (t) => {
    const { server, assertUnharmed } = await tableWithReceipt(t);
    await server.restart({ downSeconds: jump });
    await server.advance(HOUR);
    await server.restart({ downSeconds: -jump });
    await assertUnharmed(23 * HOUR);
  });
}
