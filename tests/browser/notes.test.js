// Notes on two devices, without a connection, and for several seats on one device.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { useSite } from './support.js';
import { button, checkAroundBoard, createTable, see } from './tables.js';

const site = useSite();

const boxOf = (page) => page.getByLabel('Your notes');
const seeNotes = (page, text) =>
  page.waitForFunction((wanted) => {
    const box = document.querySelector('.notes textarea');
    return box?.value === wanted && !box.disabled;
  }, text);

async function openNotes(page) {
  await page.getByRole('button', { name: /^Log/ }).tap();
  await button(page, 'Notes').tap();
}

async function write(page, text) {
  await boxOf(page).fill(text);
  await boxOf(page).blur();
}

test('no text is lost to another device or tab, a lost reply or a closed page', async () => {
  const me = await site.server.guest();
  const { id } = await startGame([me]);
  const notes = `/games/${id}/notes`;
  const stored = async () => (await me.get(notes)).text;
  await me.put(notes, { text: 'Plan\nEnd' });
  const page = await site.open(`/games/${id}`, { as: me, device: 'phone' });
  await openNotes(page);
  await seeNotes(page, 'Plan\nEnd');

  await me.put(notes, { text: 'Plan\nGo north\nEnd' });
  await write(page, 'Plan\nGo south\nEnd');
  await see(page, 'Both texts are kept');
  await see(page, 'Saved.');
  const both = 'Plan\nGo north\nGo south\nEnd';
  assert.deepEqual([await boxOf(page).inputValue(), await stored()], [both, both]);
  await checkAroundBoard(page, 'notes-joined');

  // The write lands, and the page is told that it did not.
  await page.route('**/notes', async (route) => {
    if (route.request().method() !== 'PUT') return route.continue();
    await route.fetch();
    return route.fulfill({ status: 429, json: { detail: 'Too many.' } });
  }, { times: 1 });
  await write(page, 'Landed');
  await see(page, 'Not saved yet. Too many.');
  await checkAroundBoard(page, 'notes-failed');
  await write(page, 'Landed, and more');
  await see(page, 'Saved. Only you');
  assert.equal(await stored(), 'Landed, and more');

  const later = await page.context().newPage();
  await later.goto(`/games/${id}?panel=notes`);
  await seeNotes(later, 'Landed, and more');
  await page.context().route('**/notes', (route) => route.abort());
  await write(page, 'In a tunnel');
  await see(page, 'Kept on this device');
  await page.close();
  await later.waitForFunction(() => JSON.stringify(localStorage).includes('tunnel'));
  await write(later, 'In another tab');
  await later.goto('about:blank');
  await later.context().unroute('**/notes');
  await me.put(notes, { text: 'At a desk' });
  await later.goto(`/games/${id}?panel=notes`);
  await see(later, 'Saved.');
  assert.equal(await stored(), 'At a desk\nIn a tunnel\nIn another tab');
  assert.doesNotMatch(await later.evaluate(() => JSON.stringify(localStorage)), /tunnel/);

  await me.put(notes, { text: 'Rewritten' });
  await later.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
  await seeNotes(later, 'Rewritten');
});

test('on one device each seat has its own notes, which the cover hides', async () => {
  const me = await site.server.guest('Sofa');
  const game = await createTable(me, [{ kind: 'me' }]);
  const path = `/games/${game.id}`;
  const [first, second] = [game.toMove[0], 1 - game.toMove[0]].map((seat) => `Sofa ${seat + 1}`);
  await me.put(`${path}/notes`, { text: 'From before' });
  const page = await site.open(path, { as: me, device: 'phone' });
  async function takeDevice(name) {
    await button(page, `I am ${name}`).tap();
    await page.locator('.board-root').waitFor();
    await openNotes(page);
  }
  async function passDevice() {
    await endTurn(me, game);
    await see(page, 'The notes are hidden between hands.');
    assert.equal(await boxOf(page).count(), 0);
    await button(page, 'Close the side panel').tap();
  }

  await takeDevice(first);
  await seeNotes(page, 'From before');
  await boxOf(page).fill('A secret');
  await passDevice();
  await takeDevice(second);
  await seeNotes(page, 'From before');
  await see(page, `These notes are for ${second}.`);
  await write(page, 'Another');
  await see(page, 'Saved.');
  await passDevice();
  await page.reload();
  await takeDevice(first);
  await seeNotes(page, 'A secret');

  await me.post(`${path}/abort`);
  await page.getByLabel('Whose notes').selectOption(second);
  await seeNotes(page, 'Another');
  await checkAroundBoard(page, 'notes-of-seats');
});
