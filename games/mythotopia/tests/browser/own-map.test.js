// Mythotopia on a phone, on a small map whose keys are all words that the client has a use for.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { provincesCsv } from '../../../../tests/support/maps.js';
import { checkScreen, screenshot, tapHastily, useSite } from '../../../../tests/browser/support.js';
import {
  button, chooseFromMenu, failNextPreview, region, see,
} from '../../../../tests/browser/tables.js';
import { Match, conqueror, kindOf } from './plans.js';
import { Player } from './player.js';

const site = useSite();
const BESIDE_THE_MAP = { exclude: ['.mt-map'] };
const KEYS = [
  'castle', '__proto__', 'constructor', 'invade', 'discard', 'confirm',
  'road', 'a b]#.c', '0', 'buy', 'undefined', 'mt-verdict',
];

async function saveMap() {
  const csv = provincesCsv().replace(/\bp(\d+)/g, (_, index) => KEYS[index]);
  const headers = { 'content-type': 'text/csv' };
  return (await site.server.admin.post('/maps', csv, { headers })).id;
}

const isCastleInCastle = ({ structure, province }) =>
  structure === 'castle' && province === 'castle';

async function assertInSight(locator) {
  const share = await locator.evaluate((element) => new Promise((resolve) => {
    new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio)).observe(element);
  }));
  assert.ok(share > 0.99, `${await locator.textContent()} is cut off`);
}

test('the table gives counts, reasons, prices and news, and plays nothing unseen', async () => {
  const match = await Match.start(await site.server.guests(2), {
    seed: 10,
    options: { map: await saveMap(), maxRounds: 40 },
    async suits(candidate) {
      const legal = await candidate.legal();
      return legal.some(isCastleInCastle) && legal.some(({ armies }) => armies === 2)
        && !legal.some(({ action }) => action === 'placeShips');
    },
  });
  const player = await Player.sit(site, match, 0, 'phone');
  const { page, panel, client } = player;

  await chooseFromMenu(page, 'Rules');
  const rules = page.getByRole('dialog');
  await rules.getByRole('row', { name: 'Provinces each 3', exact: true }).waitFor();
  assert.deepEqual(await rules.locator('.counts td').allTextContents(),
    ['3', '6', '2', '3', '3', '1', 'Claim', '40']);
  assert.doesNotMatch(await rules.textContent(), /standard map|9 roads|6 counters/);
  assert.equal(await rules.locator('.hue-victory').first().locator('.mt-counter').count(), 1);
  await screenshot(page, 'mythotopia-counts');
  await rules.getByLabel('Close').tap();

  await page.route(/obstacles/, (route) => route.fulfill({ status: 404, json: {} }), { times: 1 });
  assert.equal(await player.verb('endWar').getAttribute('aria-disabled'), 'true');
  await player.verb('endWar').tap({ force: true });
  await button(panel, 'Try again').tap();
  await see(panel, 'You are not in any war.');
  await panel.getByLabel('Close').tap();
  await player.verb('placeShips').tap({ force: true });
  await see(panel, 'Placing ships needs a card with the ship symbol, and you have none.');
  await checkScreen(page, 'mythotopia-obstacle', BESIDE_THE_MAP);
  await panel.getByLabel('Close').tap();

  await player.press(player.verb('buy'));
  await player.setAmounts({ armies: 2 });
  await see(panel, 'Costs 2 gold.');
  await screenshot(page, 'mythotopia-price');
  await button(panel, 'Cancel').tap();

  await failNextPreview(page);
  await player.press(player.verb('pass'));
  await see(panel, 'The preview of this move did not load.');
  assert.equal(await player.confirmButton.count(), 0);
  await screenshot(page, 'mythotopia-no-preview');
  await button(panel, 'Try again').tap();
  await player.awaitPreview();
  const confirmBox = await player.confirmButton.boundingBox();
  await button(panel, 'Cancel').tap();

  // A second tap on an action lands on Confirm, and one on Confirm lands on an action.
  await player.press(player.verb('endTurn'));
  await player.awaitPreview();
  await tapHastily(page, confirmBox);
  await button(panel, 'Cancel').tap();
  const castle = (await match.legal()).find(isCastleInCastle);
  await player.compose(castle);

  // A vote to pause draws the table again, and the move stays as it was.
  await match.players[1].post(`${match.path}/pause`);
  match.game = await client.get(match.path);
  await player.catchUp();
  await player.confirm(castle);
  await tapHastily(page, await player.verb('pass').boundingBox());
  await player.play({ action: 'endTurn' });

  const invasion = await match.playUntil(({ action }) => action === 'invade' && match.mover === 1,
    ({ action }) => (action === 'discard' ? 2 : 0));
  await match.post(invasion);
  if (match.mover === 1) await match.post({ action: 'endTurn' });
  await player.catchUp();
  const wars = panel.getByRole('button', { name: /^War in / });
  const moves = panel.getByRole('button', { name: /^Since your last turn .* invaded/ });
  for (const part of [wars, moves, panel.locator('.mt-verb:not([aria-disabled])').first()]) {
    await assertInSight(part);
  }
  await checkScreen(page, 'mythotopia-brief', BESIDE_THE_MAP);
  await wars.tap();
  await assertInSight(panel.locator('.mt-war'));
  await screenshot(page, 'mythotopia-wars');
  await panel.getByLabel('Close').tap();
  await moves.tap();
  await assertInSight(panel.locator('.mt-recap'));
  await screenshot(page, 'mythotopia-latest');
});

test('provinces keyed like actions and built-in names are paid with, and aimed at', async () => {
  const wanted = new Map([
    ['invade', ({ cardsUsed = [] }) => cardsUsed.includes('invade')],
    ['discard', ({ cards = [] }) => cards.includes('discard')],
    ['road', ({ province, to }) => [province, to].includes('road')],
    ['placeArmies', ({ province }) => province === '__proto__'],
  ]);
  const match = await Match.start(await site.server.guests(2), {
    seed: 64,
    options: { map: await saveMap() },
    suits: ({ game }) => ['invade', 'discard', 'road', '__proto__', 'a b]#.c']
      .every((key) => 'owner' in game.state.map[key]) && game.state.map.road.owner
      === game.state.map['a b]#.c'].owner,
  });
  const players = await Promise.all([0, 1].map((seat) => Player.sit(site, match, seat, 'phone')));
  while (wanted.size > 0) {
    const action = await match.playUntil((each) => wanted.get(kindOf(each))?.(each),
      ({ action: kind }) => (kind === 'discard' ? 2 : 0));
    const player = players[match.mover];
    await player.play(action);
    await player.assertShowsTheGame();
    wanted.delete(kindOf(action));
  }
});

test('the result says how a tie was broken, or why it is shared', async () => {
  const map = await saveMap();
  const guests = await site.server.guests(2);
  async function playOut(match, rate) {
    while (match.game.status === 'active') await match.post(match.best(await match.legal(), rate));
    return match.game.result;
  }
  const shared = await Match.start(guests, { options: { map, maxRounds: 1 } });
  await playOut(shared, ({ action }) => (action === 'endTurn' ? 2 : 0));
  const page = await site.open(shared.path, { as: guests[0], device: 'phone' });
  await see(region(page, 'Result'), 'most provinces, but each has 3, so the win is shared.');

  const broken = await Match.start(guests, {
    seed: 76,
    options: { map, maxRounds: 3 },
    async suits(match) {
      const { scores, winners } = await playOut(match, conqueror);
      return scores[0] === scores[1] && winners.length === 1;
    },
  });
  const [few, many] = broken.game.state.players.map(({ provinces }) => provinces).sort();
  await page.goto(broken.path);
  await see(region(page, 'Result'), `A tie goes to the most provinces: ${many} against ${few}.`);
  await screenshot(page, 'mythotopia-tie');
});

test('one who is invited to a private table reads its counts before joining', async () => {
  const { id, invite } = await site.server.admin.post('/games', {
    ruleset: 'mythotopia',
    visibility: 'private',
    seats: [{ kind: 'invite' }, { kind: 'invite' }],
    options: { map: await saveMap(), setup: 'draft' },
  });
  const page = await site.open(`/games/${id}?invite=${invite}`, { device: 'phone' });
  await button(page, 'Rules').tap();
  await page.getByRole('row', { name: 'Provinces each 3, kept of 5' }).waitFor();
});
