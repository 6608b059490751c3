// A turn's chain of bonuses: the links that are done, the one that is up, and those that wait.

import { h } from 'turnkeep/ui/dom.js';
import { capitalised } from 'turnkeep/ui/words.js';
import { token } from './art.js';
import { causeText, gainText, keptGains, sideName } from './words.js';
/** @import { Game, InUse, Setup, State } from './types.js' */
/** @import { KeptCause, KeptGain } from './words.js' */

/** @typedef {{picture: string, short: string, long: string, from: string}} Link */

/** @type {Record<string, string>} */
const SHORT_NAMES = {
  freeKiosk: 'Kiosk',
  freePavilion: 'Pavilion',
  freeSize3: 'Size 3',
  moveCard: 'To slot 1',
};

/**
 * The gains of the turn that is under way.
 * @param {KeptGain[]} earlier Those of the version before, if it was seen.
 * @param {Game} game
 */
export function extendTrail(earlier, { events, state }) {
  // An undo has no events.
  if (state.pending.length === 0 || events.length === 0) return [];
  return [...earlier, ...keptGains(events)];
}

/** @param {InUse} inUse */
function actionLink({ card, side, left }) {
  const rest = card === 'build' || card === 'animals' ? `: ${left} left` : '';
  return { picture: card, short: `${sideName(card, side)}${rest}`, long: '', from: '' };
}

/**
 * @param {Setup} setup
 * @param {State} state
 * @param {KeptGain[]} trail
 */
export function drawChain(setup, { pending, action }, trail) {
  /** @type {(gain: string, cause: KeptCause, amount?: number) => Link} */
  const link = (gain, cause, amount) => ({
    picture: gain,
    short: amount === undefined ? SHORT_NAMES[gain] ?? capitalised(gain) : '',
    long: capitalised(gainText({ gain, amount })),
    from: causeText(setup, cause),
  });
  const isPending = (/** @type {KeptGain} */ { gain, cause }) => pending.some((each) =>
    each.decision === gain && JSON.stringify(each.cause) === JSON.stringify(cause));
  const links = [
    ...trail.filter((event) => !isPending(event))
      .map(({ gain, cause, amount }) => ({ ...link(gain, cause, amount), stage: 'done' })),
    ...pending.map(({ decision, cause }, index) => ({
      ...(decision === 'action' && action ? actionLink(action) : link(decision, cause)),
      stage: index === 0 ? 'now' : 'waiting',
    })),
  ];
  return links.map(({ picture, short, long, from, stage }) =>
    h('li', { class: stage, 'aria-current': stage === 'now' && 'step',
      title: `${long || short}${from && `, from ${from}`}` },
    token(picture),
    h('span', { class: 'zoo-link-short', 'aria-hidden': true }, short),
    h('span', { class: 'zoo-link-long' },
      long || short, from && h('small', null, ` from ${from}`))));
}
