// Small pieces of wording that the map, the prompt and the log share.

/** @import { Context, EventOf, GameEvent, Place, Setup, State } from './types.js' */

/** @typedef {State['map'][string]} Holding What stands in a province or a sea. */

/** @type {Record<string, string>} */
const PLURALS = { army: 'armies', city: 'cities', food: 'food', gold: 'gold', stone: 'stone' };

/**
 * "1 army", "2 armies".
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${count} ${count === 1 ? noun : PLURALS[noun] ?? `${noun}s`}`;
}

/** @param {GameEvent} purchase */
export function forces({ armies, ships }) {
  return [armies && counted(armies, 'army'), ships && counted(ships, 'ship')]
    .filter(Boolean).join(' and ');
}

/**
 * The places that an event changed.
 * @param {GameEvent} event
 * @returns {string[]}
 */
export function placesOf({ province, to, sea, provinces }) {
  return [province, to, sea, ...(Array.isArray(provinces) ? provinces : [])]
    .filter((key) => key !== undefined);
}

/**
 * What stands in a province, apart from a war.
 * @param {Place} place
 * @param {Holding} holding
 * @returns {{art: string, text: string}[]}
 */
export function features({ resource, rugged }, holding) {
  const { owner, city, armies, defence } = holding;
  const landmarks = /** @type {const} */ (['castle', 'citadel', 'dragon', 'runestone']);
  return [
    { art: String(resource), text: `gives ${resource}` },
    { art: 'shield', text: `defence ${defence}` },
    !!rugged && { art: 'rugged', text: 'rugged' },
    owner !== undefined && (city ? { art: 'city', text: 'city' } : { art: 'town', text: 'town' }),
    ...landmarks.map((name) => !!holding[name] && { art: name, text: name }),
    !!armies && { art: 'soldier', text: counted(armies, 'army') },
  ].filter((feature) => !!feature);
}

/**
 * All that the map shows of a place, for a screen reader.
 * @param {Context} context
 * @param {string} key
 * @param {Holding} holding
 */
export function placeSummary({ setup, seatName }, key, holding) {
  const place = setup.map[key];
  const { owner, war, ships = [] } = holding;
  if (place.sea) {
    const fleets = ships.map((count, seat) =>
      count && `${seatName(seat)} ${counted(count, 'ship')}`);
    return [place.name, ...fleets.filter(Boolean)].join(', ');
  }
  const attackers = (war?.sides.slice(1) ?? []).map(({ seat, strength }) =>
    `attacked by ${seatName(Number(seat))} with strength ${strength}`);
  return [
    place.name,
    owner === undefined ? 'neutral' : `held by ${seatName(owner)}`,
    ...features(place, holding).map(({ text }) => text),
    ...attackers,
  ].join(', ');
}

/** @type {Record<string, string>} */
const ROUTES = { hills: ' over the hills', sea: ' by sea', portal: ' through the portal' };

/**
 * " from Blore over the hills".
 * @param {Setup} setup
 * @param {EventOf<'invaded'>} invasion
 */
export function routeOf(setup, { from, route }) {
  return `${from ? ` from ${setup.map[from].name}` : ''}${ROUTES[route] ?? ''}`;
}
