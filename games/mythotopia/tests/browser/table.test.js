// The Mythotopia table at close quarters: choosing, paying, reading, and moving the map.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertPlaysOffline, assertSaysItFailed } from '../../../../tests/browser/failed-moves.js';
import { checkScreen, useSite } from '../../../../tests/browser/support.js';
import { Match } from './plans.js';
import { Player, endTurn } from './player.js';

const site = useSite();

// The map is slow for axe to go through, so only one test has it do that.
const BESIDE_THE_MAP = { exclude: ['.mt-map'] };

const distinct = (keys) => [...new Set(keys)].sort();
const invasions = async (match) =>
  (await match.legal()).filter(({ action }) => action === 'invade');

/** An opening in which the first seat can invade with two armies, and pay in several ways. */
async function openingWithInvasion(seats = 2) {
  let ways;
  const match = await Match.start(await site.server.guests(seats), {
    async suits(candidate) {
      const all = await invasions(candidate);
      ways = all.filter(({ province }) => province === all[0].province);
      const usesArmy = ways.map(({ cardsUsed }) => cardsUsed.includes('armyStart'));
      return ways.length < all.length && usesArmy.includes(true) && usesArmy.includes(false);
    },
  });
  return { match, ways };
}

test('an action lights its targets, and offers the cheapest payment, open to change', async () => {
  const { match, ways } = await openingWithInvasion(4);
  const { province } = ways[0];
  const player = await Player.sit(site, match, 0, 'phone');
  const { page, panel } = player;
  await checkScreen(page, 'mythotopia-first-turn', BESIDE_THE_MAP);

  await player.press(player.verb('invade'));
  assert.deepEqual(await player.keysOf('.mt-marker.target', 'place'),
    distinct((await invasions(match)).map((action) => action.province)));
  await player.pickPlace(province);
  const offered = await player.keysOf('.mt-card.picked', 'card');
  assert.equal(offered.length, Math.min(...ways.map(({ cardsUsed }) => cardsUsed.length)));
  assert.deepEqual(await player.keysOf('.mt-card:is(.lit, .picked)', 'card'),
    distinct(ways.flatMap(({ cardsUsed }) => cardsUsed)));

  const seen = [];
  while (seen.length < ways.length) {
    seen.push(String(await player.keysOf('.mt-card.picked', 'card')));
    await player.press(panel.getByRole('button', { name: 'Other cards' }));
  }
  assert.deepEqual(distinct(seen), distinct(ways.map((way) => String(distinct(way.cardsUsed)))));

  await player.press(player.card(offered[0]));
  const short = { action: 'invade', province, cardsUsed: offered.slice(1) };
  const { body } = await player.client.send('POST', `${match.path}/actions?dryRun=true`, short);
  await panel.locator('.mt-refusal').getByText(body.detail).waitFor();
  assert.equal(await player.confirmButton.getAttribute('aria-disabled'), 'true');

  const strong = ways.find(({ cardsUsed }) =>
    cardsUsed.includes('armyStart') && cardsUsed.length === 3);
  await player.pickCards(strong.cardsUsed);
  await player.awaitPreview();
  await panel.getByText(/You attack with 2 armies/).waitFor();
  assert.equal(await player.card('armyStart').locator('.mt-card-note').textContent(), '2 armies');
  await checkScreen(page, 'mythotopia-invading');
  await player.press(panel.getByLabel('Fewer armies'));
  await panel.getByText(/You attack with 1 army/).waitFor();
  await player.confirm({ ...strong, quantity: 1 });

  await player.pickPlace(province);
  const { sides } = match.game.state.map[province].war;
  assert.deepEqual(await panel.locator('.mt-strength').allTextContents(),
    sides.map(({ strength }) => String(strength)));
  assert.match(await panel.locator('.mt-parts').last().textContent(), /armies 1/);
});

test('a move can start from a province or a card, and is marked for the next player', async () => {
  const { match, ways } = await openingWithInvasion();
  const { province } = ways[0];
  const player = await Player.sit(site, match, 0, 'desktop');
  const { page, panel } = player;
  const { cards } = await player.client.get(`${match.path}/setup`);

  await player.card('armyStart').hover();
  await page.locator('.board-tooltip').getByText(cards.armyStart.text).waitFor();
  await player.card('armyStart').click();
  await panel.getByText(cards.armyStart.text).waitFor();
  await player.verb('invade').click();
  await player.pickPlace(province);
  assert.ok((await player.keysOf('.mt-card.picked', 'card')).includes('armyStart'));
  await panel.getByRole('button', { name: 'Cancel' }).click();

  await player.pickPlace(province);
  assert.deepEqual(await panel.locator('.mt-verb').allTextContents(), ['Invade']);
  await player.verb('invade').click();
  const cardsUsed = await player.keysOf('.mt-card.picked', 'card');
  await player.confirm({ action: 'invade', province, cardsUsed });
  await match.post({ action: 'endTurn' });

  const rival = await Player.sit(site, match, 1, 'desktop');
  await rival.panel.getByRole('heading', { name: 'Since your last turn' }).waitFor();
  assert.deepEqual(await rival.keysOf('.mt-marker:has(.art-star)', 'place'), [province]);
  assert.equal(await rival.page.locator('.mt-arrow').count(), 1);
  await checkScreen(rival.page, 'mythotopia-news', BESIDE_THE_MAP);

  // A click counts even if a move arrives while the button is down.
  await player.catchUp();
  await page.locator('.mt-card').first().hover();
  await page.mouse.down();
  await match.post({ action: 'pass' });
  await player.reads(/passed/);
  await page.mouse.up();
  await panel.locator('.mt-full-card').waitFor();
});

test('a move is made by keyboard alone', async () => {
  const { match, ways } = await openingWithInvasion();
  const player = await Player.sit(site, match, 0, 'desktop');
  const { page } = player;
  const focused = (name) => page.evaluate((key) =>
    document.activeElement.closest(`[data-${key}]`)?.dataset[key], name);
  async function tabTo(isThere) {
    for (let presses = 0; !(await isThere()); presses++) {
      assert.ok(presses < 60, 'Tab never got there');
      await page.keyboard.press('Tab');
    }
  }
  // Tries each arrow from each place reached, until one leads to the goal.
  async function steerTo(goal) {
    const tries = new Map();
    const arrows = ['ArrowRight', 'ArrowDown', 'ArrowLeft', 'ArrowUp'];
    const { map } = await player.client.get(`${match.path}/setup`);
    for (let here = await focused('place'); here !== goal; here = await focused('place')) {
      const [dx, dy] = [0, 1].map((axis) =>
        map[goal].geometry.center[axis] - map[here].geometry.center[axis]);
      const best = [dx, dy, -dx, -dy].indexOf(Math.max(Math.abs(dx), Math.abs(dy)));
      tries.set(here, (tries.get(here) ?? -1) + 1);
      assert.ok(tries.get(here) < 8, `the arrow keys do not lead from ${here} to ${goal}`);
      await page.keyboard.press(arrows[(best + tries.get(here)) % 4]);
    }
  }

  await tabTo(async () => (await focused('key')) === 'verb-discard');
  await page.keyboard.press('Enter');
  await player.panel.getByText('Pick the cards to discard.').waitFor();
  await page.keyboard.press('Escape');

  await tabTo(() => focused('place'));
  await steerTo(ways[0].province);
  await page.keyboard.press('Enter');
  await tabTo(async () => (await focused('key')) === 'verb-invade');
  await page.keyboard.press('Enter');
  await page.locator('[data-key=confirm][aria-disabled=false]:focus').waitFor();
  const cardsUsed = await player.keysOf('.mt-card.picked', 'card');
  await page.keyboard.press('Enter');
  await player.landed({ action: 'invade', province: ways[0].province, cardsUsed });
});

test('the map pans and zooms by mouse and by touch, and a drag picks nothing', async () => {
  const match = await Match.start(await site.server.guests(2));
  const [desktop, phone] = await Promise.all(['desktop', 'phone'].map((device, seat) =>
    Player.sit(site, match, seat, device)));
  const [key] = Object.keys(match.game.state.map);
  const boxOf = (player) => player.place(key).boundingBox();
  const middleOf = async ({ page }) => {
    const { x, y, width, height } = await page.locator('.mt-map').boundingBox();
    return [x + width / 2, y + height / 2];
  };

  const { mouse } = desktop.page;
  const [x, y] = await middleOf(desktop);
  const whole = await boxOf(desktop);
  await mouse.move(x, y);
  await mouse.wheel(0, -300);
  await desktop.page.locator('.viewport:not(.whole)').waitFor();
  const near = await boxOf(desktop);
  assert.ok(near.width > whole.width * 1.3);
  await mouse.down();
  await mouse.move(x + 60, y + 40, { steps: 3 });
  await mouse.up();
  const moved = await boxOf(desktop);
  assert.deepEqual([moved.x - near.x, moved.y - near.y].map(Math.round), [60, 40]);
  assert.deepEqual(await desktop.pickedPlaces(), []);

  const touch = await phone.page.context().newCDPSession(phone.page);
  const [cx, cy] = await middleOf(phone);
  const fingers = (type, spread) => touch.send('Input.dispatchTouchEvent', {
    type,
    touchPoints: spread.map((dx, id) => ({ x: cx + dx, y: cy, id })),
  });
  const before = await boxOf(phone);
  await fingers('touchStart', [-30, 30]);
  await fingers('touchMove', [-60, 60]);
  await fingers('touchEnd', []);
  await phone.page.locator('.viewport:not(.whole):not(.moving)').waitFor();
  assert.equal(((await boxOf(phone)).width / before.width).toFixed(1), '2.0');
});

test('every card can be read by tapping, and a spectator is shown no hand', async () => {
  const match = await Match.start(await site.server.guests(3));
  const player = await Player.sit(site, match, 0, 'phone');
  const { page } = player;
  const { cards, victoryCards } = await player.client.get(`${match.path}/setup`);
  const { state } = await player.client.get(match.path);
  const sheets = [
    ['display', state.display.map((key) => cards[key].text)],
    ['victory', Object.keys(state.victoryCards).map((key) => victoryCards[key].text)],
    ['player-0', state.players[0].deck.map((key) => cards[key].text)],
  ];
  for (const [key, texts] of sheets) {
    await player.press(page.locator(`[data-key=${key}]`));
    const shown = await page.getByRole('dialog').textContent();
    assert.deepEqual(texts.filter((text) => !shown.includes(text)), []);
    await checkScreen(page, `mythotopia-${key}`, { exclude: ['.table'] });
    await page.getByRole('dialog').getByLabel('Close').tap();
    await page.locator('dialog').waitFor({ state: 'detached' });
  }

  await player.press(page.getByLabel('Hide the hints'));
  await page.reload();
  await player.catchUp();
  assert.equal(await page.locator('.mt-hint').count(), 0);

  const watcher = await site.open(match.path);
  await watcher.locator('[data-key=player-0]').click();
  await watcher.getByRole('dialog').getByText('In stock').waitFor();
  assert.equal(await watcher.locator('[data-card], .mt-verb').count(), 0);
});

test('a move that the server fails stays to be confirmed again', async () => {
  const match = await Match.start(await site.server.guests(2));
  const { page } = await Player.sit(site, match, match.mover, 'phone');
  await assertSaysItFailed(page, () => endTurn(page), page.locator('.turn-status:not(.mine)'));
});

test('a turn is ended with no connection', () =>
  assertPlaysOffline(site, 'mythotopia', 'endTurn', endTurn));
