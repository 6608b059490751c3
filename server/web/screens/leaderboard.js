import { get } from '../api/client.js';
import { loadRulesets, rulesetName, session } from '../app/session.js';
import { h, userText } from '../ui/dom.js';
import { coverArt, figuresTable, pageTabs } from '../ui/page.js';
import { pagedList } from './game-list.js';
/** @import { Standing } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

const UNRATED =
  'Games with bots, guests, one person in two seats or a home-made board are not rated.';

/** @param {number} rating */
export function ratingText(rating) {
  return rating.toLocaleString(undefined, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
}

/** @param {Standing[]} standings */
function ladder(standings) {
  if (standings.length === 0) {
    return h('p', { class: 'empty' }, 'Nobody has finished a rated game yet.');
  }
  const rows = standings.map(({ rank, userId, name, rating, games, wins }) => [
    h(
      'a',
      { class: 'ladder-player', href: `/users/${userId}` },
      h('span', { class: ['rank', rank <= 3 && `rank-${rank}`] }, rank),
      h('span', { class: 'truncate' }, userText(name)),
      userId === session.user?.id && h('span', { class: 'tag good wide-only' }, 'You'),
    ),
    h('strong', null, ratingText(rating)),
    games,
    wins,
  ]);
  return figuresTable('Leaderboard', ['Player', 'Rating', 'Games', 'Wins'], rows);
}

/** @param {Visit} visit */
export async function leaderboard({ id, signal, setTitle }) {
  const path = `/rulesets/${id}/leaderboard`;
  const [rulesets, first] = await Promise.all([loadRulesets(), get(path, signal)]);
  const title = `${rulesetName(rulesets, id)} leaderboard`;
  setTitle(title);
  return h(
    'div',
    { class: 'page medium stack' },
    rulesets.length > 1 &&
    pageTabs(
      'Games',
      rulesets.map((each) => [`/leaderboard/${each.id}`, each.name]),
    ),
    h(
      'div',
      { class: 'page-head' },
      coverArt(id),
      h('div', null, h('h1', null, title), h('p', null, UNRATED)),
    ),
    h('div', { class: 'panel ladder' }, pagedList(path, first, ladder, signal)),
  );
}
