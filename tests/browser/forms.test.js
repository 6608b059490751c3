// Forms keep what was entered, and word a refusal at the field that it is about.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addAdmin } from '../support/commands.js';
import { mazeFile } from '../support/maps.js';
import { PASSWORD } from '../support/server.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { DAY, button, link, see } from './tables.js';

const site = useSite();

const labelled = (page, label) => page.getByLabel(label, { exact: true });
const radio = (page, name) => page.getByRole('radio', { name, exact: true });

async function chooseGame(page, name) {
  await link(page.getByRole('navigation', { name: 'Games' }), name).tap();
  await see(page, `New ${name} table`);
}

async function assertRefusedAt(page, verb, label, sentence) {
  await button(page, verb).tap();
  await page.locator('.field-error', { hasText: sentence }).waitFor();
  const marked = page.locator('[aria-invalid=true]:focus');
  assert.equal(await marked.and(page.getByLabel(label)).count(), 1);
  assert.equal(await page.locator('[aria-invalid]').count(), 1);
}

test('the new-table form outlasts a change of game, a reload and a log-in', async () => {
  const me = await site.server.register();
  const page = await site.open('/new?with=anyone', { device: 'phone' });
  await labelled(page, 'Your name').fill('Visitor');
  await radio(page, 'One device').tap();
  await radio(page, '3').tap();
  await labelled(page, 'Seat 1: who plays it').fill('Ann');
  await labelled(page, 'Seat 2: who plays it').pressSequentially('Bob');
  await labelled(page, 'Seat 3').selectOption('Random bot');
  await radio(page, 'Per turn').tap();
  await labelled(page, 'Time for a turn').selectOption('7 days');
  await labelled(page, 'Round limit').fill('12');
  await page.getByLabel('Table name').fill('Sofa war');
  await page.getByLabel('Public').tap();

  await chooseGame(page, 'Doomball');
  assert.equal(await labelled(page, 'Seat 3').count(), 0);
  assert.equal(await page.getByLabel('Table name').inputValue(), 'Sofa war');
  await chooseGame(page, 'Mythotopia');
  await page.reload();
  assert.equal(await labelled(page, 'Your name').inputValue(), 'Visitor');
  await checkScreen(page, 'new-table-one-device');

  await link(page.getByRole('main'), 'Log in').tap();
  await labelled(page, 'Name').fill(me.name);
  await labelled(page, 'Password').fill(PASSWORD);
  await button(page, 'Log in').tap();
  await button(page, 'Create the table').tap();
  await see(page, /Pass the device to (Ann|Bob)$/);
  const path = new URL(page.url()).pathname;
  const game = await me.get(path);
  assert.deepEqual(
    [game.name, game.visibility, game.clock.perTurnSeconds, game.options.maxRounds],
    ['Sofa war', 'public', 7 * DAY, 12],
  );
  assert.deepEqual(
    game.seats.map(({ nickname, level }) => nickname ?? level),
    ['Ann', 'Bob', 'random'],
  );
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  assert.doesNotMatch(stored, new RegExp(`${PASSWORD}|Sofa war`));

  await page.context().clearCookies();
  await page.goto(path);
  await button(page, 'Table menu').tap();
  await see(page.getByRole('dialog'), `${me.name} (Ann)`);
});

test('a refusal is shown at its field, by its label and in its units', async () => {
  const me = await addAdmin(site.server, 'Root');
  const maze = await me.post('/maps', mazeFile(['S.E'], 'Corridor'));
  const page = await site.open('/new?ruleset=hexxagon&with=anyone', { as: me, device: 'phone' });
  const refusedAt = (label, sentence) => assertRefusedAt(page, 'Create the table', label, sentence);
  await radio(page, 'Bots').tap();
  await radio(page, 'Time bank').tap();
  await labelled(page, 'Most that can be saved').selectOption('1 day');
  await page.reload();
  assert.equal(await labelled(page, 'Seat 2').inputValue(), 'bot:easy');
  await refusedAt('Most that', /^“Most that can be saved” must be from 3 days to \d+ days\.$/);
  await checkScreen(page, 'new-table-refused');
  await labelled(page, 'Most that can be saved').selectOption('No limit');
  assert.equal(await page.locator('[aria-invalid], .field-error:visible').count(), 0);
  await labelled(page, 'Starting position').fill('x5o/7/7/7/7/7/o5x x');
  await refusedAt('Starting position', '“Starting position” is only for the Ataxx squares.');

  await chooseGame(page, 'Zoo');
  await radio(page, '1').tap();
  await labelled(page, 'Target score').fill('20');
  await refusedAt('Target score', '“Target score” must be more than 36');

  await page.goto(`/new?ruleset=maze&map=${maze.id}`);
  await labelled(page, 'Map').selectOption('Garden');
  await radio(page, '2').tap();
  await labelled(page, 'Map').selectOption('Corridor');
  await see(page, 'This map has room for one player.');
  await page.reload();
  await labelled(page, 'Seat 1').waitFor();
  assert.equal(await labelled(page, 'Seat 2').count(), 0);
  await screenshot(page, 'new-table-one-start');
  await me.delete(`/maps/${maze.id}`);
  await refusedAt('Map', 'That choice for “Map” is no longer offered.');
  await chooseGame(page, 'Zoo');
  await chooseGame(page, 'Maze');
  assert.equal(await labelled(page, 'Map').inputValue(), 'garden');

  await page.goto('/account/notices');
  await labelled(page, 'Topic URL').fill('ftp://127.0.0.1/topic');
  await assertRefusedAt(page, 'Add the channel', 'Topic URL', '“Topic URL” must be an http://');

  await page.goto('/admin/invitations');
  await labelled(page, 'Who is it for?').fill('A bell\u0007');
  const oneLine = '“Who is it for?” must be one line';
  await assertRefusedAt(page, 'Make the invitation', 'Who is it for?', oneLine);
});

test("saving one of the account's forms leaves the others as they are", async () => {
  const [me, other] = [await site.server.register(), await site.server.guest()];
  const page = await site.open('/account', { as: me, device: 'phone' });
  await labelled(page, 'Days away').fill('3');
  await labelled(page, 'Current password').fill('not this one');
  await labelled(page, 'New password').fill('another long walk');
  await labelled(page, 'Name').fill(other.name);
  await assertRefusedAt(page, 'Change the name', /^Name$/, 'is taken');
  await screenshot(page, 'account-refused');
  await labelled(page, 'Name').fill('Fresh');
  await button(page, 'Change the name').tap();
  await page.getByRole('heading', { name: 'Fresh' }).waitFor();
  await button(page, 'Start the vacation').tap();
  await see(page, 'You are on vacation until');
  const { daysLeft, daysPerYear } = (await me.get('/me')).vacation;
  assert.equal(daysPerYear - daysLeft, 3);
  await assertRefusedAt(page, 'Change the password', 'Current password', 'not your current');
});
