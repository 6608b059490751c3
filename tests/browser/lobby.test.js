// From the home page to a seat: quick starts, the new-table form, links, invitations and hosting.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn } from '../support/games.js';
import { checkScreen, useSite } from './support.js';
import {
  DAY, HOSTILE_NAME, RULESET, assertNoMarkup, boardOf, button, createTable, handOf, link, region,
  see, seeStatus, seeTitle, startDuel,
} from './tables.js';

const site = useSite();

const gamePath = (page) => new URL(page.url()).pathname;

test('a newcomer types a name, and is playing at once', async () => {
  await site.server.guest('Taken');
  const page = await site.open('/', { device: 'phone' });
  await page.getByLabel('Your name').fill('Taken');
  await button(page, 'Play a bot').first().click();
  await see(page.locator('.field-error'), 'The name Taken is taken');
  await checkScreen(page, 'welcome');

  await button(page.getByRole('article').filter({ hasText: 'Sample' }), 'Play a bot').click();
  await page.getByRole('dialog').getByLabel('Your name').fill('Newcomer');
  await button(page, 'Play').click();
  await seeStatus(page, 'Your turn');
  await see(boardOf(page), 'Round 1');
  assert.ok(await button(page, 'Rules').isVisible());
  await button(page, 'End turn').click();
  await see(boardOf(page), 'Round 2');
  assert.equal(await page.getByText('Next game').count(), 0);
  assert.equal(await page.evaluate(() => document.cookie), '');

  await page.goBack();
  await see(region(page, 'Waiting for you'), 'Newcomer');
  await page.goForward();
  await seeStatus(page, 'Your turn');
});

test('a friend joins a private table from a phone, by a link that can be revoked', async () => {
  const host = await site.open('/');
  await host.getByLabel('Your name').fill('Host');
  await button(host, 'Invite a friend').click();
  const firstLink = await host.getByLabel('Invite link').inputValue();
  await see(host, 'works only on this computer');
  await checkScreen(host, 'waiting-room');
  await button(host, 'Revoke the link').click();
  await button(host, 'Make a new link').click();
  const secondLink = await host.getByLabel('Invite link').inputValue();

  const friend = await site.open(firstLink, { device: 'phone' });
  await see(friend, 'This table does not exist, or it is private');
  await checkScreen(friend, 'not-found');
  await friend.goto(secondLink);
  await friend.getByLabel('Your name').fill('Friend');
  await see(region(friend, 'You are invited'), 'Play cards, roll a die');
  await checkScreen(friend, 'invited');
  await button(friend, 'Join the game').click();
  await Promise.all([boardOf(friend).waitFor(), boardOf(host).waitFor()]);
});

test('the form makes the table that it describes', async () => {
  const [me, rival] = await site.server.guests(2);
  const { options } = await me.get(`/rulesets/${RULESET}`);
  const choice = options.find(({ choices }) => choices?.length > 1);
  const number = options.find(({ type }) => type === 'integer');
  const page = await site.open('/', { as: me, device: 'phone' });
  await link(page, 'New table').click();
  await page.getByRole('radio', { name: '4' }).check();
  await page.getByLabel('Seat 2', { exact: true }).selectOption('A player, by name');
  await page.getByLabel("Seat 2: player's name").fill('Nobody at all');
  await page.getByLabel('Seat 3', { exact: true }).selectOption('Anyone');
  await page.getByLabel('Seat 4', { exact: true }).selectOption('Random bot');
  await page.getByRole('radio', { name: 'Time bank' }).check();
  await page.getByLabel('Most that can be saved').selectOption('7 days');
  await page.getByLabel('When time runs out').selectOption('bot');
  await page.getByLabel(choice.title, { exact: true }).selectOption(choice.choices[1].value);
  await page.getByLabel(number.title, { exact: true }).fill(String(number.max));
  await page.getByLabel('Table name').fill('Winter war');
  await checkScreen(page, 'new-table');
  await button(page, 'Create the table').click();
  await see(page.locator('.seat-picker .field-error'), 'Nobody at all');

  await page.getByLabel("Seat 2: player's name").fill(rival.name);
  await button(page, 'Create the table').click();
  await see(page, 'Waiting for 2 more players');
  const game = await me.get(gamePath(page));
  assert.deepEqual(
    game.seats.map(({ kind }) => kind),
    ['human', 'invite', 'open', 'bot'],
  );
  assert.deepEqual(
    [game.name, game.visibility, game.seats[1].userId],
    ['Winter war', 'public', rival.id],
  );
  assert.deepEqual(game.clock, {
    bankSeconds: 3 * DAY,
    incrementSeconds: DAY / 2,
    maxSeconds: 7 * DAY,
    onTimeout: 'bot',
  });
  assert.equal(game.options[choice.key], choice.choices[1].value);
  assert.equal(game.options[number.key], number.max);
});

test('the home page follows turns and invitations as they come', async () => {
  const { server } = site;
  const players = await Promise.all([server.guest('North'), server.guest('South')]);
  const clock = { perTurnSeconds: 2 * DAY };
  const { game, mover, waiter } = await startDuel(server, { name: 'The long war', clock }, players);
  const page = await site.open('/', { as: waiter, device: 'phone' });
  await see(region(page, 'Waiting for others'), 'The long war');
  await endTurn(mover, game);
  await see(region(page, 'Waiting for you'), 'The long war');
  await seeTitle(page, '● Your turn · 1 game · Turnkeep');

  const invite = (name) =>
    createTable(mover, [{ kind: 'invite', name: waiter.name }], { name, visibility: 'private' });
  const unwanted = await invite('Unwanted');
  await see(region(page, 'Invitations'), 'Unwanted');
  await checkScreen(page, 'home');
  await button(page, 'Decline').click();
  await region(page, 'Invitations').waitFor({ state: 'detached' });
  assert.notEqual((await mover.get(`/games/${unwanted.id}`)).seats[1].userId, waiter.id);

  const wanted = await invite('Wanted');
  await button(page, 'Accept').click();
  await boardOf(page).waitFor();
  assert.equal(gamePath(page), `/games/${wanted.id}`);
});

test('a player comes from the lobby and leaves; the host removes them and seats bots', async () => {
  const [me, other] = await Promise.all([site.server.guest(), site.server.guest(HOSTILE_NAME)]);
  const title = `"><img src=x> ${'W'.repeat(60)}`;
  const { id } = await createTable(me, [{ kind: 'open' }, { kind: 'open' }], { name: title });
  const host = await site.open(`/games/${id}`, { as: me, device: 'phone' });
  const visitor = await site.open('/', { as: other });
  async function join() {
    await region(visitor, 'Open tables').getByText(title).click();
    await button(visitor, 'Join the game').click();
    await see(region(host, 'Seats'), HOSTILE_NAME);
  }
  async function seatBot(seat) {
    await button(host, `Change seat ${seat}`).click();
    await host.getByLabel('Give the seat to', { exact: true }).selectOption('Random bot');
    await button(host, 'Change the seat').click();
  }

  await join();
  await button(visitor, 'Leave the table').click();
  await see(host, 'Waiting for 2 more players');
  await join();
  await checkScreen(host, 'hostile-names');
  await Promise.all([assertNoMarkup(host), assertNoMarkup(visitor)]);

  await seatBot(2);
  await button(visitor, 'Join the game').waitFor();
  await visitor.close();
  await seatBot(3);
  await boardOf(host).waitFor();
});

test('a visitor who joins is seated, even if the start is heard before the reply', async () => {
  const { id } = await createTable(await site.server.guest(), [{ kind: 'open' }]);
  const page = await site.open(`/games/${id}`);
  await page.route('**/join', async (route) => {
    const response = await route.fetch();
    await boardOf(page).waitFor();
    await route.fulfill({ response });
  });
  await page.getByLabel('Your name').fill('Passer-by');
  await Promise.all([page.waitForResponse('**/join'), page.keyboard.press('Enter')]);
  await handOf(page).waitFor();
});

test('closing a table tells those who wait at it', async () => {
  const [me, other] = await site.server.guests(2);
  const { id } = await createTable(me, [{ kind: 'open' }, { kind: 'open' }]);
  await other.post(`/games/${id}/join`);
  const host = await site.open(`/games/${id}`, { as: me });
  const guest = await site.open(`/games/${id}`, { as: other });
  await button(guest, 'Leave the table').waitFor();
  await button(host, 'Close the table').click();
  await button(host.getByRole('dialog'), 'Close the table').click();
  await see(guest, 'This table is closed');
  await see(region(host, 'Finished'), 'Called off');
});
