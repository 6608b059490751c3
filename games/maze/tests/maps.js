// Mazes for tests.

/**
 * A square maze from rows of text, a character a node: S start, E end, $ treasure spot, # wall.
 * The rim is not drawn, so the first character is at [1, 1].
 */
export function mazeFile(rows, name = 'A test maze') {
  const types = { S: 'start', E: 'end', $: 'treasureSpawn', '#': 'wall' };
  const cells = [];
  for (let y = 0; y <= rows.length; y++) {
    for (let x = 0; x <= rows[0].length; x++) {
      cells.push({
        id: `${x},${y}`,
        polygon: [
          [x, y],
          [x + 1, y],
          [x + 1, y + 1],
          [x, y + 1],
        ],
      });
    }
  }
  const nodes = rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) =>
      types[symbol] ? [{ at: [x + 1, y + 1], elements: [{ type: types[symbol] }] }] : [],
    ),
  );
  return { name, cells, nodes };
}

/** The index of a board's node. */
export function nodeAt({ nodes }, x, y) {
  return nodes.findIndex(({ at }) => at[0] === x && at[1] === y);
}
