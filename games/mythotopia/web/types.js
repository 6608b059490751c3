// The game's JSON, as far as the client reads it. See games/mythotopia/api.md.

/**
 * @typedef {object} Setup
 * @property {Record<string, Place>} map
 * @property {Record<string, Card>} cards
 * @property {Record<string, {name: string, text: string, counters: number[]}>} victoryCards
 * @property {Record<string, {title: string, description: string}>} actions
 * @property {Record<string, number>} amounts
 * @property {Record<string, any>} options
 */

/**
 * @typedef {object} Place
 * @property {string} name
 * @property {string} resource
 * @property {boolean} [sea]
 * @property {boolean} [rugged]
 * @property {{to: string, type?: string}[]} connection
 * @property {import('turnkeep/board/outlines.js').Outline} geometry
 */

/**
 * @typedef {{name: string, kind: string, text: string, symbols?: string[], timing?: string}} Card
 * @typedef {{seat: number | null, strength: number, parts: Record<string, number>,
 *   hero?: boolean}} Side
 * @typedef {{winner: number | null, sides: Side[]}} War
 */

/**
 * What stands in a place.
 * @typedef {object} Holding
 * @property {number} defence
 * @property {number} [owner]
 * @property {number} [armies]
 * @property {boolean} [city]
 * @property {boolean} [castle]
 * @property {boolean} [citadel]
 * @property {boolean} [dragon]
 * @property {boolean} [runestone]
 * @property {string[]} [roads]
 * @property {War} [war]
 * @property {number[]} [ships]
 */

/**
 * @typedef {object} Player
 * @property {'playing' | 'out' | 'resigned'} status
 * @property {number} score
 * @property {Record<string, number>} scoreParts
 * @property {number} provinces
 * @property {string[]} [hand]
 * @property {string[]} [deck]
 * @property {string[]} [discards]
 * @property {string[]} [removed]
 * @property {number} handCount
 * @property {number} deckCount
 * @property {number} discardCount
 * @property {number} removedCount
 * @property {string[]} reserve
 * @property {number} reserveSize
 * @property {number} reserveUsed
 * @property {{armies: number, ships: number, towns: number, cities: number}} stock
 * @property {{armies: number, ships: number}} pool
 * @property {string[]} [returning]
 */

/**
 * @typedef {object} State
 * @property {'draft' | 'play' | 'closing' | 'lastRound' | 'over'} phase
 * @property {number} round
 * @property {number | null} turn
 * @property {number} actionsLeft
 * @property {Record<string, Holding>} map
 * @property {Player[]} players
 * @property {string[]} display
 * @property {Record<string, {counters: number[]}>} victoryCards
 * @property {number} emptyCards
 * @property {number} emptyCardsToEnd
 * @property {Record<string, number>} supply
 */

export {};
