// WebKitGTK and Firefox, as Debian has them, which Playwright cannot drive. Both take WebDriver's
// commands: WebKit over HTTP, and Firefox over its own protocol, Marionette.

import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import net from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as delay } from 'node:timers/promises';

const WAIT_MS = 40_000;

/** A home folder and programs, which are gone after the test. */
function workplace(t) {
  const home = mkdtempSync(path.join(tmpdir(), 'turnkeep-browser-'));
  const children = [];
  t.after(async () => {
    for (const { child, closed } of children.reverse()) {
      // WebKit's own processes end with its screen.
      child.kill(child.spawnfile === 'Xvfb' ? 'SIGTERM' : 'SIGKILL');
      await closed;
    }
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  async function start(program, args, env) {
    const child = spawn(program, args, {
      stdio: ['ignore', 'pipe', 'ignore'],
      env: { PATH: process.env.PATH, HOME: home, TMPDIR: home, LANG: 'C.UTF-8', ...env },
    });
    await once(child, 'spawn');
    children.push({ child, closed: once(child, 'exit') });
    return child;
  }
  return { home, start };
}

async function firstMatch(child, pattern) {
  for await (const line of createInterface({ input: child.stdout })) {
    const match = pattern.exec(line);
    if (!match) continue;
    setImmediate(() => child.stdout.resume());
    return match[1];
  }
  assert.fail(`${child.spawnfile} did not start`);
}

async function freePort() {
  const holder = net.createServer().listen(0, '127.0.0.1');
  await once(holder, 'listening');
  const { port } = holder.address();
  await once(holder.close(), 'close');
  return port;
}

/** Tries until `attempt` gives something true. */
async function until(what, attempt) {
  for (const end = Date.now() + WAIT_MS; Date.now() < end; await delay(25)) {
    const result = await attempt();
    if (result) return result;
  }
  assert.fail(`Gave up waiting for ${what}`);
}

async function startWebKit(t) {
  const { start } = workplace(t);
  const screen = await start('Xvfb', ['-displayfd', '1', '-screen', '0', '1400x1000x24']);
  const port = await freePort();
  await start('WebKitWebDriver', [`--port=${port}`], {
    DISPLAY: `:${await firstMatch(screen, /^(\d+)$/)}`,
    // With no graphics card, compositing takes more time than the test does.
    WEBKIT_DISABLE_COMPOSITING_MODE: '1',
    NO_AT_BRIDGE: '1',
  });
  const driver = `http://127.0.0.1:${port}`;
  await until('WebKitWebDriver', () => fetch(`${driver}/status`).catch(() => null));
  async function send(route, body) {
    const post = body && { method: 'POST', body: JSON.stringify(body) };
    const init = { ...post, signal: AbortSignal.timeout(WAIT_MS) };
    const { value } = await (await fetch(`${driver}/session${route}`, init)).json();
    assert.ok(!value?.error, `${route}: ${value?.error} ${value?.message}`);
    return value;
  }
  const { sessionId } = await send('', { capabilities: {} });
  const routes = {
    AddCookie: 'cookie',
    ExecuteScript: 'execute/sync',
    Navigate: 'url',
    PerformActions: 'actions',
    SetWindowRect: 'window/rect',
  };
  return (name, body) => send(`/${sessionId}/${routes[name]}`, body);
}

/** Each is its length, a colon, and JSON. */
async function* marionetteMessages(socket) {
  let unread = Buffer.alloc(0);
  for await (const data of socket) {
    unread = Buffer.concat([unread, data]);
    for (let colon; (colon = unread.indexOf(':')) > 0;) {
      const end = colon + 1 + Number(unread.subarray(0, colon));
      if (unread.length < end) break;
      yield JSON.parse(unread.subarray(colon + 1, end));
      unread = unread.subarray(end);
    }
  }
}

async function startFirefox(t) {
  const { home, start } = workplace(t);
  const preferences = {
    'marionette.port': 0,
    // So that it calls on none of its maker's services.
    'network.dns.disabled': true,
    'network.connectivity-service.enabled': false,
    'dom.ipc.processPrelaunch.enabled': false,
  };
  const lines = Object.entries(preferences).map(([name, it]) => `user_pref("${name}", ${it});\n`);
  writeFileSync(path.join(home, 'user.js'), lines.join(''));
  const firefox = await start('firefox-esr', ['--headless', '--marionette', '--profile', home]);
  const socket = net.connect(await firstMatch(firefox, /Listening on port (\d+)/), '127.0.0.1');
  const messages = marionetteMessages(socket.on('error', () => {}));
  await messages.next();
  let count = 0;
  async function command(name, body) {
    const text = JSON.stringify([0, ++count, `WebDriver:${name}`, body]);
    socket.write(`${Buffer.byteLength(text)}:${text}`);
    const [, , error, result] = (await messages.next()).value;
    assert.ok(!error, `${name}: ${error?.error} ${error?.message}`);
    return result?.value;
  }
  await command('NewSession', {});
  return command;
}

export const ENGINES = { WebKit: startWebKit, Firefox: startFirefox };

// In the page. The middle of an element, once a tap there would reach it.
function findTarget(selector) {
  const element = document.querySelector(`${selector}:not(:disabled, [aria-disabled=true])`);
  element?.scrollIntoView({ block: 'nearest' });
  const box = element?.getBoundingClientRect();
  const [x, y] = box ? [box.x + box.width / 2, box.y + box.height / 2].map(Math.round) : [0, 0];
  return element?.contains(document.elementFromPoint(x, y)) && { x, y };
}

// In the page, which refuses a tap that comes faster than anyone decides.
function think() {
  let now = performance.now();
  performance.now = () => (now += 1000);
}

// In the page, which may shift between finding a target and clicking it. A miss is swallowed.
function aimAt(selector) {
  window.hasHit = false;
  const judge = (event) => {
    window.hasHit = !!event.target.closest(selector);
    if (!window.hasHit) event.stopImmediatePropagation();
  };
  window.aim = new AbortController();
  window.addEventListener('click', judge, { capture: true, signal: window.aim.signal });
}

/** A narrow window of one of ENGINES, which closes when the test ends. */
export async function openWindow(t, engine) {
  const command = await ENGINES[engine](t);
  await command('SetWindowRect', { width: 500, height: 860 });
  const evaluate = (work, ...args) =>
    command('ExecuteScript', { script: `return (${work})(...arguments);`, args });
  const waitFor = (work, ...args) => until(`${work} ${args}`, () => evaluate(work, ...args));
  const goto = (url) => command('Navigate', { url });
  return {
    evaluate,
    waitFor,
    goto,
    async logIn({ server, token }) {
      await goto(`${server.url}/login`);
      await command('AddCookie', { cookie: { name: 'turnkeep', value: token, path: '/' } });
    },
    see: (selector, text) =>
      waitFor((it, words) => document.querySelector(it)?.innerText.includes(words), selector, text),
    click: (selector) =>
      until(`a hit on ${selector}`, async () => {
        const actions = [
          { type: 'pointerMove', duration: 0, ...(await waitFor(findTarget, selector)) },
          { type: 'pointerDown', button: 0 },
          { type: 'pointerUp', button: 0 },
        ];
        await evaluate(think);
        await evaluate(aimAt, selector);
        await command('PerformActions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
        return evaluate(() => {
          window.aim.abort();
          return window.hasHit;
        });
      }),
  };
}
