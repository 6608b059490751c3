import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { endTurn, startGame } from '../support/games.js';
import { addAddress, askForMail, SITE, startMailServer, tokenIn } from '../support/receivers.js';
import { PASSWORD, serverFor, startServer } from '../support/server.js';

const MINUTE = 60;
const DAY = 24 * 60 * MINUTE;
const MAIL_DELAY = 2 * MINUTE;
const NEW_PASSWORD = 'another long password';

const smtp = await startMailServer();
after(() => smtp.stop());

async function mailingServer(t, env) {
  const server = await serverFor(t, { fakeClock: true, env: { ...smtp.env, ...env } });
  smtp.take();
  return {
    server,
    anyone: server.anonymous,
    confirm: (token, password = PASSWORD) =>
      server.anonymous.send('POST', '/password-resets/confirm', { token, password }),
    async mailsAfter(seconds = 0) {
      await server.advance(seconds);
      return smtp.take();
    },
  };
}

const firstChannel = async (player) => (await player.get('/me/channels')).items[0];

test('an address gets notices only once verified, by a link that works once', async (t) => {
  const { server, anyone, mailsAfter } = await mailingServer(t);
  const [ann, bob] = [await server.guest('Ann'), await server.guest('Bob')];
  assert.equal((await anyone.get('/session')).features.email, true);
  const channel = await askForMail(bob, ' bob@example.org ');
  assert.deepEqual([channel.target, channel.verified], ['bob@example.org', false]);
  const game = await startGame([ann, bob], { clock: { perTurnSeconds: 9 * DAY } });
  await endTurn(ann, game);
  const [mail, ...others] = await mailsAfter();
  assert.deepEqual([mail.from, ...mail.to], ['turnkeep@example.org', 'bob@example.org']);
  assert.equal(mail.tls, true);
  assert.match(mail.text, /player "Bob"/);
  assert.deepEqual([...others, ...(await mailsAfter(3 * DAY))], []);
  const verify = (it) => anyone.send('POST', '/email/verify', { token: tokenIn(it, 'verify') });
  await assertRefused(verify(mail), 404, 'notFound', /expired/);

  await bob.post(`/me/channels/${channel.id}/test`);
  const [second] = await mailsAfter();
  assert.equal((await verify(second)).status, 204);
  await assertRefused(verify(second), 404, 'notFound');
  assert.equal((await firstChannel(bob)).verified, true);

  await endTurn(bob, game);
  await endTurn(ann, game);
  assert.deepEqual(await mailsAfter(MAIL_DELAY - 1), []);
  const [turn] = await mailsAfter(1);
  assert.equal(turn.headers.subject, 'Your turn in Sample with Ann');
  assert.equal(Date.parse(turn.headers.date), server.now);
  assert.equal(
    turn.text.split('\n\n')[0],
    `Your turn in Sample with Ann. Move by Sat 19 Jan, 12:00 UTC.\n${SITE}/games/${game.id}`,
  );
});

test("a game's name arrives whole in any script, and adds no header or link", async (t) => {
  const { server, mailsAfter } = await mailingServer(t);
  const [ann, bob] = await server.guests(2);
  await addAddress(bob, smtp, 'bob@example.org');
  const names = {
    ['Ærø 冬の戦争 🎲'.repeat(7)]: 'Ærø 冬の戦争 🎲'.repeat(7),
    '=?UTF-8?Q?=0D=0ABcc=3A_x?=': '=?UTF-8?Q?=0D=0ABcc=3A_x?=',
    'http://example.net': 'http: //example. net',
  };
  for (const [name, shown] of Object.entries(names)) {
    await endTurn(ann, await startGame([ann, bob], { name }));
    const [{ headers, text, raw }] = await mailsAfter(MAIL_DELAY);
    assert.equal(headers.subject, `Your turn in "${shown}"`);
    assert.ok(text.startsWith(`Your turn in "${shown}".\n`), text);
    assert.equal(headers.bcc, undefined);
    const longLines = raw.split('\r\n').filter((line) => line.length > 76);
    assert.deepEqual(longLines, [`List-Unsubscribe: ${headers['list-unsubscribe']}`]);
  }
  const target = 'bob@example.org\r\nBcc: eve@example.org';
  const adding = bob.send('POST', '/me/channels', { kind: 'email', target });
  await assertRefused(adding, 400, 'invalidField', /one email address/);
});

test("the link in a notice unsubscribes, as does a mail program's one click", async (t) => {
  const { server, anyone, mailsAfter } = await mailingServer(t);
  const [ann, bob] = await server.guests(2);
  const path = `/me/channels/${(await addAddress(bob, smtp, 'bob@example.org')).id}`;
  await bob.post(`${path}/test`);
  const [mail] = await mailsAfter();
  const token = tokenIn(mail, 'unsubscribe');
  const page = `/unsubscribe?token=${token}`;
  assert.equal(mail.headers['list-unsubscribe'], `<${SITE}${page}>`);
  assert.equal(mail.headers['list-unsubscribe-post'], 'List-Unsubscribe=One-Click');

  // Mail filters open links, so that alone must change nothing.
  assert.match(await (await fetch(server.url + page)).text(), /<html/);
  await assertRefused(anyone.send('POST', '/email/unsubscribe', { token: '' }), 404, 'notFound');
  assert.equal((await firstChannel(bob)).notices.length, 4);

  const ways = [
    () => anyone.post('/email/unsubscribe', { token }),
    () => anyone.post(page, 'List-Unsubscribe=One-Click', { prefix: '' }),
  ];
  for (const unsubscribe of ways) {
    await bob.patch(path, { notices: ['turn'] });
    await endTurn(ann, await startGame([ann, bob]));
    await unsubscribe();
    assert.deepEqual(await mailsAfter(MAIL_DELAY), []);
    assert.deepEqual((await firstChannel(bob)).notices, []);
  }
});

test('a log-in alone cannot add an address, which could reset the password', async (t) => {
  const { server, mailsAfter } = await mailingServer(t);
  const ann = await server.register();
  const add = (user, more) =>
    user.send('POST', '/me/channels', { kind: 'email', target: 'eve@example.org', ...more });
  const guess = { currentPassword: 'only a guess' };
  await assertRefused(add(ann), 400, 'missingField', /currentPassword/);
  await assertRefused(add(ann, guess), 403, 'wrongPassword');
  await assertRefused(add(server.admin, guess), 422, 'notAvailable', /admin token/);
  assert.deepEqual([await ann.all('/me/channels'), await mailsAfter()], [[], []]);
  assert.equal((await add(ann, { currentPassword: PASSWORD })).status, 201);
  assert.equal((await mailsAfter()).length, 1);
});

test('a reset sets the password, ends every log-in, and works once', async (t) => {
  const { server, anyone, confirm, mailsAfter } = await mailingServer(t);
  const ann = await server.register('Ann');
  const bot = new Client(server, await ann.post('/me/tokens', { name: 'bot' }));
  await bot.get('/me');
  await addAddress(ann, smtp, 'Ann@example.org');
  const tokens = [];
  for (const email of ['ann@EXAMPLE.org', 'Ann@example.org']) {
    await anyone.post('/password-resets', { email });
    tokens.push(tokenIn((await mailsAfter())[0], 'reset'));
  }
  assert.ok(!JSON.stringify(server.sql('SELECT * FROM mail_tokens')).includes(tokens[0]));
  const stream = await ann.stream('/me/events');
  await stream.next();
  await assertRefused(confirm(tokens[0], 'short'), 400, 'invalidField', /password/);

  const { body } = await confirm(tokens[0], NEW_PASSWORD);
  assert.equal((await new Client(server, body).get('/me')).id, ann.id);
  for (const old of [ann, bot]) await assertRefused(old.send('GET', '/me'), 401, 'invalidToken');
  assert.equal(await stream.next(), null);
  for (const token of tokens) await assertRefused(confirm(token, PASSWORD), 404, 'notFound');
  const logIn = (password) => anyone.send('POST', '/tokens', { name: 'Ann', password });
  await assertRefused(logIn(PASSWORD), 401, 'wrongCredentials');
  assert.equal((await logIn(NEW_PASSWORD)).status, 201);
});

test('a reset link dies after an hour, or with the password or address it was for', async (t) => {
  const { server, anyone, confirm, mailsAfter } = await mailingServer(t);
  const ann = await server.guest();
  const email = 'ann@example.org';
  const { id } = await addAddress(ann, smtp, email);
  const spoilers = [
    () => server.advance(60 * MINUTE),
    () => ann.patch('/me', { password: PASSWORD }),
    () => ann.delete(`/me/channels/${id}`),
  ];
  for (const spoil of spoilers) {
    await anyone.post('/password-resets', { email });
    const token = tokenIn((await mailsAfter())[0], 'reset');
    await spoil();
    await assertRefused(confirm(token), 404, 'notFound');
    await ann.send('POST', `/me/channels/${id}/keep`, { currentPassword: PASSWORD });
  }
  await askForMail(ann, email);
  await assertRefused(confirm(tokenIn((await mailsAfter())[0], 'verify')), 404, 'notFound');
});

test('asking for a reset tells nothing of who has an address, and cannot flood one', async (t) => {
  const { server, anyone, mailsAfter } = await mailingServer(t, { TURNKEEP_LIMITS_RATE: 'on' });
  const ann = await server.guest();
  await addAddress(ann, smtp, 'ann@example.org');
  await askForMail(ann, 'unverified@example.org');
  await mailsAfter();
  const ask = (name) => anyone.send('POST', '/password-resets', { email: `${name}@example.org` });
  const mailCounts = [];
  for (const name of ['unknown', 'unverified', ...Array(8).fill('ann')]) {
    const { status, text } = await ask(name);
    assert.deepEqual([status, text], [202, '']);
    mailCounts.push((await mailsAfter()).length);
  }
  assert.deepEqual(mailCounts, [0, 0, 1, 1, 1, 0, 0, 0, 0, 0]);
  for (let count = mailCounts.length; count < 60; count++) await ask('unknown');
  await assertRefused(ask('unknown'), 429, 'rateLimited');
});

test('a mailbox gets three verifications a day, whoever asks, in any spelling', async (t) => {
  const { server, mailsAfter } = await mailingServer(t, { TURNKEEP_LIMITS_RATE: 'on' });
  const [ann, bob] = await server.guests(2);
  const first = await askForMail(ann, 'eve@example.org');
  assert.equal((await mailsAfter()).length, 1);
  await ann.delete(`/me/channels/${first.id}`);
  const second = await askForMail(ann, 'E.ve@example.org');
  await askForMail(bob, 'eve+1@example.org');
  assert.equal((await mailsAfter()).length, 2);
  await server.restart();
  const again = () => ann.send('POST', `/me/channels/${second.id}/test`);
  await assertRefused(again(), 429, 'quotaReached', /3 links/);
  const adding = bob.send('POST', '/me/channels', { kind: 'email', target: 'eve+2@example.org' });
  await assertRefused(adding, 429, 'quotaReached');
  assert.deepEqual(await mailsAfter(DAY), []);
  assert.equal((await again()).status, 202);
  assert.equal((await mailsAfter()).length, 1);
});

test('mail needs TLS with a trusted certificate, unless the host says otherwise', async (t) => {
  const anonymous = (url) => ({ TURNKEEP_SMTP_URL: url, TURNKEEP_SMTP_USER: '' });
  const smtps = anonymous(`smtps://127.0.0.1:${smtp.ports.smtps}`);
  const plain = anonymous(`smtp://127.0.0.1:${smtp.ports.plain}`);
  const cases = [
    [smtps, [true], /^$/],
    [{ ...smtps, TURNKEEP_NOTICES_CA_FILE: '' }, [], /certificate/],
    [{ TURNKEEP_NOTICES_CA_FILE: '' }, [], /certificate/],
    [{ TURNKEEP_SMTP_PASSWORD: 'wrong' }, [], /denied|Authentication failed/],
    [plain, [], /STARTTLS/],
    [{ ...plain, TURNKEEP_SMTP_STARTTLS: 'off' }, [false], /^$/],
  ];
  for (const [env, tlsOfMails, log] of cases) {
    const { server, mailsAfter } = await mailingServer(t, env);
    await askForMail(await server.guest(), 'ann@example.org');
    assert.deepEqual(
      (await mailsAfter()).map(({ tls }) => tls),
      tlsOfMails,
    );
    await server.kill('SIGTERM');
    assert.match(server.log, log);
  }
});

test('a mail that is put off is tried again, and one with no mailbox is not', async (t) => {
  const { server, mailsAfter } = await mailingServer(t);
  const [ann, bob] = await server.guests(2);
  await askForMail(ann, 'busy@example.org');
  await askForMail(bob, 'nobody@example.org');
  assert.deepEqual(await mailsAfter(), []);
  assert.equal(server.sql('SELECT 1 FROM outbox').length, 1);
  assert.deepEqual(
    (await mailsAfter(5)).map(({ to }) => to),
    [['busy@example.org']],
  );
  assert.equal((await firstChannel(ann)).lastError, null);
  assert.match((await firstChannel(bob)).lastError, /refused it \(550\)/);
});

test('a mail server that hangs holds up neither requests nor stopping', async (t) => {
  const { server } = await mailingServer(t);
  const ann = await server.guest();
  const hanging = smtp.nextSlowMail();
  await askForMail(ann, 'slow@example.org');
  await hanging;
  assert.equal((await firstChannel(ann)).lastError, null);
  assert.equal(await server.kill('SIGTERM'), 0);
  assert.deepEqual(server.sql('SELECT attempts FROM outbox'), [{ attempts: 0 }]);
});

test('settings that cannot work stop the start, and are named', async () => {
  const cases = {
    TURNKEEP_SMTP_URL: /\[smtp\] url/,
    TURNKEEP_SMTP_FROM: /\[smtp\] from/,
    TURNKEEP_NOTICES_CA_FILE: /\[notices\] ca_file/,
  };
  for (const [name, message] of Object.entries(cases)) {
    await assert.rejects(startServer({ env: { ...smtp.env, [name]: 'nonsense' } }), message);
  }
});
