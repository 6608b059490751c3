// Notice channels, and the pages that mails link to.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { REACH_LOOPBACK, receiverFor, startMailServer, tokenIn } from '../support/receivers.js';
import { PASSWORD, serverFor } from '../support/server.js';
import { checkScreen, screenshot, useSite } from './support.js';
import { button, link, region, see } from './tables.js';

const site = useSite({ fakeClock: true, env: REACH_LOOPBACK });

test('with no mail server the pages say so, and a webhook works', async (t) => {
  const [me, receiver] = await Promise.all([site.server.guest(), receiverFor(t)]);
  const page = await site.open('/account/notices', { as: me, device: 'phone' });
  await see(page, 'This server has no email set up');
  assert.equal(await page.getByRole('option', { name: 'Email' }).count(), 0);
  await page.getByLabel('Send by').selectOption('Webhook');
  await page.getByLabel('Webhook URL').fill(`${receiver.url}/hook`);
  await button(page, 'Add the channel').click();
  assert.match(await page.getByLabel('Signing secret').inputValue(), /^whsec_/);
  await button(page, 'Close').click();

  await page.getByLabel('An invitation').uncheck();
  await see(page.locator('.toast'), 'Saved.');
  assert.deepEqual((await me.get('/me/channels')).items[0].notices, ['turn', 'deadline', 'end']);

  const refusal = { status: 429, json: { detail: 'Too many.' } };
  await page.route('**/me/channels/*', (route) => route.fulfill(refusal), { times: 1 });
  await page.getByLabel('My turn').tap();
  await see(page.locator('.toast'), 'Not saved. Too many.');
  assert.ok(await page.getByLabel('My turn').isChecked());

  const held = new Promise((resolve) => (receiver.answers['/hook'] = resolve));
  await button(page, 'Send a test').tap();
  await see(page, 'Sending a test notice…');
  (await held).writeHead(404).end();
  await see(page, /The last notice failed.*404.*The server will try again/);
  assert.equal(receiver.take('/hook').length, 1);
  assert.equal(await page.getByText(/Sending|was sent/).count(), 0);
  await checkScreen(page, 'notices');
  receiver.answer('/hook', 204);
  await button(page, 'Send another test').tap();
  await see(page, 'The test notice was sent.');
  assert.equal(receiver.take('/hook').length, 1);

  await button(page, 'Remove').click();
  await button(page.getByRole('dialog'), 'Remove').click();
  await see(region(page, 'Your channels'), 'None yet');
  await page.goto('/forgot');
  await see(page, 'This server sends no email');
});

test('a link that could not be mailed is not said to be sent', async (t) => {
  const mail = await startMailServer();
  t.after(() => mail.stop());
  const env = { ...mail.env, TURNKEEP_SMTP_PASSWORD: 'not the mail password' };
  const server = await serverFor(t, { fakeClock: true, env });
  const options = { as: await server.guest(), baseURL: server.url, device: 'phone' };
  const page = await site.open('/account/notices', options);
  await page.getByLabel('Email address').fill('north@example.org');
  await button(page, 'Add the channel').tap();
  await see(page, 'The link could not be sent: The mail server could not take it.');
  assert.equal(await page.getByText(/Sending|was (just )?sent/).count(), 0);
  await button(page, 'Send the link again').waitFor();
  await screenshot(page, 'notices-link-failed');
});

test('mails lead to verifying an address, a new password and unsubscribing', async (t) => {
  const mail = await startMailServer();
  t.after(() => mail.stop());
  const server = await serverFor(t, { fakeClock: true, env: mail.env });
  const me = await server.register();
  const channel = async () => (await me.get('/me/channels')).items[0];
  const page = await site.open('/account/notices', { as: me, baseURL: server.url });
  async function followMail(name) {
    await server.settle();
    await page.goto(`/${name}?token=${tokenIn(mail.take().at(-1), name)}`);
  }

  await page.getByLabel('Email address').fill('north@example.org');
  await page.getByLabel('Current password').fill(PASSWORD);
  await button(page, 'Add the channel').click();
  await see(page, 'A link was sent to this address.');
  await followMail('verify');
  await button(page, 'Verify').waitFor();
  assert.equal((await channel()).verified, false);
  await button(page, 'Verify').click();
  await see(page, 'Address verified');
  await checkScreen(page, 'verified');

  await link(page, 'Choose your notices').click();
  await button(page, 'Send a test').click();
  await see(page, 'The test notice was sent.');
  await followMail('unsubscribe');
  await button(page, 'Unsubscribe').click();
  await see(page, 'No more notices');
  assert.deepEqual((await channel()).notices, []);

  await page.context().clearCookies();
  await page.goto('/forgot');
  await page.getByLabel('Email address').fill('north@example.org');
  await button(page, 'Send me a link').click();
  await see(page, 'the server will try to mail it a link');
  await button(page, 'Ask again').waitFor();
  await screenshot(page, 'forgot');
  await followMail('reset');
  await screenshot(page, 'reset');
  await page.getByLabel('New password').fill('a new long password');
  await button(page, 'Set the password').click();
  await link(page, `Account: ${me.name}`).waitFor();
  await server.anonymous.post('/tokens', { name: me.name, password: 'a new long password' });
});
