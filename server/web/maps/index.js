// The maps page and the editor, which are fetched when one is first visited.

export { listMaps } from './list.js';
export { editMap } from './open.js';
