// What the map should show for a table: the position, with the outcome of a move drawn in.

/** @import { Scene } from './map.js' */
/** @import { Table } from './table.js' */
/** @import { GameEvent, Preview } from './types.js' */
/** @import { Holding } from './words.js' */

/**
 * @param {Record<string, Holding>} map
 * @param {Preview} preview
 */
function withOutcome(map, preview) {
  const holdings = structuredClone(map);
  for (const [key, war] of Object.entries(preview.wars ?? {})) holdings[key].war = war;
  for (const { type, structure, province, to } of /** @type {GameEvent[]} */ (preview.events)) {
    if (type !== 'built') continue;
    if (!to) Object.assign(holdings[province], { [structure]: true });
    else {
      (holdings[province].roads ??= []).push(to);
      (holdings[to].roads ??= []).push(province);
    }
  }
  return holdings;
}

/**
 * @param {Table} table
 * @returns {Scene}
 */
export function sceneOf({ state, view, move, subject, verdict, me }) {
  const preview = verdict?.preview;
  const looked = subject?.place ?? subject?.card ?? '';
  return {
    holdings: preview ? withOutcome(state.map, preview) : state.map,
    targets: move?.targets ?? [],
    selected: looked in state.map ? [looked] : move?.places ?? me?.returning ?? [],
    news: move ? [] : view.recent.flatMap(({ events }) => events),
    plan: preview?.events ?? [],
  };
}
