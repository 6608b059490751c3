// Getting an account back shuts out whoever had it.

import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { turnkeepWithInput } from '../support/commands.js';
import { endTurn, startGame } from '../support/games.js';
import {
  addAddress,
  askForMail,
  receiverFor,
  startMailServer,
  tokenIn,
} from '../support/receivers.js';
import { PASSWORD, serverFor } from '../support/server.js';

const MAIL_DELAY = 120;
const MONTH = 30 * 24 * 60 * 60;
const NEW_PASSWORD = 'another long password';
const [OWN, OTHER] = ['ann@example.org', 'eve@example.org'];

const smtp = await startMailServer();
after(() => smtp.stop());

const mailingServer = (t) => serverFor(t, { fakeClock: true, env: smtp.env });
const recipients = () => smtp.take().flatMap(({ to }) => to);

async function logIn(server, password) {
  return new Client(server, await server.anonymous.post('/tokens', { name: 'Ann', password }));
}

async function resetLinks(server, email) {
  await server.anonymous.post('/password-resets', { email });
  await server.settle();
  return smtp.take().map((mail) => tokenIn(mail, 'reset'));
}

function confirm(server, token) {
  const body = { token, password: NEW_PASSWORD };
  return server.anonymous.send('POST', '/password-resets/confirm', body);
}

// Each gives the new password.
const WAYS = {
  async "the owner's change"(server, ann) {
    await ann.patch('/me', { password: NEW_PASSWORD, currentPassword: PASSWORD });
    return NEW_PASSWORD;
  },
  async 'a mailed reset'(server) {
    assert.equal((await confirm(server, (await resetLinks(server, OWN))[0])).status, 201);
    return NEW_PASSWORD;
  },
  async "the admin's reset"(server, ann) {
    return (await server.admin.post(`/admin/users/${ann.id}/reset-password`)).password;
  },
  async 'turnkeep user password'(server) {
    const run = await turnkeepWithInput(NEW_PASSWORD, 'user', 'password', 'Ann', '--db', server.db);
    assert.equal(run.status, 0, run.stderr);
    await server.advance(2);
    return NEW_PASSWORD;
  },
};

for (const [way, renewPassword] of Object.entries(WAYS)) {
  test(`after ${way}, nothing that someone else left behind works`, async (t) => {
    const [server, receiver] = await Promise.all([mailingServer(t), receiverFor(t)]);
    const [ann, bob] = [await server.register('Ann'), await server.guest()];
    const own = await addAddress(ann, smtp, OWN);
    const other = await logIn(server, PASSWORD);
    const program = new Client(server, await other.post('/me/tokens', { name: 'spare key' }));
    await addAddress(other, smtp, OTHER);
    const hook = await receiver.listen(other, '/hook');
    await askForMail(other, 'later@example.org');
    await server.settle();
    const verification = tokenIn(smtp.take()[0], 'verify');
    const [resetLink] = await resetLinks(server, OTHER);
    const game = await startGame([bob, ann]);
    await endTurn(bob, game);
    assert.equal((await server.admin.all('/admin/outbox')).length, 3);

    const password = await renewPassword(server, ann);
    const spared = way === 'a mailed reset' ? [OWN] : [];
    await server.advance(MAIL_DELAY);
    assert.deepEqual(recipients(), spared);
    await assertRefused(confirm(server, resetLink), 404, 'notFound');
    const verifying = server.anonymous.send('POST', '/email/verify', { token: verification });
    await assertRefused(verifying, 404, 'notFound');
    assert.deepEqual(await resetLinks(server, OTHER), []);
    assert.equal((await resetLinks(server, OWN)).length, spared.length);
    for (const old of [other, program])
      await assertRefused(old.send('GET', '/me'), 401, 'invalidToken');

    const owner = await logIn(server, password);
    async function playRound() {
      await endTurn(owner, game);
      await endTurn(bob, game);
      await server.advance(MAIL_DELAY);
    }
    await playRound();
    assert.deepEqual([recipients(), receiver.take('/hook')], [spared, []]);
    const channels = await owner.all('/me/channels');
    assert.deepEqual(
      channels.filter(({ paused }) => !paused).map(({ target }) => target),
      spared,
    );
    await assertRefused(owner.send('POST', `/me/channels/${hook.id}/test`), 409, 'conflict');

    await owner.post(`/me/channels/${own.id}/keep`, { currentPassword: password });
    await playRound();
    assert.deepEqual([recipients(), receiver.take('/hook')], [[OWN], []]);
    assert.equal((await resetLinks(server, OWN)).length, 1);
  });
}

test('a notice that keeps failing is not tried again after a new password', async (t) => {
  const [server, receiver] = await Promise.all([mailingServer(t), receiverFor(t)]);
  const guest = await server.guest();
  const { id } = await receiver.listen(guest, '/hook');
  receiver.answer('/hook', 500);
  await guest.post(`/me/channels/${id}/test`);
  await server.settle();
  assert.equal(receiver.take('/hook').length, 1);
  await guest.patch('/me', { password: PASSWORD });
  await server.admin.post('/admin/outbox/retry');
  await server.advance(3600);
  assert.deepEqual(receiver.take('/hook'), []);

  await guest.post(`/me/channels/${id}/keep`);
  await guest.post(`/me/channels/${id}/test`);
  await server.settle();
  assert.equal(receiver.take('/hook').length, 1);
});

test('keeping an address takes the password, and does not verify it', async (t) => {
  const server = await mailingServer(t);
  const [ann, bob] = [await server.register('Ann'), await server.guest()];
  const { id } = await askForMail(ann, OTHER);
  await server.settle();
  smtp.take();
  await ann.patch('/me', { password: NEW_PASSWORD, currentPassword: PASSWORD });
  const keep = (user, body) => user.send('POST', `/me/channels/${id}/keep`, body);
  await assertRefused(keep(bob), 404, 'notFound');
  await assertRefused(keep(ann), 400, 'missingField', /currentPassword/);
  await assertRefused(keep(ann, { currentPassword: PASSWORD }), 403, 'wrongPassword');
  assert.equal((await ann.patch(`/me/channels/${id}`, { notices: ['turn'] })).paused, true);
  assert.equal((await ann.get('/me/export')).channels[0].verified, false);
  for (let time = 0; time < 2; time++) {
    const { body } = await keep(ann, { currentPassword: NEW_PASSWORD });
    assert.deepEqual([body.paused, body.verified], [false, false]);
  }
  assert.deepEqual(await resetLinks(server, OTHER), []);
});

test('a new password replaces the cookie, so that a copy of it is worthless', async (t) => {
  const server = await mailingServer(t);
  const ann = await server.register('Ann');
  const asBrowser = (cookie, method, body) =>
    server.anonymous.send(method, '/me', body, { headers: { cookie, origin: server.url } });
  const copied = `turnkeep=${ann.token}`;
  const renaming = await asBrowser(copied, 'PATCH', { name: 'Anne' });
  assert.equal(renaming.headers['set-cookie'], undefined);
  const change = { password: NEW_PASSWORD, currentPassword: PASSWORD };
  const [fresh] = (await asBrowser(copied, 'PATCH', change)).headers['set-cookie'][0].split(';');
  await assertRefused(asBrowser(copied, 'GET'), 401, 'invalidToken');
  assert.equal((await asBrowser(fresh, 'GET')).body.id, ann.id);
});

test("an admin sees a user's channels, less their secrets, and removes one", async (t) => {
  const server = await mailingServer(t);
  const [ann, bob] = [await server.register('Ann'), await server.guest()];
  const address = await addAddress(ann, smtp, OTHER);
  await server.advance(1);
  await ann.post('/me/channels', { kind: 'ntfy', target: 'https://me:pw@push.example/topic' });
  const [link] = await resetLinks(server, OTHER);
  const path = `/admin/users/${ann.id}/channels`;
  const targets = async () => (await server.admin.all(path)).map(({ target }) => target);
  assert.deepEqual(await targets(), [OTHER, 'push.example']);
  await assertRefused(server.admin.send('GET', '/admin/users/nobody/channels'), 404, 'notFound');
  const ofAnother = `/admin/users/${bob.id}/channels/${address.id}`;
  await assertRefused(server.admin.send('DELETE', ofAnother), 404, 'notFound');

  await server.admin.delete(`${path}/${address.id}`, { reason: 'Not hers.' });
  assert.deepEqual(await targets(), ['push.example']);
  await assertRefused(confirm(server, link), 404, 'notFound');
  const notes = await server.admin.all('/admin/audit');
  assert.deepEqual(
    notes.map(({ act, userId, reason, detail }) => [act, userId, reason, detail]),
    [['removeChannel', ann.id, 'Not hers.', { channelId: address.id }]],
  );
});

test('a brief jump of the clock spoils no link', async (t) => {
  const server = await mailingServer(t);
  await addAddress(await server.register('Ann'), smtp, OWN);
  const [link] = await resetLinks(server, OWN);
  await server.jump(MONTH);
  await resetLinks(server, OWN);
  await server.advance(3);
  await server.jump(-MONTH);
  assert.equal((await confirm(server, link)).status, 201);
});

test('a clock that was long a month ahead leaves no lasting link or spent quota', async (t) => {
  const env = { ...smtp.env, TURNKEEP_LIMITS_RATE: 'on' };
  const server = await serverFor(t, { fakeClock: true, env });
  await addAddress(await server.register('Ann'), smtp, OWN);
  await server.restart({ downSeconds: MONTH });
  const links = [];
  for (let count = 0; count < 4; count++) links.push(...(await resetLinks(server, OWN)));
  assert.equal(links.length, 3);
  await server.restart({ downSeconds: -MONTH });
  assert.equal((await resetLinks(server, OWN)).length, 1);
  await server.advance(60 * 60);
  await assertRefused(confirm(server, links[0]), 404, 'notFound');
  assert.equal((await confirm(server, (await resetLinks(server, OWN))[0])).status, 201);
});
