// A name is one person.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { turnkeepWithInput } from '../support/commands.js';
import { startGame } from '../support/games.js';
import { PASSWORD, serverFor, useServer } from '../support/server.js';

const DAY = 24 * 60 * 60;
const CYRILLIC_ASH = '\u0430\u0455\u04bb';

const shared = useServer({ fakeClock: true });
const signUp = (name, server = shared) => server.anonymous.send('POST', '/guests', { name });

/** As a server with no skeletons would. */
function renameBehindItsBack({ server, id }, name, key = name.toLowerCase()) {
  server.sql(`UPDATE users SET name = '${name}', name_key = '${key}' WHERE id = '${id}'`);
}

test("a name that looks like another's is refused", async () => {
  const doubles = {
    ash: [CYRILLIC_ASH, '\u0410\u0405\u041d', 'a\u0455h', 'ash\u2800', 'a\u2065sh', 'ash\ufff9'],
    Bill: ['BiII', 'Bi11', '\u0412ill', 'Bi||'],
    TOM: ['\u0422\u041e\u041c', '\u03a4\u039f\u039c', 'T0M', 'torn'],
    'Jo Ann': ['Jo\u2800Ann', '\u2800Jo \u2800Ann'],
    Зоя: ['3оя', 'Зoя'],
    タロウ: ['\u5915\u30ed\u30a6'],
  };
  for (const [name, others] of Object.entries(doubles)) {
    await shared.guest(name);
    for (const other of others)
      await assertRefused(signUp(other), 409, 'nameTaken', /looks too much like/);
  }
  const renaming = (await shared.guest()).send('PATCH', '/me', { name: CYRILLIC_ASH });
  await assertRefused(renaming, 409, 'nameTaken');
  const run = await turnkeepWithInput(PASSWORD, 'user', 'add', 'BiII', '--db', shared.db);
  assert.match(run.stderr, /looks too much like/);
});

test("the doubles of the server's own names are refused", async () => {
  for (const name of ['E\u0430sy bot', 'Hard b0t', 'DeIeted pIayer', 'Deleted\u2800player'])
    await assertRefused(signUp(name), 409, 'nameTaken', /reserved/);
  await assertRefused(signUp('Server adrnin'), 409, 'nameTaken');
});

test('a name of which nothing shows is refused', async () => {
  const blanks = ['\u2800', '\u2800 \u2800', '\u3164', '\uffa0', '\u115f\u1160', '\u{1d159}'];
  const others = ['\u2065', '\u{e0100}', '\u{e0002}', '\ufff9', '\ufffc', '\u0301', '\u200d\u0308'];
  for (const name of [...blanks, ...others])
    await assertRefused(signUp(name), 400, 'invalidField', /visible/);
});

test('names in any script are welcome, and so are those that differ by an accent', async () => {
  const names = `Jose José Zoe Zoë Ольга Олег Νίκος محمد علی\u200cرضا דוד प्रिया สมชาย 李明 李朋 さくら
    민준 ნინო Արամ ሰላም Nguyễn Işık Ōtani太郎 ⠁⠝⠝ 👩\u200d🚀 🎲 🎯 \u{1fae9}`.split(/\s+/);
  for (const name of names) assert.equal((await shared.guest(name)).name, name);
});

test('of several who race for names that look alike, one wins', async () => {
  const replies = await Promise.all(['pop', 'p0p', '\u0440op', 'po\u0440'].map((it) => signUp(it)));
  assert.deepEqual(replies.map(({ status }) => status).sort(), [201, 409, 409, 409]);
});

test('a name that was changed or deleted is free, and leaves no trace', async () => {
  const user = await shared.guest('Quentin');
  await user.patch('/me', { name: 'Xaviera' });
  await shared.guest('Qu\u0435ntin');
  await user.delete('/me');
  assert.doesNotMatch(JSON.stringify(shared.sql('SELECT * FROM users')), /xaviera/i);
  await shared.guest('X\u0430viera');
});

test('older names stay, even if alike or blank, and their owners log in', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const names = ['ash', CYRILLIC_ASH, '\u2800', 'ash\u2065'];
  const users = await Promise.all(names.map(() => server.register()));
  users.forEach((user, at) => renameBehindItsBack(user, names[at]));
  await server.restart();
  for (const [at, name] of names.entries()) {
    const reply = await server.anonymous.post('/tokens', { name, password: PASSWORD });
    assert.deepEqual([reply.user.id, reply.user.name], [users[at].id, name]);
  }
  for (const name of ['ash', 'Ash']) await users[0].patch('/me', { name });
  await assertRefused(users[1].send('PATCH', '/me', { name: 'ash' }), 409, 'nameTaken');
  await assertRefused(signUp('a\u0455h', server), 409, 'nameTaken');
});

test('what a server with no skeletons writes counts at once', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  renameBehindItsBack(await server.guest('Bill'), 'ash');
  const rows = Array.from({ length: 450 }, (_, at) => `('id${at}', 'old${at}', 'old${at}', 1)`);
  server.sql(`INSERT INTO users (id, name, name_key, created_at) VALUES ${rows}`);
  for (const name of [CYRILLIC_ASH, '0ld0', '0ld449', 'old99'])
    await assertRefused(signUp(name, server), 409, 'nameTaken');
  await server.guest('BiII');
});

test('skeletons and keys from another version of ICU are made anew', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  await server.register('Ash');
  for (const step of [-1, 1]) {
    server.sql(`UPDATE users SET skeleton_typed = 'x', skeleton_small = 'x', name_key = 'x',
      skeletons_version = skeletons_version + ${step} WHERE name = 'Ash'`);
    if (step > 0) await server.restart();
    await assertRefused(signUp(CYRILLIC_ASH, server), 409, 'nameTaken');
    await server.anonymous.post('/tokens', { name: 'ash', password: PASSWORD });
  }
});

test('a guest with no game and no visit for 90 days gives up their name', async (t) => {
  const server = await serverFor(t, { fakeClock: true });
  const [idle, visitor, banned, ...players] = await Promise.all(
    ['Idle', 'Visitor', 'Banned', 'North', 'South'].map((name) => server.guest(name)),
  );
  await server.guest('ash');
  await server.register('Member');
  await idle.get('/me');
  const seats = [{ kind: 'me' }, { kind: 'open' }];
  await idle.post(`/games/${(await idle.post('/games', { ruleset: 'sample', seats })).id}/leave`);
  await players[0].post(`/games/${(await startGame(players)).id}/resign`);
  await server.admin.post(`/admin/users/${banned.id}/ban`);
  await server.advance(89 * DAY);
  await visitor.get('/session');
  await assertRefused(signUp('Idle', server), 409, 'nameTaken');

  // Nor does a clock that is briefly wrong hasten it.
  await server.jump(30 * DAY);
  await assertRefused(signUp('Idle', server), 409, 'nameTaken');
  await server.jump(-30 * DAY);

  await server.advance(DAY);
  for (const name of ['Visitor', 'Banned', 'North', 'South', 'Member', 'Server admin'])
    await assertRefused(signUp(name, server), 409, 'nameTaken');
  const heir = new Client(server, (await signUp('Idle', server)).body);
  assert.notEqual(heir.id, idle.id);
  assert.match((await idle.get('/me')).name, /^Guest \d{8}$/);
  await heir.patch('/me', { name: CYRILLIC_ASH });

  await server.advance(89 * DAY);
  assert.equal((await signUp('Visitor', server)).status, 201);
});
