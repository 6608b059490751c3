// The numbers of the rules that depend on the map, the seats and the options.

/** @import { Setup } from './types.js' */

/**
 * @param {Setup} setup
 * @returns {[string, string | number][]}
 */
export function counts({ amounts, options }) {
  const { provinces, draftExtra } = amounts;
  const isDraft = options.setup === 'draft';
  return [
    ['Provinces each', isDraft ? `${provinces}, kept of ${provinces + draftExtra}` : provinces],
    ['Towns each', amounts.towns],
    ['Cities each', amounts.cities],
    ['Roads for all', amounts.roads],
    ['Castles for all', amounts.castles],
    ['Counters on a fixed victory card', amounts.fixedCounters],
    ['Ending', options.ending === 'claim' ? 'Claim' : 'Last round'],
    ['Round limit', Number(options.maxRounds)],
  ];
}
