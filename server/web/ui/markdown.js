// Draws the Markdown of a ruleset's rules as elements: headings, paragraphs, nested lists, tables,
// quotes, code, emphasis and links. Anything else, HTML included, stays text.

import { h } from './dom.js';

const INLINE =
  /\\([^\w\s])|`([^`]+)`|\*\*(.+?)\*\*|\*(\S.*?)\*|\b_(\S.*?)_\b|\[([^\]]+)\]\(([^)\s]+)\)/g;
const HEADING = /^(#{1,6}) +(.*)/;
const ITEM = /^([-*+]|\d+\.) +/;
const FENCE = /^```/;
const QUOTE = /^> ?/;
const TABLE_ROW = /^\|/;

/**
 * @param {string} text
 * @param {string} href
 */
function link(text, href) {
  if (href.startsWith('#')) return h('a', { href }, inline(text));
  // A link to another file of the docs leads nowhere from here.
  if (!/^https?:/.test(href)) return h('span', null, inline(text));
  return h('a', { href, target: '_blank', rel: 'noreferrer' }, inline(text));
}

/**
 * @param {string} text
 * @returns {(Node | string)[]}
 */
function inline(text) {
  const nodes = [];
  let done = 0;
  for (const match of text.matchAll(INLINE)) {
    const [whole, escaped, code, strong, starred, underscored, label, href] = match;
    nodes.push(text.slice(done, match.index));
    done = match.index + whole.length;
    if (escaped) nodes.push(escaped);
    else if (code) nodes.push(h('code', null, code));
    else if (strong) nodes.push(h('strong', null, inline(strong)));
    else if (label) nodes.push(link(label, href));
    else nodes.push(h('em', null, inline(starred ?? underscored)));
  }
  return [...nodes, text.slice(done)];
}

/**
 * Removes and gives the first lines, as long as they belong.
 * @param {string[]} lines
 * @param {(line: string) => boolean} belongs
 */
function takeWhile(lines, belongs) {
  const end = lines.findIndex((line) => !belongs(line));
  return lines.splice(0, end < 0 ? lines.length : end);
}

/** @param {string} line */
function isProse(line) {
  return (
    line.trim() !== '' &&
    ![HEADING, ITEM, FENCE, QUOTE, TABLE_ROW].some((start) => start.test(line))
  );
}

/** @param {string[]} lines */
function heading(lines) {
  const [, marks, text] = HEADING.exec(lines.shift() ?? '') ?? [];
  const id = text
    .toLowerCase()
    .replace(/[^\w\- ]/g, '')
    .replaceAll(' ', '-');
  return h(/** @type {'h1'} */ (`h${marks.length}`), { id, tabindex: -1 }, inline(text));
}

/** @param {string[]} lines */
function list(lines) {
  const isNumbered = /^\d/.test(lines[0]);
  const element = isNumbered ? h('ol', { start: parseInt(lines[0]) }) : h('ul');
  while (ITEM.test(lines[0] ?? '') && /^\d/.test(lines[0]) === isNumbered) {
    const first = (lines.shift() ?? '').replace(ITEM, '');
    const rest = takeWhile(lines, (line) => /^( |$)/.test(line));
    const indent = Math.min(...rest.filter(Boolean).map((line) => line.search(/\S|$/)));
    element.append(h('li', null, blocks([first, ...rest.map((line) => line.slice(indent))])));
  }
  return element;
}

/** @param {string[]} lines */
function table(lines) {
  const [head, , ...body] = takeWhile(lines, (line) => TABLE_ROW.test(line)).map(
    (line) =>
      line
        .trim()
        .replace(/^\||\|$/g, '')
        .match(/(?:\\.|[^|])+/g) ?? [],
  );
  /** @type {(tag: 'th' | 'td', cells: string[]) => Node} */
  const row = (tag, cells) =>
    h(
      'tr',
      null,
      cells.map((cell) => h(tag, null, inline(cell.trim()))),
    );
  const rows = [
    h('thead', null, row('th', head)),
    h(
      'tbody',
      null,
      body.map((cells) => row('td', cells)),
    ),
  ];
  return h('div', { class: 'scrolls', tabindex: 0 }, h('table', null, rows));
}

/** @param {string[]} lines */
function codeBlock(lines) {
  lines.shift();
  const code = takeWhile(lines, (line) => !FENCE.test(line)).join('\n');
  lines.shift();
  return h('pre', { class: 'scrolls', tabindex: 0 }, h('code', null, code));
}

/** @param {string[]} lines */
function quote(lines) {
  const quoted = takeWhile(lines, (line) => QUOTE.test(line));
  return h('blockquote', null, blocks(quoted.map((line) => line.replace(QUOTE, ''))));
}

/**
 * @param {string[]} lines Used up.
 * @returns {HTMLElement[]}
 */
function blocks(lines) {
  const elements = [];
  while (lines.length > 0) {
    if (lines[0].trim() === '') lines.shift();
    else if (HEADING.test(lines[0])) elements.push(heading(lines));
    else if (ITEM.test(lines[0])) elements.push(list(lines));
    else if (TABLE_ROW.test(lines[0])) elements.push(table(lines));
    else if (FENCE.test(lines[0])) elements.push(codeBlock(lines));
    else if (QUOTE.test(lines[0])) elements.push(quote(lines));
    else elements.push(h('p', null, inline(takeWhile(lines, isProse).join(' '))));
  }
  return elements;
}

/** @param {string} text */
export function markdown(text) {
  return blocks(text.split(/\r?\n/));
}
