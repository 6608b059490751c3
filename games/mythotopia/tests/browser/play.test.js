// Whole games of Mythotopia between two browsers, one of them a phone.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Client } from '../../../../tests/support/client.js';
import { conqueror, kindOf, Match } from './plans.js';
import { Player } from './player.js';
import { screenshot, useSite } from '../../../../tests/browser/support.js';

const site = useSite();

// Each kind of move, and what the other player's log then says.
const ACTIONS = {
  invade: /invaded \w+.* from \w+.* with \d+ arm/,
  placeArmies: /placed \d+ arm(y|ies) in \w+/,
  removeArmies: /withdrew \d+ arm(y|ies) from \w+/,
  placeShips: /placed \d+ ships? in \w+ Sea/,
  removeShips: /withdrew \d+ ships? from \w+ Sea/,
  endWar: /(took|held) \w+/,
  buy: /bought \d+ (arm|ship)/,
  draft: /drafted \w+/,
  reserve: /reserved [A-Z]/,
  discard: /discarded \d+ cards?\./,
  removeCards: /removed \d+ cards? from the game/,
  city: /built a city in \w+/,
  castle: /built a castle in \w+/,
  road: /built a road from \w+ to \w+/,
  patronage: /scored 1 point for Patronage/,
  pass: /passed\./,
  endTurn: /ended the turn\./,
};
const CARDS = {
  diplomat: /played Diplomat.*(took|held) \w+/,
  counsellor: /played Counsellor.*drew \d+ cards?\./,
  marauders: /played Marauders against .*The raid drove 1 army of .* out of \w+/,
  mercenary: /played Mercenary in \w+/,
  militia: /played Militia\./,
  mystic: /played Mystic.*took a card from the discards/,
  philosopher: /played Philosopher.*took a card from the deck/,
  providence: /played Providence.*drew \d cards?\./,
};

test('a friend joins by link from a phone, and they play from draft to result', async () => {
  const host = await site.server.guest('Maud');
  const table = await host.post('/games', {
    ruleset: 'mythotopia',
    visibility: 'private',
    seats: [{ kind: 'me' }, { kind: 'invite' }],
    options: { setup: 'draft', maxRounds: 2 },
  });
  const desktop = await site.open(`/games/${table.id}`, { as: host });
  const phone = await site.open(await desktop.getByLabel('Invite link').inputValue(), {
    device: 'phone',
  });
  await phone.getByLabel('Your name').fill('<i>Tobias</i>');
  await phone.getByRole('button', { name: 'Join the game' }).tap();
  await phone.locator('.mt-table').waitFor();

  const [{ value: token }] = await phone.context().cookies();
  const friend = new Client(site.server, { token });
  const match = new Match([host, friend], await host.get(`/games/${table.id}`));
  const players = [new Player(desktop, match, 0), new Player(phone, match, 1)];
  const [maud, tobias] = players;
  assert.match(await desktop.locator('.mt-players').textContent(), /<i>Tobias<\/i>/);

  // His half-made choice outlasts hers.
  const [hers, his] = [(await match.legal(0)).at(-1), (await match.legal(1)).at(0)];
  await phone.locator('.mt-marker.target').first().waitFor();
  await tobias.pickPlace(his.provinces[0]);
  await screenshot(phone, 'mythotopia-setup');
  await desktop.locator('.mt-marker.target').first().waitFor();
  await maud.play(hers);
  await tobias.reads('Maud chose 2 provinces to give back.');
  assert.deepEqual(await tobias.pickedPlaces(), [his.provinces[0]]);
  await tobias.play(his);
  await maud.reads(/<i>Tobias<\/i> gave back \w+ and \w+\./);

  // A move that is half made when the server goes down is finished when it is back.
  await maud.catchUp();
  await maud.compose({ action: 'pass' });
  await site.server.restart();
  await maud.confirm({ action: 'pass' });
  await tobias.reads('Maud passed.');

  while (match.game.status === 'active') {
    await Promise.all(players.map((player) => player.assertShowsTheGame()));
    await players[match.mover].play({ action: 'endTurn' });
  }
  for (const { page } of players) {
    await page.getByRole('region', { name: 'Result' }).getByText(/limit of rounds/).waitFor();
  }
});

test('every kind of action, and every playable card, is played by pointing', async () => {
  const match = await Match.start(await site.server.guests(2), {
    seed: 205,
    suits: ({ game: { state } }) =>
      state.victoryCards.patronage
      && Object.keys(CARDS).every((key) => state.display.includes(key)),
  });
  const players = await Promise.all(['desktop', 'phone'].map((device, seat) =>
    Player.sit(site, match, seat, device)));
  const unplayed = new Map(Object.entries({ ...ACTIONS, ...CARDS }));

  // Wars are left standing and armies left about, for the cards that need them.
  function rate(action, state, seat) {
    const kind = kindOf(action);
    if (kind === 'draft') return unplayed.has(action.card) ? 100 - action.cardsUsed.length : 0;
    if (kind === 'endWar' || action.structure) return 0;
    if (kind === 'discard') return 5 + action.cards.length;
    if (kind === 'invade' && unplayed.has('marauders') && 'owner' in state.map[action.province]) {
      return 45;
    }
    return conqueror(action, state, seat);
  }

  const isNeeded = (card) => unplayed.has(card) || card.endsWith('Start');
  const moves = [0, 0];
  while (unplayed.size > 0) {
    const first = await match.playUntil((action) => unplayed.has(kindOf(action)), rate)
      .catch((error) => assert.fail(`${error.message}, for ${[...unplayed.keys()]}`));
    const kind = kindOf(first);
    const alike = (await match.legal()).filter((action) => kindOf(action) === kind);
    // Any payment will do, but the cards that are still to be played must stay in the deck.
    const action = match.best(alike, ({ cards = [], card }) =>
      Number(unplayed.has(card)) - cards.filter(isNeeded).length);
    const [mover, other] = [players[match.mover], players[1 - match.mover]];
    await mover.catchUp();
    await mover.compose(action);
    await mover.awaitPreview();
    await screenshot(mover.page, `mythotopia-${kind}`);
    await mover.confirm(action);
    await other.reads(unplayed.get(kind));
    await other.assertShowsTheGame();
    unplayed.delete(kind);
    moves[mover.seat]++;
  }
  assert.ok(Math.min(...moves) >= 3, `mouse and touch should both have played: ${moves}`);
});

test('the leader claims the end, and the result tells where the points came from', async () => {
  const match = await Match.start(await site.server.guests(2), {
    suits: ({ game }) => game.state.victoryCards.patronage,
  });
  const claim = await match.playUntil(({ action }) => action === 'endGame');
  const leader = await Player.sit(site, match, match.mover, 'phone');
  await leader.assertShowsTheGame();
  await screenshot(leader.page, 'mythotopia-late');
  await leader.play(claim);

  const result = leader.page.getByRole('region', { name: 'Result' });
  await result.getByText(/claimed the end/).waitFor();
  const { state, result: { scores } } = match.game;
  const row = (name) =>
    result.getByRole('row', { name: new RegExp(`^${name} `) }).getByRole('cell').allTextContents();
  const sorted = (values) => values.map(Number).sort((a, b) => a - b);
  for (const [name, key] of [['Provinces', 'provinces'], ['Roads', 'roads']]) {
    const points = state.players.map(({ scoreParts }) => scoreParts[key] ?? 0);
    assert.deepEqual(sorted(await row(name)), sorted(points));
  }
  const chart = result.getByRole('slider', { name: 'Scores over the game' });
  assert.match(await chart.getAttribute('aria-valuetext'),
    new RegExp(`^End: .* ${scores[0]}, .* ${scores[1]}$`));
  assert.equal(Number(await chart.getAttribute('aria-valuemax')), state.round);
  await screenshot(leader.page, 'mythotopia-result');
});
