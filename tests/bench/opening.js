// How long a player on a slow link waits for a Mythotopia table, until they can move.

import { launchChromium } from '../browser/support.js';
import { endTurn, startGame } from '../support/games.js';
import { startServer } from '../support/server.js';

const LINK = { offline: false, latency: 150, downloadThroughput: 200_000, uploadThroughput: 93_750 };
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

function trafficBefore(time) {
  const entries = ['navigation', 'resource'].flatMap((type) => performance.getEntriesByType(type));
  const fetched = entries.filter((it) => it.transferSize > 0 && it.responseEnd < time);
  return { requests: fetched.length, bytes: fetched.reduce((sum, it) => sum + it.transferSize, 0) };
}

/** In a new tab. */
async function visit(profile, address) {
  const page = await profile.newPage();
  const devtools = await profile.newCDPSession(page);
  await devtools.send('Network.enable');
  await devtools.send('Network.emulateNetworkConditions', LINK);
  await page.goto(address, { waitUntil: 'commit' });
  const time = await page.evaluate(() => globalThis.canMoveAt);
  const traffic = await page.evaluate(trafficBefore, time);
  await page.close();
  return { time, ...traffic };
}

function row(what, visits) {
  const sorted = [...visits].sort((left, right) => left.time - right.time);
  const { time, requests, bytes } = sorted[Math.floor(sorted.length / 2)];
  const seconds = (ms) => (ms / 1000).toFixed(2);
  const range = `${seconds(sorted[0].time)} to ${seconds(sorted.at(-1).time)}`;
  const traffic = `${Math.round(bytes / 1000)} KB; requests: ${requests}`;
  return [what, `${seconds(time)} s`, `${range}; ${traffic}`];
}

export async function opening(rounds) {
  const server = await startServer();
  const browser = await launchChromium({ paints: true });
  try {
    const players = await server.guests(2);
    let game = await startGame(players);
    const playTurn = async () => (game = await endTurn(players[game.toMove[0]], game));
    for (let turn = 0; turn < TURNS_PLAYED; turn++) await playTurn();
    const cookie = { name: 'turnkeep', value: players[game.toMove[0]].token, url: server.url };
    const address = `${server.url}/games/${game.id}`;
    const [first, later] = [[], []];
    for (let round = 0; round < rounds; round++) {
      const profile = await browser.newContext(PHONE);
      await profile.addCookies([cookie]);
      await profile.addInitScript(timeFirstMove);
      first.push(await visit(profile, address));
      await playTurn();
      await playTurn();
      later.push(await visit(profile, address));
      await profile.close();
    }
    return [row('Opening a table: the first visit', first), row('A later visit', later)];
  } finally {
    await browser.close();
    await server.stop();
  }
}
