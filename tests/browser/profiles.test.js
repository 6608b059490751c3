// The other tests trust that a profile which is lent again remembers nothing.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useSite } from './support.js';

const site = useSite();
const contexts = new Set();

for (const visit of ['first', 'second']) {
  test(`the ${visit} test in a profile finds no cookie, storage or cached file`, async () => {
    const page = await site.open('/login');
    await page.getByLabel('Password').waitFor();
    assert.equal(contexts.add(page.context()).size, 1);
    const found = await page.evaluate(() => {
      const shell = performance.getEntries().find(({ name }) => /shell-\w+\.js/.test(name));
      const isCached = shell.transferSize < shell.encodedBodySize;
      const kept = [document.cookie, localStorage.getItem('left'), isCached];
      document.cookie = 'left=1';
      addEventListener('pagehide', () => localStorage.setItem('left', '1'));
      localStorage.setItem('left', '1');
      return kept;
    });
    assert.deepEqual(found, ['', null, false]);
  });
}
