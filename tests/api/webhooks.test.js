// The forms that each kind of channel is sent, and where a webhook may go.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Webhook } from 'standardwebhooks';
import { endTurn, startGame } from '../support/games.js';
import { makeCertificate, REACH_LOOPBACK, receiverFor, SITE } from '../support/receivers.js';
import { serverFor, useServer } from '../support/server.js';

const DELAY = 30;
const server = useServer({ fakeClock: true, env: REACH_LOOPBACK });

async function sendTest(player, channel) {
  await player.post(`/me/channels/${channel.id}/test`);
  await player.server.settle();
  return (await player.all('/me/channels')).find(({ id }) => id === channel.id);
}

test('a webhook passes the Standard Webhooks check, with its own secret alone', async (t) => {
  const receiver = await receiverFor(t);
  const [ann, bob] = await server.guests(2);
  const { secret } = await receiver.listen(bob, '/bob');
  const other = await receiver.listen(ann, '/ann');
  const game = await startGame([ann, bob], { name: 'Ærø "war"', clock: { perTurnSeconds: 1e6 } });
  const { version, deadline } = await endTurn(ann, game);
  const at = new Date(server.now).toISOString();
  await server.advance(1);
  const [{ method, headers, text }] = receiver.take('/bob');

  t.mock.method(Date, 'now', () => server.now);
  const message = new Webhook(secret).verify(text, headers);
  assert.throws(() => new Webhook(other.secret).verify(text, headers), /signature/);
  assert.throws(() => new Webhook(secret).verify(text.replace('turn', 'end'), headers), /signature/);
  const notice = {
    id: message.data.notices[0].id,
    kind: 'turn',
    at,
    game: { id: game.id, name: game.name, ruleset: 'sample', status: 'active', version },
    seat: 1,
    deadline,
    policy: null,
    text: 'Your turn in "Ærø "war"". Move by Sat 19 Jan, 01:46 UTC.',
    url: `${SITE}/games/${game.id}`,
  };
  assert.equal(method, 'POST');
  const data = { userId: bob.id, notices: [notice] };
  assert.deepEqual(message, { type: 'notices', timestamp: at, data });
});

test('Discord, Slack and ntfy get their own forms, in which names mention nobody', async (t) => {
  const receiver = await receiverFor(t);
  const [ann, bob] = [await server.guest('@here'), await server.guest()];
  await receiver.listen(bob, '/discord?thread_id=5', { kind: 'discord' });
  for (const kind of ['slack', 'ntfy']) await receiver.listen(bob, `/${kind}`, { kind });
  const seats = [{ kind: 'me' }, { kind: 'invite', name: bob.name }];
  const table = { ruleset: 'sample', seats, name: '<!channel> [é](a.io)' };
  const { id } = await ann.post('/games', table);
  await server.advance(DELAY);
  const link = `${SITE}/games/${id}`;
  const words = (name) => `You are invited to "${name}" by @ here.\n${link}`;

  const [discord] = receiver.take('/discord');
  assert.equal(discord.query, 'thread_id=5&wait=true');
  const content = words(String.raw`\<!channel\> \[é\]\(a. io\)`);
  assert.deepEqual(discord.body, { content, flags: 4, allowed_mentions: { parse: [] } });
  const text = words('&lt;!channel&gt; [é](a. io)');
  assert.deepEqual(receiver.take('/slack')[0].body, { text, mrkdwn: false, unfurl_links: false });
  const [ntfy] = receiver.take('/ntfy');
  assert.equal(ntfy.text, words('<!channel> [é](a. io)'));
  assert.deepEqual([ntfy.headers['x-title'], ntfy.headers['x-click']], ['Turnkeep', link]);
});

test("a burst is one message that fits its service's limit, and counts the rest", async (t) => {
  const receiver = await receiverFor(t);
  const [ann, bob] = await server.guests(2);
  for (const kind of ['discord', 'ntfy']) await receiver.listen(bob, `/${kind}`, { kind });
  const seats = [{ kind: 'me' }, { kind: 'invite', name: bob.name }];
  for (let count = 0; count < 12; count++) {
    await ann.post('/games', { ruleset: 'sample', seats, name: '🎲'.repeat(80) });
    await server.advance(1);
  }
  await server.advance(DELAY - 12);
  for (const [pathname, limit] of Object.entries({ '/discord': 2000, '/ntfy': 4096 })) {
    const [{ body, text }, ...others] = receiver.take(pathname);
    const words = body?.content ?? text;
    assert.ok(Buffer.byteLength(words) <= limit);
    const counted = Number(/And (\d+) more: /.exec(words)[1]);
    assert.deepEqual([words.match(/You are invited/g).length + counted, others], [12, []]);
  }
});

test('by default a loopback receiver is never connected to, however it is spelt', async (t) => {
  const receiver = await receiverFor(t);
  const ann = await (await serverFor(t, { fakeClock: true })).guest();
  for (const host of ['127.0.0.1', '2130706433', '0x7f.1', '[::ffff:127.0.0.1]']) {
    const target = receiver.url.replace('127.0.0.1', host);
    const channel = await ann.post('/me/channels', { kind: 'webhook', target });
    assert.match((await sendTest(ann, channel)).lastError, /address is private/, host);
  }
  assert.equal(receiver.connections, 0);
});

test("a redirect is not followed, and the environment's proxy is not used", async (t) => {
  const [receiver, elsewhere] = [await receiverFor(t), await receiverFor(t)];
  const env = { ...REACH_LOOPBACK, http_proxy: elsewhere.url, no_proxy: '', NO_PROXY: '' };
  const ann = await (await serverFor(t, { fakeClock: true, env })).guest();
  receiver.answer('/moved', 307, { location: elsewhere.url });
  const { lastError } = await sendTest(ann, await receiver.listen(ann, '/moved'));
  assert.equal(lastError, 'The receiver answered 307, and redirects are not followed.');
  assert.equal(elsewhere.connections, 0);
});

test('https needs a certificate that the server trusts', async (t) => {
  const certificate = makeCertificate();
  const receiver = await receiverFor(t, certificate);
  const env = { ...REACH_LOOPBACK, TURNKEEP_NOTICES_CA_FILE: certificate.cert };
  const trusting = await serverFor(t, { fakeClock: true, env });
  const [ann, bob] = [await server.guest(), await trusting.guest()];
  const untrusted = await sendTest(ann, await receiver.listen(ann, '/hook'));
  await ann.delete(`/me/channels/${untrusted.id}`);
  assert.match(untrusted.lastError, /certificate/);
  assert.equal((await sendTest(bob, await receiver.listen(bob, '/hook'))).lastError, null);
  assert.deepEqual(receiver.takeNotices('/hook').map(({ kind }) => kind), ['test']);
});

test('a reply that never ends is cut off, and its status counts', async (t) => {
  const receiver = await receiverFor(t);
  const ann = await server.guest();
  receiver.answers['/endless'] = (response) => response.write(Buffer.alloc(256 * 1024));
  assert.equal((await sendTest(ann, await receiver.listen(ann, '/endless'))).lastError, null);
  assert.deepEqual([receiver.connections, server.sql('SELECT 1 FROM outbox')], [1, []]);
});

test('notices are the same whatever the hidden cards are', async (t) => {
  const receiver = await receiverFor(t);
  const [ann, bob] = await server.guests(2);
  await receiver.listen(bob, '/bob');
  for (const seed of ['one', 'two']) await endTurn(ann, await startGame([ann, bob], { seed }));
  await server.advance(1);
  const [first, second] = receiver
    .takeNotices('/bob')
    .map((notice) => JSON.stringify({ ...notice, id: null }).replaceAll(notice.game.id, ''));
  assert.match(first, /Your turn/);
  assert.equal(first, second);
});
