// Who may become a player, and `turnkeep user`.

import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { test } from 'node:test';
import { Client, assertRefused } from '../support/client.js';
import { addAdmin, turnkeepWithInput } from '../support/commands.js';
import { PASSWORD, serverFor, useServer } from '../support/server.js';

const DAY = 24 * 60 * 60;
const server = useServer({ fakeClock: true, env: { TURNKEEP_ACCOUNTS_REGISTRATION: 'invite' } });

const user = (input, ...args) => turnkeepWithInput(input, 'user', ...args, '--db', server.db);
const join = (name, invitation) => server.anonymous.send('POST', '/guests', { name, invitation });

async function assertFails(pending, message) {
  const { status, stdout, stderr } = await pending;
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, message);
}

test('an invitation lets in as many as it says, however they race', async () => {
  assert.equal((await server.anonymous.get('/session')).features.registration, 'invite');
  for (const code of [undefined, '', 'guessed'])
    await assertRefused(join('Ann', code), 403, 'notInvited');
  const signUp = (invitation) =>
    server.anonymous.send('POST', '/users', { name: 'Ann', password: PASSWORD, invitation });
  await assertRefused(signUp(), 403, 'notInvited');

  const { code, ...made } = await server.admin.post('/admin/invitations', {
    note: 'The club',
    uses: 3,
  });
  assert.deepEqual(await server.admin.all('/admin/invitations'), [made]);
  assert.ok(!JSON.stringify(server.sql('SELECT * FROM invitations, audit')).includes(code));
  const { body } = await signUp(` ${code}\n`);
  assert.equal((await server.admin.get(`/admin/users/${body.user.id}`)).invitationNote, 'The club');
  await assertRefused(join('Ann', code), 409, 'nameTaken');
  const replies = await Promise.all([...'bcdef'].map((name) => join(name, code)));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [201, 201, 403, 403, 403]);
  assert.deepEqual(await server.admin.all('/admin/invitations'), []);
});

test('an invitation runs out, or is withdrawn', async () => {
  const short = await server.admin.post('/admin/invitations', { days: 1 });
  const regretted = await server.admin.post('/admin/invitations');
  await server.admin.delete(`/admin/invitations/${regretted.id}`);
  await server.advance(DAY);
  for (const { code } of [short, regretted])
    await assertRefused(join('Late', code), 403, 'notInvited');
});

test('a closed server has only the accounts its host makes, and no default admin', async (t) => {
  const env = { TURNKEEP_ACCOUNTS_REGISTRATION: 'closed', TURNKEEP_ADMIN_TOKEN: '' };
  const closed = await serverFor(t, { env });
  assert.deepEqual(
    closed.sql('SELECT 1 FROM tokens UNION SELECT 1 FROM users WHERE password_hash NOTNULL'),
    [],
  );
  const root = await addAdmin(closed, 'Root');
  const { code: invitation } = await root.post('/admin/invitations');
  for (const [path, more] of [['/guests'], ['/users', { password: PASSWORD }]]) {
    const body = { name: 'Ann', invitation, ...more };
    await assertRefused(closed.anonymous.send('POST', path, body), 403, 'registrationClosed');
  }
  assert.deepEqual(
    (await root.all('/admin/audit')).map(({ act, adminName }) => [act, adminName]),
    [
      ['invite', 'Root'],
      ['addAdmin', null],
    ],
  );
  await assert.rejects(
    serverFor(t, { env: { TURNKEEP_ACCOUNTS_REGISTRATION: 'shut' } }),
    /open, invite or closed/,
  );
});

test('a running server hears of what turnkeep user changes', async () => {
  assert.equal((await user('\uFEFFa pa\u0308ssword \r\nmore\n', 'add', 'Zoë')).status, 0);
  const logIn = (password) => server.anonymous.post('/tokens', { name: 'zoë', password });
  const zoe = new Client(server, await logIn('a p\u00E4ssword '));
  const stats = () => zoe.send('GET', '/admin/stats');
  const change = async (...args) => {
    assert.equal((await user(...args)).status, 0);
    await server.advance(1);
  };
  await assertRefused(stats(), 403, 'notAdmin');
  await change('', 'promote', 'ZOË');
  assert.equal((await stats()).status, 200);
  assert.match(
    (await user('', 'list', '--admins')).stdout,
    /^\w{22} {2}\d{4}-\d\d-\d\d {2}admin {3}Zoë\n$/,
  );
  await change('', 'demote', 'Zoë');
  await assertRefused(stats(), 403, 'notAdmin');

  const program = new Client(server, await zoe.post('/me/tokens', { name: 'Planted' }));
  const stream = await program.stream('/me/events');
  await stream.next();
  await change(PASSWORD, 'password', 'Zoë');
  assert.equal(await stream.next(), null);
  for (const old of [zoe, program])
    await assertRefused(old.send('GET', '/me'), 401, 'invalidToken');
  await logIn(PASSWORD);
});

test('turnkeep user says what is wrong, and makes a database only to add to', async () => {
  await join('Guest', (await server.admin.post('/admin/invitations')).code);
  await assertFails(user('', 'add', 'Bob'), /standard input/);
  await assertFails(user('short', 'add', 'Bob'), /8 to 256/);
  await assertFails(user(Buffer.from('caf\xE9 au lait', 'latin1'), 'add', 'Bob'), /UTF-8/);
  await assertFails(user(PASSWORD, 'add', 'Easy bot'), /reserved/);
  await assertFails(user(PASSWORD, 'add', 'guest'), /taken/);
  await assertFails(user('', 'promote', 'Guest'), /needs a password/);
  await assertFails(user(PASSWORD, 'password', 'Server admin'), /no such/);
  const other = `${server.folder}/turnkeep.other`;
  const elsewhere = (...args) => turnkeepWithInput(PASSWORD, 'user', ...args, '--db', other);
  await assertFails(elsewhere('promote', 'Bob'), /no database/);
  await assertFails(elsewhere('list'), /\.other/);
  assert.ok(!existsSync(other));
  assert.match(
    (await elsewhere('add', 'Bob', '--admin')).stdout,
    /the admin Bob to the new database/,
  );
});
