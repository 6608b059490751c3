// What a chat app shows of a link: the page's Open Graph tags.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { raceFolder } from '../support/added-games.js';
import { startGame } from '../support/games.js';
import { serverFor, useServer } from '../support/server.js';

const server = useServer();

const PNG_SIGNATURE = '89504e470d0a1a0a';

async function previewOf(path, user, from = server) {
  const headers = user ? { cookie: `turnkeep=${user.token}` } : {};
  const html = await (await fetch(from.url + path, { headers })).text();
  const tags = html.split('</head>')[0].matchAll(/<meta property="og:(\w+)" content="([^"<>]*)">/g);
  const decode = (text) => text.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));
  return Object.fromEntries([...tags].map(([, name, content]) => [name, decode(content)]));
}

async function pictureOf({ image }) {
  assert.ok(image.startsWith(`${server.url}/`), image);
  const reply = await fetch(image);
  assert.equal(reply.status, 200, image);
  return { type: reply.headers.get('content-type'), bytes: Buffer.from(await reply.arrayBuffer()) };
}

test("the home page and each game's rules have a name and a PNG of their own", async () => {
  const site = await previewOf('/');
  assert.equal(site.title, 'Turnkeep');
  assert.deepEqual(await previewOf('/rules/none'), site);
  const previews = [site];
  for (const { id, name, summary } of await server.anonymous.all('/rulesets')) {
    const preview = await previewOf(`/rules/${id}`);
    assert.deepEqual([preview.title, preview.description], [name, summary]);
    if (preview.image !== site.image) previews.push(preview);
  }
  assert.ok(previews.some(({ image }) => image.endsWith('/sample.png')));
  for (const preview of previews) {
    const { type, bytes } = await pictureOf(preview);
    assert.deepEqual([type, bytes.toString('hex', 0, 8)], ['image/png', PNG_SIGNATURE]);
    // Some apps leave out a picture that is narrower or heavier.
    assert.ok(bytes.readUInt32BE(16) >= 300 && bytes.length < 300_000, preview.image);
  }
});

test('a public table shows its game, and its name stays text', async () => {
  const name = '"><script>&amp;\'é';
  const { id } = await startGame(await server.guests(2), { name });
  const rules = await previewOf('/rules/sample');
  assert.deepEqual(await previewOf(`/games/${id}`), { ...rules, title: `Sample · ${name}` });
});

test('a private table shows only to an invitation that works, whatever the cookie', async () => {
  const [host, friend] = await server.guests(2);
  const seats = [{ kind: 'me' }, { kind: 'invite' }];
  const fields = { ruleset: 'sample', name: 'Ours', seats, visibility: 'private' };
  const { id, invite: revoked } = await host.post('/games', fields);
  await host.delete(`/games/${id}/invite`);
  const { invite } = await host.post(`/games/${id}/invite`);
  const none = await previewOf(`/games/${'x'.repeat(22)}`);
  assert.deepEqual(none, await previewOf('/'));
  const callers = [null, host, friend, server.admin, { token: 'ended' }];
  for (const user of callers) {
    const shown = await previewOf(`/games/${id}?from=chat&invite=${invite}&x`, user);
    assert.equal(shown.title, 'Sample · Ours');
    for (const query of ['', revoked, '%', invite.repeat(99)]) {
      assert.deepEqual(await previewOf(`/games/${id}${query && `?invite=${query}`}`, user), none);
    }
  }
  await friend.post(`/games/${id}/join`, { invite });
  for (const user of callers) {
    assert.deepEqual(await previewOf(`/games/${id}?invite=${invite}`, user), none);
  }
});

test("an added game shows its own cover.jpg, or else the site's picture", async (t) => {
  const folder = raceFolder(t);
  const add = async () => {
    await folder.addTo(server.db);
    await server.anonymous.get('/rulesets/race');
    return previewOf('/rules/race');
  };
  const bare = await add();
  assert.deepEqual([bare.title, bare.image], ['Race', (await previewOf('/')).image]);
  folder.save({ 'cover.jpg': 'A photograph' });
  const { type, bytes } = await pictureOf(await add());
  assert.deepEqual([type, `${bytes}`], ['image/jpeg', 'A photograph']);
});

test('pictures are at public_url, if that is set', async (t) => {
  const env = { TURNKEEP_SERVER_PUBLIC_URL: 'https://games.example.org' };
  const { image } = await previewOf('/rules/sample', null, await serverFor(t, { env }));
  assert.equal(image, 'https://games.example.org/covers/sample.png');
});
