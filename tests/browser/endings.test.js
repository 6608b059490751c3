import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startGame } from '../support/games.js';
import { useSite } from './support.js';
import { region, see } from './tables.js';

const site = useSite({ fakeClock: true });
const clock = { perTurnSeconds: 3600, onTimeout: 'resign' };

async function endingOn(page) {
  await see(region(page, 'Result'), 'win');
  return region(page, 'Result').locator('.message > p').first().innerText();
}

for (const ruleset of ['hexxagon', 'doomball']) {
  test(`a game of ${ruleset} that is lost on time says so, to those who are watching`, async () => {
    const players = await site.server.guests(2);
    const game = await startGame(players, { ruleset, clock });
    const [late] = game.toMove;
    const page = await site.open(`/games/${game.id}`, { as: players[1 - late] });
    await site.server.advance(3601);
    assert.equal(await endingOn(page), `${players[late].name} ran out of time.`);
  });
}

test('a game that is given up says who resigned', async () => {
  const players = await site.server.guests(2);
  const game = await startGame(players, { ruleset: 'ataxx' });
  await players[1].post(`/games/${game.id}/resign`);
  const page = await site.open(`/games/${game.id}`, { as: players[0] });
  assert.equal(await endingOn(page), `${players[1].name} resigned.`);
});
