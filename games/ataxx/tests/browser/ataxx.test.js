import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act } from '../../../../tests/support/games.js';
import { pointAt } from '../../../../tests/browser/boards.js';
import { assertPlaysOffline } from '../../../../tests/browser/failed-moves.js';
import { checkScreen, screenshot, useSite } from '../../../../tests/browser/support.js';
import { button, region, see } from '../../../../tests/browser/tables.js';
import { cell, count, litNames, openGame } from '../../../hexxagon/tests/browser/board.js';

const site = useSite();

test('on a phone, a jump shows what it will turn, and the reply what it did', async () => {
  const fields = { ruleset: 'ataxx', options: { fen: 'x2o3/3o3/2-4/o6/7/7/6x x 0 1' } };
  const { page, game, rival } = await openGame(site, fields, { device: 'phone' });
  await button(page, 'Clone to b7').waitFor();
  assert.equal(await count(page, '.hexx-target.jump'), 0);
  await cell(page, 'a7').tap();
  assert.equal(await count(page, '.hexx-target.clone'), 3);
  assert.equal(await count(page, '.hexx-target.jump'), 4);
  await checkScreen(page, 'ataxx-selected');

  await button(page, 'Jump to c7, turning 2 pieces').tap();
  await see(page, 'Waiting for');
  await act(rival, game, { action: 'jump', from: 'a4', to: 'b6' });
  await button(page, `c7: ${rival.name}`).waitFor();
  await page.locator('.hexx-arrow').waitFor();
  assert.equal(await count(page, '.hexx-ring.turned'), 1);
  assert.deepEqual(await page.locator('.hexx-scores strong').allTextContents(), ['3', '2']);

  await pointAt(page, 'jumped from a7 to c7');
  assert.deepEqual(await litNames(page), ['a7', 'c7', 'd6', 'd7']);
  await screenshot(page, 'ataxx-pointed');
});

test("undo takes back a bot's reply with the move, and the log marks both", async () => {
  const me = await site.server.guest();
  const seats = [{ kind: 'me' }, { kind: 'bot', level: 'easy' }];
  const game = await me.post('/games', { ruleset: 'ataxx', seats });
  const page = await site.open(`/games/${game.id}`, { as: me, device: 'phone' });
  await button(page, 'Clone to b7').tap();
  await page.locator('.log-entry', { hasText: 'Easy bot' }).waitFor({ state: 'attached' });
  await button(page, 'Undo').tap();
  await button(page, 'Clone to b7').waitFor();
  await page.locator('.log-entry.undone', { hasText: 'Easy bot' }).waitFor({ state: 'attached' });
  assert.equal(await count(page, '.log-entry.undone'), 2);
  assert.deepEqual((await me.get(`/games/${game.id}`)).state, game.state);
  await page.getByRole('button', { name: /^Log/ }).tap();
  await screenshot(page, 'undo-against-bot');
});

test('a position typed into the form is played: a forced pass, and a draw', async () => {
  const page = await site.open('/new?ruleset=ataxx&with=bots', { as: await site.server.guest() });
  await page.getByLabel('Starting position').evaluate((field) => {
    field.closest('details')?.setAttribute('open', '');
  });
  await page.getByLabel('Starting position').fill('7/7/7/7/4ooo/4ooo/4oox x 99 1');
  await page.getByLabel('Shuffle the seats').uncheck();
  await page.getByLabel('Starting position').press('Enter');
  await see(page, 'A draw in 1 move');
  await button(page, 'Pass').click();
  await see(region(page, 'Result'), '100 moves went by without a clone');
});

test('a clone is made with no connection', () =>
  assertPlaysOffline(site, 'ataxx', 'clone', (page) => button(page, /^Clone to/).first().tap()));
