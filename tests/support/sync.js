// An app that knows its user's games only from /me/sync.

import assert from 'node:assert/strict';

export class App {
  games = new Map();
  unread = new Map();
  since = '';
  requests = 0;

  constructor(user) {
    this.user = user;
  }

  async page(query, user = this.user) {
    const page = await user.get(`/me/sync?${query}`);
    this.requests++;
    for (const game of page.items) {
      this.games.set(game.id, game);
      this.unread.set(game.id, page.unread[game.id]);
    }
    page.removed.forEach((id) => this.games.delete(id));
    this.since = page.since;
    return page;
  }

  /** Gives the ids that came, sorted. `user` may be the same caller at another server. */
  async sync({ user, limit = '' } = {}) {
    const ids = { items: [], removed: [], unavailable: [] };
    for (let query = `since=${this.since}`; query;) {
      const page = await this.page(`${query}&limit=${limit}`, user);
      ids.items.push(...page.items.map(({ id }) => id));
      ids.removed.push(...page.removed);
      ids.unavailable.push(...page.unavailable);
      query = page.next && `cursor=${page.next}`;
    }
    Object.values(ids).forEach((list) => list.sort());
    return ids;
  }

  /** A sync brings just these games, each as it is, and then another brings nothing. */
  async assertGets(items, removed = [], { user = this.user, limit } = {}) {
    const idsOf = (games) => games.map(({ id }) => id).sort();
    const wanted = { items: idsOf(items), removed: idsOf(removed), unavailable: [] };
    assert.deepEqual(await this.sync({ user, limit }), wanted);
    for (const { id } of items)
      assert.deepEqual(this.games.get(id), await user.get(`/games/${id}`));
    assert.deepEqual(await this.sync({ user }), { items: [], removed: [], unavailable: [] });
  }

  /** After a sync, it has the games that the server lists, each as it is. */
  async assertCatchesUp({ user = this.user, limit } = {}) {
    await this.sync({ user, limit });
    const listed = await user.all('/me/games');
    assert.deepEqual([...this.games.keys()].sort(), listed.map(({ id }) => id).sort());
    for (const { id, unread } of listed) {
      assert.deepEqual(this.games.get(id), await user.get(`/games/${id}`));
      assert.equal(this.unread.get(id), unread);
    }
  }
}

export async function syncedApp(user) {
  const app = new App(user);
  await app.sync();
  return app;
}
