// What scripts/freeze leaves under way, besides games with the default options.

import { mazeFile } from './maps.js';

export default [{ map: mazeFile(['S.$E', 'S...']) }];
