// The figures of a game that is cut short.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playOne, rulesetsForTwo, seededRandom, startGame } from '../support/games.js';
import { useServer } from '../support/server.js';

const server = useServer({ fakeClock: true });
const PER_TURN = { perTurnSeconds: 600, onTimeout: 'resign' };
const BANK = { bankSeconds: 600, incrementSeconds: 30, onTimeout: 'resign' };

/** Each gives the seconds that the seat to move should be left with, of those that it had. */
const CUTS = {
  async resignation(path, player, had) {
    await server.advance(100);
    await player.post(`${path}/resign`);
    return had - 100;
  },
  async timeout(_path, _player, had) {
    await server.advance(had + 1);
    return 0;
  },
  async abort(path, _player, had) {
    await server.advance(100);
    await server.admin.post(`/admin${path}/abort`, { reason: 'Closing' });
    return had - 100;
  },
};

async function checkFigures(ruleset) {
  const players = await server.guests(2);
  const random = seededRandom(1);
  for (const clock of [PER_TURN, BANK]) {
    for (const [how, cut] of Object.entries(CUTS)) {
      let game = await startGame(players, { ruleset, clock, seed: 'endings' });
      while (game.version < 10) game = await playOne(players, game, random);
      const path = `/games/${game.id}`;
      const [seat] = game.toMove;
      const left = await cut(path, players[seat], game.seats[seat].timeLeftSeconds);
      const { result, seats, toMove, deadline } = await players[0].get(path);
      assert.deepEqual(
        { how, toMove, deadline, left: seats[seat].timeLeftSeconds },
        { how, toMove: [], deadline: null, left },
      );
      assert.deepEqual(
        result && [result.winners, seats[seat].playing],
        how === 'abort' ? null : [[1 - seat], false],
      );
    }
  }
}

test('there are true figures after a resignation, a timeout and an abort', async (t) => {
  for (const ruleset of await rulesetsForTwo(server))
    await t.test(ruleset, () => checkFigures(ruleset));
});
