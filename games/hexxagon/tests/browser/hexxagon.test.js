import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, startGame } from '../../../../tests/support/games.js';
import { assertApart, checkSideways, pointAt } from '../../../../tests/browser/boards.js';
import { checkScreen, screenshot, useSite } from '../../../../tests/browser/support.js';
import { button, region, see } from '../../../../tests/browser/tables.js';

const site = useSite();
const cell = (page, id) => page.locator(`[data-cell="${id}"]`);
const count = (page, selector) => page.locator(selector).count();

/** The names on the cells that are not dimmed. */
function litNames(page) {
  return page.locator('.hexx-name').evaluateAll((tags) => {
    const veil = document.querySelector('.hexx-veil');
    const placeOf = (tag) => new DOMPoint(tag.getAttribute('x'), tag.getAttribute('y'));
    return tags.filter((tag) => !veil.isPointInFill(placeOf(tag)))
      .map((tag) => tag.textContent).sort();
  });
}

async function openGame(fields, options) {
  const players = await site.server.guests(2);
  const game = await startGame(players, fields);
  const page = await site.open(`/games/${game.id}`, { as: players[0], ...options });
  return { page, game, rival: players[1] };
}

test('on a phone, a jump shows what it will turn, and the reply what it did', async () => {
  const fields = { ruleset: 'ataxx', options: { fen: 'x2o3/3o3/2-4/o6/7/7/6x x 0 1' } };
  const { page, game, rival } = await openGame(fields, { device: 'phone' });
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

test('the keyboard selects, cancels and clones, and the pieces are animated', async () => {
  const { page } = await openGame({ ruleset: 'hexxagon' }, { reducedMotion: 'no-preference' });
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
