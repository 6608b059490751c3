import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startGame } from '../../../../tests/support/games.js';
import { assertApart, checkSideways, pointAt } from '../../../../tests/browser/boards.js';
import { assertSaysItFailed } from '../../../../tests/browser/failed-moves.js';
import { screenshot, useSite } from '../../../../tests/browser/support.js';
import { assertRefusedAt, button, see } from '../../../../tests/browser/tables.js';
import { cell, count, litNames, openGame } from './board.js';

const site = useSite();

test('three seats fit a phone either way up, and the board has the names of the log', async () => {
  const players = await site.server.guests(3);
  const page = await site.open(null, { as: players[0], device: 'phone' });
  const parts = ['.viewport', '.hexx-scores li', '.hexx-footer p', '.hexx-key'];
  for (const map of ['classic', 'rosette']) {
    const game = await startGame(players, { ruleset: 'hexxagon', options: { map } });
    await page.goto(`/games/${game.id}`);
    const clone = page.getByRole('button', { name: /^Clone to/ }).first();
    const name = (await clone.getAttribute('aria-label')).split(' ').at(-1);
    await checkSideways(page, `hexxagon-${map}`, parts);
    await assertApart(page, parts);
    await assertApart(page, ['.hexx-cell'], ['.viewport-buttons']);
    const names = await page.locator('.hexx-name').allTextContents();
    assert.equal(new Set(names).size, await count(page, '.hexx-cell'));
    await screenshot(page, `hexxagon-${map}`);
    await clone.tap();
    await pointAt(page, `cloned to ${name}.`);
    assert.deepEqual(await litNames(page), [name]);
  }
});

test('the keyboard selects, cancels and clones, and the pieces are animated', async () => {
  const animated = { reducedMotion: 'no-preference' };
  const { page } = await openGame(site, { ruleset: 'hexxagon' }, animated);
  await button(page, 'Clone to e8').waitFor();
  await see(page, 'Land beside rivals');
  await page.evaluate(() => {
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...args) {
      document.body.dataset.animated = this.getAttribute('class');
      return animate.apply(this, args);
    };
  });
  await cell(page, '0,-4').focus();
  await page.keyboard.press('Enter');
  await see(page, 'Choose where it goes');
  await page.keyboard.press('Escape');
  assert.equal(await count(page, '.hexx-cell.selected'), 0);
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await see(page.locator('.log-entry'), 'cloned to e8.');
  assert.equal(await page.evaluate(() => document.activeElement.dataset.cell), '0,-3');
  assert.equal(await page.evaluate(() => document.body.dataset.animated), 'hexx-piece');
});

test('a clone that the server fails can be made again', async () => {
  const { page } = await openGame(site, { ruleset: 'hexxagon' }, { device: 'phone' });
  await assertSaysItFailed(page, () => button(page, 'Clone to e8').tap(), button(page, 'Undo'));
});

test('the form refuses a starting position on hexagons', async () => {
  const as = await site.server.guest();
  const page = await site.open('/new?ruleset=hexxagon', { as, device: 'phone' });
  await page.getByLabel('Starting position', { exact: true }).fill('x5o/7/7/7/7/7/o5x x');
  const sentence = '“Starting position” is only for the Ataxx squares.';
  await assertRefusedAt(page, 'Create the table', 'Starting position', sentence);
});
