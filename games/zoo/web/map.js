// One zoo on its map, with the marks and the ghost of a building being placed.

import { walkByArrowKeys } from 'turnkeep/board/arrow-keys.js';
import { wantsStillness } from 'turnkeep/ui/device.js';
import { h, setProps, svg } from 'turnkeep/ui/dom.js';
import { keep, patch } from 'turnkeep/ui/patch.js';
import { capitalised, listed } from 'turnkeep/ui/words.js';
import { centerOf, countTouched, footprintKey, includes, outline, viewBoxOf } from './hexes.js';
import { buildingOn, drawBonus, drawBuilding, drawGround } from './scenery.js';
import { findBlueprint, findCard, gainText } from './words.js';
/** @import { Animal, Building, BuildingType, Cell as Hex, Setup } from './types.js' */

/**
 * @typedef {{building: BuildingType, cells: Hex[], fits: boolean}} Ghost
 * @typedef {object} Marks
 * @property {Ghost | null} ghost
 * @property {Hex[]} sites Where the building could reach.
 * @property {Hex[][]} homes Buildings that the animal could go to.
 * @property {Hex[][]} chosen Or pointed at in the log.
 * @property {boolean} isPlacing
 * @typedef {object} Handlers
 * @property {(hex: Hex) => void} point The pointer or the keyboard's focus is there.
 * @property {(hex: Hex, isTouch: boolean) => void} press
 * @property {() => void} turn
 */

const APPEAR = { opacity: [0, 1], translate: ['0 -10px', '0 0'] };

export class ZooMap {
  /** @type {Building[]} */
  #buildings = [];
  /** @type {Map<string, SVGElement>} By what they show, so that only a change is drawn anew. */
  #drawn = new Map();
  /** @type {Map<Element, Hex>} */
  #cells = new Map();
  #isPlacing = false;
  #isTouch = false;
  #built = svg('g');
  #bonuses = svg('g');
  #marks = svg('g');
  #ghost = svg('g');
  #caption = h('p', { class: 'zoo-caption', hidden: true });

  /**
   * @param {Setup} setup
   * @param {Handlers} handlers
   */
  constructor(setup, handlers) {
    this.setup = setup;
    const targets = new Map(setup.map.cells.map((hex) => {
      const target = svg('path', {
        d: outline([hex]), role: 'button', 'data-cell': String(hex),
        onfocus: () => handlers.point(hex),
        onclick: (/** @type {MouseEvent} */ { isTrusted }) =>
          handlers.press(hex, isTrusted && this.#isTouch),
      });
      this.#cells.set(target, hex);
      return [target, centerOf(hex)];
    }));
    walkByArrowKeys(targets);
    // A finger's events stay with the cell that it first touched, so the cell is looked up.
    const follow = (/** @type {PointerEvent} */ { clientX, clientY, pointerType }) => {
      const under = document.elementFromPoint(clientX, clientY);
      const hex = under && this.#cells.get(under);
      this.#isTouch = pointerType !== 'mouse';
      if (hex) handlers.point(hex);
    };
    const oncontextmenu = (/** @type {MouseEvent} */ event) => {
      if (!this.#isPlacing) return;
      event.preventDefault();
      if (!this.#isTouch) handlers.turn();
    };
    this.picture = svg('svg',
      { viewBox: viewBoxOf(setup.map.cells, 6), role: 'group', oncontextmenu,
        onpointermove: follow, onpointerdown: follow },
      svg('g', { 'aria-hidden': true },
        drawGround(setup.map), this.#built, this.#marks, this.#ghost, this.#bonuses),
      svg('g', { class: 'zoo-cells' }, [...targets.keys()]));
    this.element = h('div', { class: 'zoo-map' }, this.picture, this.#caption);
  }

  /**
   * @param {Building[]} buildings
   * @param {string} label
   * @param {boolean} animates
   */
  showZoo(buildings, label, animates) {
    const spacesOf = (/** @type {string} */ key) =>
      /** @type {Animal} */ (findCard(this.setup, key)).spaces;
    const isCalm = !animates || wantsStillness();
    this.#buildings = buildings;
    this.#drawn = new Map(buildings.map((building) => {
      const key = `${building.building} ${footprintKey(building.cells)} ${building.animals}`;
      const kept = this.#drawn.get(key);
      const element = kept ?? keep(drawBuilding(building, spacesOf));
      if (!kept && !isCalm) element.animate(APPEAR, { duration: 260, easing: 'ease-out' });
      return [key, element];
    }));
    patch(this.#built, [...this.#drawn.values()]);
    patch(this.#bonuses,
      this.setup.map.bonuses.filter(({ cell }) => !buildingOn(buildings, cell)).map(drawBonus));
    setProps(this.picture, { 'aria-label': label });
    for (const [target, hex] of this.#cells) {
      target.setAttribute('aria-label', `${hex}: ${this.#describe(hex)}`);
    }
    this.explain(null);
  }

  /** @param {Marks} marks */
  showMarks({ ghost, sites, homes, chosen, isPlacing }) {
    this.#isPlacing = isPlacing;
    this.element.classList.toggle('placing', isPlacing);
    patch(this.#marks,
      sites.map((hex) => svg('path', { class: 'zoo-site', d: outline([hex], 8) })),
      homes.map((cells) => svg('path', { class: 'zoo-home', d: outline(cells, 2) })),
      chosen.map((cells) => svg('path', { class: 'zoo-chosen', d: outline(cells, 2) })));
    patch(this.#ghost, ghost && svg('g', { class: ['zoo-ghost', ghost.fits ? 'fits' : 'clashes'] },
      ghost.fits && drawBuilding({ ...ghost, animals: [] }),
      svg('path', { class: 'zoo-ghost-edge', d: outline(ghost.cells, 2) })));
  }

  /** @param {Hex | null} hex Says what is there, over the map's edge. */
  explain(hex) {
    const text = hex ? this.#describe(hex) : 'land';
    this.#caption.hidden = text === 'land';
    this.#caption.textContent = capitalised(text);
  }

  /** @param {Hex} hex */
  #describe(hex) {
    const { rock, water, needsBuild2, bonuses } = this.setup.map;
    const building = buildingOn(this.#buildings, hex);
    if (building) return this.#describeBuilding(building);
    const bonus = bonuses.find(({ cell }) => includes([cell], hex));
    return [
      includes(rock, hex) && 'rock',
      includes(water, hex) && 'water',
      includes(needsBuild2, hex) && 'needs Build II',
      bonus && `cover it for ${gainText(bonus)}`,
    ].filter(Boolean).join('; ') || 'land';
  }

  /** @param {Building} building */
  #describeBuilding({ building, cells, animals }) {
    const { name } = findBlueprint(this.setup, building);
    if (building === 'kiosk' || building === 'pavilion') return name;
    const names = listed(animals.map((key) => findCard(this.setup, key).name)).join('');
    const [rock, water] = [this.setup.map.rock, this.setup.map.water]
      .map((terrain) => countTouched(cells, terrain));
    return `${name}: ${names || 'empty'}. Touches ${rock} rock, ${water} water`;
  }
}
