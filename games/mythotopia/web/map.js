// The map on the table: it shows a position, lights what can be chosen, and reports what is picked.

import { walkByArrowKeys } from 'turnkeep/board/arrow-keys.js';
import { Viewport } from 'turnkeep/board/viewport.js';
import { setProps, svg } from 'turnkeep/ui/dom.js';
import { patch } from 'turnkeep/ui/patch.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { atlasOf } from './atlas.js';
import { drawArrow, drawMarker, drawRoad } from './pieces.js';
import { drawGround, drawRelief } from './terrain.js';
import { placesOf, placeSummary } from './words.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Context, GameEvent } from './types.js' */
/** @import { Holding } from './words.js' */

/**
 * @typedef {object} Scene
 * @property {Record<string, Holding>} holdings
 * @property {string[]} targets Lit, as open to choice.
 * @property {string[]} selected
 * @property {GameEvent[]} news Marked as having happened lately.
 * @property {GameEvent[]} plan Marked as about to happen.
 */

const HANDLE = { x: -50, y: -36, width: 100, height: 72, rx: 12 };
const EVERYWHERE = 'M-9999-9999H19999V19999H-9999Z';

export class MapView {
  #owners = svg('g');
  #roads = svg('g');
  #lights = svg('g');
  #pointed = svg('g');
  #hover = svg('path', { class: 'mt-hover' });
  /** @type {Map<string, Record<'marker' | 'handle' | 'body', SVGElement>>} */
  #markers = new Map();
  /** @type {Map<Element, string>} */
  #drawnFrom = new Map();

  /**
   * @param {Context} context
   * @param {(place: string | null) => void} onPick
   */
  constructor(context, onPick) {
    this.context = context;
    this.atlas = atlasOf(context.setup);
    const { atlas } = this;
    this.viewport = new Viewport({
      label: 'Map. The arrow keys move between places.',
      bounds: atlas.bounds,
      parts: atlas.keys.map((key) => atlas.boxOf([key])),
      maxScale: 1.3,
      legibleScale: 0.38,
    });
    this.element = this.viewport.element;
    this.element.classList.add('mt-map');

    const clips = atlas.keys.map((key) =>
      svg('clipPath', { id: this.#clipId(key) }, svg('path', { d: atlas.path(key) })));
    /** @param {SVGElement[]} parts */
    const overlay = (...parts) => svg('g', { class: 'mt-overlay', 'aria-hidden': true }, parts);
    this.viewport.addLayer(
      clips, drawGround(atlas), overlay(this.#owners, drawRelief(atlas), this.#roads));
    this.viewport.addLayer(overlay(this.#lights, this.#hover, this.#pointed), this.#makeMarkers());

    /** @param {Event} event */
    const placeOf = ({ target }) =>
      /** @type {Element} */ (target).closest('[data-place]')?.getAttribute('data-place') ?? null;
    const { surface } = this.viewport;
    surface.addEventListener('click', (event) => onPick(placeOf(event)));
    surface.addEventListener('pointerover', (event) => {
      if (event.pointerType === 'mouse') this.trace(placeOf(event));
    });
    surface.addEventListener('pointerleave', () => this.trace(null));
  }

  /** @param {Scene} scene */
  show({ holdings, targets, selected, news, plan }) {
    const { atlas } = this;
    const held = Object.entries(holdings);
    const newsworthy = news.flatMap(placesOf);
    const lit = [...new Set([...targets, ...selected, ...plan.flatMap(({ from }) => from ?? [])])];

    for (const [key, { marker, handle, body }] of this.#markers) {
      const isNews = newsworthy.includes(key);
      this.#redraw(body, [holdings[key], isNews], () =>
        drawMarker(atlas.map[key], holdings[key], isNews));
      const notes = [isNews && 'changed lately', targets.includes(key) && 'can be chosen'];
      setProps(marker, {
        class: ['mt-marker', targets.includes(key) && 'target',
          targets.length > 0 && !lit.includes(key) && 'dimmed'],
      });
      setProps(handle, {
        'aria-label': [placeSummary(this.context, key, holdings[key]), ...notes]
          .filter(Boolean).join(', '),
        'aria-pressed': selected.includes(key),
      });
    }

    const claims = held.map(([key, { owner, war }]) => ({ key, owner, atWar: !!war }));
    this.#redraw(this.#owners, claims, () => claims.map(({ key, owner, atWar }) => [
      owner !== undefined && this.#lining(key, ['mt-realm', seatClass(owner)]),
      atWar && this.#lining(key, ['mt-front']),
    ]));

    const roads = held.flatMap(([from, holding]) =>
      (holding.roads ?? []).filter((to) => from < to).map((to) => [from, to]));
    this.#redraw(this.#roads, roads, () => roads.map(([from, to]) => drawRoad(atlas, from, to)));

    const arrows = [...news, ...plan].filter((it) => it.type === 'invaded');
    this.#redraw(this.#lights, [targets, selected, arrows], () => [
      targets.length > 0 && svg('path', { class: 'mt-veil', d: EVERYWHERE + atlas.path(...lit) }),
      targets.map((key) => this.#lining(key, ['mt-target'])),
      selected.map((key) => this.#ring(key)),
      this.#arrows(arrows),
    ]);
  }

  /**
   * Marks where some events happened, as when a line of the log is pointed at.
   * @param {GameEvent[]} events
   */
  point(events) {
    const places = events.flatMap(placesOf);
    patch(this.#pointed, places.map((key) => this.#ring(key)), this.#arrows(events));
    this.reveal(places);
  }

  /** @param {string | null} key A place to outline lightly, or none. */
  trace(key) {
    setProps(this.#hover, { d: key && this.atlas.map[key] ? this.atlas.path(key) : null });
  }

  /** @param {string[]} keys */
  reveal(keys) {
    if (keys.length > 0) this.viewport.reveal(this.atlas.boxOf(keys));
  }

  /** Each place's name and pieces, over a handle that stands for it to a keyboard or a reader. */
  #makeMarkers() {
    /** @type {Map<SVGElement, Point>} */
    const handles = new Map();
    for (const key of this.atlas.keys) {
      const center = this.atlas.center(key);
      const onfocus = () => handle.matches(':focus-visible') && this.reveal([key]);
      const handle = svg('rect', { class: 'mt-handle', role: 'button', ...HANDLE, onfocus });
      const body = svg('g', { class: 'mt-marker-body', 'aria-hidden': true });
      const props =
        { transform: `translate(${center})`, 'data-place': key, 'data-tip': `place:${key}` };
      this.#markers.set(key, { marker: svg('g', props, handle, body), handle, body });
      handles.set(handle, center);
    }
    walkByArrowKeys(handles);
    return svg('g', null, [...this.#markers.values()].map(({ marker }) => marker));
  }

  /**
   * Leaves a layer alone unless what it shows has changed, which spares a phone most repainting.
   * @param {Element} layer
   * @param {unknown} facts
   * @param {() => Child} draw
   */
  #redraw(layer, facts, draw) {
    const signature = JSON.stringify(facts);
    if (this.#drawnFrom.get(layer) === signature) return;
    this.#drawnFrom.set(layer, signature);
    patch(layer, draw());
  }

  /**
   * A place's shape with only the inner half of its stroke, so that neighbours do not overlap.
   * @param {string} key
   * @param {string[]} classes
   */
  #lining(key, classes) {
    const d = this.atlas.path(key);
    return svg('path', { class: classes, d, 'clip-path': `url(#${this.#clipId(key)})` });
  }

  /**
   * By number, because a key may hold spaces or brackets, which url() does not take.
   * @param {string} key
   */
  #clipId(key) {
    return `mt-in-${this.atlas.keys.indexOf(key)}`;
  }

  /** @param {string} key */
  #ring(key) {
    const d = this.atlas.path(key);
    return svg('g', { class: 'mt-ring', key: `ring-${key}` },
      svg('path', { d }), svg('path', { d }));
  }

  /** @param {GameEvent[]} events */
  #arrows(events) {
    return events
      .filter((it) => it.type === 'invaded').filter(({ from }) => from)
      .map(({ seat, from, province }) => drawArrow(this.atlas, { seat, from, province }));
  }
}
