import assert from 'node:assert/strict';
import { test } from 'node:test';
import { sampleBoard } from '../support/maps.js';
import { assertUncovered } from './boards.js';
import { chooseFile, penOn, seeVerdict } from './editor.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { HOSTILE_NAME, assertNoMarkup, button, link, region, see } from './tables.js';

const site = useSite();

test('the line with a stray byte is pointed out, however far down it is', async () => {
  const page = await site.open('/maps', { device: 'phone' });
  const file = (mark) => Buffer.concat([
    Buffer.from(`${mark}key,name\n${'alder,Zürich\n'.repeat(7)}birch,Birch`), Buffer.from([0x92])]);
  await chooseFile(page, 'Upload a map', 'glens.csv', file(''));
  const preview = page.getByRole('list', { name: 'Preview' });
  await see(preview, 'ZÃ¼rich');
  const marked = preview.getByRole('listitem').filter({ hasText: 'Not UTF-8' });
  assert.deepEqual(await marked.locator('b').allTextContents(), ['Line 9']);
  await screenshot(page, 'map-stray-byte');
  await button(page, 'Close').click();

  await chooseFile(page, 'Upload a map', 'glens.csv', file('\uFEFF'));
  await see(page.getByRole('dialog', { name: 'That file cannot be used' }), 'Line 9 is not text');
});

test('editing and deleting a map leave the games on it as they were', async () => {
  const ann = await site.server.guest();
  const { id } = await ann.post('/maps', sampleBoard(['H..', '...', '...'], HOSTILE_NAME));
  const game = await ann.post('/games', {
    ruleset: 'sample',
    seats: [{ kind: 'me' }],
    options: { map: id },
  });
  const setup = await ann.get(`/games/${game.id}/setup`);

  const page = await site.open('/maps', { as: ann, device: 'phone' });
  await page.locator('.map-thumbnail').scrollIntoViewIfNeeded();
  await page.locator('.map-thumbnail svg').waitFor();
  await checkScreen(page, 'maps');
  await assertNoMarkup(page);
  await link(page, `Edit ${HOSTILE_NAME}`).click();
  await seeVerdict(page, 'Ready');
  await button(page, 'Fence').tap();
  await page.touchscreen.tap(...(await penOn(page, 3)).at([1, 0.5]));
  await button(page, 'Save').click();
  await button(page, 'Replace it').click();
  await see(page, 'Saved.');
  const [edited, ...others] = await ann.all('/maps');
  assert.deepEqual(others, []);
  const { board } = await ann.get(`/maps/${edited.id}`);
  const fenced = board.borders.filter(({ elements }) => elements?.[0].type === 'fence');
  assert.deepEqual(fenced.map(({ cells }) => cells), [['0,0', '1,0']]);

  await link(page, 'All your maps').click();
  await button(page, `Delete ${HOSTILE_NAME}`).click();
  await button(page, 'Delete').click();
  await see(page, 'The maps that you save will be here.');

  assert.deepEqual(await ann.get(`/games/${game.id}/setup`), setup);
  await page.goto(`/games/${game.id}`);
  await button(page, 'Step to 1').tap();
  await see(page, 'is on 1');
});

test('the keyboard can paint, and a problem is marked in place despite holes', async () => {
  const page = await site.open('/maps');
  await chooseFile(page, 'Upload a map', 'row.json', JSON.stringify(sampleBoard(['H....'])));
  await seeVerdict(page, 'Ready');
  const board = page.getByRole('application');
  async function press(tool, ...keys) {
    await button(page, tool).press('Enter');
    for (const key of keys) await board.press(key);
  }
  const toTheEnd = Array(5).fill('ArrowRight');
  await press('Home', ...toTheEnd, 'Enter');
  await press('Cut out', ...toTheEnd, 'ArrowLeft', 'Enter');
  await see(region(page, 'Problems'), 'No way leads from this home.');
  const mark = await page.locator('.editor-glow.faulty path:not(.wide)').boundingBox();
  const home = await page.locator('.editor-canvas .bd-disc').last().boundingBox();
  assert.ok(Math.abs(mark.x + mark.width / 2 - (home.x + home.width / 2)) < 1);
  await press('Home', ...toTheEnd, 'Delete');
  await seeVerdict(page, 'Ready');
});

test("the editor's buttons cover nothing of the board", async () => {
  const page = await site.open('/maps/new?ruleset=sample', { device: 'phone' });
  await assertUncovered(page, 'viewport-editor', '.editor-canvas .bd-ground');
});

test('the maps page offers only what the games here can use', async () => {
  const page = await site.open(null);
  const sample = await site.server.anonymous.get('/rulesets/sample');
  let items = [sample];
  await page.route(/\/rulesets(\?|$)/, (route) => route.fulfill({ json: { items, next: null } }));
  await page.goto('/maps');
  await see(page, /^Have a file\? A map from this editor\.$/);
  items = [{ ...sample, maps: null }];
  await page.goto('/maps/new');
  await see(page, 'No game here is played on maps of your own.');
});
