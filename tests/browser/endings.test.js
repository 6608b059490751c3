import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { GAMES, SCRIPTS, startAny } from './shelf.js';
import { useSite } from './support.js';
import { region, see, startDuel } from './tables.js';

const site = useSite({ fakeClock: true });
const clock = { perTurnSeconds: 3600, onTimeout: 'resign' };

async function endingOn(page) {
  await see(region(page, 'Result'), 'win');
  return region(page, 'Result').locator('.message > p').first().innerText();
}

for (const ruleset of [...GAMES, ...SCRIPTS]) {
  test(`a game of ${ruleset} that is lost on time says so, to whoever is watching`, async (t) => {
    const { game, players } = await startAny(await site.server.guest(), ruleset, { clock });
    if (players.length !== 2) return t.skip('One timeout ends only a game of two.');
    if (game.toMove.length > 1) return t.skip('Both would run out of time.');
    const [late] = game.toMove;
    const page = await site.open(`/games/${game.id}`, { as: players[1 - late] });
    await site.server.advance(3601);
    assert.equal(await endingOn(page), `${players[late].name} ran out of time.`);
  });
}

test('a game that is given up says who resigned', async () => {
  const players = await site.server.guests(2);
  const game = await startGame(players);
  await players[1].post(`/games/${game.id}/resign`);
  const page = await site.open(`/games/${game.id}`, { as: players[0] });
  assert.equal(await endingOn(page), `${players[1].name} resigned.`);
});

test('a tie is shared, unless the game has a way to break it', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server, { options: { maxRounds: 1 } });
  for (const player of [mover, waiter]) await endTurn(player, game);
  const page = await site.open(path, { as: mover });
  await see(region(page, 'Result'), 'The scores are level, and in this game a tie is shared.');
});
