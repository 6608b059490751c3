// A browser with the real service worker, whose pushes come from the test's server.

import assert from 'node:assert/strict';
import { randomUUID } from 'node:crypto';
import { Device } from '../support/push.js';
import { button, see } from './tables.js';

const SUBSCRIPTIONS_EACH = 6;

/**
 * Runs in pages and in the worker, which share what it keeps. It stands in for the push service, so
 * that none is contacted, and for the tray where Chromium has none, as its headless shell has not.
 */
function standIn({ offered, hasTray }) {
  const read = async (name) => (await caches.match(`/${name}`))?.json();
  const write = async (name, value) =>
    (await caches.open('stand-in')).put(`/${name}`, Response.json(value));
  globalThis.standIn = { read, write };

  async function getSubscription() {
    const { endpoint, keys, key } = (await read('subscription')) ?? {};
    if (!endpoint) return null;
    const applicationServerKey = Uint8Array.fromBase64(key, { alphabet: 'base64url' }).buffer;
    const unsubscribe = () => write('subscription', null);
    const toJSON = () => ({ endpoint, keys });
    return { endpoint, options: { applicationServerKey }, toJSON, unsubscribe };
  }
  async function subscribe({ userVisibleOnly, applicationServerKey: key }) {
    const old = await read('subscription');
    if (!userVisibleOnly || (old && old.key !== key)) throw new Error('No browser allows this.');
    if (!old) {
      const used = (await read('used')) ?? 0;
      await write('used', used + 1);
      const { target: endpoint, keys } = offered[used];
      await write('subscription', { endpoint, keys, key });
    }
    return getSubscription();
  }
  Object.assign(PushManager.prototype, { getSubscription, subscribe });

  // A page can set its badge, but not read it.
  navigator.setAppBadge = (count) => write('badge', count);
  navigator.clearAppBadge = () => write('badge', 0);

  if (hasTray) return;
  Object.defineProperty(Notification, 'permission', { get: () => 'granted', configurable: true });
  const changeTray = (tag, ...added) => navigator.locks.request('tray', async () =>
    write('tray', [...((await read('tray')) ?? []).filter((it) => it.tag !== tag), ...added]));
  Object.assign(ServiceWorkerRegistration.prototype, {
    showNotification: (title, options) => changeTray(options.tag, { title, ...options }),
    getNotifications: async ({ tag } = {}) => ((await read('tray')) ?? [])
      .filter((it) => !tag || it.tag === tag)
      .map((it) => ({ ...it, close: () => changeTray(it.tag) })),
  });
}

/** Waits until `read` gives what is wanted. */
export async function eventually(read, wanted) {
  for (const giveUpAt = Date.now() + 20_000; ;) {
    try {
      return assert.deepEqual(await read(), wanted);
    } catch (error) {
      if (Date.now() > giveUpAt) throw error;
      await new Promise((resolve) => setTimeout(resolve, 25));
    }
  }
}

class Phone {
  /** One for each subscription that the browser will make, in order. */
  devices = [];

  async open(site, receiver, player) {
    const options = { serviceWorkers: 'allow', permissions: ['notifications'] };
    const page = await site.open(null, { as: player, device: 'phone', ...options });
    const { publicKey } = (await player.get('/session')).push;
    while (this.devices.length < SUBSCRIPTIONS_EACH) {
      const device = new Device(receiver, `/${randomUUID()}`);
      this.devices.push(Object.assign(device, { publicKey, server: site.server }));
    }
    const context = page.context();
    const devtools = await context.newCDPSession(page);
    const registered = new Promise((resolve) => {
      devtools.on('ServiceWorker.workerRegistrationUpdated', ({ registrations: [first] }) =>
        first && resolve(first.registrationId));
    });
    await devtools.send('ServiceWorker.enable');
    const started = context.waitForEvent('serviceworker');
    await page.goto('/login');
    const hasTray = await page.evaluate(() =>
      navigator.serviceWorker.ready.then(() => Notification.permission === 'granted'));
    const setting = { offered: this.devices.map(({ subscription }) => subscription), hasTray };
    const worker = await started;
    await worker.evaluate(standIn, setting);
    await context.addInitScript(`if (globalThis.caches) (${standIn})(${JSON.stringify(setting)})`);
    const address = { origin: site.server.url, registrationId: await registered };
    return Object.assign(this, { page, worker, devtools, address, player });
  }

  async turnOn() {
    await this.page.goto('/account/notices');
    await button(this.page, 'Tell me when it is my turn').tap();
    await see(this.page, 'Notifications are on for this device.');
  }

  /** Loads the page, and waits until it has done whatever it does about its subscription. */
  async visit() {
    await this.page.goto('/account/notices');
    await this.page.getByRole('region', { name: 'Quiet hours' }).waitFor();
    await this.page.evaluate(() => navigator.locks.request('turnkeep.push', () => {}));
  }

  deliver(data) {
    return this.devtools.send('ServiceWorker.deliverPushMessage', { ...this.address, data });
  }

  /** Hands the worker what the server has sent, and gives that. */
  async receive() {
    const messages = this.devices.flatMap((device) => device.take());
    for (const message of messages) await this.deliver(JSON.stringify(message));
    return messages;
  }

  /** Fires an event that DevTools cannot, and waits for the worker to finish with it. */
  fire(type, tag) {
    return this.worker.evaluate(async ([name, tagged]) => {
      const work = [];
      const [notification] = await globalThis.registration.getNotifications({ tag: tagged });
      const waitUntil = (promise) => work.push(promise);
      dispatchEvent(Object.assign(new Event(name), { notification, waitUntil }));
      await Promise.all(work);
    }, [type, tag]);
  }

  /** As the browser might by itself, but not while a page is judging the subscription. */
  alterSubscription(changes) {
    return this.worker.evaluate((given) => navigator.locks.request('turnkeep.push', async () => {
      const { read, write } = globalThis.standIn;
      await write('subscription', given && { ...(await read('subscription')), ...given });
    }), changes);
  }

  read = (name) => this.worker.evaluate((it) => globalThis.standIn.read(it), name);
  badge = () => this.read('badge');
  endpoint = async () => (await this.read('subscription'))?.endpoint ?? null;
  channels = async () => (await this.player.get('/me/channels')).items;

  tray = () => this.worker.evaluate(async () =>
    (await globalThis.registration.getNotifications())
      .map(({ title, body, renotify }) => ({ title, body, renotify }))
      .sort((a, b) => a.title.localeCompare(b.title)));

  titles = async () => (await this.tray()).map(({ title }) => title);
}

/** With TEST_CHROMIUM naming a whole Chromium, its notifications are real too. */
export function openPhone(site, receiver, player) {
  return new Phone().open(site, receiver, player);
}
