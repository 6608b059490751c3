// How the client reaches the browser, and how it copes when the server or the network fails.

import assert from 'node:assert/strict';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { endTurn, play, seededRandom } from '../support/games.js';
import { GAMES, startAny } from './shelf.js';
import { checkScreen, serveSources, useSite } from './support.js';
import {
  boardOf, button, checkAroundBoard, endTurnByClicking, handOf, link, see, seeStatus, seeTitle,
  startDuel,
} from './tables.js';

const FIRST_VISIT_BYTES = 200_000;

const site = useSite();

async function countActions(player, path) {
  const { items } = await player.get(`${path}/history`);
  return items.filter(({ kind }) => kind === 'action').length;
}

test('a first visit to a long game is under 200 KB, and a second is mostly cached', async (t) => {
  const me = await site.server.guest();
  const { game, path, players } = await startAny(me, GAMES[0]);
  await play(players, game, seededRandom(1), 60);
  const page = await site.open(null, { as: me });
  const network = await page.context().newCDPSession(page);
  await network.send('Network.enable');
  let bytes = 0;
  network.on('Network.loadingFinished', ({ encodedDataLength }) => (bytes += encodedDataLength));
  async function visit() {
    bytes = 0;
    await page.goto(path);
    await page.locator('.log-entry').first().waitFor();
    await boardOf(page).waitFor();
    return bytes;
  }
  const [first, second] = [await visit(), await visit()];
  t.diagnostic(`${first} bytes at first, and ${second} after that`);
  assert.ok(first > 0 && first < FIRST_VISIT_BYTES, `${first} bytes`);
  assert.ok(second < first / 5, `${second} bytes`);
});

test('an action whose answer is lost is sent again across a restart, and counts once', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: mover, device: 'phone' });
  const keys = [];
  await page.route('**/actions', async (route) => {
    keys.push(route.request().headers()['idempotency-key']);
    if (keys.length > 1) return route.continue();
    await route.fetch();
    await site.server.kill();
    return route.abort();
  });
  await endTurnByClicking(page);
  await see(page, 'Offline. Your move will be sent');
  await checkAroundBoard(page, 'offline');

  const repeat = page.waitForResponse('**/actions');
  await site.server.start();
  assert.equal((await repeat).headers()['idempotency-replayed'], 'true');
  assert.equal(new Set(keys).size, 1);
  assert.equal(await countActions(mover, path), 1);
  await endTurn(waiter, game);
  await seeStatus(page, 'Your turn');
  await page.getByText('Offline.').waitFor({ state: 'hidden' });
});

test('a page that was offline catches up on what it missed', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: waiter });
  await see(page, 'The game began.');
  await page.context().setOffline(true);
  await see(page, 'Offline. Trying again');
  await endTurn(mover, game);
  await page.context().setOffline(false);
  await seeStatus(page, 'Your turn');
  await see(page.locator('.log-entry.new'), mover.name);
});

test('a silent stream is replaced, and one with heartbeats is not', async () => {
  const { path, mover } = await startDuel(site.server);
  const page = await site.open(null, { as: mover, device: 'phone' });
  await page.clock.install();
  await page.addInitScript(() => {
    globalThis.streams = [];
    globalThis.EventSource = class extends EventSource {
      constructor(address) {
        super(address);
        globalThis.streams.push(this);
      }
    };
  });
  await page.goto(path);
  const states = () => page.evaluate(() => globalThis.streams.map((it) => it.readyState));
  const opened = (index) => page.waitForFunction((it) => globalThis.streams[it]?.readyState, index);
  await opened(0);
  assert.match(await page.evaluate(() => globalThis.streams[0].url), /heartbeats=true/);
  for (let beat = 0; beat < 3; beat++) {
    await page.evaluate(() => globalThis.streams[0].dispatchEvent(new MessageEvent('heartbeat')));
    await page.clock.fastForward(25_000);
  }
  assert.deepEqual(await states(), [1]);
  await page.clock.fastForward(60_000);
  await page.clock.runFor(1000);
  await opened(1);
  assert.equal((await states())[0], 2);
});

test('a stream that an older server cannot give is asked for again', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(null, { as: waiter, device: 'phone' });
  const refusal = { status: 400, json: { code: 'unknownParameter' } };
  await page.route('**/events?*', (route) => route.fulfill(refusal), { times: 2 });
  await page.goto(path);
  await endTurn(mover, game);
  await button(page, 'Try now').tap();
  await seeStatus(page, 'Your turn');
});

test('the page listens for every event that the server can send', () => {
  const read = (path) => readFileSync(new URL(`../../server/${path}`, import.meta.url), 'utf8');
  const files = readdirSync(new URL('../../server/api', import.meta.url), { recursive: true });
  const source = files.filter((it) => it.endsWith('.c')).map((it) => read(`api/${it}`)).join('');
  const sent = [...source.matchAll(/(?:http_stream_event|listeners_tell)\([^";]*"(\w+)"/g)];
  assert.ok(sent.length > 0);
  for (const [, name] of sent) assert.ok(read('web/api/stream.js').includes(`'${name}'`), name);
});

test('a move that arrives after the game has gone round is not played', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server);
  const page = await site.open(path, { as: mover });
  await page.route('**/actions', async (route) => {
    await endTurn(mover, game);
    await endTurn(waiter, game);
    await route.continue();
  });
  await endTurnByClicking(page);
  await see(page.locator('.toast'), 'The game changed before your move arrived');
  assert.equal(await countActions(mover, path), 2);
});

test('hidden tabs leave connections for others, and still learn of their turn', async () => {
  const { game, path, mover, waiter } = await startDuel(site.server, { name: 'Duel' });
  const first = await site.open(null, { as: waiter });
  await first
    .context()
    .addInitScript(() => Object.defineProperty(document, 'hidden', { value: true }));
  await first.clock.install();
  await first.goto(path);
  await handOf(first).waitFor();
  for (let count = 0; count < 6; count++) {
    const tab = await first.context().newPage();
    await tab.goto('/');
    await see(tab, 'Duel');
  }
  // These would look in at the same instant, and with the clock stopped they would never leave.
  for (const tab of first.context().pages().slice(1, 4)) await tab.close();
  await endTurn(mover, game);
  await first.clock.fastForward(20_000);
  await seeTitle(first, '● Your turn · Duel · Turnkeep');
});

test("a file that is not the client's may fail to load, and the page stays", async () => {
  const page = await site.open('/login');
  page.removeAllListeners('console');
  const asked = [];
  await page.route('**/added.js', (route) => {
    asked.push(route.request().resourceType());
    return route.abort();
  });
  await page.evaluate(() => new Promise((onerror) => {
    const script = Object.assign(document.createElement('script'), { src: '/added.js', onerror });
    document.head.append(script);
  }));
  await link(page, 'Turnkeep').click();
  await page.getByLabel('Your name').waitFor();
  assert.deepEqual(asked, ['script']);
});

test('the policy blocks inline script', async () => {
  const page = await site.open('/login');
  // The violation is logged as an error, which would fail the test.
  page.removeAllListeners('console');
  const outcome = await page.evaluate(
    () =>
      new Promise((resolve) => {
        document.addEventListener('securitypolicyviolation', () => resolve('blocked'));
        globalThis.ran = () => resolve('ran');
        document.body.append(Object.assign(document.createElement('script'), { text: 'ran()' }));
      }),
  );
  assert.equal(outcome, 'blocked');
});

test('it can be installed, stores nothing, and says when the server is down', async () => {
  const page = await site.open('/', { serviceWorkers: 'allow' });
  await page.evaluate(() => navigator.serviceWorker.ready);
  const devtools = await page.context().newCDPSession(page);
  const { errors, data } = await devtools.send('Page.getAppManifest');
  assert.deepEqual(errors, []);
  const widths = await page.evaluate(
    (icons) =>
      Promise.all(
        icons.map(async ({ src }) => {
          const image = Object.assign(new Image(), { src });
          await image.decode();
          return `${image.width}x${image.height}`;
        }),
      ),
    JSON.parse(data).icons.filter(({ type }) => type === 'image/png'),
  );
  assert.deepEqual(widths, ['192x192', '512x512']);

  page.removeAllListeners('console');
  await site.server.kill();
  await page.reload();
  await see(page, 'Turnkeep cannot be reached');
  await site.server.start();
  await page.goto('/');
  await page.getByLabel('Your name').waitFor();
  assert.deepEqual(await page.evaluate(() => caches.keys()), []);
});

test('the rules are a page with contents, and a sheet at the table', async () => {
  const [me, ruleset] = [await site.server.guest(), GAMES[0]];
  const { path } = await startAny(me, ruleset);
  const { rules } = await me.get(`/rulesets/${ruleset}`);
  const lastHeading = [...rules.matchAll(/^## (.*)/gm)].at(-1)[1];
  const page = await site.open('/', { as: me, device: 'phone' });
  await page.locator(`a[href='/rules/${ruleset}']`).click();
  await link(page, lastHeading).first().click();
  assert.equal(await page.evaluate(() => document.activeElement.textContent), lastHeading);
  assert.doesNotMatch(await page.locator('.prose').innerText(), /\*\*|`|\]\(|^[#|]/m);
  await checkScreen(page, 'rules', { exclude: ['.prose > :nth-child(n + 12)'] });

  await page.goto(path);
  await boardOf(page).waitFor();
  await button(page, 'Table menu').click();
  await button(page.getByRole('dialog'), 'Rules').click();
  await page.getByRole('dialog').getByRole('heading', { name: lastHeading }).first().waitFor();
});

test('Markdown becomes elements, and HTML in it stays text', async () => {
  const page = await site.open('/login');
  await serveSources(page);
  const source = [
    '## Two *words*',
    'A **bold** `a*b*c` <b>\\*',
    'line, [far](https://example.org) and [bad](javascript:x).',
    '',
    '2. one',
    '   more',
    '   - inner',
    '3. two',
    '',
    '| A | B |',
    '|---|---|',
    '| x \\| y | |',
    '',
    '> said',
    '',
    '```',
    '# raw',
    '```',
  ].join('\n');
  const drawn = await page.evaluate(async (text) => {
    const { markdown } = await import('/sources/ui/markdown.js');
    return markdown(text).map(({ outerHTML }) =>
      outerHTML.replace(/ (tabindex|class|target|rel)="[^"]*"/g, ''),
    );
  }, source);
  assert.deepEqual(drawn, [
    '<h2 id="two-words">Two <em>words</em></h2>',
    '<p>A <strong>bold</strong> <code>a*b*c</code> &lt;b&gt;* line, ' +
    '<a href="https://example.org">far</a> and <span>bad</span>.</p>',
    '<ol start="2"><li><p>one more</p><ul><li><p>inner</p></li></ul></li><li><p>two</p></li></ol>',
    '<div><table><thead><tr><th>A</th><th>B</th></tr></thead>' +
    '<tbody><tr><td>x | y</td><td></td></tr></tbody></table></div>',
    '<blockquote><p>said</p></blockquote>',
    '<pre><code># raw</code></pre>',
  ]);
});
