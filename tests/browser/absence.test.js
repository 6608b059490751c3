// What the page says of absent, banned and replaced players, and of games that were called off.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { checkScreen, useSite } from './support.js';
import {
  DAY, button, checkAroundBoard, chooseFromMenu, createTable, region, see,
} from './tables.js';

const site = useSite({ fakeClock: true });

const logOf = (page) => page.getByRole('group', { name: 'Moves' });

test('the form and the log say what a timeout does, and a deserted game can go on', async () => {
  const ann = await site.server.guest();
  const page = await site.open('/new?ruleset=sample', { as: ann, device: 'phone' });
  await page.getByText('Per turn').click();
  await see(page, /The server ends the turn\. Three deadlines missed in a row forfeit/);
  await checkScreen(page, 'timeout-terms');

  const terms = { clock: { perTurnSeconds: DAY } };
  const { id } = await createTable(ann, [{ kind: 'bot' }], terms);
  await site.server.advance(DAY);
  await page.goto(`/games/${id}`);
  await see(page, /Unless a player returns, this game is called off on/);
  await checkAroundBoard(page, 'deserted');
  await button(page, 'I am back').click();
  await see(page.locator('.turn-status'), 'Your turn');
  await chooseFromMenu(page, 'Call off');
  await button(page.getByRole('dialog'), 'Call it off').click();
  await see(page, 'This game was called off.');
  await page.getByRole('button', { name: /^Log/ }).click();
  await see(logOf(page), 'ran out of time. The server ends the turn.');
  await page.goto('/');
  await see(region(page, 'Finished'), 'Called off');
});

test('the log gives each move to whoever made it, and each ending its own winner', async () => {
  const { server } = site;
  const [ann, bob, cy] = await Promise.all(['Ann', 'Bob', 'Cy'].map((name) => server.guest(name)));
  const game = await startGame([ann, bob], { visibility: 'private' });
  const path = `/games/${game.id}`;
  await endTurn(ann, game);
  const { version } = await endTurn(bob, game);
  await ann.post(`${path}/resign`);
  await server.admin.post(`/admin${path}/rewind`, { version, reason: 'A slip.' });
  const [annsPage, bobsPage] = [
    await site.open(path, { as: ann }),
    await site.open(path, { as: bob, device: 'phone' }),
  ];
  await button(bobsPage, 'Table menu').waitFor();
  await server.admin.post(`/admin/users/${bob.id}/ban`);
  await see(annsPage, /cannot play here at present\. Their seat resigns on/);
  await server.admin.post(`/admin/users/${bob.id}/unban`);
  await see(logOf(annsPage), 'Bob can play here again.');
  await bobsPage.reload();
  await button(bobsPage, 'Table menu').waitFor();

  await server.admin.post(`/admin${path}/replace`, { seat: 1, name: 'Cy', reason: 'On leave.' });
  await see(bobsPage, 'An administrator gave your seat in this game to someone else: On leave.');
  await checkScreen(bobsPage, 'replaced');
  await cy.post(`${path}/resign`);
  await annsPage.goto(`${path}?version=${version}`);
  await see(logOf(annsPage), 'Ann wins.');
  const [earlier, later] = (await logOf(annsPage).textContent()).split('replaced Bob with Cy');
  assert.deepEqual([/Cy/.test(earlier), /Bob wins\./.test(earlier)], [false, true]);
  assert.match(later, /Cy resigned.*Ann wins\./);
});

test('a waiting host sees who declined or left, and a closed table says why', async () => {
  const [host, invited, other] = await site.server.guests(3);
  const seats = [{ kind: 'invite', name: invited.name }, { kind: 'open' }];
  const path = `/games/${(await createTable(host, seats)).id}`;
  const page = await site.open(path, { as: host, device: 'phone' });
  await other.post(`${path}/join`);
  await invited.post(`${path}/decline`);
  await other.post(`${path}/leave`);
  await see(page, `${invited.name} declined the invitation.`);
  await see(page, `${other.name} left the table.`);
  await checkScreen(page, 'seat-news');
  await site.server.admin.post(`/admin${path}/abort`, { reason: 'Wrong club.' });
  await see(page, 'Wrong club.');
});
