// What a game's module may ask of the shell. games/game-module.js has the promises made here.

import { Refusal, get, getAll, send } from '../api/client.js';
import { keepTrying } from '../api/connection.js';
import { loadRules } from '../screens/rules.js';
import { openSheet, toast } from '../ui/feedback.js';
import { seatLabel, seatName } from '../ui/seats.js';
import { renew, spendTap } from '../ui/taps.js';

/**
 * @typedef {import('./live-game.js').LiveGame} LiveGame
 * @typedef {import('../api/types.js').Action} Action
 * @typedef {import('../api/types.js').Game} Game
 */

const VERSIONS_KEPT = 200;

/** @param {unknown} error */
function reasonFor(error) {
  if (error instanceof Refusal && error.code === 'stale') {
    return 'The game changed before your move arrived, so it was not played.';
  }
  return error instanceof Error ? error.message : String(error);
}

/** @param {string} ruleset */
export async function showRules(ruleset) {
  try {
    const { title, content } = await loadRules(ruleset);
    openSheet(title, content, { wide: true });
  } catch {
    toast('The rules did not load. Check your connection, and reload the page.', 'error');
  }
}

/**
 * @param {LiveGame} live
 * @param {any} setup
 * @param {AbortSignal} signal
 * @returns {import('../games/game-module.js').Context}
 */
export function createContext(live, setup, signal) {
  /** @type {Map<number, Game>} */
  const versions = new Map();
  return {
    setup,
    options: live.game.options,
    seatCount: live.game.seats.length,
    seatName: (seat) => seatName(live.game, seat),
    seatLabel: (seat) => seatLabel(seat, seatName(live.game, seat)),
    async gameAt(version) {
      if (version === live.game.version) return live.game;
      const game = versions.get(version) ?? (await get(live.path('', { version }), signal));
      if (versions.size >= VERSIONS_KEPT) versions.clear();
      versions.set(version, game);
      return game;
    },
  };
}

/**
 * @param {LiveGame} live
 * @param {HTMLElement} boardRoot
 * @param {() => boolean} canAct
 * @param {AbortSignal} signal
 * @returns {import('../games/game-module.js').Services}
 */
export function createServices(live, boardRoot, canAct, signal) {
  /** @type {Map<string | undefined, Promise<Action[]>>} */
  const lists = new Map();
  live.addEventListener('change', () => lists.clear(), { signal });

  /** @param {string} [kind] */
  async function fetchLegal(kind) {
    const { version } = live.game;
    try {
      const actions = await getAll(live.path('/legal', { action: kind, limit: 1000 }), signal);
      return version === live.game.version ? actions : [];
    } catch (error) {
      lists.delete(kind);
      const hasMovedOn = error instanceof Refusal && [409, 412].includes(error.status);
      if (!signal.aborted && !hasMovedOn) toast(reasonFor(error), 'error');
      return [];
    }
  }

  return {
    async legal(kind) {
      if (!canAct()) return [];
      const list = lists.get(kind) ?? fetchLegal(kind);
      lists.set(kind, list);
      return list;
    },
    async preview(action) {
      const path = live.path('/actions', { dryRun: true });
      try {
        return { preview: (await keepTrying(() => send('POST', path, action), signal)).preview };
      } catch (error) {
        return { refusal: reasonFor(error) };
      }
    },
    async submit(action) {
      try {
        const { you, toMove } = await live.act(action);
        spendTap();
        // A bot's reply may have overtaken this one, so that the board never stood waiting.
        if (!toMove.some((seat) => seat === you)) renew(boardRoot);
        return true;
      } catch (error) {
        toast(reasonFor(error), 'error');
        return false;
      }
    },
    showRules: () => showRules(live.game.ruleset),
  };
}
