// An author's web/index.js and web/style.css. They have no bundler, so they are handed their tools.

import { Refusal } from '../api/client.js';
import { applyStylesheet } from '../app/assets.js';
import { button, stepper } from '../board/controls.js';
import { drawBoard } from '../board/drawing.js';
import { Geometry } from '../board/geometry.js';
import { Viewport } from '../board/viewport.js';
import { h, svg } from '../ui/dom.js';
import { keep, patch } from '../ui/patch.js';
import { seatClass, seatShape } from '../ui/seats.js';
import { itemPicture } from './items.js';
/** @import { Look } from './look.js' */
/** @import { GameModule, Item } from './types.js' */

/**
 * @param {GameModule} standard
 * @param {Look} look
 * @returns {Promise<Partial<GameModule>>}
 */
async function loadModule(standard, look) {
  const tools = {
    standard, h, svg, patch, keep, button, stepper, seatClass, seatShape, Geometry, Viewport,
    drawBoard: (/** @type {Geometry} */ geometry) => drawBoard(geometry, look.elements),
    picture: (/** @type {Item} */ item) => itemPicture(item, look),
    file: (/** @type {string} */ path) => look.file(path),
  };
  try {
    const { default: make } = await import(look.file('web/index.js'));
    if (typeof make !== 'function') throw new TypeError('Its default export must be a function.');
    return await make(tools);
  } catch (error) {
    // As a refusal, so that the page gives this cause and does not blame the connection.
    throw new Refusal(500, { detail: `This game's web/index.js has failed. ${error}` });
  }
}

/** @param {Look} look */
async function useStyle(look) {
  const href = look.file('web/style.css');
  const linked = document.querySelector(`link[href^="${look.base.replace(/\w+\/$/, '')}"]`);
  if (linked?.getAttribute('href') === href) return;
  // It is another version's.
  linked?.remove();
  if (look.kit.style) await applyStylesheet(href);
}

/**
 * @param {GameModule} standard
 * @param {Look} look
 * @returns {Promise<GameModule>}
 */
export async function withOwnTable(standard, look) {
  const [own] = await Promise.all([look.kit.module && loadModule(standard, look), useStyle(look)]);
  return { ...standard, ...own };
}
