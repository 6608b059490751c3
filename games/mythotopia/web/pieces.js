// What is drawn on the map for a position: names, pieces, strengths, roads and arrows.

import { between, distance } from 'turnkeep/board/outlines.js';
import { svg } from 'turnkeep/ui/dom.js';
import { seatClass, seatShape } from 'turnkeep/ui/seats.js';
import { shortened } from 'turnkeep/ui/words.js';
import { stamp } from './art.js';
/** @import { Point } from 'turnkeep/board/outlines.js' */
/** @import { Atlas } from './atlas.js' */
/** @import { Place, War } from './types.js' */
/** @import { Holding } from './words.js' */

/** @typedef {{width: number, element: SVGElement}} Piece Centred on 0,0. */

const NEUTRAL_SHIELD = 'M0-9.5Q4-7.5 8-7.5C8 1 6.5 6 0 10-6.5 6-8 1-8-7.5Q-4-7.5 0-9.5Z';
const WIDEST_ROW = 150;
const NAME_LINE = 11;
const LANDMARKS = /** @type {const} */ (['castle', 'citadel', 'dragon', 'runestone']);

/**
 * A number on the seat's shape, or on a shield for nobody's.
 * @param {number | null | undefined} seat
 * @param {number} number
 */
export function drawBadge(seat, number) {
  const neutral = seat === null || seat === undefined;
  return svg('g', { class: ['mt-badge', neutral ? 'neutral' : seatClass(seat)] },
    svg('path', { d: neutral ? NEUTRAL_SHIELD : seatShape(seat), transform: 'scale(1.9)' }),
    svg('text', { y: 8.5, class: number > 9 && 'long' }, number));
}

/** @type {(seat: number | null | undefined, number: number) => Piece} */
const badge = (seat, number) => ({ width: 40, element: drawBadge(seat, number) });

/**
 * @param {string} name
 * @param {number} size
 * @param {number} [seat]
 * @returns {Piece}
 */
function figure(name, size, seat) {
  const owned = seat !== undefined && ['mt-owned', seatClass(seat)];
  return { width: size, element: svg('g', { class: owned }, stamp(name, 0, 0, size)) };
}

/**
 * @param {number} seat
 * @param {number} count
 * @returns {Piece}
 */
function garrison(seat, count) {
  const { element } = figure('soldier', 38, seat);
  if (count === 1) return { width: 36, element };
  element.setAttribute('transform', 'translate(-9 0)');
  const number = svg('text', { class: 'mt-count', x: 11, y: 10 }, count);
  return { width: 56, element: svg('g', null, element, number) };
}

/**
 * Sets pieces side by side, shrunk if they would spill out of a province.
 * @param {(Piece | false | undefined)[]} slots
 * @returns {Piece}
 */
function row(slots) {
  const pieces = slots.filter((piece) => !!piece);
  const width = pieces.reduce((sum, piece) => sum + piece.width, 0);
  const scale = Math.min(1, WIDEST_ROW / width);
  let x = -width / 2;
  const element = svg('g', { transform: `scale(${scale})` }, pieces.map((piece) => {
    x += piece.width;
    return svg('g', { transform: `translate(${x - piece.width / 2} 0)` }, piece.element);
  }));
  return { width: width * scale, element };
}

/** @param {War} war */
function warBanner({ sides }) {
  const [defender, ...attackers] = sides.map((side) => badge(side.seat, side.strength));
  const { width, element } = row([defender, figure('war', 30), ...attackers]);
  const plate = { x: -width / 2 - 7, y: -24, width: width + 14, height: 48, rx: 14 };
  return { width, element: svg('g', null, svg('rect', { class: 'mt-banner', ...plate }), element) };
}

/**
 * @param {Place} place
 * @param {Holding} holding
 */
function provinceRows({ resource }, holding) {
  const { owner, armies, city, war, defence = 0 } = holding;
  const yields = figure(String(resource), 32);
  const home = owner !== undefined && figure(city ? 'city' : 'town', city ? 48 : 36, owner);
  const others = [
    ...LANDMARKS.map((name) => holding[name] && figure(name, name === 'dragon' ? 46 : 36)),
    owner !== undefined && !!armies && garrison(owner, armies),
  ];
  if (war) return [warBanner(war), row([yields, home, ...others])];
  return [row([yields, home, badge(owner, defence)]), row(others)];
}

/** @param {Holding} holding */
function seaRows({ ships = [] }) {
  const fleets = ships.flatMap((count, seat) =>
    count ? [row([figure('ship', 44, seat), badge(seat, count)])] : []);
  return [row(fleets.slice(0, 2)), row(fleets.slice(2))];
}

/** @param {Place} place */
function nameLines({ name, sea }) {
  const gap = sea && name.length > NAME_LINE ? name.lastIndexOf(' ', NAME_LINE) : -1;
  const lines = gap < 0 ? [name] : [name.slice(0, gap), name.slice(gap + 1)];
  return lines.map((line) => shortened(line, NAME_LINE));
}

/** @param {Place} place */
export function isNameCut(place) {
  return nameLines(place).join(' ') !== place.name;
}

/**
 * A place's name with its pieces below, centred on 0,0.
 * @param {Place} place
 * @param {Holding} holding
 * @param {boolean} isNews
 */
export function drawMarker(place, holding, isNews) {
  const [lineHeight, rowHeight] = [28, 42];
  const lines = nameLines(place);
  const rows = (place.sea ? seaRows(holding) : provinceRows(place, holding))
    .filter(({ width }) => width > 0);
  const top = -(lines.length * lineHeight + rows.length * rowHeight) / 2;
  const rowsTop = top + lines.length * lineHeight + (holding.war ? 4 : 0);
  return [
    isNews && stamp('star', 0, top - 13, 28),
    // The key makes a changed row a new one, which fades in.
    rows.map(({ element }, index) => svg('g', {
      key: JSON.stringify(holding),
      transform: `translate(0 ${rowsTop + (index + 0.5) * rowHeight})`,
    }, element)),
    lines.map((line, index) => svg('text', {
      class: place.sea ? 'mt-sea-name' : 'mt-name',
      y: top + index * lineHeight + 20,
    }, line)),
  ];
}

/**
 * A curve that bends by way of a point.
 * @param {Point} from
 * @param {Point} by
 * @param {Point} to
 */
function curveThrough(from, by, to) {
  return `M${from}Q${between(between(from, to, 0.5), by, 2)} ${to}`;
}

/**
 * @param {Atlas} atlas
 * @param {string} from
 * @param {string} to
 */
export function drawRoad(atlas, from, to) {
  const ends = [atlas.center(from), atlas.center(to)];
  const crossing = atlas.crossing(from, to) ?? between(ends[0], ends[1], 0.5);
  const [start, end] = ends.map((center) => between(center, crossing, 0.4));
  const d = curveThrough(start, crossing, end);
  return svg('g', { class: 'mt-road' }, ['verge', 'paving', 'ruts'].map((part) =>
    svg('path', { class: part, d })));
}

/**
 * An invasion's arrow, which stops short of both names.
 * @param {Atlas} atlas
 * @param {{seat: number, from: string, province: string}} invasion
 */
export function drawArrow(atlas, { seat, from, province }) {
  const [start, end] = [atlas.center(from), atlas.center(province)];
  const length = distance(start, end);
  const angle = (Math.atan2(end[1] - start[1], end[0] - start[0]) * 180) / Math.PI;
  const tail = Math.min(40, length * 0.2);
  const tip = length - Math.min(56, length * 0.3);
  const [neck, middle, bow] = [tip - 28, (tail + tip) / 2, -(tip - tail) * 0.1];
  return svg('path', {
    class: ['mt-arrow', seatClass(seat)],
    key: `arrow-${JSON.stringify([from, province])}`,
    transform: `translate(${start}) rotate(${angle})`,
    d: `M${tail} -3Q${middle} ${bow - 8} ${neck} -10l1-12L${tip} 2 ${neck - 4} 18l1-12`
      + `Q${middle} ${bow + 6} ${tail} 3Z`,
  });
}
