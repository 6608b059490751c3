// Provinces that were typed have shapes but no cells. Seen as a board with a cell for each, they
// can be drawn, and have their parameters and relief edited, like any other.

import { median } from '../board/geometry.js';
import { boxAround, findBorders } from '../board/outlines.js';
/** @import { Board, BoardElement, Geometry, Place } from '../board/geometry.js' */
/** @import { MapParts } from './requests.js' */

/** @typedef {NonNullable<MapParts['provinces']>} Provinces */

const SIDES_ACROSS_A_PROVINCE = 4.5;

/** @param {Provinces} provinces */
export function sideOfProvinces(provinces) {
  const spans = Object.values(provinces)
    .map(({ geometry }) => boxAround(geometry.polygon))
    .map(({ left, top, right, bottom }) => Math.sqrt((right - left) * (bottom - top)));
  return median(spans) / SIDES_ACROSS_A_PROVINCE;
}

/**
 * @param {string} key
 * @param {Provinces[string]} region
 * @returns {BoardElement}
 */
function elementOf(key, { sea, connection: _links, geometry: _shape, ...rest }) {
  const texts = Object.entries(rest).map(([name, value]) => [name, String(value)]);
  return { type: sea ? 'sea' : 'province', parameters: { key, ...Object.fromEntries(texts) } };
}

/**
 * @param {Provinces} provinces
 * @returns {Board} Its borders are those between two provinces.
 */
export function boardOfProvinces(provinces) {
  const entries = Object.entries(provinces);
  const borders = findBorders(new Map(entries.map(([key, { geometry }]) => [key, geometry])));
  return {
    name: '',
    center: entries[0][0],
    cells: entries.map(([id, region]) => ({
      ...region.geometry,
      id,
      neighbors: [],
      nodes: [],
      borders: [],
      elements: [elementOf(id, region)],
    })),
    borders: borders.flatMap(({ a, b, points }) => {
      const link = provinces[a].connection.find(({ to }) => to === b);
      if (!link || provinces[a].sea || provinces[link.to].sea) return [];
      const elements = link.type ? [{ type: link.type }] : [];
      return [{ ends: points, nodes: [], cells: [a, link.to], elements }];
    }),
    nodes: [],
  };
}

/**
 * @param {Provinces} typed
 * @param {Geometry} geometry
 * @param {(place: Place) => BoardElement[]} elementsOn
 */
export function provincesAsPainted(typed, { board }, elementsOn) {
  const provinces = structuredClone(typed);
  board.cells.forEach(({ id }, index) => {
    const { name, resource, strength, rugged } =
      elementsOn({ kind: 'cell', index })[0].parameters ?? {};
    Object.assign(
      provinces[id],
      { name },
      !provinces[id].sea && {
        resource,
        strength: strength && Number(strength),
        rugged: rugged === 'true',
      },
    );
  });
  const stretches = board.borders.map(({ cells }, index) => ({
    cells,
    type: elementsOn({ kind: 'border', index })[0]?.type,
  }));
  // Two provinces may meet in several stretches, and relief on any of them counts.
  for (const {
    cells: [a, b],
    type,
  } of stretches.toSorted((x, y) => +!!x.type - +!!y.type)) {
    for (const [from, to] of [
      [a, b],
      [b, a],
    ]) {
      for (const link of provinces[from].connection) {
        if (link.to === to) Object.assign(link, { type });
      }
    }
  }
  return provinces;
}
