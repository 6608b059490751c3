// The shapes of the API's replies, as far as the client reads them. See docs/openapi.json.

/**
 * @typedef {{id: string, name: string, guest: boolean, admin: boolean, createdAt: string}} User
 * @typedef {{action: string} & Record<string, any>} Action
 * @typedef {{type: string} & Record<string, any>} GameEvent
 * @typedef {{winners: number[], scores: number[], reason: string}} Result
 */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {'open' | 'invite' | 'human' | 'bot'} kind
 * @property {string | null} name
 * @property {string | null} userId
 * @property {string | null} level
 * @property {string | null} nickname Of a seat on a shared device.
 * @property {boolean} playing False once resigned or out.
 * @property {string | null} deadline
 * @property {number | null} timeLeftSeconds
 * @property {string | null} awayUntil
 * @property {string | null} resignsAt If its player is banned.
 * @property {boolean} absent It missed a deadline, and its player has done nothing since.
 * @property {number} missed Deadlines, in a row.
 * @property {boolean} covered A bot plays it after a timeout.
 * @property {boolean} wantsPause
 */

/**
 * @typedef {object} Clock
 * @property {number} [perTurnSeconds]
 * @property {number} [bankSeconds]
 * @property {number} [incrementSeconds]
 * @property {number} [maxSeconds]
 * @property {string} onTimeout
 */

/**
 * What a game and its summary in a list have in common.
 * @typedef {object} GameHead
 * @property {string} id
 * @property {string} ruleset
 * @property {string | null} name
 * @property {'public' | 'private'} visibility
 * @property {'open' | 'active' | 'finished' | 'aborted'} status
 * @property {number} version
 * @property {string} createdAt
 * @property {string} updatedAt
 * @property {Seat[]} seats
 * @property {number | null} you
 * @property {number[]} yourSeats
 * @property {boolean} host
 * @property {boolean} invited
 * @property {number[]} toMove
 * @property {string | null} deadline
 * @property {Clock | null} clock
 * @property {boolean} paused
 * @property {boolean} held An imported copy, which waits for its original to end.
 * @property {boolean} rated
 * @property {string | null} rematch
 * @property {string | null} expiresAt
 * @property {Result | null} result
 */

/**
 * @typedef {GameHead & {yourTurn: boolean, unread: number}} Summary
 * @typedef {GameHead & {options: Record<string, any>, invite: string | null, canUndo: boolean,
 *   state: any, events: GameEvent[]}} Game
 */

/**
 * One change in a game's history.
 * @typedef {object} Entry
 * @property {number} version
 * @property {string} kind
 * @property {number | null} seat
 * @property {string} at
 * @property {Action | null} action
 * @property {GameEvent[]} events
 * @property {number} [restores] On an undo or a rewind: the version whose position is back.
 * @property {number} [repeats] On a sealed choice that an undo has made again: its first version.
 * @property {boolean} [auto] The server played it, after a timeout.
 * @property {string} [by] Who did it, unless it is an action.
 * @property {string} [policy] On a timeout: what it did.
 * @property {boolean} [banned] The seat's player has been banned, or no longer is.
 * @property {boolean} [deserts] From here every person is absent.
 * @property {Pick<Seat, 'kind' | 'name' | 'userId' | 'level'>} [former] Who lost the seat.
 * @property {Result} [result] On one that finishes the game.
 * @property {string} [reason] On an admin's act.
 * @property {number} [seconds] On an extension.
 * @property {boolean} [endsGame]
 */

/**
 * @typedef {object} RulesetOption
 * @property {string} key
 * @property {string} title
 * @property {import('../ui/dom.js').Child} description
 * @property {'choice' | 'integer' | 'text' | 'seatChoices'} type
 * @property {string | number | string[]} default
 * @property {{value: string, title: string}[]} [choices]
 * @property {number} [min]
 * @property {number} [max]
 * @property {number} [step]
 * @property {number} [maxLength]
 */

/**
 * @typedef {object} Ruleset
 * @property {string} id
 * @property {string} name
 * @property {string} summary
 * @property {string} timeoutSummary What the server does for a player who is out of time.
 * @property {number} minSeats
 * @property {number} maxSeats
 * @property {string[]} botLevels
 * @property {RulesetOption[]} options
 * @property {MapSpec | null} maps
 */

/**
 * The players' own maps that a ruleset takes.
 * @typedef {{kind: 'board' | 'provinces', tilings: string[] | null, maxCells: number,
 *   blank: {tiling: string, size: number}, notation?: {blank: string, hint: string},
 *   elements: ElementSpec[]}} MapSpec
 * @typedef {{type: string, title: string, description: string, layer: string | null,
 *   places: import('../board/geometry.js').PlaceKind[], hidden: boolean,
 *   parameters: ParameterSpec[], regionKey: string | null, color: string, picture: string | null,
 *   fills: boolean, captionKey?: string}} ElementSpec
 * @typedef {{key: string, title: string, type: 'text' | 'integer' | 'choice' | 'flag',
 *   initial: string | null, required: boolean, min?: number, max?: number,
 *   choices?: {value: string, title: string, color: string | null}[]}} ParameterSpec
 * @typedef {Ruleset & {maps: MapSpec}} MappedRuleset
 */

/**
 * @typedef {{id: string, name: string, ownerId: string, ruleset: string | null, cellCount: number,
 *   provinceCount: number, createdAt: string}} SavedMap
 * @typedef {{board: import('../board/geometry.js').Board | null,
 *   provinces?: Record<string, Region> | null}} MapParts
 * @typedef {{sea?: boolean, connection: {to: string, type?: string}[],
 *   geometry: import('../board/outlines.js').Outline}} Region
 * @typedef {{severity: 'error' | 'warning', message: string, row: number | null,
 *   column: number | null, place: {id: string | number,
 *   kind: import('../board/geometry.js').PlaceKind | 'province' | 'shape'} | null}} MapProblem
 */

/**
 * @typedef {{id: number, userId: string, name: string, seat: number, text: string,
 *   at: string}} ChatLine
 */

export {};
