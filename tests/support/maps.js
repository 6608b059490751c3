// Map files for tests.

const NAMES = [
  'Åsby',
  'Brae',
  'Côte',
  'Dun',
  'Esk',
  'Fell',
  'Garth',
  'Holm',
  'Inch',
  'Jarl',
  'Kyle',
  'Linn',
];
const RESOURCES = ['Food', 'ARMY', 'gold', 'stone'];

/**
 * Twelve provinces in three rows of four, and a sea along the top, as a European spreadsheet saves
 * them: semicolons, decimal commas, CRLF, a title row, and each border typed on one side only.
 */
export function provincesCsv() {
  const key = (index) => `p${index}`;
  const rows = NAMES.map((name, index) => [
    key(index),
    name,
    RESOURCES[index % 4],
    `${2 + (index % 2)},0`,
    index === 5 ? 'x' : '',
    '',
    index % 4 < 3 ? key(index + 1) : '',
    index === 1 ? 'hills' : '',
    index < 8 ? key(index + 4) : '',
    index < 4 ? 'firth' : '',
  ]);
  const header =
    'Key;Name;Resource;Strength;Rugged;Sea;connection/0/to;connection/0/type;' +
    'connection/1/to;connection/2/to';
  const lines = ['The Twelve Glens;;;;;;;;;', header, ...rows.map((row) => row.join(';'))];
  return `${[...lines, 'firth;The Firth;;;;TRUE;;;;'].join('\r\n')}\r\n`;
}

/** The same sheet in Windows-1251, with the first province named Ольха. */
export function cyrillicCsv() {
  const plain = provincesCsv().replace('Åsby', '@').replace(/\P{ASCII}/gu, '');
  return Buffer.from(plain.replace('@', '\xCE\xEB\xFC\xF5\xE0'), 'latin1');
}

/**
 * A board for the sample game from rows of text, a character a square: H home, $ hidden cache, and
 * a space for no square. A cell's id is "x,y".
 */
export function sampleBoard(rows, name = 'A test board') {
  const types = { H: 'home', $: 'cache' };
  const cells = rows.flatMap((row, y) =>
    [...row].flatMap((symbol, x) => symbol === ' ' ? [] : {
      id: `${x},${y}`,
      polygon: [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1]],
      ...(types[symbol] && { elements: [{ type: types[symbol] }] }),
    }),
  );
  return { name, cells };
}
