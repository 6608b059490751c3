// The editor loses nothing that was drawn or typed, and a failed request leaves it truthful.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { mazeFile, provincesCsv } from '../support/maps.js';
import { chooseFile, penOn, seeVerdict } from './editor.js';
import { PASSWORD } from '../support/server.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { button, link, region, see } from './tables.js';

const site = useSite();
const nameOf = (page) => page.getByLabel('Map name');
const fieldOf = (page, label) => page.getByLabel(label, { exact: true });
const discsOf = (page) => page.locator('.editor-canvas .bd-disc');
const unsavedNames = async (page) => {
  await page.getByRole('heading', { name: 'Your maps' }).waitFor();
  return page.locator('.map-shelf').first().locator('h3').allTextContents();
};

async function paint(page, tool, size, point) {
  await button(page, tool).tap();
  await page.touchscreen.tap(...(await penOn(page, size)).at(point));
}

async function tapProvince(page, name) {
  const { x, y, width, height } = await page.locator('.bd-label', { hasText: name }).boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.waitForFunction(
    (it) => document.querySelector('.editor-inspector input')?.value === it, name);
}

/** Answers matching requests with a 500, until what it gives is called. */
async function fail(page, path, method) {
  const matches = ({ pathname }) => path.test(pathname);
  await page.route(matches, (route) => route.request().method() === method
    ? route.fulfill({ status: 500, json: { code: 'internal', detail: 'Something went wrong.' } })
    : route.fallback());
  return () => page.unroute(matches);
}

async function openTab(beside, address) {
  const page = await beside.context().newPage();
  await page.goto(address);
  return page;
}

test("a visitor's maps outlast errors, failures, uploads, the tab and logging in", async () => {
  let page = await site.open('/maps', { device: 'phone' });
  await chooseFile(page, 'Upload a map', 'glens.csv', provincesCsv());
  await seeVerdict(page, 'Ready');
  await tapProvince(page, 'Côte');
  await fieldOf(page, 'Strength').fill('700');
  await fieldOf(page, 'Name').fill('Half typ');
  await seeVerdict(page, '1 problem');
  assert.equal(await fieldOf(page, 'Name').inputValue(), 'Half typ');

  const mend = await fail(page, /\/maps\/check$/, 'POST');
  await page.reload();
  await see(page.locator('.editor-canvas'), 'Half typ');
  await see(region(page, 'Problems'), 'could not be checked');
  await screenshot(page, 'editor-unchecked');
  await mend();
  await button(page, 'Unchecked').tap();
  await see(region(page, 'Problems'), 'The strength must be a whole number from 0 to 99');

  await link(page, 'All your maps').tap();
  await chooseFile(page, 'Upload a map', 'dales.csv', provincesCsv());
  await seeVerdict(page, 'Ready');
  const closed = page;
  page = await openTab(closed, '/maps/new?ruleset=mythotopia');
  await closed.close();
  await see(page, 'You have an unsaved map.');
  await screenshot(page, 'editor-offer');
  await link(page, 'Go on with it').tap();
  await see(page.locator('.editor-canvas'), 'Côte');

  await button(page, 'Save').tap();
  await page.getByLabel('Your name').fill('Surveyor');
  await button(page.getByRole('dialog'), 'Save').tap();
  await see(page, 'Saved.');
  await link(page, 'All your maps').tap();
  assert.deepEqual(await unsavedNames(page), ['glens']);
  await page.locator('.map-thumbnail .bd-board').first().waitFor();
  await checkScreen(page, 'maps-unsaved');
  await link(page, 'Go on with glens').tap();
  await see(page.locator('.editor-canvas'), 'Half typ');

  await button(page, 'New board').tap();
  await see(page.getByRole('dialog'), /^\d+ cells$/);
  await page.getByLabel('Across').fill('');
  await see(page, 'Across must be a whole number from 1');
  const mendCutting = await fail(page, /\/tilings\/cut$/, 'POST');
  await page.getByLabel('Across').fill('3');
  await see(page, 'Something went wrong.');
  await screenshot(page, 'editor-new-board-failed');
  await mendCutting();
  await button(page, 'Use this board').tap();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await link(page, 'All your maps').tap();
  assert.deepEqual(await unsavedNames(page), ['glens', 'glens']);
  await button(page, 'Discard glens').first().tap();
  await button(page, 'Discard').tap();
  await page.locator('.map-card').nth(2).waitFor({ state: 'detached' });
  await link(page, 'Go on with glens').tap();
  await see(page.locator('.editor-canvas'), 'Half typ');
});

test('two tabs, another device and a full storage cost no work', async () => {
  const ann = await site.server.guest();
  const { id } = await ann.post('/maps', mazeFile(['S..', '...', '..E'], 'Hook'));
  const page = await site.open(`/maps/${id}`, { as: ann, device: 'phone' });
  await paint(page, 'Treasure spot', 4, [2, 2]);
  await page.waitForURL(/draft=/);
  const address = page.url();

  const other = await openTab(page, address);
  await nameOf(other).fill('Crook');
  await link(other, 'All your maps').tap();
  await paint(page, 'Treasure spot', 4, [1, 2]);
  await link(other, 'Go on with Hook').waitFor();
  assert.deepEqual(await unsavedNames(other), ['Hook', 'Crook']);

  await ann.delete(`/maps/${id}`);
  await button(other, 'Delete Hook').tap();
  await button(other, 'Delete').tap();
  await see(other, 'The maps that you save will be here.');
  await other.close();
  await page.goto(`/maps/${id}`);
  await seeVerdict(page, 'Ready');
  assert.equal(await discsOf(page).count(), 4);
  await button(page, 'Save').tap();
  await see(page, 'Saved.');

  await page.evaluate(() => {
    for (let size = 2 ** 23, count = 0; size >= 1; count++) {
      try {
        localStorage.setItem(`filler${count}`, 'x'.repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await paint(page, 'Treasure spot', 4, [3, 2]);
  await see(page, 'cannot keep your changes');
  await checkScreen(page, 'editor-at-risk');
  await fail(page, /\/maps\/\w/, 'DELETE');
  await button(page, 'Save').tap();
  await button(page, 'Replace it').tap();
  await see(page, 'the old map could not be deleted');
  await page.locator('.editor-at-risk').waitFor({ state: 'detached' });
  await link(page, 'All your maps').tap();
  assert.deepEqual(await unsavedNames(page), ['Crook']);
});

test("a key that is another province's is refused, and swallows nothing", async () => {
  const cut = { tiling: 'square', across: 3, down: 3 };
  const board = await site.server.anonymous.post('/tilings/cut', cut);
  // The last two share a key already.
  board.cells.forEach((cell, index) => {
    const key = `p${Math.min(index, 7)}`;
    const parameters = { key, name: `Land ${index}`, resource: 'food', strength: '2' };
    cell.elements = [{ type: 'province', parameters }];
  });
  const page = await site.open('/maps', { device: 'phone' });
  await chooseFile(page, 'Upload a map', 'lands.json', JSON.stringify(board));
  const typeKey = async (key) => {
    await fieldOf(page, 'Key').fill(key);
    await fieldOf(page, 'Key').press('Enter');
  };
  await button(page, 'Select').tap();
  await tapProvince(page, 'Land 0');
  await typeKey('P1');
  await see(page, 'That is the key of Land 1');
  assert.equal(await fieldOf(page, 'Key').inputValue(), 'p0');
  await screenshot(page, 'editor-key-refused');
  await typeKey('Queen');
  await see(region(page, 'Problems'), 'That key belongs to a card.');
  await region(page, 'Problems').getByRole('listitem').filter({ hasText: 'card' })
    .getByRole('button', { name: 'Show' }).tap();
  await typeKey('p10');
  await page.touchscreen.tap(...(await penOn(page, 3)).at(board.cells[8].center.map(
    (at, axis) => at - Math.min(...board.nodes.map((node) => node.at[axis])))));
  await page.waitForFunction(() => document.querySelector('[name=key]').value === 'p7');
  await typeKey('p8');
  await seeVerdict(page, 'Ready');
  assert.deepEqual(await page.locator('.bd-label').allTextContents(),
    board.cells.map((_, index) => `Land ${index}`));
});

test("a guest's unsaved map fits the phone offline, and goes on to their account", async () => {
  const [guest, owner] = [await site.server.guest(), await site.server.register()];
  const page = await site.open('/maps', { as: guest, device: 'phone' });
  await chooseFile(page, 'Upload a map', 'glens.csv', provincesCsv());
  await seeVerdict(page, 'Ready');
  await page.route('**/api/v1/maps?*', (route) => route.abort());
  await button(page, 'Save').tap();
  await see(page, 'Offline.');
  const { y, height } = await page.locator('.editor-foot').boundingBox();
  assert.ok(y + height <= page.viewportSize().height + 1);

  await page.goto('/login?next=/maps');
  await page.getByLabel('Name').fill(owner.name);
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Log in').tap();
  await see(page, /glens/i);
});
