// What scripts/freeze leaves under way, besides games with the default options.

import { provincesCsv } from '../../../tests/support/maps.js';

export default [
  { options: { setup: 'draft', maxRounds: 2 } },
  { options: { maxRounds: 2 }, map: provincesCsv() },
];
