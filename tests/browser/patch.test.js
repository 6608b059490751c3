// Drawing in place, in a real page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { seededRandom } from '../support/games.js';
import { serveSources, useSite } from './support.js';

const site = useSite();

async function openBench() {
  const page = await site.open('/login');
  await serveSources(page);
  await page.evaluate(async () => {
    const modules = ['dom', 'patch'].map((name) => import(`/sources/ui/${name}.js`));
    const root = document.body.appendChild(document.createElement('div'));
    Object.assign(globalThis, { root }, ...(await Promise.all(modules)));
  });
  return page;
}

test('any tree becomes any other, and a keyed field keeps its text and the focus', async () => {
  const page = await openBench();
  const faults = await page.evaluate(`(${(random) => {
    const { h, patch, root } = globalThis;
    const pick = (list) => list[Math.floor(random() * list.length)];
    const describe = (depth) => Array.from({ length: pick([0, 1, 2, 4]) }, () =>
      (depth === 0 || random() < 0.3
        ? pick(['a', 'b'])
        : h(pick(['p', 'div']), {
            key: pick([null, null, 'x', 'y']),
            class: pick([null, 'one', 'two one']),
            style: pick([null, { '--share': pick([1, 2]) }]),
          }, describe(depth - 1))));
    const found = [];
    patch(root, h('input', { key: 'field' }));
    const field = Object.assign(root.firstChild, { value: 'typed' });
    field.focus();
    for (let round = 0; round < 300; round++) {
      const wanted = h('div', null, describe(3), h('input', { key: 'field' }), describe(3));
      const copy = wanted.cloneNode(true);
      patch(root, [...wanted.childNodes]);
      if (!root.isEqualNode(copy)) found.push(`${root.innerHTML} is not ${copy.innerHTML}`);
      if (document.activeElement !== field || field.value !== 'typed') found.push(round);
    }
    return found;
  }})((${seededRandom})(1))`);
  assert.deepEqual(faults, []);
});

test('a button has only its latest listener, and a field with one follows the state', async () => {
  const page = await openBench();
  const seen = await page.evaluate(() => {
    const { h, patch, root } = globalThis;
    const pressed = [];
    const draw = (name) => patch(root,
      h('button', { onclick: name && (() => pressed.push(name)) }),
      h('input', { type: 'checkbox', key: 'led', onchange() {} }),
      h('input', { type: 'checkbox', key: 'free' }));
    for (const name of ['first', 'second', null]) {
      draw(name);
      for (const control of root.children) if (!control.checked) control.click();
    }
    draw(null);
    return [pressed, root.children[1].checked, root.children[2].checked];
  });
  assert.deepEqual(seen, [['first', 'second'], false, true]);
});
