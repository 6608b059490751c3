// Every screen's address. Its code and stylesheet are fetched when it is first visited.

/**
 * @typedef {object} Route
 * @property {string} path `:id` stands for one segment.
 * @property {() => Promise<import('./router.js').Screen>} load
 * @property {string[]} [styles] Files of styles/.
 * @property {boolean} [needsUser]
 */

const logIn = () => import('../screens/log-in.js');
const mailLinks = () => import('../screens/mail-links.js');

/** @type {(path: string, load: Route['load']) => Route} */
const admin = (path, load) => ({
  path: `/admin${path}`,
  styles: ['table', 'admin'],
  needsUser: true,
  load,
});

/** @type {Route[]} */
export const ROUTES = [
  { path: '/', styles: ['lobby'], load: async () => (await import('../screens/home.js')).home },
  {
    path: '/new',
    styles: ['lobby'],
    load: async () => (await import('../screens/new.js')).newTable,
  },
  {
    path: '/games/:id',
    styles: ['table', 'side-panel'],
    load: async () => (await import('../table/screen.js')).table,
  },
  { path: '/rules/:id', load: async () => (await import('../screens/rules.js')).rules },
  {
    path: '/leaderboard/:id',
    styles: ['lobby'],
    load: async () => (await import('../screens/leaderboard.js')).leaderboard,
  },
  {
    path: '/users/:id',
    styles: ['lobby'],
    load: async () => (await import('../screens/profile.js')).profile,
  },
  {
    path: '/maps',
    styles: ['maps'],
    load: async () => (await import('../maps/list.js')).listMaps,
  },
  {
    path: '/maps/:id',
    styles: ['maps', 'editor'],
    load: async () => (await import('../maps/open.js')).editMap,
  },
  { path: '/login', load: async () => (await logIn()).logInScreen },
  { path: '/signup', load: async () => (await logIn()).signUp },
  { path: '/forgot', load: async () => (await logIn()).forgotPassword },
  { path: '/reset', load: async () => (await mailLinks()).resetPassword },
  { path: '/verify', load: async () => (await mailLinks()).verify },
  { path: '/unsubscribe', load: async () => (await mailLinks()).unsubscribe },
  {
    needsUser: true,
    path: '/account',
    load: async () => (await import('../account/settings.js')).settings,
  },
  {
    needsUser: true,
    path: '/account/notices',
    styles: ['account'],
    load: async () => (await import('../account/notices.js')).notices,
  },
  {
    needsUser: true,
    path: '/account/tokens',
    load: async () => (await import('../account/tokens.js')).tokens,
  },
  admin('', async () => (await import('../admin/overview.js')).overview),
  admin('/games', async () => (await import('../admin/games.js')).games),
  admin('/games/:id', async () => (await import('../admin/game.js')).game),
  admin('/users', async () => (await import('../admin/users.js')).users),
  admin('/users/:id', async () => (await import('../admin/users.js')).user),
  admin('/invitations', async () => (await import('../admin/invitations.js')).invitations),
  admin('/maps', async () => (await import('../admin/maps.js')).maps),
  admin('/outbox', async () => (await import('../admin/outbox.js')).outbox),
  admin('/audit', async () => (await import('../admin/audit.js')).audit),
];
