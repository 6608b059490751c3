// How long a player on a slow link waits for a Mythotopia table, until they can move.

import { launchChromium } from '../browser/support.js';
import { endTurn, startGame } from '../support/games.js';
import { startServer } from '../support/server.js';
import { slowLink } from './slow-link.js';

const LINK = { roundTripMs: 150, bitsPerSecond: 1_600_000 };
const PHONE = { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true };
const TURNS_PLAYED = 20;

// In the page: the time from the start of the navigation to the first frame that offers a move.
function timeFirstMove() {
  const { promise, resolve } = Promise.withResolvers();
  globalThis.canMoveAt = promise;
  const usable = '[data-key=verb-endTurn]:not(:disabled, [aria-disabled=true])';
  const observer = new globalThis.MutationObserver(() => {
    if (!globalThis.document.querySelector(usable)) return;
    observer.disconnect();
    globalThis.requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
  });
  observer.observe(globalThis.document, { subtree: true, childList: true, attributes: true });
}

/** In a new tab, and with no connection left from the visit before. */
async function visit(profile, link, game) {
  const page = await profile.newPage();
  link.reset();
  await page.goto(`${link.url}/games/${game.id}`, { waitUntil: 'commit' });
  const time = await page.evaluate(() => globalThis.canMoveAt);
  const bytes = link.bytesDown;
  await page.evaluate(() => navigator.serviceWorker.ready);
  await page.close();
  return { time, bytes };
}

function row(what, visits) {
  const sorted = [...visits].sort((left, right) => left.time - right.time);
  const { time, bytes } = sorted[Math.floor(sorted.length / 2)];
  const seconds = (ms) => (ms / 1000).toFixed(2);
  const range = `${seconds(sorted[0].time)} to ${seconds(sorted.at(-1).time)}`;
  return [what, `${seconds(time)} s`, `${range}, ${Math.round(bytes / 1000)} KB`];
}

async function visitTwice(server, browser, link) {
  const players = await server.guests(2);
  let game = await startGame(players, { ruleset: 'mythotopia' });
  async function playTurns(count) {
    for (let turn = 0; turn < count; turn++) game = await endTurn(players[game.toMove[0]], game);
  }
  await playTurns(TURNS_PLAYED);
  const profile = await browser.newContext(PHONE);
  const { token } = players[game.toMove[0]];
  await profile.addCookies([{ name: 'turnkeep', value: token, url: link.url }]);
  await profile.addInitScript(timeFirstMove);
  const first = await visit(profile, link, game);
  await playTurns(2);
  const later = await visit(profile, link, game);
  await profile.close();
  return { first, later };
}

export async function opening(rounds) {
  const server = await startServer();
  const browser = await launchChromium({ isTimed: true });
  const rows = [];
  try {
    for (const handshakes of [false, true]) {
      const link = await slowLink(server, { ...LINK, handshakes });
      const trials = [];
      while (trials.length < rounds) trials.push(await visitTwice(server, browser, link));
      link.close();
      for (const which of ['first', 'later']) {
        const what = `A table's ${which} visit${handshakes ? ', with handshakes' : ''}`;
        rows.push(row(what, trials.map((trial) => trial[which])));
      }
    }
    return rows;
  } finally {
    await browser.close();
    await server.stop();
  }
}
