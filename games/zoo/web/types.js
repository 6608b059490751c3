// The shapes of Zoo's JSON. docs/openapi.json has them in full.

/**
 * @typedef {[number, number]} Hex Axial: q, r.
 * @typedef {{gain: string, amount: number}} Gain
 * @typedef {{type: string, [field: string]: any}} Cause
 * @typedef {{key: string, name: string, class: string, size: number, cost: number, appeal: number,
 *   rock: number, water: number, house: string | null, spaces: number, gains: Gain[]}} Animal
 * @typedef {{key: string, name: string, level: number, perk: string | null, income: number,
 *   eachAnimal: (Gain & {class: string}) | null, gains: Gain[]}} Sponsor
 * @typedef {{key: string, name: string, cost: number, spaces: number, needsBuild2: boolean,
 *   shape: Hex[]}} Blueprint
 * @typedef {{animals: number[], draws: number[], discards: number[], extraLevel: number,
 *   moneyFactor: number, taskStrengths: Record<string, number>}} Side
 * @typedef {{cells: Hex[], rock: Hex[], water: Hex[], needsBuild2: Hex[],
 *   bonuses: (Gain & {cell: Hex})[]}} Ground
 * @typedef {{building: string, cells: Hex[], animals: string[]}} Building
 */

/**
 * @typedef {object} Reference
 * @property {Blueprint[]} buildings
 * @property {Side[]} sides
 * @property {(Gain & {at: number})[]} reputationTrack
 * @property {(Gain & {at: number})[]} conservationTrack
 * @property {Record<string, Gain>} universities
 * @property {Record<string, Gain>} rewards
 * @property {Animal[]} animals
 * @property {Sponsor[]} sponsors
 * @typedef {Reference & {targetScore: number, maxRounds: number, breakLength: number,
 *   map: Ground}} Setup
 */

/**
 * @typedef {{score: number, money: number, appeal: number, reputation: number,
 *   conservation: number, xTokens: number, income: number, resigned: boolean, row: string[],
 *   upgraded: string[], universities: string[], tasksDone: string[],
 *   setsClaimed: Record<string, number>, handCount: number, handLimit: number,
 *   hand: string[] | null, sponsors: string[], buildings: Building[]}} Player
 * @typedef {{card: string, side: number, strength: number, left: number, placed: string[]}} InUse
 * @typedef {{phase: string, round: number, turn: number | null, finisher: number | null,
 *   breakSteps: number, breakAfterRound: number | null, action: InUse | null,
 *   pending: {decision: string, cause: Cause}[], tiles: {at: number, rewards: string[]}[],
 *   deckCount: number, players: Player[]}} State
 */

export {};
