// Playing on another device, by a link or its QR code.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { checkScreen, serveSources, useSite } from './support.js';
import { HOSTILE_NAME, assertNoMarkup, button, link, region, see, startDuel } from './tables.js';

const ANDROID = 'Mozilla/5.0 (Android 14; Mobile; rv:128.0) Gecko/128.0 Firefox/128.0';

const site = useSite();

/** What an independent reader makes of the code as it is drawn. */
async function scan(page) {
  const input = await page.getByRole('img', { name: 'QR code' }).evaluate((code) => code.outerHTML);
  const image = execFileSync('rsvg-convert', ['-w', '400', '-b', 'white'], { input });
  const flags = ['--quiet', '--raw', '--oneshot', '--nodbus', 'png:-'];
  return execFileSync('zbarimg', flags, { input: image, encoding: 'utf8' }).trim();
}

test('a guest scans the code with a phone, finds their game there, and ends it again', async () => {
  const { mover } = await startDuel(site.server, { name: 'Kept game' });
  const desk = await site.open('/', { as: mover, device: 'phone' });
  await button(desk, 'Play on another device').click();
  const first = await desk.getByLabel('Log-in link').elementHandle();
  const firstUrl = await first.inputValue();
  await button(desk, 'Make a new link').click();
  await first.waitForElementState('hidden');
  const url = await scan(desk);
  assert.notEqual(url, firstUrl);
  assert.equal(url, await desk.getByLabel('Log-in link').inputValue());
  await checkScreen(desk, 'another-device');

  const phone = await site.open(null, { device: 'phone', userAgent: ANDROID });
  const sent = [];
  phone.on('request', (request) => sent.push(request.url(), request.headers().referer));
  await phone.goto(url);
  await see(phone, `This link logs you in as ${mover.name}.`);
  await button(phone, 'Log in').click();
  await see(phone, 'Kept game');
  assert.equal(phone.url(), `${site.server.url}/`);
  assert.ok(!sent.join().includes(new URL(url).hash.slice(1)));

  await desk.goto('/account');
  await see(region(desk, 'Your devices'), 'This device');
  await checkScreen(desk, 'devices');
  await button(desk, 'End Firefox on Android').click();
  await button(desk, 'End it').click();
  await see(phone, 'You have been logged out.');
  await phone.goto(url);
  await see(phone, 'used up or out of date');
});

test("a guest is told whose a stranger's link is, and what they would lose by it", async () => {
  const [stranger, guest] = [await site.server.guest(HOSTILE_NAME), await site.server.guest()];
  const { url } = await stranger.post('/me/links');
  const page = await site.open('/login', { as: guest, device: 'phone' });
  await link(page, 'Use a link from there').click();
  await page.getByLabel('Paste the link').fill(` ${url} `);
  await button(page, 'Continue').click();
  await see(page, `This link logs you in as ${HOSTILE_NAME}.`);
  await see(page, `This browser plays as the guest ${guest.name}`);
  await assertNoMarkup(page);
  await checkScreen(page, 'log-in-link');
  await button(page, 'Log in').click();
  await button(page.getByRole('dialog'), 'Cancel').click();
  await page.reload();
  await link(page, `Account: ${guest.name}`).waitFor();
  await button(page, 'Log in').click();
  await button(page, 'Leave them').click();
  await link(page, `Account: ${HOSTILE_NAME}`).waitFor();

  await page.goto((await stranger.post('/me/links')).url);
  await see(page, 'The link is still unused.');
});

test('an app on the home screen is logged in by the cookie alone, or else by a link', async () => {
  const guest = await site.server.guest();
  const copied = await site.open('/', { as: guest, device: 'phone' });
  await link(copied, `Account: ${guest.name}`).waitFor();
  await serveSources(copied);
  await copied.evaluate(async (address) => {
    document.querySelector('main').replaceChildren((await import(address)).prepareHomeScreen());
  }, '/sources/app/home-screen.js');
  await button(copied, 'Make a log-in link').click();
  const url = await copied.getByLabel('Log-in link').inputValue();

  const empty = await site.open('/link', { device: 'phone' });
  await empty.getByLabel('Paste the link').fill(url);
  await button(empty, 'Continue').click();
  await button(empty, 'Log in').click();
  await link(empty, `Account: ${guest.name}`).waitFor();
});
