// The admin's pages, joining by invitation, and a player's downloads.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Client } from '../support/client.js';
import { addAdmin } from '../support/commands.js';
import { endTurn, play, seededRandom, startGame } from '../support/games.js';
import { sampleBoard } from '../support/maps.js';
import { receiverFor } from '../support/receivers.js';
import { PASSWORD } from '../support/server.js';
import { assertFits, checkScreen, screenshot, useSite } from './support.js';
import { handOf } from './tables.js';

const site = useSite({
  fakeClock: true,
  env: { TURNKEEP_NOTICES_ALLOW_PRIVATE_ADDRESSES: 'on', TURNKEEP_ACCOUNTS_REGISTRATION: 'invite' },
});

async function guests(...names) {
  const { admin, anonymous } = site.server;
  const { code: invitation } = await admin.post('/admin/invitations', { uses: names.length });
  const join = async (name) =>
    new Client(site.server, await anonymous.post('/guests', { name, invitation }));
  return Promise.all(names.map(join));
}

async function openAsAdmin(address, name) {
  return site.open(address, { as: await addAdmin(site.server, name), device: 'phone' });
}

const press = (scope, name) => scope.getByRole('button', { name, exact: true }).click();
const follow = (page, name) => page.getByRole('link', { name, exact: true }).first().click();
const see = (page, text) => page.getByText(text).first().waitFor();

/** Opens a sheet, fills it in by its labels, and presses its last button. */
async function fillSheet(page, opener, values = {}) {
  await press(page, opener);
  const sheet = page.getByRole('dialog');
  for (const [label, value] of Object.entries(values)) await sheet.getByLabel(label).fill(value);
  await sheet.getByRole('button').last().click();
}

async function downloaded(page, button) {
  const [file] = await Promise.all([page.waitForEvent('download'), press(page, button)]);
  const path = await file.path();
  return { path, name: file.suggestedFilename(), content: JSON.parse(readFileSync(path, 'utf8')) };
}

/** The full checks are slow, so they are kept for the pages with most on them. */
async function glance(page, name) {
  await screenshot(page, name);
  await assertFits(page);
}

test('an admin finds a game, looks into it, repairs it, and copies it', async () => {
  const [ann, bob] = await guests('Ann', '<b>Bob</b>', 'Cy');
  const table = { name: 'Winter war', seed: 1, clock: { bankSeconds: 86400 } };
  const game = await play([ann, bob], await startGame([ann, bob], table), seededRandom(1), 12);
  await bob.post(`/games/${game.id}/chat`, { text: 'Something vile.' });
  const looks = async () =>
    (await site.server.admin.all(`/admin/audit?act=look&game=${game.id}`)).length;

  const page = await openAsAdmin('/admin', 'Root');
  await see(page, 'Games under way');
  await glance(page, 'admin-overview');
  await follow(page, 'Games');
  await page.getByLabel('Player').fill('ann');
  await press(page, 'Search');
  await page.waitForURL('**/admin/games?player=ann');
  await glance(page, 'admin-games');
  await follow(page, 'Winter war');
  await fillSheet(page, 'Add time for Ann');
  await see(page, 'Added 1 day.');
  await press(page, 'Read the chat');
  await see(page, 'Something vile.');
  await checkScreen(page, 'admin-game');
  await fillSheet(page, 'Remove message 1');
  await see(page, 'Nothing has been said.');
  assert.equal(await looks(), 0);

  await press(page, 'Show the secrets');
  await page.getByLabel('As seen by').selectOption('1');
  await handOf(page).waitFor();
  await glance(page, 'admin-board');
  assert.ok((await looks()) > 0);
  await page.getByLabel('As seen by').selectOption('');
  await page.getByRole('radio', { name: 'Changes' }).check();
  await press(page, 'Earlier version');
  await page.getByLabel('Since version').fill('3');
  await page.keyboard.press('Enter');
  await see(page, 'state › players › 1 › hand');
  await checkScreen(page, 'admin-changes');
  await page.getByRole('radio', { name: 'Data' }).check();
  await page.getByText('players', { exact: true }).click();
  await glance(page, 'admin-data');
  await page.getByRole('radio', { name: 'History' }).check();
  await press(page, 'Go to version 9');
  await glance(page, 'admin-history');

  await fillSheet(page, 'Rewind', { Reason: 'A slip.' });
  await see(page, 'The position of version 9 is back.');
  await fillSheet(page, 'Replace <b>Bob</b>', { "The player's name": 'Nobody' });
  await see(page, 'There is no such player.');
  await glance(page, 'admin-replace');
  await page.getByLabel("The player's name").fill('cy');
  await page.keyboard.press('Enter');
  await see(page, 'The seat has changed hands.');
  const file = await downloaded(page, 'Export');
  await fillSheet(page, 'Call it off');
  await see(page, 'The game is called off.');
  assert.deepEqual(
    (await ann.all(`/games/${game.id}/history`)).slice(-4).map(({ kind }) => kind),
    ['extended', 'rewind', 'replaced', 'aborted'],
  );

  await follow(page, 'Games');
  await press(page, 'Import a game');
  await page.getByLabel('An exported game').setInputFiles(file.path);
  await glance(page, 'admin-import');
  await press(page, 'Import');
  await see(page, 'Root imported this game');
  await follow(page, 'Audit log');
  await see(page, 'Root replaced <b>Bob</b> in Winter war');
  await glance(page, 'admin-audit');
});

test('an admin deals with a player, a map and a failing notice', async (t) => {
  const [dee, eve] = await guests('Dee', 'Eve');
  const receiver = await receiverFor(t);
  await receiver.listen(eve, '/eve', { kind: 'ntfy' });
  receiver.answer('/eve', 500);
  await endTurn(dee, await startGame([dee, eve]));
  await site.server.advance(30);
  await eve.post('/maps', sampleBoard(['HH'], 'A rude map'));

  const page = await openAsAdmin('/admin/outbox', 'Moderator');
  await see(page, /1 attempt: .*500/);
  await glance(page, 'admin-outbox');
  await press(page, 'Retry all that failed');
  await see(page, 'Trying 1 channel again.');
  await follow(page, 'Maps');
  await see(page, 'A rude map');
  await glance(page, 'admin-maps');
  await fillSheet(page, 'Remove A rude map');
  await see(page, 'No maps have been saved.');
  await follow(page, 'Players');
  await see(page, 'Part of a name');
  await glance(page, 'admin-players');
  await follow(page, 'Eve');
  await fillSheet(page, 'Reset the password');
  const password = await page.getByRole('textbox', { name: 'Password' }).inputValue();
  await page.keyboard.press('Escape');
  await fillSheet(page, 'Ban', { Reason: 'Rude.' });
  await see(page, 'Lift the ban');
  await checkScreen(page, 'admin-player');
  const { body } = await site.server.anonymous.send('POST', '/tokens', { name: 'Eve', password });
  assert.match(body.detail, /banned.*Rude/);
});

test('a newcomer joins by a link, is no admin, and saves a game and their data', async () => {
  const page = await openAsAdmin('/admin/invitations', 'Host');
  await page.getByLabel('Who is it for?').fill('Fay');
  await press(page, 'Make the invitation');
  const link = await page.getByLabel('Link').inputValue();
  await page.keyboard.press('Escape');
  await glance(page, 'admin-invitations');

  await page.context().clearCookies();
  await page.goto(link);
  await page.getByLabel('Name').fill('Fay');
  await page.getByLabel('Password').fill(PASSWORD);
  await glance(page, 'sign-up-invited');
  await press(page, 'Create the account');
  await follow(page, 'Account: Fay');
  assert.equal((await downloaded(page, 'Download my data')).content.account.name, 'Fay');
  await page.goto('/admin/users');
  await see(page, 'For admins only');

  const fay = new Client(
    site.server,
    await site.server.anonymous.post('/tokens', { name: 'Fay', password: PASSWORD }),
  );
  const [gus] = await guests('Gus');
  const { id } = await startGame([fay, gus]);
  await gus.post(`/games/${id}/resign`);
  await page.goto(`/games/${id}`);
  const { name, content } = await downloaded(page, 'Save as a file');
  assert.deepEqual([name, content.result.winners], [`turnkeep-${id}.json`, [0]]);
});

test('a game that has given up its map still has its page', async () => {
  const [eve] = await guests('Evelyn');
  const { id: map } = await eve.post('/maps', sampleBoard(['H.H'], 'Gone'));
  const seats = [{ kind: 'me' }, { kind: 'me' }];
  const table = { ruleset: 'sample', visibility: 'private', seats, options: { map } };
  const { id } = await eve.post('/games', table);
  await eve.delete('/me');
  await site.server.settle();
  await site.server.advance(60);
  const page = await openAsAdmin(`/admin/games/${id}`, 'Curator');
  await see(page, 'Deleted player');
  await screenshot(page, 'admin-game-without-map');
  assert.equal(await page.getByText('damaged').count(), 0);
  await follow(page, 'Go to the table');
  await see(page, 'map is gone');
});
