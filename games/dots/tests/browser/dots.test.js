import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertPlaysOffline } from '../../../../tests/browser/failed-moves.js';
import { lastAction, lit, target } from '../../../../tests/browser/kit.js';
import { checkScreen, useSite } from '../../../../tests/browser/support.js';
import { button, see } from '../../../../tests/browser/tables.js';

const site = useSite();

test('lines are drawn by tapping and by keys, on hexagons and with no cover', async () => {
  const me = await site.server.guest();
  const seats = [{ kind: 'me', nickname: 'Ann' }, { kind: 'me', nickname: 'Bob' }];
  const game = await me.post('/games', { ruleset: 'dots', seats, options: { map: 'hex' } });
  const page = await site.open(`/games/${game.id}`, { as: me, device: 'phone' });
  await target(page, 'border:20').tap();
  await button(page, 'Draw').tap();
  await page.getByRole('img', { name: /Line, owned by Ann$/ }).waitFor();
  assert.deepEqual(await lastAction(me, game), { action: 'draw', line: 'border:20' });
  await lit(page).first().waitFor();
  assert.equal(await lit(page).count(), 71);
  await checkScreen(page, 'dots');

  const focused = () => page.locator(':focus').getAttribute('data-target');
  await page.locator('[data-target][tabindex="0"]').focus();
  const first = await focused();
  await page.keyboard.press('ArrowDown');
  const line = await focused();
  assert.notEqual(line, first);
  await page.keyboard.press('Enter');
  await see(page, 'Tap it again to confirm.');
  await page.keyboard.press('Escape');
  assert.equal(await page.locator('.kit .chosen').count(), 0);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await page.getByRole('img', { name: /Line, owned by Bob$/ }).waitFor();
  assert.deepEqual(await lastAction(me, game), { action: 'draw', line });
});

test('a line that is drawn offline is sent later', () =>
  assertPlaysOffline(site, 'dots', 'draw', async (page, { line }) => {
    await target(page, line).tap();
    await button(page, 'Draw').tap();
  }));
