// One Chromium for a process, a server for each test file, and the checks that a screen must pass.

import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { after, afterEach, before } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';
import { freePort } from '../support/ports.js';
import { startServer } from '../support/server.js';
import { Profiles } from './profiles.js';

const DEVICES = {
  desktop: { viewport: { width: 1366, height: 800 } },
  phone: { viewport: { width: 360, height: 740 }, isMobile: true, hasTouch: true },
};
const UNWANTED_FEATURES = [
  // These start hidden renderers for each profile, which nearly doubles the cost of a page.
  'WebUIOmniboxPopup',
  'WebUIOmniboxAimPopup',
  'SpareRendererForSitePerProcess',
  // Our list replaces Playwright's, so what matters of that is repeated.
  'AvoidUnnecessaryBeforeUnloadCheckSync',
  'BoundaryEventDispatchTracksNodeRemoval',
  'HttpsUpgrades',
  'MediaRouter',
  'OptimizationHints',
  'PaintHolding',
  'RenderDocument',
  'Translate',
];
const TOUCH_TARGET = 44;
const SCREENSHOTS = process.env.TEST_SCREENSHOTS;
const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

// The shell is the same engine without the windows and services, which cost time for each profile.
const BROWSERS = ['chromium-headless-shell', 'chromium', 'chromium-browser', 'google-chrome'];

function findChromium() {
  const folders = process.env.PATH.split(path.delimiter);
  const found =
    process.env.TEST_CHROMIUM ??
    BROWSERS.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(existsSync);
  assert.ok(found, 'Chromium is not on PATH; install it, or set TEST_CHROMIUM');
  return found;
}

/** `isTimed` leaves out the economies that a player's browser does not make. */
export function launchChromium({ isTimed = false } = {}) {
  return chromium.launch({
    executablePath: findChromium(),
    args: [
      '--disable-gpu',
      '--disable-quic',
      `--disable-features=${UNWANTED_FEATURES}`,
      // Pages close before optimised code has paid for its compilation.
      ...(isTimed ? [] : ['--js-flags=--no-maglev --no-turbofan']),
      // A profile's pages share one renderer: see profiles.js.
      ...(isTimed ? [] : ['--renderer-process-limit=1']),
      // With no memory for tiles, pages are laid out and hit-tested, but few pixels are filled in.
      ...(SCREENSHOTS || isTimed ? [] : ['--force-gpu-mem-available-mb=1']),
    ],
  });
}

// Chromium logs each refused request and lost connection, which tests cause on purpose.
function isExpectedNoise(message) {
  const isApi = new URL(message.location().url || 'about:blank').pathname.startsWith('/api/');
  return /^Failed to load resource/.test(message.text()) && (isApi || /net::/.test(message.text()));
}

/** Adds to `faults` whatever the page throws or logs as an error, CSP violations included. */
export function watchForFaults(page, faults) {
  page.on('pageerror', (error) => faults.push(error.stack ?? error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' && !isExpectedNoise(message)) {
      faults.push(`${message.text()} (${message.location().url})`);
    }
  });
}

// Playwright taps faster than anyone decides, and the page refuses such taps. So the page's clock
// stands still but for a second before each press, or `tapGapMs` if a test has set that.
function thinkBeforeTaps() {
  let now = 0;
  performance.now = () => now;
  globalThis.addEventListener('pointerdown', () => (now += globalThis.tapGapMs ?? 1000), true);
}

/** Taps the middle of a box as one who has not looked again, `gapMs` after the last tap. */
export async function tapHastily(page, { x, y, width, height }, gapMs = 350) {
  await page.evaluate((gap) => (globalThis.tapGapMs = gap), gapMs);
  await page.touchscreen.tap(x + width / 2, y + height / 2);
  await page.evaluate(() => (globalThis.tapGapMs = undefined));
}

const faults = [];
/** A profile is for one address, so each file's server takes over the port of the last. */
const sparePorts = [];
let profiles;
let sitesToCome = 0;

async function prepareProfile(context) {
  context.setDefaultTimeout(40_000);
  context.on('page', (page) => watchForFaults(page, faults));
  await context.addInitScript(thinkBeforeTaps);
}

async function closeChromium() {
  const { browser } = profiles ?? {};
  profiles = undefined;
  await browser?.close();
}

/**
 * Call once at the top of a test file. `site.server` is the harness's server, and
 * `site.open(path, {as, device})` a page in a clean browser profile of its own, logged in as the
 * API client `as`; other options go to Playwright's newContext. Pages close when their test ends,
 * and the test fails if one of them logged an error.
 */
export function useSite(serverOptions = {}) {
  let port;
  const site = {
    server: null,
    async open(address, { as, device = 'desktop', ...options } = {}) {
      const usual = {
        ...DEVICES[device],
        baseURL: site.server.url,
        locale: 'en-GB',
        timezoneId: 'UTC',
        reducedMotion: 'reduce',
        serviceWorkers: 'block',
        deviceScaleFactor: SCREENSHOTS && device === 'phone' ? 2 : 1,
      };
      const isReusable = Object.keys(options).length === 0;
      const context = await profiles.lend({ ...usual, ...options }, { isReusable });
      if (as) {
        const cookie = { name: 'turnkeep', value: as.token, httpOnly: true, sameSite: 'Lax' };
        await context.addCookies([{ ...cookie, url: site.server.url }]);
      }
      const page = await context.newPage();
      if (address) await page.goto(address);
      return page;
    },
  };
  sitesToCome++;
  before(async () => {
    // In turn, so that if one fails to start, `after` still knows the other.
    port = sparePorts.pop() ?? (await freePort());
    site.server = await startServer({ ...serverOptions, port });
    if (!profiles?.browser.isConnected()) {
      profiles = new Profiles(await launchChromium(), prepareProfile);
    }
  });
  afterEach(async () => {
    const seen = faults.splice(0);
    await profiles.takeBack();
    faults.length = 0;
    assert.deepEqual(seen, [], 'a page logged errors');
  });
  after(async () => {
    if (--sitesToCome === 0) await closeChromium();
    await site.server?.stop();
    if (site.server) sparePorts.push(port);
  });
  return site;
}

/** Lets a page import a module of the client by itself, as `/sources/ui/dom.js`. */
export function serveSources(page) {
  const folder = fileURLToPath(new URL('../../server/web', import.meta.url));
  return page.route('**/sources/**', (route) =>
    route.fulfill({ path: path.join(folder, route.request().url().split('/sources/')[1]) }),
  );
}

/** `only` is a list of axe's rules, and `exclude` a list of selectors. */
export async function assertAccessible(page, { only, exclude = [] } = {}) {
  if (!(await page.evaluate(() => 'axe' in globalThis))) await page.evaluate(AXE);
  // Preloading would copy stylesheets inline, which the policy forbids.
  const options = { preload: false, resultTypes: ['violations'], ...(only && { runOnly: only }) };
  const violations = await page.evaluate(
    async (args) => (await globalThis.axe.run(...args)).violations,
    [{ exclude }, options],
  );
  const serious = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  assert.deepEqual(serious, []);
}

/** Neither the page nor an open sheet scrolls sideways. */
export async function assertFits(page) {
  const tooWide = await page.evaluate(
    (width) =>
      [document.documentElement, ...document.querySelectorAll('.sheet-body')]
        .filter((box) => box.scrollWidth > Math.min(box.clientWidth, width))
        .map((box) => `${box.className || box.tagName} is ${box.scrollWidth} px wide`),
    page.viewportSize().width,
  );
  assert.deepEqual(tooWide, []);
}

/** As in WCAG, links within a sentence are exempt; so are shapes on a board, which zooms. */
export async function assertTouchTargets(page) {
  const small = await page.evaluate((least) => {
    const controls = 'a[href], button, input, select, textarea, summary, [role=button], [role=tab]';
    return [...document.querySelectorAll(controls)]
      .filter((control) => control.checkVisibility() && !control.closest('svg, [inert]'))
      .filter(
        (control) => !(control.matches('a') && getComputedStyle(control).display === 'inline'),
      )
      .map(
        (control) =>
          (control.matches('[type=radio], [type=checkbox]') && control.labels[0]) || control,
      )
      .map((control) => ({ html: control.outerHTML, box: control.getBoundingClientRect() }))
      .filter(({ box }) => Math.round(Math.min(box.width, box.height)) < least)
      .map(({ html, box }) => `${box.width} x ${box.height}: ${html.slice(0, 160)}`);
  }, TOUCH_TARGET);
  assert.deepEqual(small, []);
}

/** With TEST_SCREENSHOTS set to a folder, saves NAME-DEVICE-THEME.png for both sizes and themes. */
export async function screenshot(page, name) {
  if (!SCREENSHOTS) return;
  const size = page.viewportSize();
  for (const [device, { viewport }] of Object.entries(DEVICES)) {
    await page.setViewportSize(viewport);
    for (const colorScheme of ['dark', 'light']) {
      await page.emulateMedia({ colorScheme });
      const file = path.join(SCREENSHOTS, `${name}-${device}-${colorScheme}.png`);
      await page.screenshot({ path: file, fullPage: !(await page.locator('dialog').count()) });
    }
  }
  await page.setViewportSize(size);
}

/** All of the above, for what the page shows now, with contrast checked in both themes. */
export async function checkScreen(page, name, { exclude } = {}) {
  if (name) await screenshot(page, name);
  await assertFits(page);
  await assertTouchTargets(page);
  await assertAccessible(page, { exclude });
  await page.emulateMedia({ colorScheme: 'dark' });
  await assertAccessible(page, { only: ['color-contrast'], exclude });
  await page.emulateMedia({ colorScheme: 'light' });
}
