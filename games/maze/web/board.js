// The maze with its robots, and the taking of a step by tap, key or pad.

import { SIDE, Geometry } from 'turnkeep/board/geometry.js';
import { boxAround, distance, linePath } from 'turnkeep/board/outlines.js';
import { Viewport } from 'turnkeep/board/viewport.js';
import { isBrowserShortcut, isInFieldOrSheet } from 'turnkeep/ui/device.js';
import { fill, h, setProps, svg } from 'turnkeep/ui/dom.js';
import { patch } from 'turnkeep/ui/patch.js';
import { seatClass } from 'turnkeep/ui/seats.js';
import { drawMaze, drawWalk, gem, robot, standing } from './art.js';
import { KEY_ANGLES, angleBetween, drawPad, isSameWay } from './pad.js';
import { drawPlayers, drawPrompt } from './panel.js';
import { stepsOf } from './steps.js';
/** @import { Action, Context, Entry, Services, State, View } from './types.js' */

// A tap counts for the step that it is nearest to, from this far off.
const TAP_REACH = 1.5 * SIDE;

export class Board {
  #players = h('ul', { class: 'mz-players', 'aria-label': 'Players' });
  #prompt = h('div', { class: 'mz-prompt' });
  #pad = h('div', { class: 'mz-pad', role: 'group', 'aria-label': 'Steps' });
  #trails = svg('g');
  #pointed = svg('g');
  #targets = svg('g');
  #treasure = svg('g');
  /** @type {View | null} */
  #view = null;
  /** @type {Action[] | null} Null while a move or the list is on its way. */
  #legal = null;
  /** @type {number | null} The way of a step that was asked for meanwhile. */
  #wanted = null;
  #isEndingTurn = false;
  #leaving = new AbortController();

  /**
   * @param {HTMLElement} root
   * @param {Context} context
   * @param {Services} services
   */
  constructor(root, context, services) {
    this.context = context;
    this.services = services;
    this.geometry = new Geometry(context.setup.board);
    const { bounds } = this.geometry;
    this.viewport = new Viewport({ label: 'The maze', bounds, maxScale: 2, legibleScale: 0.3 });
    this.robots = Array.from({ length: context.seatCount }, (_, seat) =>
      svg('g', { class: 'mz-piece' }, robot(seat)),
    );
    setProps(this.viewport.drawing, { role: 'img' });
    this.viewport.addLayer(drawMaze(this.geometry));
    this.viewport.addLayer(
      this.#trails,
      this.#targets,
      this.#pointed,
      this.#treasure,
      ...this.robots,
    );
    this.viewport.surface.addEventListener('click', (event) => this.#tap(event));
    addEventListener('keydown', (event) => this.#press(event), { signal: this.#leaving.signal });
    fill(
      root,
      h(
        'div',
        { class: 'mz-table' },
        this.#players,
        this.viewport.element,
        h('div', { class: 'mz-controls' }, this.#prompt, this.#pad),
      ),
    );
  }

  destroy() {
    this.#leaving.abort();
    this.viewport.destroy();
  }

  /** @param {View} view */
  async update(view) {
    const state = view.game.state;
    const isSameTurn =
      state.round === this.#view?.game.state.round && view.game.you === this.#view.game.you;
    if (!view.canAct || !isSameTurn) this.#wanted = null;
    this.#view = view;
    this.#legal = null;
    patch(this.#players, drawPlayers(view, this.context));
    this.#drawPieces(view, state);
    this.#drawControls(view, []);
    const legal = await this.services.legal();
    if (this.#view !== view) return;
    this.#legal = legal;
    this.#drawControls(view, legal);
    const wanted = this.#wanted;
    this.#wanted = null;
    if (wanted !== null) this.#step(wanted);
  }

  /** @param {Entry | null} entry */
  highlight(entry) {
    const steps = entry ? stepsOf(entry, this.#view?.entries ?? []) : [];
    const stops = (entry?.events ?? []).flatMap(({ node }) => node ?? []);
    const path = steps.length > 0 ? [steps[0].from, ...steps.map(({ to }) => to)] : [];
    const ringed = [...new Set([...stops, ...path.slice(-1)])];
    patch(this.#pointed, drawWalk(this.geometry, entry?.seat ?? 0, path, ringed));
    const points = [...path, ...stops].map((node) => this.geometry.positions.node[node]);
    if (points.length > 0) this.viewport.reveal(boxAround(points, SIDE));
  }

  /** The node of the viewer's robot. */
  get #here() {
    const game = this.#view?.game;
    return /** @type {number | null} */ (game?.state.robots[game.you ?? -1]?.node ?? null);
  }

  /** @param {number} node */
  #wayTo(node) {
    const { node: points } = this.geometry.positions;
    return angleBetween(points[this.#here ?? node], points[node]);
  }

  /** @param {Action | undefined} action */
  async #submit(action) {
    const [view, legal] = [this.#view, this.#legal];
    if (!action || !legal) return;
    this.#legal = null;
    if (!(await this.services.submit(action)) && this.#view === view) this.#legal = legal;
  }

  /** The stream may bring the next turn before the reply comes, so this waits for the reply. */
  async #endTurn() {
    if (this.#isEndingTurn) return;
    this.#isEndingTurn = true;
    await this.#submit(this.#legal?.find(({ action }) => action === 'endTurn'));
    this.#isEndingTurn = false;
  }

  /** @param {number} angle */
  #step(angle) {
    if (!this.#legal) this.#wanted = angle;
    else
      this.#submit(
        this.#legal.find(({ to }) => to !== undefined && isSameWay(this.#wayTo(to), angle)),
      );
  }

  /** @param {MouseEvent} event */
  #tap(event) {
    const here = this.#here;
    if (here === null || !this.#view?.canAct) return;
    const point = this.viewport.locate(event);
    const gap = (/** @type {number} */ node) => distance(point, this.geometry.positions.node[node]);
    const [nearest] = [here, ...this.geometry.nodesBeside(here)].sort((a, b) => gap(a) - gap(b));
    if (nearest !== here && gap(nearest) <= TAP_REACH) this.#step(this.#wayTo(nearest));
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isElsewhere =
      isInFieldOrSheet(event) ||
      (event.target instanceof Element && event.target.closest('aside, .viewport, [tabindex="0"]'));
    const isPlain = !(event.shiftKey || event.repeat || isBrowserShortcut(event));
    const angle = KEY_ANGLES[event.key];
    if (angle === undefined || isElsewhere || !isPlain || !this.#view?.canAct) return;
    event.preventDefault();
    this.#step(angle);
  }

  /**
   * @param {View} view
   * @param {State} state
   */
  #drawPieces({ recent, game }, { robots, treasure }) {
    const points = this.geometry.positions.node;
    robots.forEach(({ node }, seat) => {
      const [x, y] = points[node ?? 0];
      setProps(this.robots[seat], {
        class: ['mz-piece', game.toMove.includes(seat) && 'to-move'],
        display: node === null ? 'none' : null,
        style: { translate: `${x}px ${y}px` },
      });
    });
    patch(
      this.#treasure,
      treasure.map((node) => standing(this.geometry, node, gem())),
    );
    const steps = recent.flatMap(({ events }) => events).filter((it) => it.type === 'stepped');
    patch(
      this.#trails,
      steps.map(({ seat, from, to }) =>
        svg('path', {
          class: ['mz-trail', seatClass(Number(seat))],
          d: linePath([points[from], points[to]]),
        }),
      ),
    );
    const here = this.#here;
    if (here !== null) this.viewport.reveal(boxAround([points[here]], SIDE));
  }

  /**
   * @param {View} view
   * @param {Action[]} legal
   */
  #drawControls(view, legal) {
    const { treasure } = view.game.state;
    const here = this.#here;
    const open = legal.flatMap(({ to }) => to ?? []);
    const ways = (here === null ? [] : this.geometry.nodesBeside(here)).map((node) => ({
      angle: this.#wayTo(node),
      isOpen: open.includes(node),
      hasTreasure: treasure.includes(node),
    }));
    patch(
      this.#targets,
      open.map((node) =>
        standing(this.geometry, node, svg('circle', { class: 'mz-target', r: 14 })),
      ),
    );
    this.#pad.hidden = here === null || view.replay || view.game.status !== 'active';
    patch(
      this.#pad,
      drawPad(ways, (angle) => view.canAct && this.#step(angle)),
    );
    patch(this.#prompt, drawPrompt(view, this.context, () => this.#endTurn()));
  }
}
