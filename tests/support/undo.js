// What a game's tests and the server's ask alike of undo against a bot.

import assert from 'node:assert/strict';
import { act, chooseAction, seededRandom } from './games.js';
import { serverFor } from './server.js';

/**
 * Plays on, and checks after each of the bot's replies that undo is open unless one of `cases`
 * holds for an entry of it. Ends when each has been met alone, and so has a reply with none.
 */
export async function checkUndoOfReplies(test, fields, cases) {
  const server = await serverFor(test, { fakeClock: true });
  const me = await server.guest();
  const random = seededRandom(1);
  const unmet = new Set(['', ...Object.keys(cases)]);
  const seats = [{ kind: 'open' }, { kind: 'bot', level: 'random' }];
  const { id, invite } = await server.admin.post('/games', { ...fields, seats, seed: 'replies' });
  await me.post(`/games/${id}/join`, { invite });
  await server.settle();
  let game = await me.get(`/games/${id}`);
  while (unmet.size > 0) {
    assert.equal(game.status, 'active', `Never met: ${[...unmet]}`);
    const { items } = await me.get(`/games/${id}/legal`);
    const mine = await act(me, game, chooseAction(items, random));
    await server.settle();
    game = await me.get(`/games/${id}`);
    const replies = await me.all(`/games/${id}/history?after=${mine.version}`);
    if (!mine.canUndo || replies.length === 0) continue;
    const met = Object.keys(cases).filter((name) => replies.some(cases[name]));
    assert.equal(game.canUndo, met.length === 0, JSON.stringify(replies));
    unmet.delete(met.join());
  }
}
