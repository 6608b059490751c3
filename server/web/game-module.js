// The interface between the shell and one game. A game's part is the folder games/ID/web/,
// with index.js (a GameModule as its default export), style.css and cover.svg.

/**
 * @typedef {import('./api/types.js').Action} Action
 * @typedef {import('./api/types.js').Entry} Entry
 * @typedef {import('./api/types.js').Game} Game
 * @typedef {import('./ui/dom.js').Child} Child
 */

/**
 * @typedef {object} GameModule
 * @property {(root: HTMLElement, context: Context, services: Services) => Board} mount
 *   Fills `root`, a size container named `board` that neither scrolls nor grows. `update` follows.
 * @property {(entry: Entry, context: Context) => LogLine[]} describe
 *   Sentences for an entry's action and the ruleset's events; unknown events give none. The shell
 *   words joins, timeouts, resignations, undo, pauses and the end itself.
 * @property {(game: Game, context: Context) => ScorePart[]} scoreParts The result's table.
 * @property {(entries: Entry[], game: Game, context: Context) =>
 *   ScorePoint[] | Promise<ScorePoint[]>} scoreSeries
 *   The result's chart, from the whole history less what was undone.
 * @property {Record<string, string>} endings A sentence for each `result.reason`.
 * @property {string} walkover The reason when too few players are left. If that is because one
 *   resigned or ran out of time, the page says so instead.
 * @property {(game: Game, winners: number[], losers: number[]) => string} [tieBreak]
 *   What decided between these seats, which are level on points. Without it, a tie is shared.
 * @property {string} [seriesTitle] For a chart that shows something other than the scores.
 * @property {boolean | ((game: Game) => boolean)} [hasNoSecrets]
 *   All seats see the same, so play on one device needs no cover screen, and keeps one mount.
 * @property {(ruleset: any) => Node} [reference]
 *   Cards, units or a map key, from GET /rulesets/ID, shown below the rules. Headings start at h2.
 * @property {(setup: any) => [label: string, value: string | number][]} [counts]
 *   The numbers that differ between games. At a table they head the rules, in place of the section
 *   "Counts", and `reference` is given the game's setup.
 */

/**
 * @typedef {object} Context
 * @property {any} setup The reply of GET /games/ID/setup.
 * @property {Record<string, any>} options
 * @property {number} seatCount
 * @property {(seat: number) => string} seatName Users' text; distinct even on one device.
 * @property {(seat: number) => HTMLElement} seatLabel The seat's mark and name, for a sentence.
 * @property {(version: number) => Promise<Game>} gameAt The game as it was.
 */

/**
 * @typedef {object} Board
 * @property {(view: View) => void} update
 *   Called when anything in the view changes, so the same version may come twice.
 * @property {(entry: Entry | null) => void} [highlight] A log line is pointed at, or no longer.
 * @property {() => Promise<void>} [settled] The result waits for it, so that the last move is seen.
 * @property {() => void} destroy
 *   The shell empties the root afterwards. On one device, each hand gets a new mount.
 */

/**
 * @typedef {object} View
 * @property {Game} game Its `state` is never null, and `you` is the viewing seat or null.
 * @property {boolean} canAct Live, not paused, and `game.you` is to move.
 * @property {boolean} [isSending] The viewer cannot act, because their move waits to be sent.
 * @property {boolean} replay An earlier version is shown.
 * @property {Entry[]} recent
 *   What to mark on the board: others' entries since the viewer's last turn, oldest first. In a
 *   replay, and for a spectator, the entry that led to this version.
 * @property {Entry[]} [entries] The history as far back as the log has it, less what was undone.
 */

/**
 * Requests are about the view last given to `update`.
 * @typedef {object} Services
 * @property {(kind?: string) => Promise<Action[]>} legal
 *   All pages of the legal list, or of one kind of action; cached for the version. Waits out a lost
 *   connection. Empty if the seat cannot act or the game has moved on, when an update follows.
 * @property {(action: Action) => Promise<Preview>} preview Never rejects.
 * @property {(action: Action) => Promise<boolean>} submit
 *   Sends it once, however long that takes. True after `update` has had the new game; false if it
 *   was refused, and the shell has shown the server's reason. Never rejects.
 * @property {() => Promise<(Action & {detail: string})[]>} obstacles
 *   Why some kinds of action are not listed, if the ruleset says. Rejects if that cannot be read.
 * @property {() => void} showRules
 */

/**
 * @typedef {{preview?: any, refusal?: string, isOffline?: boolean}} Preview
 *   One of the first two. Offline, a player who is told so may confirm a listed move without it.
 * @typedef {{content: Child, style?: 'heading' | 'major'}} LogLine A heading is "Round 3", say.
 * @typedef {{label: string, points: number[]}} ScorePart Points by seat.
 * @typedef {{label: string, scores: number[]}} ScorePoint Scores by seat, at "Round 3", say.
 */

export {};
