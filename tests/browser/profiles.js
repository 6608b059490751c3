// Browser profiles that are wiped and lent again. A blank tab keeps each one's renderer alive, with
// the code that it has compiled, which halves the cost of a page.

/** What these set would outlast the test's pages, so the profile is not lent again. */
const LASTING = [
  'addInitScript',
  'close',
  'exposeBinding',
  'exposeFunction',
  'grantPermissions',
  'on',
  'route',
  'routeWebSocket',
  'setDefaultTimeout',
  'setExtraHTTPHeaders',
  'setGeolocation',
  'setOffline',
];

class Profile {
  isReusable = false;
  #keeper;
  #devtools;

  constructor(context, origin) {
    Object.assign(this, { context, origin });
  }

  async keepAlive() {
    const { context } = this;
    this.#keeper = await context.newPage();
    await this.#keeper.goto('/healthz');
    this.#devtools = await context.newCDPSession(this.#keeper);
    const allPages = context.pages.bind(context);
    context.pages = () => allPages().filter((page) => page !== this.#keeper);
    this.#watchForLastingChanges();
    this.isReusable = true;
  }

  #watchForLastingChanges() {
    const { context } = this;
    const spoil = () => (this.isReusable = false);
    context.on('page', (page) => {
      page.on('crash', spoil);
      page.on('load', () => page.url().startsWith(`${this.origin}/`) || spoil());
    });
    const watch = (owner, name) => {
      const method = owner[name].bind(owner);
      owner[name] = (...args) => {
        spoil();
        return method(...args);
      };
    };
    for (const name of LASTING) watch(context, name);
    for (const name of Object.getOwnPropertyNames(Object.getPrototypeOf(context.clock))) {
      if (name !== 'constructor') watch(context.clock, name);
    }
  }

  async wipe() {
    // In the renderer, so that it comes after what a page stored as it closed.
    await this.#keeper.evaluate(() => localStorage.clear());
    const everything = { origin: this.origin, storageTypes: 'all' };
    await this.#devtools.send('Storage.clearDataForOrigin', everything);
    await this.#devtools.send('Network.clearBrowserCache');
    await this.context.clearCookies();
  }
}

export class Profiles {
  #spare = [];
  #lent = [];

  /** `prepare` is given each new context. */
  constructor(browser, prepare) {
    Object.assign(this, { browser, prepare });
  }

  /** A context with no pages, cookies, storage or cache. `options` are those of newContext. */
  async lend(options, { isReusable }) {
    const kind = JSON.stringify(options);
    const index = this.#spare.findLastIndex((it) => it.kind === kind);
    if (index >= 0) {
      const [spare] = this.#spare.splice(index, 1);
      this.#lent.push(spare);
      await spare.profile.wipe();
      return spare.profile.context;
    }
    const profile = new Profile(await this.browser.newContext(options), options.baseURL);
    this.#lent.push({ kind, profile });
    await this.prepare(profile.context);
    if (isReusable) await profile.keepAlive();
    return profile.context;
  }

  /** Closes every page. */
  async takeBack() {
    for (const lent of this.#lent.splice(0)) {
      const { context, isReusable } = lent.profile;
      if (isReusable) {
        await Promise.all(context.pages().map((page) => page.close()));
        this.#spare.push(lent);
      } else {
        await context.close();
      }
    }
  }
}
