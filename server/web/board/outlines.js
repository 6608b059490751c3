// Geometry of maps whose places are polygons, and whose neighbours share exact vertices.

/**
 * @typedef {[number, number]} Point
 * @typedef {{center: Point, polygon: Point[], holes?: Point[][]}} Outline
 * @typedef {{left: number, top: number, right: number, bottom: number}} Box
 * @typedef {{a: string, b: string | null, points: Point[]}} Border `b` is null at the map's rim.
 */

/** @param {Outline} outline */
function ringsOf(outline) {
  return [outline.polygon, ...(outline.holes ?? [])];
}

/** @param {Point[]} points */
export function linePath(points) {
  return `M${points.join(' ')}`;
}

/**
 * Path data, to be filled by the even-odd rule.
 * @param {Outline} outline
 */
export function outlinePath(outline) {
  return ringsOf(outline).map((ring) => `${linePath(ring)}Z`).join('');
}

/**
 * @param {Point[]} points
 * @param {number} [margin]
 * @returns {Box}
 */
export function boxAround(points, margin = 0) {
  const xs = points.map(([x]) => x);
  const ys = points.map(([, y]) => y);
  return {
    left: Math.min(...xs) - margin,
    top: Math.min(...ys) - margin,
    right: Math.max(...xs) + margin,
    bottom: Math.max(...ys) + margin,
  };
}

/**
 * @param {Point} from
 * @param {Point} to
 */
export function distance(from, to) {
  return Math.hypot(to[0] - from[0], to[1] - from[1]);
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 * @returns {Point}
 */
export function between(from, to, share) {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

/**
 * @param {Outline} outline
 * @param {Point} point
 */
export function contains(outline, [x, y]) {
  let inside = false;
  for (const ring of ringsOf(outline)) {
    // By index, which is several times faster until the code has warmed up.
    for (let index = 0, from = ring[ring.length - 1]; index < ring.length; from = ring[index++]) {
      const to = ring[index];
      if ((from[1] > y) === (to[1] > y)) continue;
      if (x < from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1])) inside = !inside;
    }
  }
  return inside;
}

/**
 * How far left and right of a point some adjoining shapes reach.
 * @param {Outline[]} outlines
 * @param {Point} point
 */
export function spanAcross(outlines, [x, y]) {
  const crossings = outlines.flatMap(ringsOf).flatMap((ring) => ring.flatMap((to, index) => {
    const from = ring[index - 1] ?? ring[ring.length - 1];
    if ((from[1] > y) === (to[1] > y)) return [];
    return between(from, to, (y - from[1]) / (to[1] - from[1]))[0];
  })).sort((a, b) => a - b);
  // A side that two of the shapes share is crossed twice.
  const rim = crossings.filter((at, index) =>
    !(at - crossings[index - 1] < 0.01 || crossings[index + 1] - at < 0.01));
  return [rim.findLast((at) => at <= x) ?? -Infinity, rim.find((at) => at > x) ?? Infinity];
}

/**
 * Points spread evenly along a line, about `gap` apart and half a gap from its ends.
 * @param {Point[]} line
 * @param {number} gap Infinity gives the middle alone.
 */
export function pointsAlong(line, gap) {
  const lengths = line.slice(1).map((point, index) => distance(line[index], point));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const count = Math.max(1, Math.round(total / gap));
  return Array.from({ length: count }, (_, step) => {
    let rest = (total * (step + 0.5)) / count;
    let index = 0;
    while (rest > lengths[index]) rest -= lengths[index++];
    return between(line[index], line[index + 1], rest / lengths[index]);
  });
}

/**
 * Every stretch of border once, with the places on its two sides.
 * @param {Map<string, Outline>} outlines
 */
export function findBorders(outlines) {
  /** @type {Map<string, string[]>} */
  const sides = new Map();
  const edges = [...outlines].flatMap(([key, outline]) => ringsOf(outline).flatMap((ring) =>
    ring.map((from, index) => {
      const to = ring[(index + 1) % ring.length];
      const id = [String(from), String(to)].sort().join(' ');
      sides.set(id, [...(sides.get(id) ?? []), key]);
      return { key, from, to, id };
    })));

  /** @type {Border[]} */
  const borders = [];
  for (const { key, from, to, id } of edges) {
    const [a, b = null] = sides.get(id) ?? [];
    if (a !== key) continue;
    const before = borders.findLast((it) => it.a === a && it.b === b && it.points.at(-1) === from);
    if (before) before.points.push(to);
    else borders.push({ a, b, points: [from, to] });
  }
  return joinAtRingStarts(borders);
}

/**
 * A ring may start in the middle of a border, which leaves that border in two parts.
 * @param {Border[]} borders
 */
function joinAtRingStarts(borders) {
  return borders.filter((head) => {
    const tail = borders.find((it) =>
      it !== head && it.a === head.a && it.b === head.b && it.points.at(-1) === head.points[0]);
    tail?.points.push(...head.points.slice(1));
    return !tail;
  });
}
