// Nothing that is played or typed at a table is lost, however the connection fails.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn } from '../support/games.js';
import { PASSWORD } from '../support/server.js';
import { WAITING } from './failed-moves.js';
import { useSite } from './support.js';
import {
  DAY, button, checkAroundBoard, createTable, endTurnByClicking, makeQuietMove, see, seeStatus,
  startDuel,
} from './tables.js';

const site = useSite({ fakeClock: true });

async function actionsOf(player, path) {
  return (await player.all(`${path}/history`)).filter(({ kind }) => kind === 'action');
}

/** Fails every write and preview, and gives the headers of the writes that were tried. */
async function cutWrites(page) {
  const tried = [];
  await page.route(/\/(actions|chat)(\?|$)/, (route) => {
    if (route.request().method() !== 'POST') return route.continue();
    if (!route.request().url().includes('dryRun')) tried.push(route.request().headers());
    return route.abort();
  });
  return tried;
}

async function say(page, text) {
  await page.getByLabel('Message', { exact: true }).fill(text);
  await button(page, 'Send').tap();
}

test('a move and chat made offline are shown, outlast the tab, and are sent once', async () => {
  const { path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: mover, device: 'phone' });
  const tried = await cutWrites(page);
  await endTurnByClicking(page);
  await see(page, WAITING);
  await checkAroundBoard(page, 'move-waiting');
  await button(page, 'Chat').tap();
  await say(page, 'First');
  await say(page, 'Second');
  await page.reload();
  await see(page.locator('.chat-line').last(), 'Waiting to be sent');
  await checkAroundBoard(page, 'chat-waiting');
  await button(page, 'Close the side panel').tap();
  await see(page, WAITING);
  assert.equal(await button(page, 'End turn').count(), 0);
  await page.close();

  const later = await page.context().newPage();
  const sent = later.waitForRequest('**/actions');
  await later.goto('/');
  await see(later, `${waiter.name} to move`);
  const { 'idempotency-key': key, 'if-match': version } = (await sent).headers();
  assert.deepEqual([key, version], [tried[0]['idempotency-key'], tried[0]['if-match']]);
  await later.waitForFunction(() => !Object.keys(localStorage).join().includes('unsent'));
  assert.equal((await actionsOf(mover, path)).length, 1);
  assert.deepEqual((await waiter.all(`${path}/chat`)).map(({ text }) => text), ['First', 'Second']);
});

test('a kept move that the game has passed by is not played, and its player is told', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: mover, device: 'phone' });
  await cutWrites(page);
  await endTurnByClicking(page);
  await see(page, 'Offline. Your move will be sent');
  await page.close();
  await endTurn(mover, game);
  await endTurn(waiter, game);

  const later = await page.context().newPage();
  await later.goto('/');
  await see(later.getByRole('alert'), 'The game changed before your move arrived');
  assert.equal((await actionsOf(mover, path)).length, 2);
});

test('a kept move outlasts a server that fails or is busy, and can be taken back', async () => {
  const { path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: mover, device: 'phone' });
  let status;
  await page.route('**/actions', (route) => {
    if (status === 200) return route.continue();
    return status ? route.fulfill({ status, json: { detail: 'Not now.' } }) : route.abort();
  });
  async function keepMoveAndMeet(failure) {
    status = undefined;
    await endTurnByClicking(page);
    await see(page, 'Offline. Your move will be sent');
    status = failure;
    await page.reload();
    await button(page, 'Take it back').waitFor();
  }
  await keepMoveAndMeet(500);
  await checkAroundBoard(page, 'move-failing');
  await button(page, 'Take it back').tap();
  await see(page.getByRole('alert'), 'Your move was not played. Not now.');
  assert.doesNotMatch(await page.evaluate(() => Object.keys(localStorage).join()), /unsent/);

  await keepMoveAndMeet(429);
  status = 200;
  await seeStatus(page, waiter.name);
  assert.equal((await actionsOf(mover, path)).length, 1);
});

test('a kept move waits for its own player to log in', async () => {
  const { path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: mover, device: 'phone' });
  await cutWrites(page);
  await endTurnByClicking(page);
  await see(page, 'Offline. Your move will be sent');
  await page.close();
  const later = await page.context().newPage();
  const openAs = async ({ token }) => {
    await later.context().addCookies([{ name: 'turnkeep', value: token, url: site.server.url }]);
    await later.goto(path);
    await seeStatus(later, token === mover.token ? waiter.name : mover.name);
  };
  await openAs(waiter);
  assert.equal(await later.getByText(WAITING).count(), 0);
  assert.equal((await actionsOf(mover, path)).length, 0);
  await openAs(mover);
  assert.equal((await actionsOf(mover, path)).length, 1);
});

test("a log-in in another tab does not send this one's work in the wrong name", async () => {
  const players = [await site.server.register(), await site.server.register()];
  const { path, mover, waiter } = await startDuel(site.server, {}, players);
  const page = await site.open(`${path}?panel=chat`, { as: mover, device: 'phone' });
  await cutWrites(page.context());
  await say(page, 'Mine');
  await see(page, 'Waiting to be sent');
  const tab = await page.context().newPage();
  const logIn = async ({ name }) => {
    await tab.goto('/login');
    await tab.getByLabel('Name').fill(name);
    await tab.getByLabel('Password').fill(PASSWORD);
    await button(tab, 'Log in').tap();
  };
  await logIn(waiter);
  await seeStatus(page, `${mover.name} to move`);
  await page.context().unrouteAll();
  await say(page, 'Theirs');
  await see(page.locator('.chat-line', { has: page.locator('time') }), 'Theirs');
  await logIn(mover);
  await see(page.locator('.chat-line', { has: page.locator('time') }), 'Mine');
  const lines = (await waiter.all(`${path}/chat`)).map(({ name, text }) => [name, text]);
  assert.deepEqual(lines, [[waiter.name, 'Theirs'], [mover.name, 'Mine']]);
});

test('a waiting move hides Undo, and stops waiting once the game shows it', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  await makeQuietMove(mover, game);
  const page = await site.open(path, { as: mover, device: 'phone' });
  await button(page, 'Undo').waitFor();
  const held = new Promise((resolve) => page.route('**/actions', resolve, { times: 1 }));
  await endTurnByClicking(page);
  await see(page, `${WAITING} ${mover.name} ended the turn.`);
  assert.equal(await button(page, 'Undo').count(), 0);
  // It arrives, and its reply never does.
  await (await held).fetch();
  await page.getByText(WAITING).waitFor({ state: 'detached', timeout: 20_000 });
  await endTurn(waiter, game);
  await seeStatus(page, 'Your turn');
  assert.equal((await actionsOf(mover, path)).length, 3);
});

test('a half-typed chat line outlasts the start of the game, and a reload', async () => {
  const [host, guest] = await site.server.guests(2);
  const { id } = await createTable(host, [{ kind: 'open' }]);
  const page = await site.open(`/games/${id}`, { as: host, device: 'phone' });
  const box = page.getByLabel('Message', { exact: true });
  await box.tap();
  await page.keyboard.type('Good lu');
  await guest.post(`/games/${id}/join`);
  await page.locator('.side input:focus').waitFor();
  await page.keyboard.type('ck');
  assert.equal(await box.inputValue(), 'Good luck');
  await page.reload();
  assert.equal(await box.inputValue(), 'Good luck');
});

test('a deadline that an outage has moved is shown with no reload', async () => {
  const { path, mover } = await startDuel(site.server, { clock: { perTurnSeconds: DAY } });
  const page = await site.open(path, { as: mover, device: 'phone' });
  await seeStatus(page, /(1d|23h 59m) left/);
  await site.server.restart({ downSeconds: 2 * DAY });
  const { deadline } = await mover.get(path);
  await page.locator(`.turn-status time[datetime="${deadline}"]`).waitFor();
  await seeStatus(page, /(1d|23h 5\dm) left/);
});
