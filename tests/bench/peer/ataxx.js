// Ataxx as a boardgame.io game, taking the same actions as ours.

const SIDE = 7;
const EMPTY = -1;
const MOVE_CLOCK_LIMIT = 100;
const INVALID_MOVE = 'INVALID_MOVE';

const squares = Array.from({ length: SIDE * SIDE }, (_, square) => square);
const indexes = new Map(
  squares.map((square) => [`${'abcdefg'[square % SIDE]}${1 + Math.floor(square / SIDE)}`, square]),
);

function distance(from, to) {
  const ranks = Math.floor(from / SIDE) - Math.floor(to / SIDE);
  return Math.max(Math.abs((from % SIDE) - (to % SIDE)), Math.abs(ranks));
}

const ring = (steps) => squares.map((from) => squares.filter((to) => distance(from, to) === steps));
const [near, far] = [ring(1), ring(2)];

function canMove(cells, seat) {
  const isOwn = (square) => cells[square] === seat;
  return squares.some((to) => cells[to] === EMPTY && (near[to].some(isOwn) || far[to].some(isOwn)));
}

function play({ G, playerID }, { action, from, to }) {
  const seat = Number(playerID);
  const cells = G.cells;
  const [source, target] = [indexes.get(from), indexes.get(to)];
  if (action === 'pass') {
    if (canMove(cells, seat)) return INVALID_MOVE;
    return { cells, moveClock: G.moveClock + 1 };
  }
  const reaches =
    cells[target] === EMPTY &&
    (action === 'clone'
      ? near[target].some((square) => cells[square] === seat)
      : cells[source] === seat && far[target].includes(source));
  if (!reaches) return INVALID_MOVE;
  const after = [...cells];
  if (action === 'jump') after[source] = EMPTY;
  after[target] = seat;
  for (const square of near[target]) if (after[square] !== EMPTY) after[square] = seat;
  return { cells: after, moveClock: action === 'clone' ? 0 : G.moveClock + 1 };
}

function endIf({ G: { cells, moveClock } }) {
  const isOver =
    !cells.includes(0) ||
    !cells.includes(1) ||
    moveClock >= MOVE_CLOCK_LIMIT ||
    !(canMove(cells, 0) || canMove(cells, 1));
  if (isOver) return { scores: [0, 1].map((seat) => cells.filter((it) => it === seat).length) };
}

function setup() {
  const cells = squares.map(() => EMPTY);
  for (const [name, seat] of Object.entries({ a7: 0, g1: 0, a1: 1, g7: 1 }))
    cells[indexes.get(name)] = seat;
  return { cells, moveClock: 0 };
}

// Its undo stack is off, which makes it faster and its replies smaller.
export const ataxx = {
  name: 'ataxx',
  setup,
  moves: { play },
  turn: { minMoves: 1, maxMoves: 1 },
  endIf,
  disableUndo: true,
};
