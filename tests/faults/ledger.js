// Players who note all that the server tells them, and hold it to that.

import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { assertVerifies } from '../support/commands.js';
import { PLAIN } from '../support/games.js';

const TABLE = { ruleset: 'sample', options: PLAIN, seats: [{ kind: 'me' }, { kind: 'me' }] };
const PLAYERS = 16;

class ServerGone extends Error {}

function whenGone(error) {
  throw /^E(CONN|PIPE)/.test(error.code) ? new ServerGone() : error;
}

/** Asks again, for a minute at most, until a server and its database are there to answer. */
export async function persist(ask) {
  for (const end = Date.now() + 60_000; ;) {
    try {
      return await ask().catch(whenGone);
    } catch (error) {
      const isAway = error instanceof ServerGone || error.code === 'storeFailed';
      if (!isAway || Date.now() > end) throw error;
      await sleep(20);
    }
  }
}

export class Ledger {
  /** Acknowledged actions. */
  count = 0;
  /** Writes that were answered 503. */
  refusals = 0;
  /** Writes that had been made already when they were sent again. */
  replays = 0;
  /** Is given each game as it is made. */
  onGame = () => {};
  #games = [];
  #players = [];

  static async open(server, random) {
    const ledger = Object.assign(new Ledger(), { server, random });
    ledger.#players = (await server.guests(PLAYERS)).map((user) => ({ user, writes: 0 }));
    return ledger;
  }

  // A write is kept until it succeeds, and always sent with the same key.
  async #chooseWrite({ user, game }) {
    if (!game || game.isOver) return { path: '/games', body: TABLE };
    const { items } = await user.get(`/games/${game.id}/legal`).catch(whenGone);
    const body = items[Math.floor(this.random() * items.length)];
    return { path: `/games/${game.id}/actions`, body };
  }

  async #write(player) {
    const { path, body } = (player.unanswered ??= await this.#chooseWrite(player));
    const headers = { 'idempotency-key': `write-${player.writes}` };
    const reply = await player.user.send('POST', path, body, { headers }).catch(whenGone);
    if (reply.status === 503) {
      assert.deepEqual([reply.body.code, reply.headers['retry-after']], ['storeFailed', '1']);
      this.refusals++;
      return;
    }
    assert.ok(reply.status < 300, reply.text);
    if (reply.headers['idempotency-replayed']) this.replays++;
    const { id, version, status } = reply.body;
    if (body === TABLE) {
      player.game = { id, user: player.user, version, shown: version, actions: [] };
      this.#games.push(player.game);
      this.onGame(player.game);
    } else {
      assert.equal(version, ++player.game.version, 'An action was lost or doubled.');
      player.game.actions.push(body);
      this.count++;
    }
    player.game.isOver = status !== 'active';
    player.unanswered = null;
    player.writes++;
  }

  async #listen({ user, game }, streams) {
    if (!game) return;
    const stream = await user.stream(`/games/${game.id}/events`).catch(whenGone);
    streams.push(stream);
    stream.done = (async () => {
      for (let event; (event = await stream.next());)
        game.shown = Math.max(game.shown, event.id ?? 0);
    })();
  }

  /** All play and listen at once, until `isEnough` says so or the server is gone. */
  async play(isEnough) {
    const streams = [];
    const keepPlaying = async (player) => {
      await this.#listen(player, streams);
      while (!isEnough()) await this.#write(player);
    };
    const outcomes = await Promise.allSettled(this.#players.map(keepPlaying));
    streams.forEach((stream) => stream.close());
    await Promise.all(streams.map(({ done }) => done));
    for (const { reason } of outcomes) if (reason && !(reason instanceof ServerGone)) throw reason;
  }

  /** Likewise, but they do not listen, and nobody gives up for want of an answer. */
  async playThroughFaults(isEnough) {
    const keepPlaying = async (player) => {
      while (!isEnough() || player.unanswered) {
        await persist(() => this.#write(player));
        if (player.unanswered) await sleep(20);
      }
    };
    await Promise.all(this.#players.map(keepPlaying));
  }

  playMore(count) {
    const goal = this.count + count;
    return this.play(() => this.count >= goal);
  }

  /** Reads the games in play, which shows what the server's cache holds. */
  async look() {
    for (const { user, game } of this.#players) {
      if (game) game.shown = Math.max(game.shown, (await user.get(`/games/${game.id}`)).version);
    }
  }

  async assertNothingLost() {
    for (const { user, game } of this.#players) {
      if (!game) continue;
      const { body } = await user.send('GET', `/games/${game.id}`);
      assert.ok(body.version >= Math.max(game.version, game.shown), 'A version was lost.');
    }
  }

  /** Once every write has its answer, the stored history is exactly what was acknowledged. */
  async assertHistories() {
    for (const player of this.#players) while (player.unanswered) await this.#write(player);
    for (const { user, id, actions } of this.#games) {
      const entries = await user.all(`/games/${id}/history`);
      assert.deepEqual(
        entries.flatMap(({ action }) => action ?? []),
        actions,
      );
    }
    assert.equal(await assertVerifies(this.server.db), this.#games.length);
  }
}
