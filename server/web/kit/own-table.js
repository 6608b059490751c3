// An author's web/index.js and web/style.css. They have no bundler, so they are handed their tools.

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
/** @import { GameModule, Item } from './shapes.js' */

/**
 * @param {GameModule} standard
 * @param {Look} look
 * @returns {Promise<GameModule>}
 */
export async function withOwnTable(standard, look) {
  const { module: hasModule, style: hasStyle } = look.kit;
  const otherVersions = `link[href^="${look.base.replace(look.kit.digest + '/', '')}"]`;
  const style = look.file('web/style.css');
  for (const link of document.querySelectorAll(`${otherVersions}:not([href="${style}"])`)) link.remove();
  const [own] = await Promise.all([
    hasModule && import(look.file('web/index.js')),
    hasStyle && !document.querySelector(`link[href="${style}"]`) && applyStylesheet(style),
  ]);
  if (!own) return standard;
  if (typeof own.default !== 'function') {
    throw new TypeError('The default export of web/index.js must be a function.');
  }
  const tools = {
    standard, h, svg, patch, keep, button, stepper, seatClass, seatShape, Geometry, Viewport,
    drawBoard: (/** @type {Geometry} */ geometry) => drawBoard(geometry, look.elements),
    picture: (/** @type {Item} */ item) => itemPicture(item, look),
    file: (/** @type {string} */ path) => look.file(path),
  };
  return { ...standard, ...(await own.default(tools)) };
}
