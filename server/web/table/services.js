// What a game's module may ask of the shell. game-module.js has the promises made here.

import { Refusal, get, getAll, send } from '../api/client.js';
import { Unreachable } from '../api/connection.js';
import { useStylesOf } from '../app/load-game.js';
import { whyRefused } from '../app/unsent.js';
import { loadRules } from '../screens/rules.js';
import { openSheet, toast } from '../ui/feedback.js';
import { seatLabel, seatName } from '../ui/seats.js';
import { renew, spendTap } from '../ui/taps.js';
/** @import { Action, Game, GameEvent, Setup } from '../api/types.js' */
/** @import { Context, Services } from '../game-module.js' */
/** @import { LiveGame } from './live-game.js' */

const VERSIONS_KEPT = 200;

/**
 * @param {{ruleset: string, id?: string, rulesVersion?: number}} game
 *   Without its id, the counts are the standard ones.
 * @param {string | null} [invite]
 */
export async function showRules({ ruleset, id, rulesVersion }, invite) {
  const page = location.pathname;
  try {
    const { title, content } = await loadRules(ruleset, { gameId: id, rulesVersion, invite });
    if (page !== location.pathname) return;
    useStylesOf(ruleset);
    openSheet(title, content, { wide: true });
  } catch {
    toast('The rules did not load. Check your connection, and reload the page.', 'error');
  }
}

/**
 * @param {LiveGame} live
 * @param {Setup} setup
 * @param {AbortSignal} signal
 * @returns {Context}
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
 * @returns {Services}
 */
export function createServices(live, boardRoot, canAct, signal) {
  /** @type {Map<string | undefined, Promise<Action[]>>} */
  const lists = new Map();
  /** @type {Map<string, GameEvent[]>} By action, from its preview. */
  const foreseen = new Map();
  live.addEventListener('change', () => {
    lists.clear();
    foreseen.clear();
  }, { signal });
  // A bot's reply may overtake the player's own move, so that the board never stands waiting.
  live.addEventListener('turnPlayed', () => renew(boardRoot), { signal });

  /** @param {string} [kind] */
  async function fetchLegal(kind) {
    const { version } = live.game;
    try {
      const actions = await getAll(live.path('/legal', { action: kind, limit: 1000 }), signal);
      return version === live.game.version ? actions : [];
    } catch (error) {
      lists.delete(kind);
      const hasMovedOn = error instanceof Refusal && [409, 412].includes(error.status);
      if (!signal.aborted && !hasMovedOn) toast(whyRefused(error), 'error');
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
        const { preview } = await send('POST', path, action);
        foreseen.set(JSON.stringify(action), preview.events ?? []);
        return { preview };
      } catch (error) {
        return { refusal: whyRefused(error), isOffline: error instanceof Unreachable };
      }
    },
    async submit(action) {
      if (live.unsentMove) return false;
      try {
        await live.act(action, foreseen.get(JSON.stringify(action)) ?? []);
        spendTap();
        return true;
      } catch (error) {
        if (error instanceof Refusal) toast(whyRefused(error), 'error');
        return false;
      }
    },
    obstacles: async () => (await get(live.path('/obstacles'), signal)).obstacles,
    showRules: () => showRules(live.game),
  };
}
