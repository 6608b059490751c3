// What the table of a game in Lua reads: the API's JSON, and the layout of docs/layout.md.

/** @import * as Api from '../api/types.js' */
/** @import * as Shell from '../game-module.js' */
/** @import { Board } from '../board/geometry.js' */

/**
 * @typedef {string | number | boolean} Value
 * @typedef {{kind?: 'piece' | 'die', face?: string, sides?: number, value?: Value | null,
 *   owner?: number, badge?: number, spent?: boolean}} Item
 * @typedef {{id: string, name: string, seat: number | null, kind: string, seenBy: string,
 *   items: Item[]}} Pile
 * @typedef {{name: string, seat: number | null,
 *   value: number | string | {seat: number} | null}} Counter
 * @typedef {{value: Value, at?: string, index?: number, seat?: number, isKey?: boolean,
 *   barred?: string, next?: Field}} Choice
 * @typedef {{name: string, shape: string, min?: number, max?: number, choices: Choice[],
 *   next?: Field}} Field
 * @typedef {{action: string, prompt: string | null, field?: Field}} Offer
 * @typedef {{action: string} & Record<string, Value | Value[]>} Action
 * @typedef {{piles: Pile[], places: Record<string, Item[]>, counters: Counter[], scores: number[],
 *   out: number[], hasSecrets: boolean, sealed: {seat: number, action: Action}[],
 *   offers: Offer[]}} State
 * @typedef {number | string | {seat?: number, item?: Item, at?: string | null}} Told
 * @typedef {{type: string, from?: string | null, to?: string | null, at?: string | null,
 *   item?: Item, text?: string, values?: Record<string, Told | Told[]>, private?: boolean,
 *   scores?: number[]}} GameEvent
 * @typedef {{key: string, kind: string, name: string, text?: Value, colour?: Value, symbol?: Value,
 *   art?: string, shape?: Value, count?: number} & Record<string, unknown>} Face
 */

/**
 * @typedef {[left: number, top: number, width: number, height: number]} Area
 * @typedef {{title?: string | false, as?: string, size?: string,
 *   sort?: string | false}} PileLayout
 * @typedef {{pile?: string, counter?: string, seat?: number, area: Area, grow?: string,
 *   label?: Value | Value[], held_by?: string, held_in?: Area[]}} Spot
 * @typedef {{width: number, height: number, art?: string, turn?: string, stretch?: boolean,
 *   spots: Spot[]}} Mat
 * @typedef {{felt?: string, back?: string, seats?: string, score?: string | false,
 *   piles?: Record<string, PileLayout>, counters?: Record<string, {title?: string | false}>,
 *   board?: {look?: string, colours?: string[], labels?: boolean, turn?: string}, mat?: Mat,
 *   fields?: string[], quick?: string[]}} Layout
 * @typedef {{digest: string, lowestWins: boolean, faces: Face[], labels: Record<string, string>,
 *   endings: Record<string, string>, layout: Layout, module?: boolean, style?: boolean}} Kit
 */

/**
 * @typedef {{seatCount: number, board: Board | null, kit: Kit}} Setup
 * @typedef {Omit<Api.Game, 'state' | 'events'> & {state: State, events: GameEvent[]}} Game
 * @typedef {Omit<Api.Entry, 'action' | 'events'> & {action?: Action, events: GameEvent[]}} Entry
 * @typedef {Omit<Api.Types, 'Setup' | 'Game' | 'Entry' | 'Action' | 'Preview' | 'Reference'> & {
 *   Setup: Setup, Game: Game, Entry: Entry, Action: Action, Reference: {kit: Kit},
 *   Preview: {events: GameEvent[], reveals: boolean}}} Types
 * @typedef {Shell.GameModule<Types>} GameModule
 * @typedef {Shell.Context<Types>} Context
 * @typedef {Shell.Services<Types>} Services
 * @typedef {Shell.View<Types>} View
 */

export {};
