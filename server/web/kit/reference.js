// An author's cards and pieces, for the rules page.

import { h, userText } from '../ui/dom.js';
import { capitalised } from '../ui/words.js';
import { itemPicture } from './items.js';
import { smallPrint } from './names.js';
/** @import { Look } from './look.js' */
/** @import { Face } from './layout.js' */

/**
 * @param {Face} face
 * @param {Look} look
 */
function drawEntry(face, look) {
  const kind = face.kind === 'piece' ? 'piece' : undefined;
  const { count = 1 } = face;
  return h('li', null,
    itemPicture({ kind, face: face.key }, look),
    h('div', null,
      h('strong', null, userText(capitalised(face.name))),
      count > 1 && h('span', { class: 'soft' }, ` × ${count}`),
      h('p', null, userText(smallPrint(face, look)))));
}

/**
 * A piece that has nothing but a name is left to the rules.
 * @param {Look} look
 */
export function drawReference(look) {
  const { faces } = look.kit;
  const cards = faces.filter(({ kind }) => kind === 'card');
  const pieces = faces.filter((face) =>
    face.kind === 'piece' && (face.art ?? face.symbol ?? smallPrint(face, look)));
  return h('div', { class: 'prose' },
    Object.entries({ Cards: cards, Pieces: pieces }).map(([title, list]) =>
      list.length > 0 && [
        h('h2', null, title),
        h('ul', { class: 'kit-reference' }, list.map((face) => drawEntry(face, look))),
      ]));
}
