// How few round trips a table takes to open, and what a page does when it cannot have its files.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { startBalancer } from './balancer.js';
import { checkScreen, useSite } from './support.js';
import {
  OPEN_GAME, boardOf, button, createTable, link, see, seeStatus, startDuel,
} from './tables.js';

// A browser has six connections to a host, so a seventh file would wait for another round trip.
const FILES_AT_ONCE = 6;

const site = useSite();

const canMove = (page) => button(page, 'End turn').waitFor();

/** Missing files are logged as errors, which would fail the test. */
async function openPhone(options) {
  const page = await site.open(null, { device: 'phone', ...options });
  page.removeAllListeners('console');
  return page;
}

test('a table takes two round trips at first, and one after that', async (t) => {
  const { game, path, mover, waiter } = await startDuel(site.server, { visibility: 'private' });
  const balancer = await startBalancer(t, site.server);
  const headers = { cookie: `turnkeep=${mover.token}` };
  const text = await (await fetch(site.server.url + path, { headers })).text();
  const linked = [...text.matchAll(/(?:href|src)="?([^" >]+(?:\.js|\.css|\/setup))/g)];
  const files = linked.map(([, address]) => address);
  assert.ok(files.length <= FILES_AT_ONCE, files.join());
  const answerOnly = (paths) => (asked) => paths.includes(asked.replace('/old/', '/')) && 'old';

  const page = await site.open(null, { as: mover, device: 'phone' });
  balancer.choose = answerOnly([path, ...files]);
  await page.goto(balancer.url + path, { waitUntil: 'commit' });
  await canMove(page);

  await page.goto('about:blank');
  await endTurn(mover, game);
  const { version } = await endTurn(waiter, game);
  balancer.choose = answerOnly([path]);
  await page.goto(balancer.url + path, { waitUntil: 'commit' });
  await page.locator(`[data-version="${version}"]`).waitFor();
  await canMove(page);

  // With two seats, requests name one.
  const { id } = await createTable(mover, [{ kind: 'me' }]);
  await page.goto('about:blank');
  balancer.choose = answerOnly([`/games/${id}`, `/api/v1/games/${id}/setup`]);
  await page.goto(`${balancer.url}/games/${id}`, { waitUntil: 'commit' });
  await page.locator('.stage button').first().tap();
  await canMove(page);
});

test("from a list, the legal moves are fetched beside the setup and the game's code", async (t) => {
  const { mover } = await startDuel(site.server, { name: 'Duel' });
  const balancer = await startBalancer(t, site.server);
  const page = await site.open(balancer.url, { as: mover, device: 'phone' });
  await see(page, 'Duel');
  const awaited = [/\/legal/, /\/setup$/, /sample-\w+\.js$/, /sample-\w+\.css$/];
  balancer.choose = (path) => !awaited.some((it) => it.test(path)) && 'old';
  const asked = awaited.map((it) => page.waitForRequest(it));
  await Promise.all([...asked, page.getByText('Duel').tap()]);
});

test('the legal moves in the page are dropped once the game has moved on', async () => {
  const players = await site.server.guests(2);
  const game = await startGame(players, OPEN_GAME);
  const page = await site.open(null, { as: players[0], device: 'phone' });
  await page.route('**/setup', async (route) => {
    await players[0].post(`/games/${game.id}/actions`, { action: 'step', to: 1 });
    await players[1].post(`/games/${game.id}/actions`, { action: 'pass' });
    await page.waitForFunction(() => globalThis.versionsHeard === 2);
    await route.continue();
  });
  await page.addInitScript(() => {
    globalThis.versionsHeard = 0;
    globalThis.EventSource = class extends EventSource {
      constructor(address) {
        super(address);
        this.addEventListener('game', () => setTimeout(() => globalThis.versionsHeard++));
      }
    };
  });
  await page.goto(`/games/${game.id}`, { waitUntil: 'commit' });
  await button(page, 'Step to 4').waitFor();
});

test('an open page carries on through an upgrade, and reloads when it needs a file', async (t) => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  const balancer = await startBalancer(t, site.server);
  const page = await openPhone({ as: waiter });
  await page.goto(balancer.url + path);
  await boardOf(page).waitFor();
  balancer.choose = () => 'new';
  await site.server.restart();
  await endTurn(mover, game);
  await seeStatus(page, 'Your turn');
  await page.locator('.table a[href="/"]').first().tap();
  await see(page, 'Your turn');
  assert.equal(balancer.pages, 1);

  await link(page.getByRole('article'), 'Maps').first().tap();
  await see(page, 'Draw one for Sample');
  assert.equal(balancer.pages, 2);
});

test('a table opens while old and new servers take the requests by turns', async (t) => {
  const { path, mover } = await startDuel(site.server);
  const balancer = await startBalancer(t, site.server);
  // Each address goes first to the release that did not send the page.
  const counts = new Map([[path, 1]]);
  balancer.choose = (asked) => {
    counts.set(asked, (counts.get(asked) ?? 0) + 1);
    return (counts.get(asked) % 2 === 0) === asked.includes('/new/') ? 'new' : 'old';
  };
  const page = await openPhone({ as: mover });
  await page.goto(balancer.url + path, { waitUntil: 'commit' });
  await canMove(page);
  const { pages } = balancer;
  assert.equal(pages, 3);

  await page.locator('.table a[href="/"]').first().tap();
  await link(page.getByRole('article'), 'Maps').first().tap();
  await see(page, 'Draw one for Sample');
  assert.equal(balancer.pages, pages);
});

test('a page whose files no server has stops reloading, and says so', async (t) => {
  const balancer = await startBalancer(t, site.server);
  balancer.choose = (path) => (path.endsWith('.js') ? 'new' : 'old');
  const page = await openPhone();
  await page.goto(`${balancer.url}/login`, { waitUntil: 'commit' });
  await see(page, 'This page did not load');
  assert.equal(balancer.pages, 5);
  await checkScreen(page, 'not-loaded');
  balancer.choose = () => 'new';
  await link(page, 'Try again').tap();
  await page.getByLabel('Password').waitFor();
});

test('a browser that is too old is told so', async () => {
  const page = await site.open(null, { device: 'phone' });
  await page.addInitScript(() => delete AbortSignal.any);
  await page.goto('/');
  await see(page, 'This browser is too old');
  await checkScreen(page, 'too-old');
  assert.equal(await page.locator('body > *').count(), 1);
});
