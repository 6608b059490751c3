// Games in Lua: through the server, on their own, and while they wait.

import { selfplay, withPeer, withTurnkeep } from './systems.js';
import { compare, ms, perSecond, playing, times } from './trials.js';

const WITH_TEST_GAMES = 'build/tests/turnkeep';
const IDLE_GAMES = 2000;

async function randomHearts() {
  const bots = Array(4).fill('random').join();
  const { actions, seconds } = await selfplay('hearts', '--bots', bots, '--games', '200');
  return { rate: actions / seconds };
}

function idleTables(ruleset, seatCount) {
  return withTurnkeep(async (server) => {
    const open = async (count) => {
      const table = { ruleset, seats: Array(seatCount).fill({ kind: 'me' }) };
      for (let i = 0; i < count; i++) await server.call('/games', table);
      return server.memory();
    };
    const before = await open(IDLE_GAMES);
    return { kilobytes: (1024 * ((await open(IDLE_GAMES)) - before)) / IDLE_GAMES };
  });
}

export async function lua(rounds) {
  const ours = (ruleset) => (connections) =>
    withTurnkeep(playing({ warmUp: 2000, count: 20_000, connections, ruleset }), WITH_TEST_GAMES);
  const trials = {
    inLua: ours('ataxx-lua'),
    inC: ours('ataxx'),
    peer: (connections) => withPeer(playing({ warmUp: 5000, count: 15_000, connections })),
    hearts: randomHearts,
  };
  const { inLua, inC, peer, hearts } = await compare(rounds, trials, [64]);
  const kilobytes = async (...table) => `${(await idleTables(...table)).kilobytes.toFixed(1)} KB`;
  return [
    ['boardgame.io, Ataxx, in memory', perSecond(peer)],
    ['Ataxx in C', perSecond(inC), times(inC.rate, peer.rate, 'boardgame.io')],
    ['Ataxx in Lua', perSecond(inLua), times(inLua.rate, peer.rate, 'boardgame.io')],
    ['Its p99', ms(inLua.p99)],
    ['Random actions of Hearts, on one core', perSecond(hearts)],
    ['An idle game of Hearts', await kilobytes('hearts', 4)],
    ['An idle game of Ataxx, in C', await kilobytes('ataxx', 2)],
  ];
}
