// Choosing which channels to keep after a new password, and an admin's view of them.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { addAdmin } from '../support/commands.js';
import { addAddress, startMailServer, tokenIn } from '../support/receivers.js';
import { PASSWORD } from '../support/server.js';
import { checkScreen, useSite } from './support.js';
import { button, region, see } from './tables.js';

const NEW_PASSWORD = 'a new long password';
const HOOK = `https://chat.example/api/webhooks/${'1234567890'.repeat(6)}`;

const smtp = await startMailServer();
after(() => smtp.stop());
const site = useSite({ fakeClock: true, env: smtp.env });

async function playerWithChannels(name) {
  const me = await site.server.register(name);
  await addAddress(me, smtp, `${name}@example.org`);
  await addAddress(me, smtp, 'stranger@example.org');
  await me.post('/me/channels', { kind: 'discord', target: HOOK });
  return me;
}

async function channelsOf({ id }) {
  const channels = await site.server.admin.all(`/admin/users/${id}/channels`);
  return channels.map(({ target, paused }) => (paused ? `${target}, paused` : target)).sort();
}

test('a new password asks at once which channels to keep', async () => {
  const me = await playerWithChannels('north');
  const page = await site.open('/account', { as: me, device: 'phone' });
  await page.getByLabel('Current password').fill(PASSWORD);
  await page.getByLabel('New password').fill(NEW_PASSWORD);
  await button(page, 'Change the password').click();
  await page.getByLabel('north@example.org').check();
  await checkScreen(page, 'keep-channels');
  await button(page, 'Keep these, and remove the rest').click();
  await see(page, 'Your channels are saved');
  assert.deepEqual(await channelsOf(me), ['north@example.org']);
  assert.equal(await button(page, 'Review').count(), 0);
});

test('a mailed reset asks about all but the address that carried it', async () => {
  const me = await playerWithChannels('east');
  await site.server.anonymous.post('/password-resets', { email: 'east@example.org' });
  await site.server.settle();
  const page = await site.open(`/reset?token=${tokenIn(smtp.take()[0], 'reset')}`);
  await page.getByLabel('New password').fill(NEW_PASSWORD);
  await button(page, 'Set the password').click();
  await button(page, 'Remove them all').click();
  await see(page, 'Your channels are saved');
  assert.deepEqual(await channelsOf(me), ['east@example.org']);
});

test("after an admin's reset the log-in asks, and a reminder stays if put off", async () => {
  const me = await playerWithChannels('south');
  const admin = await addAdmin(site.server, 'Root');
  const { password } = await admin.post(`/admin/users/${me.id}/reset-password`);
  const adminPage = await site.open(`/admin/users/${me.id}`, { as: admin, device: 'phone' });
  const row = region(adminPage, 'Channels for notices').getByRole('listitem');
  await see(row, 'chat.example');
  await checkScreen(adminPage, 'admin-channels');
  await button(row.filter({ hasText: 'stranger@' }), 'Remove').click();
  await button(adminPage.getByRole('dialog'), 'Remove').click();
  await see(region(adminPage, 'Audit log'), 'removed a channel of');

  const page = await site.open('/login?next=/account/notices', { device: 'phone' });
  await page.getByLabel('Name', { exact: true }).fill('south');
  await page.getByLabel('Password', { exact: true }).fill(password);
  await button(page, 'Log in').click();
  await see(page, 'Review your channels');
  await page.reload();
  await see(page, 'Your notices are paused');
  await see(region(page, 'Your channels'), 'Paused');
  await checkScreen(page, 'paused-channels');
  await button(page, 'Review').click();
  const sheet = page.getByRole('dialog');
  await sheet.getByLabel('south@example.org').check();
  await sheet.getByLabel('Current password').fill('not the password');
  await button(sheet, 'Keep these, and remove the rest').click();
  await see(sheet, 'That is not your current password');
  assert.deepEqual(await channelsOf(me), ['chat.example, paused', 'south@example.org, paused']);
  await sheet.getByLabel('Discord').check();
  await sheet.getByLabel('Current password').fill(password);
  await button(sheet, 'Keep them all').click();
  await see(page, 'Your channels are saved');
  assert.deepEqual(await channelsOf(me), ['chat.example', 'south@example.org']);
});
