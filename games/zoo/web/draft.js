// The action that the player is putting together, out of those that the server lists.

import { footprintKey, includes, inward, lay } from './hexes.js';
import { buildingOn } from './scenery.js';
import { findBlueprint } from './words.js';
/** @import { Action, ActionOf, Building, BuildingType, Cell as Hex, Setup } from './types.js' */

const ROW_KINDS = ['choose', 'upgrade', 'moveCard'];
const HAND_KINDS = ['playAnimal', 'playSponsor', 'discard'];
const OPTION_KINDS = ['takeMoney', 'project', 'university', 'campaign', 'reward'];

export class Draft {
  /** @type {Action | null} What would be sent. If it is not legal, its preview says why. */
  action = null;
  /** @type {BuildingType | null} */
  building = null;
  /** @type {Hex | null} */
  #pointedAt = null;
  #turns = 0;

  /**
   * @param {Setup} setup
   * @param {Building[]} built The player's own.
   * @param {Action[]} legal
   */
  constructor(setup, built, legal) {
    this.setup = setup;
    this.built = built;
    this.legal = legal;
    this.placements = Map.groupBy(this.#ofKinds(['place']), ({ building }) => building);
    this.footprints = new Set(this.#ofKinds(['place'])
      .map(({ building, cells }) => `${building} ${footprintKey(cells)}`));
    this.options = OPTION_KINDS.flatMap((kind) => this.#ofKinds([kind]));
    this.rowKind = this.#ofKinds(ROW_KINDS)[0]?.action;
    this.handKind = this.#ofKinds(HAND_KINDS)[0]?.action;
    this.mayEnd = this.#ofKinds(['done']).length > 0;
    this.mustEnd = this.mayEnd && legal.length === 1;
    if (this.placements.size === 1) [this.building] = this.placements.keys();
    else if (this.options.length === 1 && !this.handKind) [this.action] = this.options;
  }

  /**
   * @template {string} Kind
   * @param {Kind[]} kinds
   */
  #ofKinds(kinds) {
    const found = this.legal.filter(({ action }) => kinds.some((kind) => kind === action));
    return /** @type {ActionOf<Kind>[]} */ (found);
  }

  /** @param {string} kind @param {string} card */
  offers(kind, card) {
    return this.legal.filter((each) => each.action === kind && each.card === card);
  }

  get isLegal() {
    const { action } = this;
    if (action?.action === 'place') return this.#fits(action.cells);
    return this.legal.some((each) => JSON.stringify(each) === JSON.stringify(action));
  }

  clear() {
    this.action = null;
    if (this.placements.size > 1) this.building = null;
  }

  /** @param {string} card An action card. */
  pickFromRow(card) {
    this.action = this.offers(this.rowKind, card)[0];
  }

  /**
   * The choice of the same card with so many more X tokens, if it is listed.
   * @param {number} more
   */
  withTokens(more) {
    const { card = '', xTokens = 0 } = this.action ?? {};
    return this.offers('choose', card).find((each) => each.xTokens === xTokens + more);
  }

  /**
   * An animal goes to the smallest home at first.
   * @param {string} card
   */
  pickFromHand(card) {
    const sizeAt = (/** @type {{cell?: Hex}} */ { cell }) =>
      (cell && buildingOn(this.built, cell)?.cells.length) ?? 0;
    [this.action] = this.offers(this.handKind, card).toSorted((a, b) => sizeAt(a) - sizeAt(b));
  }

  /** The buildings that the chosen animal could go to. */
  get homes() {
    if (this.action?.action !== 'playAnimal') return [];
    return this.offers('playAnimal', this.action.card)
      .flatMap(({ cell }) => (cell && buildingOn(this.built, cell)) ?? []);
  }

  /** @param {Hex} hex */
  pickHome(hex) {
    const home = buildingOn(this.built, hex);
    if (home && this.action?.action === 'playAnimal') {
      this.action = { ...this.action, cell: home.cells[0] };
    }
  }

  /** @param {BuildingType} building */
  pickBuilding(building) {
    this.building = building;
    this.action = null;
    this.#pointedAt = null;
  }

  /** The cells that some placement of the chosen building covers. */
  get sites() {
    const all = (this.building && this.placements.get(this.building)) ?? [];
    return this.setup.map.cells.filter((hex) => all.some(({ cells }) => includes(cells, hex)));
  }

  get canTurn() {
    return this.building !== null && findBlueprint(this.setup, this.building).shape.length > 1;
  }

  /** @param {Hex[]} cells */
  #fits(cells) {
    return this.footprints.has(`${this.building} ${footprintKey(cells)}`);
  }

  /**
   * Holds the building by its middle cell, or by another if only that makes it fit.
   * @param {Hex} hex
   * @returns {boolean} Whether the ghost moved.
   */
  pointAt(hex) {
    if (this.building === null) return false;
    const { shape } = findBlueprint(this.setup, this.building);
    const ways = inward(shape).map((held) => lay(shape, held, this.#turns, hex));
    const cells = ways.find((way) => this.#fits(way)) ?? ways[0];
    const hasMoved = String(cells) !== String(this.action?.cells);
    this.#pointedAt = hex;
    if (hasMoved) this.action = { action: 'place', building: this.building, cells };
    return hasMoved;
  }

  /** @param {number} sixths Clockwise. */
  turn(sixths) {
    if (!this.canTurn) return;
    this.#turns = (this.#turns + sixths + 6) % 6;
    this.pointAt(this.#pointedAt ?? this.sites[0]);
  }

  get ghost() {
    if (this.action?.action !== 'place') return null;
    return { building: this.action.building, cells: this.action.cells, fits: this.isLegal };
  }
}
