// Draws any board as SVG, with its elements as their ruleset declares them. Its styles are in
// drawing.css. Shapes of one look share a path, so thousands of cells stay quick.

import { h, svg } from '../ui/dom.js';
import { shortened } from '../ui/words.js';
import { between, distance, spanAcross } from './outlines.js';
/** @import { ElementSpec } from '../api/types.js' */
/** @import { Child, Props } from '../ui/dom.js' */
/** @import { BoardElement, Geometry, Place } from './geometry.js' */
/** @import { Outline, Point } from './outlines.js' */

/** @typedef {{place: Place, element: BoardElement, spec: ElementSpec}} Placed */

const LABEL_LENGTH = 14;
const LABEL_MARGIN = 6;

/** @type {Omit<ElementSpec, 'type' | 'title'>} */
const UNDECLARED = {
  description: '',
  places: [],
  layer: null,
  hidden: false,
  parameters: [],
  regionKey: null,
  color: '#888888',
  picture: 'M8 9a4 4 0 1 1 6 3.5c-1.5.8-2 1.3-2 3M12 20v.01',
  fills: false,
};

/**
 * @param {ElementSpec[]} specs
 * @param {string} type
 * @returns {ElementSpec}
 */
export function specOf(specs, type) {
  return specs.find((spec) => spec.type === type) ?? { ...UNDECLARED, type, title: type };
}

/**
 * @param {ElementSpec} spec
 * @param {Record<string, string>} [parameters]
 */
export function colourOf(spec, parameters = {}) {
  const chosen = spec.parameters.flatMap(({ key, choices = [] }) =>
    choices.filter(({ value, color }) => color && value === parameters[key]),
  );
  return chosen[0]?.color ?? spec.color;
}

/**
 * Black or white, whichever shows on that colour.
 * @param {string} colour As #rrggbb.
 */
export function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16));
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140 ? '#2a2118' : '#fff';
}

/**
 * An element's disc and picture, centred on 0,0 and 32 units wide.
 * @param {ElementSpec} spec
 * @param {string} [colour]
 */
export function drawToken({ picture, hidden }, colour) {
  return [
    svg('circle', { class: ['bd-disc', hidden && 'hidden'], r: 15, fill: colour }),
    picture && drawPicture(picture, colour ?? ''),
  ];
}

/**
 * @param {string} picture
 * @param {string} background
 */
function drawPicture(picture, background) {
  const transform = 'scale(.8) translate(-12 -12)';
  return svg('path', { class: 'bd-picture', d: picture, stroke: inkOn(background), transform });
}

/**
 * The shapes of some cells, or the lines of some borders, as one path.
 * @param {Geometry} geometry
 * @param {Place[]} places
 * @param {Props} props
 */
export function drawPlaces(geometry, places, props) {
  const parts = places.map((place) => {
    if (place.kind === 'node') return `M${geometry.position(place)}h0`;
    return (place.kind === 'cell' ? geometry.cellPaths : geometry.borderPaths)[place.index];
  });
  return svg('path', { d: parts.join(''), ...props });
}

/**
 * @param {Geometry} geometry
 * @param {Placed[]} placed
 * @param {string} className
 */
function drawByColour(geometry, placed, className) {
  const groups = Map.groupBy(placed, ({ spec, element }) => colourOf(spec, element.parameters));
  return [...groups].map(([color, group]) =>
    drawPlaces(
      geometry,
      group.map(({ place }) => place),
      { class: className, color },
    ),
  );
}

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/** @param {string} text As a label whose font size is 1. */
function widthOf(text) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (h('canvas').getContext('2d'));
    ruler.font = `700 100px ${getComputedStyle(document.body).getPropertyValue('--font-display')}`;
  }
  return ruler.measureText(text).width / 100;
}

/**
 * A name at a point, or as near and as large as its region has room for.
 * @param {string} text
 * @param {Point} point
 * @param {Outline[]} outlines The region's cells.
 */
function drawLabel(text, [x, y], outlines) {
  const size = Math.max(24, Math.min(40, 9 * Math.sqrt(outlines.length)));
  const wanted = size * widthOf(text) + 2 * LABEL_MARGIN;
  const [left, right] = spanAcross(outlines, [x, y]);
  const width = Math.min(wanted, right - left);
  const middle = Math.max(left + width / 2, Math.min(x, right - width / 2));
  const transform = `translate(${middle} ${y}) scale(${width / wanted})`;
  return svg('text', { class: 'bd-label', transform, 'font-size': size }, text);
}

/**
 * Outlines each region, and names it on the cell nearest its middle.
 * @param {Geometry} geometry
 * @param {Placed[]} placed
 */
function drawRegions(geometry, placed) {
  const regions = [
    ...Map.groupBy(
      placed,
      ({ spec, element }) => `${spec.type} ${element.parameters?.[spec.regionKey ?? '']}`,
    ).values(),
  ];
  const regionOf = new Map(
    regions.flatMap((cells) => cells.map(({ place }) => [place.index, cells])),
  );
  const edges = geometry.places(['border']).filter(({ index }) => {
    const [a, b] = geometry.cellsBeside(index);
    return regionOf.get(a) !== regionOf.get(b);
  });
  const labels = regions.map((cells) => {
    const centres = cells.map(({ place }) => geometry.position(place));
    const middle = centres.reduce((mean, point, count) => between(mean, point, 1 / (count + 1)));
    const [nearest] = centres.toSorted((a, b) => distance(a, middle) - distance(b, middle));
    const {
      spec,
      element: { parameters = {} },
    } = cells[0];
    const text = shortened(parameters.name || parameters[spec.regionKey ?? ''] || '', LABEL_LENGTH);
    return drawLabel(text, nearest, cells.map(({ place }) => geometry.outlines[place.index]));
  });
  return { outline: drawPlaces(geometry, edges, { class: 'bd-region' }), labels };
}

/**
 * @param {Geometry} geometry
 * @param {Placed} placed
 */
function drawMark(geometry, { place, element, spec }) {
  const colour = colourOf(spec, element.parameters);
  const [x, y] = geometry.position(place);
  const sides = place.kind === 'cell' ? geometry.outlines[place.index].polygon.length : 4;
  const scale = sides === 3 ? 0.65 : sides < 6 ? 0.9 : 1.4;
  const isGround = spec.fills && place.kind === 'cell';
  const caption = spec.parameters
    .find(({ key }) => key === spec.captionKey)
    ?.choices?.find(({ value }) => value === element.parameters?.[spec.captionKey ?? ''])?.title;
  return svg(
    'g',
    { transform: `translate(${x} ${y}) scale(${scale})`, opacity: isGround ? 0.6 : null },
    isGround ? spec.picture && drawPicture(spec.picture, colour) : drawToken(spec, colour),
    caption && svg('text', { class: 'bd-label', y: 20, 'font-size': 10 }, caption),
  );
}

/**
 * @param {Geometry} geometry
 * @param {Place} place
 */
function drawName(geometry, place) {
  const { id, color } = geometry.board.cells[place.index];
  const [x, y] = geometry.position(place);
  return svg('text', { class: 'bd-label bd-name', x, y: y - 27, color }, id);
}

/**
 * A whole board.
 * @param {Geometry} geometry
 * @param {ElementSpec[]} specs
 * @param {object} [options]
 * @param {Place[]} [options.places] Those to draw, if not all.
 * @param {(place: Place) => BoardElement[]} [options.elementsOn] If not the board's own.
 * @param {boolean} [options.showsNames] Each cell's id, in the cell's colour.
 */
export function drawBoard(geometry, specs, options = {}) {
  const { places = geometry.places(), elementsOn = (place) => geometry.elementsOn(place) } =
    options;
  const placed = places.flatMap((place) =>
    elementsOn(place).map((element) => ({ place, element, spec: specOf(specs, element.type) })),
  );
  const cells = places.filter(({ kind }) => kind === 'cell');
  const grounds = placed.filter(({ place, spec }) => place.kind === 'cell' && spec.fills);
  const inRegions = grounds.filter(({ spec }) => spec.regionKey);
  const lines = placed.filter(({ place }) => place.kind === 'border');
  const marks = placed.filter(
    ({ place, spec }) => place.kind !== 'border' && !(spec.fills && spec.regionKey),
  );
  const regions = drawRegions(geometry, inRegions);
  return svg(
    'g',
    { class: 'bd-board' },
    drawPlaces(geometry, cells, { class: 'bd-ground' }),
    drawByColour(geometry, grounds, 'bd-fill'),
    drawPlaces(geometry, cells, { class: 'bd-grid' }),
    regions.outline,
    drawByColour(geometry, lines, 'bd-line'),
    options.showsNames && cells.map((cell) => drawName(geometry, cell)),
    marks
      .sort((a, b) => Number(b.spec.fills) - Number(a.spec.fills))
      .map((mark) => drawMark(geometry, mark)),
    regions.labels,
  );
}

/**
 * A still picture that fits its box.
 * @param {Geometry} geometry
 * @param {string} label
 * @param {Child} content
 */
export function framed({ bounds: { left, top, right, bottom } }, label, content) {
  const viewBox = `${left} ${top} ${right - left} ${bottom - top}`;
  return svg('svg', { class: 'bd-frame', viewBox, role: 'img', 'aria-label': label }, content);
}
