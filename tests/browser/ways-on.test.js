// The table's shell tells a player what has happened, and leads to what they came for.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { act, endTurn, startGame } from '../support/games.js';
import { PASSWORD } from '../support/server.js';
import { checkScreen, tapHastily, useSite } from './support.js';
import {
  OPEN_GAME, button, checkAroundBoard, chooseFromMenu, createTable, endTurnByClicking, firstStep,
  handOf, link, region, see, seeStatus, startDuel,
} from './tables.js';

const site = useSite({ fakeClock: true });
const onPhone = (path, as) => site.open(path, { as, device: 'phone' });

test('a hasty tap lifts no cover, and Resign on the cover is for who is due', async () => {
  const me = await site.server.guest('Sofa');
  const game = await createTable(me, [{ kind: 'me' }]);
  const [first] = game.toMove;
  const path = `/games/${game.id}`;
  const page = await onPhone(path, me);
  await button(page, `I am Sofa ${first + 1}`).tap();
  await endTurnByClicking(page);
  const uncover = button(page, `I am Sofa ${2 - first}`);
  await uncover.waitFor();
  await tapHastily(page, await uncover.boundingBox(), 200);
  await chooseFromMenu(page, 'Resign');
  await see(page.getByRole('dialog'), `Sofa ${2 - first} leaves`);
  assert.equal(await handOf(page).count(), 0);
  await button(page.getByRole('dialog', { name: 'Resign this game?' }), 'Resign').tap();
  await see(region(page, 'Result'), `Sofa ${first + 1} wins`);
});

test('against a bot, Undo outlasts its reply, and a double tap undoes one move', async () => {
  const me = await site.server.guest();
  const game = await createTable(me, [{ kind: 'bot', level: 'random' }], OPEN_GAME);
  const path = `/games/${game.id}`;
  const move = async () => {
    await site.server.settle();
    await act(me, game, (await me.get(`${path}/legal`)).items[0]);
    await site.server.settle();
  };
  for (let count = 0; count < 3; count++) await move();
  const page = await site.open(null, { as: me, device: 'phone' });
  // The page hears of no reply, as if each tap had come just before it.
  await page.route('**/events?*', () => {});
  await page.goto(path);
  await firstStep(page).tap();
  await seeStatus(page, 'bot to move');
  await site.server.settle();
  await button(page, 'Undo').tap();
  await page.locator('.log-entry.undone').nth(1).waitFor({ state: 'attached' });
  await page.locator('[aria-label=Undo]:not([aria-busy])').waitFor();
  let requests = 0;
  page.on('request', (request) => (requests += request.url().endsWith('/undo')));
  await tapHastily(page, await button(page, 'Undo').boundingBox());
  await move();
  assert.equal(requests, 0);

  // That move was made elsewhere, so it is not the one that this tap means.
  const { version } = await me.get(path);
  await button(page, 'Undo').tap();
  await see(page, 'The game has changed since');
  assert.equal((await me.get(path)).version, version);
});

test('a board that has just appeared, been uncovered or shifted takes no tap', async () => {
  const [me, rival] = await site.server.guests(2);
  const game = await startGame([me, rival], OPEN_GAME);
  const page = await onPhone(`/games/${game.id}`, me);
  const target = firstStep(page);
  const moves = [];
  page.on('request', (request) => request.url().endsWith('/actions') && moves.push(request));
  const nextFrame = () => page.evaluate(() => new Promise(requestAnimationFrame));
  await target.waitFor();
  await nextFrame();
  await tapHastily(page, await target.boundingBox());
  await button(page, 'Table menu').tap();
  const backdrop = await target.boundingBox();
  await page.getByRole('dialog').evaluate((sheet) => (sheet.style.maxHeight = '5rem'));
  await tapHastily(page, backdrop, 1000);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await tapHastily(page, backdrop, 200);
  await page.locator('.turn-status').tap();
  await page.context().setOffline(true);
  await see(page, 'Offline.');
  await nextFrame();
  await nextFrame();
  await tapHastily(page, await target.boundingBox());
  await nextFrame();
  assert.equal(moves.length, 0);
  await Promise.all([page.waitForRequest('**/actions'), target.tap()]);
});

test('a log line is shown on the board by a tap, and a rewind has a banner', async () => {
  const players = await site.server.guests(2);
  const game = await startGame(players, OPEN_GAME);
  const path = `/games/${game.id}`;
  const [mover, waiter] = [players[game.toMove[0]], players[1 - game.toMove[0]]];
  const move = async (player) =>
    act(player, game, (await player.get(`${path}/legal?action=step`)).items[0]);
  const { version } = await move(mover);
  await move(waiter);
  await move(mover);
  const page = await onPhone(path, waiter);
  await button(page, 'Log, 1 new').tap();
  const before = await page.locator('.board-root').innerHTML();
  const line = page.locator('.log-entry', { hasText: mover.name }).first();
  const words = await line.locator('p:not(.heading)').first().textContent();
  await line.tap();
  await page.getByRole('group', { name: 'Moves' }).waitFor({ state: 'hidden' });
  assert.ok((await page.locator('.stage .banner').textContent()).includes(words));
  assert.notEqual(await page.locator('.board-root').innerHTML(), before);
  await checkScreen(page, 'log-line-shown');
  await button(page, 'Stop showing this move').tap();

  await site.server.admin.post(`/admin${path}/rewind`, { version, reason: 'A slip' });
  const banner = page.locator('.banner', { hasText: 'An administrator rewound the game: A slip' });
  await banner.waitFor();
  await page.reload();
  await banner.waitFor();
  await checkScreen(page, 'rewound');
  await move(waiter);
  await banner.waitFor({ state: 'detached' });
});

test('Next game is there on arriving, puts people first, and goes on past a bot', async () => {
  const { path, mover, waiter: me } = await startDuel(site.server);
  const myTurnIn = async (game, rival) => {
    if (rival && game.toMove[0] !== (await me.get(`/games/${game.id}`)).you) {
      await endTurn(rival, game);
    }
    await site.server.advance(60);
    return game;
  };
  const older = await myTurnIn(await createTable(me, [{ kind: 'bot', level: 'random' }]));
  const newer = await myTurnIn(await createTable(me, [{ kind: 'bot', level: 'random' }]));
  const duel = await myTurnIn(await startGame([me, mover]), mover);
  const page = await onPhone(path, me);
  await link(page, 'Next game').waitFor();
  await checkAroundBoard(page, 'next-game');
  await page.setViewportSize({ width: 740, height: 360 });
  await link(page.locator('.table-bar'), 'Next game').waitFor();
  assert.equal(await link(page, 'Next game').count(), 1);
  await page.setViewportSize({ width: 360, height: 740 });
  for (const { id } of [duel, older, newer]) {
    await page.locator(`.banner a[href="/games/${id}"]`, { hasText: 'Next game' }).tap();
    await page.waitForURL(`**/games/${id}`);
    await link(page, 'Next game').waitFor({ state: 'detached' });
    await endTurnByClicking(page);
    await site.server.advance(60);
    if (id !== duel.id) await seeStatus(page, 'Your turn');
  }
});

test("a notice's link, opened logged out, leads through the log-in to the table", async () => {
  const players = [await site.server.register(), await site.server.guest()];
  const open = await startGame(players);
  const { id } = await startGame(players, { visibility: 'private' });
  const page = await onPhone(`/games/${open.id}`);
  await see(page, 'If you play in this game, log in.');
  await checkAroundBoard(page, 'watching-logged-out');
  await page.goto(`/games/${id}`);
  await see(page, 'Log in to open this table');
  await checkScreen(page, 'log-in-first');
  await link(page.getByRole('navigation', { name: 'Site' }), 'Log in').tap();
  await page.getByLabel('Name').fill(players[0].name);
  await page.getByLabel('Password').fill(PASSWORD);
  await button(page, 'Log in').tap();
  await handOf(page).waitFor();
  await players[0].patch('/me', { password: 'another password', currentPassword: PASSWORD });
  await see(page, 'Log in to open this table');

  const guest = await onPhone('/', players[1]);
  await see(guest, 'You are a guest');
  await checkScreen(guest, 'guest-home');
  await link(guest.getByRole('navigation', { name: 'Site' }), 'Log in').tap();
  await see(guest, 'This ends your visit as a guest.');
});
