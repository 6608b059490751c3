// Tables of the tests' own game, and finding things on any page.

import assert from 'node:assert/strict';
import { act, startGame } from '../support/games.js';
import { checkScreen, screenshot } from './support.js';

export const RULESET = 'sample';
/** Nothing is hidden, and a turn is one action. */
export const OPEN_GAME = { options: { setup: 'none', actions: 1 } };
export const SHORT_GAME = { options: { maxRounds: 3 } };
export const HOSTILE_NAME = '<img src=x onerror=alert(1)>';
export const DAY = 86_400;

export function createTable(host, others, fields = {}) {
  return host.post('/games', { ruleset: RULESET, seats: [{ kind: 'me' }, ...others], ...fields });
}

/** A game between new accounts, of whom `mover` is to move and `waiter` is not. */
export async function startDuel(server, fields = {}, players = null) {
  players ??= await server.guests(2);
  const game = await startGame(players, fields);
  const [seat] = game.toMove;
  return { game, path: `/games/${game.id}`, mover: players[seat], waiter: players[1 - seat] };
}

/** A move that reveals nothing, and leaves the turn with the player. */
export function makeQuietMove(player, game) {
  return act(player, game, { action: 'pass' });
}

export function endTurnByClicking(page) {
  return button(page, 'End turn').click();
}

export function firstStep(page) {
  return button(page, /^Step to/).first();
}

export function failNextPreview(page) {
  const problem = { status: 500, json: { code: 'internal', detail: 'Something went wrong.' } };
  return page.route(/dryRun/, (route) => route.fulfill(problem), { times: 1 });
}

export function handOf(page) {
  return page.getByRole('region', { name: 'Your cards' });
}

export function boardOf(page) {
  return page.locator('.board-root > *').first();
}

/** A game's own tests check its board, which is slow work for axe, so it is lifted out. */
export async function checkAroundBoard(page, name) {
  await screenshot(page, name);
  const restore = await page.evaluateHandle(() => {
    const root = document.querySelector('.board-root');
    const board = [...(root?.children ?? [])];
    root?.replaceChildren();
    return () => root?.append(...board);
  });
  await checkScreen(page);
  await restore.evaluate((putBack) => putBack());
}

export function button(within, name) {
  return within.getByRole('button', { name, exact: true });
}

export function link(within, name) {
  return within.getByRole('link', { name, exact: true });
}

export function region(page, name) {
  return page.getByRole('region', { name, exact: true });
}

/** In the page. Goes to an address without loading the page anew. */
export function followLink(href) {
  document.body.appendChild(Object.assign(document.createElement('a'), { href })).click();
}

/** Waits until the text, or a match of it, is in sight. */
export function see(within, text) {
  return within.getByText(text).filter({ visible: true }).first().waitFor();
}

export function seeStatus(page, text) {
  return see(page.locator('.turn-status'), text);
}

export function seeTitle(page, title) {
  return page.waitForFunction((wanted) => document.title === wanted, title);
}

export async function chooseFromMenu(page, name) {
  await button(page, 'Table menu').click();
  await button(page.getByRole('dialog'), name).click();
}

export async function assertNoMarkup(page) {
  assert.equal(await page.locator('img[src=x]').count(), 0);
}

/** Presses the button `verb`, and finds the refusal at that field alone. */
export async function assertRefusedAt(page, verb, label, sentence) {
  await button(page, verb).tap();
  await page.locator('.field-error', { hasText: sentence }).waitFor();
  const marked = page.locator('[aria-invalid=true]:focus');
  assert.equal(await marked.and(page.getByLabel(label)).count(), 1);
  assert.equal(await page.locator('[aria-invalid]').count(), 1);
}
