// How a zoo stands: its figures, and its tracks, sets and universities.

import { h } from 'turnkeep/ui/dom.js';
import { capitalised, plural, signed } from 'turnkeep/ui/words.js';
import { figure, gainFigure, token } from './art.js';
import { UNIVERSITIES, findCard, gainText } from './words.js';
/** @import { Child } from 'turnkeep/ui/dom.js' */
/** @import { Animal, Gain, Player, Setup, State } from './types.js' */

const SET_SIZES = [2, 3, 4];
const TRACK_LENGTH = 15;
const FIGURE_NAMES = {
  money: 'Money, and income',
  appeal: 'Appeal',
  conservation: 'Conservation',
  reputation: 'Reputation',
  xTokens: 'X tokens, which add strength',
  break: 'The break, which pays income',
};

/** @param {Setup} setup @param {State} state */
function breakFigure({ breakLength, maxRounds }, { breakSteps, breakAfterRound, round }) {
  if (breakLength > 0) {
    const label = `The break is at ${breakSteps} of ${breakLength}`;
    return figure('break', [breakSteps, h('small', null, `/${breakLength}`)], label);
  }
  const turns = (breakAfterRound ?? maxRounds) - round + 1;
  const [shown, event] = breakAfterRound === null ? ['end', 'end'] : ['in', 'break'];
  const label = `${plural(turns, 'turn')} to the ${event}`;
  return figure('break', [h('small', null, shown), turns], label);
}

/** What the figures are, for a screen with no hover. */
export function figureKey() {
  return h('p', { class: 'zoo-key' },
    Object.entries(FIGURE_NAMES).map(([name, text]) => figure(name, text, text)));
}

/** @param {Setup} setup @param {State} state @param {Player} player */
export function figures(setup, state, player) {
  const { money, income, appeal, conservation, reputation, xTokens } = player;
  return [
    figure('money', [money, h('small', null, `+${income}`)],
      `${money} money, and ${income} income`),
    Object.entries({ appeal, conservation, reputation, xTokens })
      .map(([gain, amount]) => gainFigure({ gain, amount })),
    breakFigure(setup, state),
  ];
}

/**
 * @param {string} name
 * @param {number} reached
 * @param {(Gain & {at: number})[]} stops
 */
function track(name, reached, stops) {
  const steps = Array.from({ length: TRACK_LENGTH }, (_, index) => {
    const stop = stops.find(({ at }) => at === index + 1);
    const title = stop && `At ${stop.at}: ${gainText(stop)}`;
    return h('span', { class: index < reached && 'reached', title },
      stop ? token(stop.gain) : index + 1);
  });
  const label = stops.map((stop) => `at ${stop.at}, ${gainText(stop)}`).join('; ');
  return h('div', { class: ['zoo-track', name], role: 'img', 'aria-label': label }, steps);
}

/** @param {Setup} setup @param {Player} player */
function sets(setup, { buildings, setsClaimed }) {
  const classes = buildings.flatMap(({ animals }) => animals)
    .map((key) => /** @type {Animal} */ (findCard(setup, key)).class);
  return h('ul', { class: 'zoo-sets' }, Object.entries(setsClaimed).map(([name, claimed]) => {
    const count = classes.filter((each) => each === name).length;
    const pips = SET_SIZES.map((size, index) => {
      const stage = index < claimed ? 'claimed' : count >= size ? 'ready' : 'not yet';
      return h('i', { class: stage, role: 'img', 'aria-label': `set of ${size}: ${stage}` }, size);
    });
    return h('li', { class: name }, h('span', null, plural(count, name)), h('span', null, pips));
  }));
}

/** @param {Setup} setup @param {State} state @param {Player} player */
export function details(setup, { tiles, round, deckCount }, player) {
  /** @type {(title: string, ...content: Child[]) => Node} */
  const part = (title, ...content) => h('div', null, h('h3', null, title), content);
  /** @type {(text: string) => Node} */
  const note = (text) => h('p', { class: 'soft' }, text);
  const { reputation, conservation, appeal, score, universities, tasksDone } = player;
  const rewards = tiles.map(({ at, rewards: keys }) => note(`At ${at}: ${
    ['money5', ...keys].map((key) => gainText(setup.rewards[key])).join(', or ')}.`));
  return h('div', { class: 'zoo-details' },
    part(`Score ${signed(score)} of ${setup.targetScore}`,
      note(`${appeal} for appeal, and ${signed(score - appeal)} for conservation. `
        + `Round ${round} of ${setup.maxRounds}; ${plural(deckCount, 'card')} in the deck.`)),
    part(`Reputation ${reputation}`, track('reputation', reputation, setup.reputationTrack),
      !player.upgraded.includes('cards') && note('It stops at 9 until Cards is upgraded.')),
    part(`Conservation ${conservation}`,
      track('conservation', conservation, setup.conservationTrack), rewards),
    part('Sets for projects', sets(setup, player)),
    part('Association',
      note(`Universities: ${universities.map((key) => UNIVERSITIES[key]).join(', ') || 'none'}. `
        + `Done since the break: ${tasksDone.map(capitalised).join(', ') || 'nothing'}. `
        + `Hand limit: ${player.handLimit}.`)));
}
