// The types of what an author declares, and the API passes on unread. See docs/layout.md.

/**
 * @typedef {[left: number, top: number, width: number, height: number]} Area
 * @typedef {{title?: string | false, as?: string, size?: string,
 *   sort?: string | false}} PileLayout
 * @typedef {{pile?: string, counter?: string, seat?: number, area: Area, grow?: string,
 *   label?: string | number | (string | number)[], held_by?: string, held_in?: Area[]}} Spot
 * @typedef {{width: number, height: number, art?: string, turn?: string, stretch?: boolean,
 *   spots: Spot[]}} Mat
 * @typedef {{felt?: string, back?: string, seats?: string, score?: string | false,
 *   piles?: Record<string, PileLayout>, counters?: Record<string, {title?: string | false}>,
 *   board?: {look?: string, colours?: string[], labels?: boolean, turn?: string}, mat?: Mat,
 *   fields?: string[], quick?: string[]}} Layout
 * @typedef {{key: string, kind: string, name: string, art?: string, count?: number} &
 *   Record<string, unknown>} Face
 */

export {};
