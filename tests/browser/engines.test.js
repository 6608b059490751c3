// A whole game in each of the engines that the other tests do not use.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useServer } from '../support/server.js';
import { ENGINES, openWindow } from './engines.js';
import { GAMES, SCRIPTS, startAny } from './shelf.js';
import { createTable, followLink } from './tables.js';

const ROUNDS = 4;

// With the clock stopped there is no heartbeat, which would free an event that is held back.
const server = useServer({ fakeClock: true });

function watchForTrouble() {
  const troubles = (window.troubles = []);
  for (const type of ['error', 'unhandledrejection', 'securitypolicyviolation']) {
    window.addEventListener(type, (event) => {
      if (event.reason?.name !== 'AbortError') troubles.push(`${event.reason ?? event.message}`);
    });
  }
}

for (const engine of Object.keys(ENGINES)) {
  test(`${engine} plays against a bot to the end, and draws every game's board`, async (t) => {
    const me = await server.guest();
    const bot = { kind: 'bot', level: 'easy' };
    const { id } = await createTable(me, [bot], { options: { maxRounds: ROUNDS } });
    const page = await openWindow(t, engine);
    await page.logIn(me);
    await page.goto(`${server.url}/games/${id}`);
    await page.evaluate(watchForTrouble);

    /** The game once the bot has moved, and the page shows it. */
    async function afterBot(after) {
      let game = await me.get(`/games/${id}?after=${after}`);
      while (game.status === 'active' && !game.toMove.includes(game.you)) {
        game = await me.get(`/games/${id}?after=${game.version}`);
      }
      await page.waitFor((it) => !!document.querySelector(`[data-version="${it}"]`), game.version);
      return game;
    }
    let game = await afterBot(0);
    const fetched = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
    assert.equal(fetched.filter((name) => name.endsWith('/setup')).length, 1);
    while (game.status === 'active') {
      await page.click('[data-action=endTurn]');
      game = await afterBot(game.version);
    }
    await page.see('.result-layer', 'The last round was played.');

    for (const ruleset of [...GAMES, ...SCRIPTS]) {
      await page.evaluate(followLink, (await startAny(me, ruleset)).path);
      await page.waitFor(() => !!document.querySelector('#main:not([aria-busy]) .board-root svg'));
    }
    assert.deepEqual(await page.evaluate(() => window.troubles), []);
  });
}
