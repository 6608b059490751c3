import assert from 'node:assert/strict';
import { test } from 'node:test';
import { playUntil } from '../../../../tests/browser/kit.js';
import { checkScreen, useSite } from '../../../../tests/browser/support.js';
import { button, region, see } from '../../../../tests/browser/tables.js';

const site = useSite();

test('two bid on one device, with a cover between them, and come to a result', async () => {
  const me = await site.server.guest();
  const seats = [{ kind: 'me', nickname: 'Ann' }, { kind: 'me', nickname: 'Bob' }];
  const game = await me.post('/games', { ruleset: 'goofspiel', seats });
  const page = await site.open(`/games/${game.id}`, { as: me, device: 'phone' });
  await button(page, 'I am Ann').tap();
  await button(page, 'King of clubs').tap();
  await checkScreen(page, 'goofspiel');
  await button(page, 'Bid').tap();
  await see(page, 'Pass the device to Bob');
  assert.equal(await page.locator('.kit').count(), 0);
  await button(page, 'I am Bob').tap();
  await button(page, 'Ace of hearts').tap();
  assert.equal(await page.getByLabel('of clubs').count(), 0);
  await button(page, 'Bid').tap();
  await page.locator('.log-entry', { hasText: 'Ann bids the king of clubs.' })
    .waitFor({ state: 'attached' });

  await playUntil([me, me], game, ({ result }) => result);
  await see(region(page, 'Result'), 'The last prize has been bid for.');
  await page.locator('.chart-place svg').first().waitFor();
  await checkScreen(page, 'goofspiel-result');
});
