import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { startGame } from '../support/games.js';
import { cyrillicCsv, mazeFile, provincesCsv } from '../support/maps.js';
import { chooseFile, penOn, seeVerdict } from './editor.js';
import { checkScreen, screenshot, useSite } from './support.js';
import {
  HOSTILE_NAME,
  assertNoMarkup,
  button,
  endTurnByClicking,
  link,
  region,
  see,
  seeStatus,
} from './tables.js';

const site = useSite();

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

async function step(page, way) {
  const enabled = page.getByRole('button', { name: `Step ${way}`, exact: true, disabled: false });
  await Promise.all([page.waitForResponse(/\/actions/), enabled.click()]);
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

test('a semicolon-separated CSV is mended, uploaded and played as Mythotopia', async () => {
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
  await endTurnByClicking(page);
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
  const game = await startGame([owner, rival], { options: { map, setup: 'deal' } });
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

test('a maze is drawn, mended, saved and played to the end', async () => {
  const page = await site.open('/maps/new?ruleset=maze', { as: await site.server.guest() });
  await see(region(page, 'Problems'), 'A maze needs an end.');
  const pen = await penOn(page, 10);
  await page.getByLabel('Map name').fill('Hook');
  await pen.drag([0, 2], [3, 2], [3, 0]);
  for (const [tool, x, y] of [
    ['Start', 1, 1],
    ['End', 4, 2],
    ['Treasure spot', 2, 1],
  ]) {
    await button(page, tool).click();
    await pen.tap(x, y);
  }
  await see(region(page, 'Problems'), 'No way leads from this start to an end.');
  await page.locator('.editor-problem.error').waitFor();
  await checkScreen(page, 'editor-maze');
  await button(page, 'Save').click();
  await see(page.getByRole('dialog', { name: 'Not saved yet' }), 'No way leads');
  await button(page, 'Close').click();

  await button(page, 'Erase').click();
  await pen.drag([3, 0.4], [3, 1.6]);
  await seeVerdict(page, 'Ready');
  await button(page, 'Undo').click();
  await seeVerdict(page, '1 problem');
  await page.keyboard.press('Control+y');
  await seeVerdict(page, 'Ready');
  await button(page, 'Save and play').click();
  await see(page, 'This map has room for one player.');
  await button(page, 'Create the table').click();

  await step(page, 'right, onto treasure');
  await screenshot(page, 'maze-own');
  await step(page, 'right');
  await page.keyboard.press('ArrowRight');
  await see(page.locator('.mz-round'), 'Round 2');
  await page.locator('.mz-target').nth(2).waitFor();
  await page.locator('.mz-end').click({ force: true });
  await see(page.locator('.mz-steps'), '2 steps left');
  await button(page, 'End turn').click();
  await see(region(page, 'Result'), 'A robot reached the end');
  const { result } = await site.server.admin.get(new URL(page.url()).pathname);
  assert.deepEqual(result.scores, [5]);
});

test('editing and deleting a map leave the games on it as they were', async () => {
  const ann = await site.server.guest();
  const { id } = await ann.post('/maps', mazeFile(['S..', '...', '..E'], HOSTILE_NAME));
  const game = await ann.post('/games', {
    ruleset: 'maze',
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
  await page.touchscreen.tap(...(await penOn(page, 4)).at([2, 1]));
  await button(page, 'Save').click();
  await button(page, 'Replace it').click();
  await see(page, 'Saved.');
  const [edited, ...others] = await ann.all('/maps');
  assert.deepEqual(others, []);
  const { board } = await ann.get(`/maps/${edited.id}`);
  assert.deepEqual(board.nodes.find(({ at }) => String(at) === '2,1').elements, [{ type: 'wall' }]);

  await link(page, 'All your maps').click();
  await button(page, `Delete ${HOSTILE_NAME}`).click();
  await button(page, 'Delete').click();
  await see(page, 'The maps that you save will be here.');

  assert.deepEqual(await ann.get(`/games/${game.id}/setup`), setup);
  await page.goto(`/games/${game.id}`);
  await step(page, 'right');
  await see(page.locator('.mz-steps'), '2 steps left');
  await checkScreen(page, 'maze-phone');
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

test('the keyboard can paint, and a problem is marked in place despite holes', async () => {
  const page = await site.open('/maps/new?ruleset=maze');
  await seeVerdict(page, '2 problems');
  await button(page, 'Cut out').press('Enter');
  const board = page.getByRole('application');
  for (const key of ['ArrowRight', 'Enter']) await board.press(key);
  await button(page, 'Start').press('Enter');
  for (const key of ['ArrowRight', 'ArrowRight', 'ArrowRight', 'Enter']) await board.press(key);
  await see(region(page, 'Problems'), 'This start is on the rim');
  const centre = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2].map(Math.round);
  };
  assert.deepEqual(
    await centre('.editor-glow.faulty circle'),
    await centre('.editor-canvas .bd-disc'),
  );
  await board.press('Delete');
  await seeVerdict(page, '2 problems');
});

test('four robots race on triangles', async () => {
  const ann = await site.server.guest();
  const seats = [{ kind: 'me' }, { kind: 'bot' }, { kind: 'bot' }, { kind: 'bot' }];
  const game = await ann.post('/games', { ruleset: 'maze', seats, options: { map: 'citadel' } });
  const page = await site.open(`/games/${game.id}`, { as: ann });
  const open = page.getByRole('group', { name: 'Steps' }).getByRole('button', { disabled: false });
  await open.click();
  assert.equal(await page.locator('.mz-way').count(), 6);
  await see(page.locator('.mz-steps'), '2 steps left');
  await open.first().waitFor();
  await button(page, 'End turn').click();
  await see(page.locator('.mz-round'), 'Round 2');
  await button(page, 'Hint').click();
  await see(page.locator('.hint-banner'), /^Suppose \w/);
  await screenshot(page, 'maze-citadel');
});
