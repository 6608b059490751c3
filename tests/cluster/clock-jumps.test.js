import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startGame } from '../support/games.js';
import { at, clusterFor } from './cluster.js';

const HOUR = 60 * 60;
const DAY = 24 * HOUR;

const mishaps = {
  'jumps ahead': (server) => server.jump(30 * DAY),
  'jumps back': (server) => server.jump(-30 * DAY),
  'starts ahead': (server) => server.restart({ downSeconds: 30 * DAY }),
  'starts behind': (server) => server.restart({ downSeconds: -30 * DAY }),
};

for (const [what, befall] of Object.entries(mishaps)) {
  test(`when one server's clock ${what}, both give a player the time that is left`, async (t) => {
    const cluster = await clusterFor(t);
    const players = await cluster.guests();
    const game = await startGame(players, { clock: { perTurnSeconds: DAY } });
    const look = (server) => at(server, players[0]).get(`/games/${game.id}`);
    await befall(cluster.servers[1]);
    await cluster.advance(0);
    await cluster.advance(HOUR);
    for (const server of cluster.servers) {
      assert.equal(Date.parse((await look(server)).deadline) - server.now, 23 * HOUR * 1000);
    }
    await cluster.advance(23 * HOUR);
    assert.deepEqual((await look(cluster.servers[0])).toMove, [1]);
  });
}
