// The editor loses nothing that was drawn or typed, and a failed request leaves it truthful.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sampleBoard } from '../support/maps.js';
import { PASSWORD } from '../support/server.js';
import { chooseFile, penOn, seeVerdict } from './editor.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { button, link, region, see } from './tables.js';

const site = useSite();
const nameOf = (page) => page.getByLabel('Map name');
const discsOf = (page) => page.locator('.editor-canvas .bd-disc');
const unsavedNames = async (page) => {
  await page.getByRole('heading', { name: 'Your maps' }).waitFor();
  return page.locator('.map-shelf').first().locator('h3').allTextContents();
};

async function seeDiscs(page, count) {
  await discsOf(page).first().waitFor();
  assert.equal(await discsOf(page).count(), count);
}

async function upload(page, name) {
  const file = JSON.stringify(sampleBoard(['H..', '...', '..$'], name));
  await chooseFile(page, 'Upload a map', 'map.json', file);
  await seeVerdict(page, 'Ready');
}

async function paint(page, tool, size, point) {
  await button(page, tool).tap();
  await page.touchscreen.tap(...(await penOn(page, size)).at(point));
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
  await upload(page, 'glens');
  await paint(page, 'Erase', 3, [0.5, 0.5]);
  await seeVerdict(page, '1 problem');

  const mend = await fail(page, /\/maps\/check$/, 'POST');
  await page.reload();
  await seeDiscs(page, 1);
  await see(region(page, 'Problems'), 'could not be checked');
  await screenshot(page, 'editor-unchecked');
  await mend();
  await button(page, 'Unchecked').tap();
  await see(region(page, 'Problems'), 'A board needs a home for each player.');

  await link(page, 'All your maps').tap();
  await upload(page, 'dales');
  const closed = page;
  page = await openTab(closed, '/maps/new?ruleset=sample');
  await closed.close();
  await see(page, 'You have an unsaved map.');
  await screenshot(page, 'editor-offer');
  await link(page, 'Go on with it').tap();
  await seeDiscs(page, 2);

  await button(page, 'Save').tap();
  await page.getByLabel('Your name').fill('Surveyor');
  await button(page.getByRole('dialog'), 'Save').tap();
  await see(page, 'Saved.');
  await link(page, 'All your maps').tap();
  assert.deepEqual(await unsavedNames(page), ['glens']);
  await page.locator('.map-thumbnail .bd-board').first().waitFor();
  await checkScreen(page, 'maps-unsaved');
  await link(page, 'Go on with glens').tap();
  await seeDiscs(page, 1);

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
  await seeDiscs(page, 1);
});

test('two tabs, another device and a full storage cost no work', async () => {
  const ann = await site.server.guest();
  const { id } = await ann.post('/maps', sampleBoard(['H..', '...', '..H'], 'Hook'));
  const page = await site.open(`/maps/${id}`, { as: ann, device: 'phone' });
  await paint(page, 'Cache', 3, [1.5, 1.5]);
  await page.waitForURL(/draft=/);
  const address = page.url();

  const other = await openTab(page, address);
  await nameOf(other).fill('Crook');
  await link(other, 'All your maps').tap();
  await paint(page, 'Cache', 3, [0.5, 1.5]);
  await link(other, 'Go on with Hook').waitFor();
  assert.deepEqual(await unsavedNames(other), ['Hook', 'Crook']);

  await ann.delete(`/maps/${id}`);
  await button(other, 'Delete Hook').tap();
  await button(other, 'Delete').tap();
  await see(other, 'The maps that you save will be here.');
  await other.close();
  await page.goto(`/maps/${id}`);
  await seeVerdict(page, 'Ready');
  await seeDiscs(page, 4);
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
  await paint(page, 'Cache', 3, [2.5, 1.5]);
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

test("a guest's unsaved map fits the phone offline, and follows them with their form", async () => {
  const [guest, owner] = [await site.server.guest(), await site.server.register()];
  const page = await site.open('/maps', { as: guest, device: 'phone' });
  await upload(page, 'glens');
  await page.route('**/api/v1/maps?*', (route) => route.abort());
  await button(page, 'Save').tap();
  await see(page, 'Offline.');
  const { y, height } = await page.locator('.editor-foot').boundingBox();
  assert.ok(y + height <= page.viewportSize().height + 1);

  await page.goto('/new');
  await page.getByLabel('Table name').fill('Carried');
  await page.goto('/login?next=/maps');
  await page.getByLabel('Name').fill(owner.name);
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Log in').tap();
  await see(page, /glens/i);
  await page.goto('/new');
  assert.equal(await page.getByLabel('Table name').inputValue(), 'Carried');
  const keys = await page.evaluate(() => Object.keys(localStorage));
  assert.deepEqual(keys.filter((key) => /\.kept\./.test(key) && !key.includes(owner.id)), []);
});
