// Checks of how a board is laid out, and of what was played on it.

import assert from 'node:assert/strict';
import path from 'node:path';
import { screenshot } from './support.js';

const SIDEWAYS = { width: 740, height: 360 };
const SIZES = [[360, 740], [360, 620], [740, 360], [900, 1100]];

/** The kinds of action played so far. */
export async function actionsOf(player, game) {
  const { items } = await player.get(`/games/${game.id}/history?limit=1000`);
  return items.flatMap(({ action }) => action?.action ?? []);
}

/** All of it can be seen without scrolling. */
export async function assertInSight(locator) {
  const share = await locator.evaluate((element) => new Promise((resolve) => {
    new IntersectionObserver(([seen]) => resolve(seen.intersectionRatio)).observe(element);
  }));
  assert.ok(share > 0.99, `${locator} shows ${share} of itself`);
}

/**
 * Of the elements that match any selector, none leaves the window or lies on another.
 * With `others`, they are held apart from those instead.
 */
export async function assertApart(page, selectors, others = selectors) {
  const faults = await page.evaluate(async (lists) => {
    // A board refits itself in the frame after its size changes.
    await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
    const [these, those] = lists.map((list) => [...document.querySelectorAll(list.join())]
      .filter((element) => element.checkVisibility())
      .map((element) => ({ element, box: element.getBoundingClientRect() })));
    if (these.length === 0 || those.length === 0) return ['nothing matches'];
    const nameOf = ({ element }) => element.getAttribute('class');
    const overlap = ({ box: a }, { box: b }) =>
      Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
      Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1;
    const isOut = ({ box }) =>
      box.top < 0 || box.left < 0 || box.bottom > innerHeight + 1 || box.right > innerWidth + 1;
    return these.flatMap((one) => [
      ...(isOut(one) ? [`${nameOf(one)} leaves the window`] : []),
      ...those.filter((other) => other.element !== one.element && overlap(one, other))
        .map((other) => `${nameOf(one)} lies on ${nameOf(other)}`),
    ]);
  }, [selectors, others]);
  assert.deepEqual(faults, []);
}

/** Turns the phone, checks that the parts stay apart, and turns it back. */
export async function checkSideways(page, name, selectors) {
  const upright = page.viewportSize();
  await page.setViewportSize(SIDEWAYS);
  const folder = process.env.TEST_SCREENSHOTS;
  if (folder) await page.screenshot({ path: path.join(folder, `${name}-sideways.png`) });
  await assertApart(page, selectors);
  await page.setViewportSize(upright);
}

/** Shows the last such line of the log on a phone's board. */
export async function pointAt(page, text) {
  await page.locator('.log-entry').filter({ hasText: text }).last().dispatchEvent('pointerenter');
}

/** At several sizes of window, the viewport's buttons cover nothing that matches. */
export async function assertUncovered(page, name, selector) {
  await page.locator(selector).first().waitFor({ state: 'attached' });
  await screenshot(page, name);
  for (const [width, height] of SIZES) {
    await page.setViewportSize({ width, height });
    await assertApart(page, ['.viewport-buttons'], [selector]);
  }
}
