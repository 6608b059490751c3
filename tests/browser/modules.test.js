// The shell beside any game's module: a missing one, a new one, and several in one visit.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addAdmin } from '../support/commands.js';
import { GAMES, startAny } from './shelf.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { button, createTable, followLink, link, see } from './tables.js';

const site = useSite();

function countLoads(page) {
  const loads = { count: 0 };
  page.on('request', (request) => (loads.count += request.isNavigationRequest()));
  return loads;
}

test('a game with no module has a picture and rules, and says that it has no table', async () => {
  const page = await site.open('/', { as: await addAdmin(site.server, 'Root'), device: 'phone' });
  const loads = countLoads(page);
  const card = page.getByRole('article').filter({ hasText: 'Bids' });
  await card.locator('.cover-art').evaluate((picture) => picture.decode());
  await screenshot(page, 'shelf');
  await button(card, 'Play a bot').tap();
  await see(page, 'Bids has no table in the browser');
  assert.doesNotMatch(await page.locator('body').innerText(), /connection/);
  await checkScreen(page, 'no-table');
  const path = new URL(page.url()).pathname;
  await link(page, 'Read the rules').tap();
  await see(page, 'How to play Bids');

  await page.evaluate(followLink, `/admin${path}`);
  await button(page, 'Show the secrets').tap();
  await see(page, 'This game has no table in the browser.');
  assert.equal(loads.count, 0);
});

test("a page from before a game's module was added reloads to fetch it", async () => {
  const page = await site.open(null);
  await page.route('**/rules/sample', async (route) => {
    const response = await route.fetch();
    const body = (await response.text()).replace('"games/sample"', '"games/former"');
    await route.fulfill({ response, body });
  }, { times: 1 });
  const loads = countLoads(page);
  await page.goto('/rules/sample', { waitUntil: 'commit' });
  await see(page, 'How to play Sample');
  assert.equal(loads.count, 2);
});

test("a game's styles do not reach the next game, which may be a copy of it", async () => {
  const me = await site.server.guest();
  const [sample, other] = [await startAny(me, 'sample'), await startAny(me, GAMES[0])];
  const page = await site.open(sample.path, { as: me });
  const displayOfProbe = () => page.evaluate(() => {
    const probe = Object.assign(document.createElement('div'), { className: 'sample-table' });
    return getComputedStyle(document.head.appendChild(probe)).display;
  });
  async function visit(address) {
    await page.locator('#main:not([aria-busy]) > *').waitFor();
    await page.evaluate(followLink, address);
    await page.locator('#main:not([aria-busy]) > *').waitFor();
  }
  for (const [address, display] of [
    [other.path, 'block'], ['/rules/sample', 'grid'], [`/rules/${GAMES[0]}`, 'block'],
    [sample.path, 'grid'], [other.path, 'block'],
  ]) {
    await visit(address);
    assert.equal(await displayOfProbe(), display, address);
  }
  await visit(`/games/${(await createTable(me, [{ kind: 'open' }])).id}`);
  await button(page, 'Rules').click();
  await see(page, 'How to play Sample');
  assert.equal(await displayOfProbe(), 'grid');
});
