// The standard map's picture must say what its rules say.

import assert from 'node:assert/strict';
import { after, before, test } from 'node:test';
import { startGame } from '../../../../tests/support/games.js';
import { startServer } from '../../../../tests/support/server.js';

// A province is about 190 units across. A shorter border could pass for a corner, and a narrower
// gap for a border.
const SHORTEST_BORDER = 30;
const NARROWEST_GAP = 15;

let server;
let map;
let edges;

const ringsOf = ({ polygon, holes = [] }) => [polygon, ...holes];
const pairOf = (a, b) => [String(a), String(b)].sort().join(' ');
const length = ({ from, to }) => Math.hypot(to[0] - from[0], to[1] - from[1]);

/** Each straight piece of outline once, with the places that it bounds. */
function findEdges() {
  const found = new Map();
  for (const [key, { geometry }] of Object.entries(map)) {
    for (const ring of ringsOf(geometry)) {
      ring.forEach((from, index) => {
        const to = ring[(index + 1) % ring.length];
        const id = pairOf(from, to);
        if (!found.has(id)) found.set(id, { from, to, places: [] });
        found.get(id).places.push(key);
      });
    }
  }
  return [...found.values()];
}

function sideOf({ from, to }, [x, y]) {
  return Math.sign((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0]));
}

function straddles(edge, other) {
  return sideOf(edge, other.from) * sideOf(edge, other.to) < 0;
}

/** The places whose outlines a ray from the point crosses an odd number of times. */
function placesAt(point) {
  const crossed = edges.filter((edge) => {
    const [startsBelow, endsBelow] = [edge.from[1] > point[1], edge.to[1] > point[1]];
    return startsBelow !== endsBelow && sideOf(edge, point) === (endsBelow ? 1 : -1);
  });
  return Object.keys(map)
    .filter((key) => crossed.filter(({ places }) => places.includes(key)).length % 2 === 1);
}

function neighbourPairs() {
  return new Set(Object.entries(map)
    .flatMap(([key, { connection }]) => connection.map(({ to }) => pairOf(key, to))));
}

before(async () => {
  server = await startServer();
  const players = await server.guests(2);
  const game = await startGame(players, { ruleset: 'mythotopia' });
  ({ map } = await players[0].get(`/games/${game.id}/setup`));
  edges = findEdges();
});
after(() => server.stop());

test('shapes share a border exactly where the rules have neighbours, coasts included', () => {
  const shared = new Map();
  for (const edge of edges.filter(({ places }) => places.length > 1)) {
    assert.equal(edge.places.length, 2, `${edge.places} all claim one edge`);
    const pair = pairOf(...edge.places);
    shared.set(pair, (shared.get(pair) ?? 0) + length(edge));
  }
  assert.equal(Object.keys(map).length, 44);
  assert.deepEqual([...shared.keys()].sort(), [...neighbourPairs()].sort());
  assert.deepEqual([...shared].filter(([, total]) => total < SHORTEST_BORDER), []);
});

test('places that are not neighbours do not come close', () => {
  const neighbours = neighbourPairs();
  const corners = Object.entries(map).map(([key, it]) => [key, ringsOf(it.geometry).flat()]);
  const tooClose = corners.flatMap(([a, ours]) => corners
    .filter(([b]) => a < b && !neighbours.has(pairOf(a, b)))
    .filter(([, theirs]) =>
      ours.some((from) => theirs.some((to) => length({ from, to }) < NARROWEST_GAP)))
    .map(([b]) => pairOf(a, b)));
  assert.deepEqual(tooClose, []);
});

test('no outline crosses itself or another', () => {
  const crossings = edges.filter((edge) =>
    edges.some((other) => straddles(edge, other) && straddles(other, edge)));
  assert.deepEqual(crossings, []);
});

test('each centre lies in its own place and no other', () => {
  for (const [key, { geometry }] of Object.entries(map)) {
    assert.deepEqual(placesAt(geometry.center), [key]);
  }
});
