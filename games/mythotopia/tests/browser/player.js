// A player at a Mythotopia table in a browser, who can only point: by mouse, or by touch.

import assert from 'node:assert/strict';
import { canonical, kindOf } from './plans.js';

const CHOSEN_IN_A_SHEET = { draft: 'card', mystic: 'take', philosopher: 'take' };

export class Player {
  constructor(page, match, seat) {
    this.page = page;
    this.match = match;
    this.seat = seat;
    this.client = match.players[seat];
    this.usesTouch = page.viewportSize().width < 600;
    this.panel = page.getByRole('region', { name: 'Your move' });
    this.confirmButton = this.panel.locator('[data-key=confirm]');
  }

  static async sit(site, match, seat, device) {
    const page = await site.open(match.path, { as: match.players[seat], device });
    const player = new Player(page, match, seat);
    await player.catchUp();
    return player;
  }

  async press(locator) {
    if (!this.usesTouch) return locator.click();
    // A tap's click is made up by the browser, which may be a moment later.
    await this.page.evaluate(() => {
      globalThis.clicked = new Promise((resolve) => {
        addEventListener('click', () => resolve(), { capture: true, once: true });
      });
    });
    await locator.tap();
    await this.page.evaluate(() => globalThis.clicked);
  }

  place(key) {
    return this.page.locator(`.mt-marker[data-place="${key}"] [role=button]`);
  }

  card(key) {
    return this.page.locator(`.mt-hand [data-card="${key}"]`);
  }

  verb(kind) {
    return this.panel.locator(`.verb-${kind}`);
  }

  /** The `data-` values of whatever matches now. */
  keysOf(selector, name) {
    return this.page.locator(selector)
      .evaluateAll((elements, key) => elements.map(({ dataset }) => dataset[key]).sort(), name);
  }

  pickedPlaces() {
    return this.keysOf('.mt-marker:has([aria-pressed=true])', 'place');
  }

  async catchUp() {
    const { version, status } = this.match.game;
    const table = this.page.locator(`.mt-table[data-version="${version}"]`);
    await table.waitFor({ state: status === 'active' ? 'visible' : 'attached' });
    await this.page.locator('.mt-verbs[aria-busy=true]').waitFor({ state: 'detached' });
  }

  async pickPlace(key) {
    const showAll = this.page.locator('.viewport:not(.whole) [aria-label="Show everything"]');
    if (await showAll.count()) await this.press(showAll);
    await this.press(this.place(key));
  }

  /** Makes the raised cards exactly these. */
  async pickCards(keys, played) {
    const picked = async () =>
      (await this.keysOf('.mt-hand .picked', 'card')).filter((key) => key !== played);
    for (let taps = 0; taps < 16; taps++) {
      const raised = await picked();
      const wrong = raised.find((key) => !keys.includes(key))
        ?? keys.find((key) => !raised.includes(key));
      if (!wrong) return;
      await this.press(this.card(wrong));
    }
    assert.fail(`could not pick ${keys}, only ${await picked()}`);
  }

  async setAmounts(action) {
    for (const noun of ['armies', 'ships', 'armies', 'ships']) {
      const stepper = this.panel.locator(`.mt-stepper:has([aria-label="More ${noun}"])`);
      if (!(await stepper.count())) continue;
      const gap = (action[noun] ?? 0) - Number(await stepper.locator('b').textContent());
      for (let step = 0; step < Math.abs(gap); step++) {
        await this.press(stepper.getByLabel(gap > 0 ? 'More' : 'Fewer'));
      }
    }
  }

  /** Puts a legal action together, up to its confirmation. */
  async compose(action) {
    const kind = kindOf(action);
    if (!action.provinces) await this.press(this.verb(kind));
    for (const key of action.provinces ?? [action.province ?? action.sea, action.to]) {
      const isChosen = key && (await this.place(key).getAttribute('aria-pressed')) === 'true';
      if (key && !isChosen) await this.pickPlace(key);
    }
    const card = action[CHOSEN_IN_A_SHEET[kind]];
    if (card) await this.press(this.page.locator(`dialog button[data-card=${card}]`));
    const rival = this.panel.locator(`.mt-chip:has(.seat-${action.rival})`);
    if ('rival' in action && (await rival.count())) await this.press(rival);
    if (kind === 'buy') await this.setAmounts(action);
    const cards = action.cardsUsed ?? action.cards;
    if (cards) await this.pickCards(cards, action.action === 'playCard' && action.card);
  }

  awaitPreview() {
    return this.panel.locator('[data-key=confirm][aria-disabled=false]').waitFor();
  }

  /** Waits for the move to land, and checks that the server got the action that was meant. */
  async landed(action) {
    const { match, client } = this;
    const { version } = match.game;
    match.game = await client.get(`${match.path}?after=${version}&wait=30`);
    const { items } = await client.get(`${match.path}/history?after=${version}`);
    assert.deepEqual(items.map((entry) => canonical(entry.action)), [canonical(action)]);
    await this.catchUp();
  }

  async confirm(action) {
    await this.press(this.confirmButton);
    await this.landed(action);
  }

  async play(action) {
    await this.catchUp();
    await this.compose(action);
    await this.confirm(action);
  }

  /** Waits for the log's last entry to say this. */
  async reads(sentence) {
    const last = this.page.locator('.log-entry').last().filter({ hasText: sentence });
    await last.waitFor({ state: 'attached' });
  }

  /** The page shows the position that the API gives this seat. */
  async assertShowsTheGame() {
    await this.catchUp();
    const { state, seats } = await this.client.get(this.match.path);
    const shown = await this.page.locator('.mt-table').evaluate((table) => {
      const all = (selector, read) => [...table.querySelectorAll(selector)].map(read);
      return {
        scores: all('.mt-score b', (score) => Number(score.textContent)),
        cards: all('.mt-hand [data-card]', (card) => card.dataset.card),
        roads: all('.mt-road', () => 1).length,
        places: all('.mt-marker', (marker) => [marker.dataset.place, {
          owner: /held by ([^,]+)/.exec(marker.firstChild.ariaLabel)?.[1] ?? null,
          numbers: [...marker.querySelectorAll('.mt-badge')].map((it) => Number(it.textContent)),
          pieces: ['city', 'castle', 'soldier'].map((art) => !!marker.querySelector(`.art-${art}`)),
        }]),
      };
    });
    const { hand, reserve } = state.players[this.seat];
    const places = Object.entries(state.map);
    assert.deepEqual({ ...shown, places: Object.fromEntries(shown.places) }, {
      scores: state.players.map(({ score }) => score),
      cards: [...hand, ...reserve],
      roads: places.flatMap(([, { roads = [] }]) => roads).length / 2,
      places: Object.fromEntries(places.map(([key, place]) => [key, {
        owner: seats[place.owner]?.name ?? null,
        numbers: place.war?.sides.map(({ strength }) => strength)
          ?? ('defence' in place ? [place.defence] : (place.ships ?? []).filter(Boolean)),
        pieces: [place.city, place.castle, place.armies].map(Boolean),
      }])),
    });
  }
}

/** Unless the last try is still waiting to be confirmed. */
export async function endTurn(page) {
  const confirm = page.locator('[data-key=confirm]');
  if (!(await confirm.count())) await page.locator('[data-key=verb-endTurn]').click();
  await confirm.click();
}
