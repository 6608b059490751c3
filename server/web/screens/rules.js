// A game's rules, as a page of their own or in a sheet at the table.

import { get } from '../api/client.js';
import { loadGameModule } from '../games/load.js';
import { h } from '../ui/dom.js';
import { markdown } from '../ui/markdown.js';
import { coverArt } from '../ui/page.js';

/** @param {HTMLElement} article */
function contents(article) {
  const links = [...article.querySelectorAll('h2')].map((heading, index) => {
    heading.id ||= `section-${index + 1}`;
    heading.tabIndex = -1;
    return h('a', { href: `#${heading.id}` }, heading.textContent);
  });
  return h('nav', { class: 'contents', 'aria-label': 'Contents' }, links);
}

/**
 * @param {string} id
 * @param {AbortSignal} [signal]
 */
export async function loadRules(id, signal) {
  const ruleset = await get(`/rulesets/${id}`, signal);
  const module = await loadGameModule(ruleset.id);
  const text = markdown(ruleset.rules).filter(({ tagName }) => tagName !== 'H1');
  const article = h(
    'article',
    null,
    h('div', { class: 'prose' }, text),
    module.reference?.(ruleset),
  );
  const content = h('div', { class: 'rules' }, contents(article), article);
  return { ruleset, title: `How to play ${ruleset.name}`, content };
}

/** @type {import('../app/router.js').Screen} */
export async function rules(visit) {
  const { ruleset, title, content } = await loadRules(visit.id, visit.signal);
  visit.setTitle(title);
  return h(
    'div',
    { class: 'page stack' },
    h(
      'div',
      { class: 'page-head' },
      coverArt(ruleset.id),
      h('div', null, h('h1', null, title), h('p', { class: 'wide-only' }, ruleset.summary)),
      h('a', { class: 'button primary', href: `/new?ruleset=${ruleset.id}` }, 'Play'),
    ),
    h('div', { class: 'panel' }, content),
  );
}
