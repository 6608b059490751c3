// Provinces in the editor, from a spreadsheet or painted, and at the table afterwards.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { startGame } from '../../../../tests/support/games.js';
import { cyrillicCsv, provincesCsv } from '../../../../tests/support/maps.js';
import { assertUncovered } from '../../../../tests/browser/boards.js';
import { chooseFile, penOn, seeVerdict } from '../../../../tests/browser/editor.js';
import { checkScreen, screenshot, useSite } from '../../../../tests/browser/support.js';
import {
  HOSTILE_NAME, assertNoMarkup, button, link, region, see, seeStatus,
} from '../../../../tests/browser/tables.js';
import { endTurn } from './player.js';

const site = useSite();
const fieldOf = (page, label) => page.getByLabel(label, { exact: true });

async function exported(page, format) {
  await button(page, 'Import or export').click();
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    button(page, `Export ${format}`).click(),
  ]);
  await button(page, 'Close').click();
  return readFile(await file.path(), 'utf8');
}

async function startAgainstBot(page) {
  await page.getByRole('radio', { name: 'Bots' }).check();
  await page.getByLabel('Shuffle the seats').uncheck();
  await button(page, 'Create the table').click();
  await seeStatus(page, 'Your turn');
}

async function tapProvince(page, name) {
  const { x, y, width, height } = await page.locator('.bd-label', { hasText: name }).boundingBox();
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.waitForFunction(
    (it) => document.querySelector('.editor-inspector input')?.value === it, name);
}

test('a sheet that is not UTF-8 is previewed in the encoding that the player chooses', async () => {
  const page = await site.open('/maps', { as: await site.server.guest(), device: 'phone' });
  const preview = page.getByRole('list', { name: 'Preview' });
  const choose = (value) => page.getByLabel('Encoding', { exact: true }).selectOption(value);
  await chooseFile(page, 'Upload a map', 'glens.csv', cyrillicCsv());
  await see(preview, 'Îëüõà');
  await choose('shift_jis');
  await see(page, 'The file is not in this encoding.');
  assert.ok(await button(page, 'These look right').isDisabled());
  await choose('windows-1251');
  await see(preview, 'Ольха');
  await checkScreen(page, 'map-encoding');
  await button(page, 'These look right').click();
  await see(page.locator('.editor-canvas'), 'Ольха');
});

test('a semicolon-separated CSV is mended, uploaded and played', async () => {
  const page = await site.open('/maps');
  await chooseFile(page, 'Upload a map', 'glens.csv', provincesCsv().replace(';p9;', ';p99;'));
  await see(page.getByRole('dialog'), 'Row 8, column I');
  await screenshot(page, 'maps-csv-problems');
  await button(page, 'Close').click();

  await chooseFile(page, 'Upload a map', 'glens.csv', provincesCsv());
  await seeVerdict(page, 'Ready');
  const { x, y, width, height } = await page
    .locator('.bd-label', { hasText: 'Côte' })
    .boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await page.getByLabel('Name', { exact: true }).fill(HOSTILE_NAME);
  await page.getByLabel('Strength').fill('7');
  await page.getByLabel('Rugged').check();
  await seeVerdict(page, 'Ready');
  await screenshot(page, 'editor-typed');
  await button(page, 'Save and play').click();
  await page.getByLabel('Your name').fill('Cartographer');
  await button(page.getByRole('dialog'), 'Save').click();

  const choice = page.getByLabel('Map', { exact: true }).locator('option:checked');
  assert.equal(await choice.textContent(), 'glens');
  await startAgainstBot(page);
  await page.getByRole('button', { name: /^Åsby/ }).first().waitFor({ state: 'attached' });
  await screenshot(page, 'mythotopia-own-map');
  const { map } = await site.server.admin.get(`${new URL(page.url()).pathname}/setup`);
  assert.deepEqual([map.p2.name, map.p2.strength, map.p2.rugged], [HOSTILE_NAME, 7, true]);
  assert.ok(map.p2.connection.some(({ to, type }) => to === 'p1' && type === 'hills'));
  await endTurn(page);
  await see(page.locator('.log-entry, .log'), /Round 2/);
  await assertNoMarkup(page);
});

test('long names are cut on the board, and keys may hold any signs', async () => {
  const [owner, rival] = await site.server.guests(2);
  const suffix = ' and the Long Marches beyond the River';
  const csv = provincesCsv()
    .replace(/^(p\d+;[^;]+)/gm, `$1${suffix}`)
    .replace('The Firth', 'The Great Grey Firth of Storms')
    .replace(/\bp(\d+)\b/g, "st. john's (north): $1");
  const { id: map } = await owner.post('/maps', csv);
  const game = await startGame([owner, rival], {
    ruleset: 'mythotopia',
    options: { map, setup: 'deal' },
  });
  const page = await site.open(`/games/${game.id}`, { as: owner });
  const tooltip = page.locator('.board-tooltip');

  await page.locator('.mt-map').getByRole('button', { name: `Fell${suffix}` }).hover();
  await see(tooltip, `Fell${suffix}`);
  await screenshot(page, 'mythotopia-long-names');
  assert.equal((await page.locator('.mt-name').allTextContents())[5], 'Fell and t…');
  assert.deepEqual(await page.locator('.mt-sea-name').allTextContents(),
    ['The Great', 'Grey Firth…']);

  const clips = await page.locator('.mt-realm').evaluateAll((realms) =>
    realms.map((realm) => realm.ownerDocument.defaultView.getComputedStyle(realm).clipPath));
  assert.ok(clips.length > 0 && !clips.includes('none'), String(clips));

  const card = page.locator('.mt-hand').getByRole('button', { name: suffix }).first();
  assert.match(await card.locator('.mt-card-name').textContent(), /^.{13}…$/);
  await card.hover();
  await see(tooltip.locator('.mt-full-card'), suffix);
});

test('provinces are painted on a typed chunk, and survive a reload', async () => {
  const page = await site.open('/maps/new?ruleset=mythotopia', { device: 'phone' });
  await button(page, 'New board').click();
  const sheet = page.getByRole('dialog');
  await see(sheet, /^\d+ cells$/);
  await page.getByLabel('Chunk').fill('[["A",null,"",5,0],["x","A","",5,0],["y","A","",5,72]]');
  await see(sheet, 'Shape A');
  await page.getByLabel('Chunk').fill('[["A",null,"teal",4,0],["x","A","",4,0],["y","A","",4,90]]');
  await page.getByLabel('Across').fill('4');
  await page.getByLabel('Down').fill('4');
  await see(sheet, '16 cells');
  await checkScreen(page, 'editor-new-board');
  await button(page, 'Use this board').click();
  await page.waitForFunction(() => document.querySelector('.bd-ground').getBBox().width === 160);

  const pen = await penOn(page, 4);
  for (let index = 0; index < 8; index++) {
    const [x, y] = [(index % 2) * 2 + 0.5, Math.floor(index / 2) + 0.5];
    await pen.drag([x, y], [x + 1, y]);
  }
  await page.getByLabel('Name', { exact: true }).fill('=Last');
  await button(page, 'Mountains').click();
  await pen.drag([2, 0], [2, 1]);
  await button(page, 'Cut out').click();
  await pen.tap(0.5, 0.5);
  await seeVerdict(page, 'Ready');

  await page.reload();
  await see(page, 'Your unsaved changes are back.');
  await seeVerdict(page, 'Ready');
  assert.equal(JSON.parse(await exported(page, 'JSON')).cells.length, 15);
  const csv = await exported(page, 'CSV');
  assert.match(csv, /province2"?,"?mountains/);
  assert.match(csv, /'=Last/);
});

test('what is half typed about a province outlasts a reload, errors and all', async () => {
  const page = await site.open('/maps', { device: 'phone' });
  const example = await link(page, 'Start from an example').getAttribute('href');
  const csv = await (await fetch(site.server.url + example)).text();
  await chooseFile(page, 'Upload a map', 'glens.csv', csv);
  await seeVerdict(page, 'Ready');
  await tapProvince(page, 'Cedar');
  await fieldOf(page, 'Strength').fill('700');
  await fieldOf(page, 'Name').fill('Half typ');
  await seeVerdict(page, '1 problem');
  assert.equal(await fieldOf(page, 'Name').inputValue(), 'Half typ');
  await page.reload();
  await see(page.locator('.editor-canvas'), 'Half typ');
  await see(region(page, 'Problems'), 'The strength must be a whole number from 0 to 99');
  await link(page, 'All your maps').tap();
  await page.locator('.map-thumbnail .bd-board').waitFor();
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

test('a name is drawn within its province, and as large as that allows', async () => {
  const cut = { tiling: 'square', across: 3, down: 2 };
  const board = await site.server.anonymous.post('/tilings/cut', cut);
  const names = ['Westmoreland', 'WWW', '東京都心部', 'Longmeadow', 'Longmeadow', 'I'];
  board.cells.forEach((cell, index) => {
    const name = names[index];
    const parameters = { key: `p${names.indexOf(name)}`, name, resource: 'food', strength: '2' };
    cell.elements = [{ type: 'province', parameters }];
  });
  const page = await site.open('/maps');
  await chooseFile(page, 'Upload a map', 'lands.json', JSON.stringify(board));
  await see(page.locator('.editor-canvas'), 'Longmeadow');
  await screenshot(page, 'editor-small-provinces');
  const ground = await page.locator('.editor-canvas .bd-ground').boundingBox();
  const inCells = (pixels) => (3 * pixels) / ground.width;
  for (const name of new Set(names)) {
    const { x, width } = await page.locator(`.bd-label:text-is("${name}")`).boundingBox();
    const [left, right] = [names.indexOf(name) % 3, (names.lastIndexOf(name) % 3) + 1];
    assert.ok(inCells(x - ground.x) > left - 0.02, `${name} begins too soon`);
    assert.ok(inCells(x + width - ground.x) < right + 0.02, `${name} ends too late`);
    assert.ok(name === 'I' || inCells(width) > 0.7 * (right - left), `${name} is too small`);
  }
});

test('the buttons cover nothing of a generated map', async () => {
  const players = await site.server.guests(2);
  const landlocked = provincesCsv().replace(/^firth.*\r\n/m, '').replaceAll(';firth', ';');
  const { id: map } = await players[0].post('/maps', landlocked);
  const game = await startGame(players, { ruleset: 'mythotopia', options: { map, setup: 'deal' } });
  const page = await site.open(`/games/${game.id}`, { as: players[0], device: 'phone' });
  await assertUncovered(page, 'viewport-generated', '.mt-map [data-place]');
});
