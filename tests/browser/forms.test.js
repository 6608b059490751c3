// Forms keep what was entered, and word a refusal at the field that it is about.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { addAdmin } from '../support/commands.js';
import { sampleBoard } from '../support/maps.js';
import { PASSWORD } from '../support/server.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { DAY, assertRefusedAt, button, link, see } from './tables.js';

const site = useSite();

const labelled = (page, label) => page.getByLabel(label, { exact: true });
const radio = (page, name) => page.getByRole('radio', { name, exact: true });

async function chooseGame(page, name) {
  await link(page.getByRole('navigation', { name: 'Games' }), name).tap();
  await see(page, `New ${name} table`);
}

test('the new-table form outlasts a change of game, a reload and a log-in', async () => {
  const me = await site.server.register();
  const page = await site.open('/new?ruleset=sample&with=anyone', { device: 'phone' });
  await labelled(page, 'Your name').fill('Visitor');
  await radio(page, 'One device').tap();
  await radio(page, '4').tap();
  await labelled(page, 'Seat 1: who plays it').fill('Ann');
  await labelled(page, 'Seat 2: who plays it').pressSequentially('Bob');
  for (const seat of ['Seat 3', 'Seat 4']) await labelled(page, seat).selectOption('Random bot');
  await radio(page, 'Per turn').tap();
  await labelled(page, 'Time for a turn').selectOption('7 days');
  await labelled(page, 'Rounds').fill('12');
  await page.getByLabel('Table name').fill('Sofa war');
  await page.getByLabel('Public').tap();

  await chooseGame(page, 'Bids');
  assert.equal(await labelled(page, 'Seat 4').count(), 0);
  assert.equal(await page.getByLabel('Table name').inputValue(), 'Sofa war');
  await chooseGame(page, 'Sample');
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
    ['Ann', 'Bob', 'random', 'random'],
  );
  const stored = await page.evaluate(() => JSON.stringify(localStorage));
  assert.doesNotMatch(stored, new RegExp(`${PASSWORD}|Sofa war`));

  await page.context().clearCookies();
  await page.goto(path);
  await button(page, 'Table menu').tap();
  await see(page.getByRole('dialog'), `${me.name} (Ann)`);
});

test('the new-table form follows a visitor to whichever way they become a guest', async () => {
  const page = await site.open('/new?ruleset=sample', { device: 'phone' });
  await page.getByLabel('Table name').fill('Later');
  await page.goto('/');
  await page.getByLabel('Your name').fill('Wanderer');
  await button(page, 'Invite a friend').tap();
  await page.getByLabel('Invite link').waitFor();
  await page.goto('/new');
  assert.equal(await page.getByLabel('Table name').inputValue(), 'Later');
});

test('a refusal is shown at its field, by its label and in its units', async () => {
  const me = await addAdmin(site.server, 'Root');
  const map = await me.post('/maps', sampleBoard(['H..'], 'Corridor'));
  const page = await site.open('/new?ruleset=sample&with=anyone', { as: me, device: 'phone' });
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
  await labelled(page, 'Head start').fill('x');
  await refusedAt('Head start', '“Head start” takes only digits.');
  await labelled(page, 'Head start').fill('');

  await page.goto(`/new?ruleset=sample&map=${map.id}`);
  await labelled(page, 'Map').selectOption('Yard');
  await radio(page, '2').tap();
  await labelled(page, 'Map').selectOption('Corridor');
  await see(page, 'This map has room for one player.');
  await page.reload();
  await labelled(page, 'Seat 1').waitFor();
  assert.equal(await labelled(page, 'Seat 2').count(), 0);
  await screenshot(page, 'new-table-one-start');
  await me.delete(`/maps/${map.id}`);
  await refusedAt('Map', 'That choice for “Map” is no longer offered.');
  await chooseGame(page, 'Bids');
  await chooseGame(page, 'Sample');
  assert.equal(await labelled(page, 'Map').inputValue(), 'yard');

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
