// What is said to a mail server, and what is made of its refusals.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import net from 'node:net';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { askForMail, SITE } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

/** A mail server that gives `answers[step]`, where there is one, and notes every line. */
async function scripted(t, env = () => ({})) {
  const smtp = { answers: {}, lines: [] };
  const listener = net.createServer((socket) => {
    const answer = (step, usual) => {
      const text = smtp.answers[step] ?? usual;
      socket.write(`${text}\r\n`);
      return text;
    };
    let inMessage = false;
    answer('greeting', '220 Ready');
    const lines = createInterface({ input: socket, crlfDelay: Infinity }).on('error', () => {});
    lines.on('line', (line) => {
      smtp.lines.push(line);
      if (!inMessage) {
        const step = line.slice(0, 4);
        inMessage = answer(step, step === 'DATA' ? '354 Go on' : '250 OK').startsWith('354');
      } else if (line === '.') {
        inMessage = false;
        answer('message', '250 OK');
      }
    });
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');
  t.after(() => listener.close());
  const url = `smtp://127.0.0.1:${listener.address().port}`;
  const server = await serverFor(t, {
    fakeClock: true,
    env: {
      TURNKEEP_SERVER_PUBLIC_URL: SITE,
      TURNKEEP_SMTP_URL: url,
      TURNKEEP_SMTP_FROM: 'turnkeep@mail.example.org',
      TURNKEEP_SMTP_STARTTLS: 'off',
      ...env(url),
    },
  });
  async function linesAfter(seconds, pattern) {
    await server.advance(seconds);
    return smtp.lines.splice(0).filter((line) => pattern.test(line));
  }
  return { smtp, server, linesAfter };
}

const FINAL = [
  { RCPT: '550 5.1.1 <limit@example.org>: User unknown in relay recipient table' },
  { RCPT: '550 <limit@example.org> is not here' },
  { RCPT: '553 5.1.3 Bad address' },
  { RCPT: '554 5.7.1 Recipient address rejected: Access denied' },
  { RCPT: '556 5.1.10 The domain takes no mail', QUIT: '421 Bye' },
  { message: '554 5.6.0 Message refused' },
  { message: '554 Message rejected: Email address is not verified: limit@example.org' },
  { message: '550-5.7.1 This looks\r\n550 5.7.1 like spam' },
];
const PASSING = [
  { greeting: '554 No service now' },
  { MAIL: '550 Not allowed' },
  { MAIL: '553 5.7.1 Not yours' },
  { RCPT: '550 5.4.5 Enough for today' },
  { RCPT: '530 5.7.0 Log in first' },
  { RCPT: '552 5.2.2 Mailbox full' },
  { RCPT: '553 5.7.1 Sender address rejected: not owned by user' },
  { RCPT: '554 5.7.1 <limit@example.org>: Relay access denied' },
  { RCPT: '550 SMTP AUTH is required for message submission on port 587' },
  { RCPT: '550 5.7.1 Authentication required' },
  { DATA: '550 5.7.0 Not now' },
  { message: '550-5.4.5 Daily user sending limit exceeded.\r\n550 5.4.5 Try tomorrow.' },
  { message: '554 5.2.0 SubmissionQuotaExceededException' },
  {
    message: '554 Message rejected: Email address is not verified. ' +
      'The following identities failed the check: turnkeep@mail.example.org',
  },
  { message: '451 4.3.0 Try later' },
];

test('a mail is dropped only if its recipient or its text is at fault', async (t) => {
  const { smtp, server, linesAfter } = await scripted(t);
  for (const answers of [...FINAL, ...PASSING]) {
    const player = await server.guest();
    smtp.answers = answers;
    await askForMail(player, 'limit@example.org');
    await linesAfter(0, /./);
    const [{ lastError }] = await player.all('/me/channels');
    smtp.answers = {};
    const retries = (await linesAfter(5, /^Subject/)).length;
    const code = Object.values(answers)[0].slice(0, 3);
    const expected = FINAL.includes(answers)
      ? [0, `The mail server refused it (${code}).`]
      : [1, 'The mail server could not take it.'];
    assert.deepEqual([retries, lastError], expected, JSON.stringify(answers));
  }
  await server.kill('SIGTERM');
  assert.match(server.log, /said: 550-5.4.5 Daily user sending limit exceeded. 550 5.4.5 Try/);
  assert.doesNotMatch(server.log, /limit@/);
});

test('a retry keeps its Message-ID, and the next mail has another', async (t) => {
  const { smtp, server, linesAfter } = await scripted(t);
  const ann = await server.guest();
  smtp.answers = { message: '451 Try later' };
  const { id } = await askForMail(ann, 'ann@example.org');
  const [first] = await linesAfter(0, /^Message-ID/);
  assert.match(first, /^Message-ID: <\w+@mail\.example\.org>$/);
  smtp.answers = {};
  await server.restart();
  assert.deepEqual(await linesAfter(5, /^Message-ID/), [first]);
  await ann.post(`/me/channels/${id}/test`);
  const [next] = await linesAfter(0, /^Message-ID/);
  assert.ok(next && next !== first);
});

test('EHLO gives a full domain name', async (t) => {
  const site = (url) => () => ({ TURNKEEP_SERVER_PUBLIC_URL: url });
  const cases = [
    [site('https://games.example.org:8443'), 'games.example.org'],
    [site('http://192.0.2.7:3000'), 'mail.example.org'],
    [site(''), 'mail.example.org'],
    [(url) => ({ TURNKEEP_SMTP_URL: `${url}/` }), 'games.example.org'],
    [(url) => ({ TURNKEEP_SMTP_URL: `${url}/out.example.org` }), 'out.example.org'],
  ];
  for (const [env, name] of cases) {
    const { server, linesAfter } = await scripted(t, env);
    await askForMail(await server.guest(), 'ann@example.org');
    assert.deepEqual(await linesAfter(0, /^EHLO/), [`EHLO ${name}`]);
  }
});
