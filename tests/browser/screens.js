// Every screen, and the writes that a player makes on it. `use` makes one, and `done` finds what
// shows once it has worked. `world` is that of failures.test.js.

import { button, chooseFromMenu, endTurnByClicking, region } from './tables.js';

const text = (words) => (page) => page.getByText(words).filter({ visible: true });
const named = (name) => (page) => button(page, name);
const tap = (name) => (page) => button(page, name).first().tap();
const confirm = (page, name) => button(page.getByRole('dialog'), name).tap();

/** Fills in fields by their labels, and presses a button. */
const submit = (name, valuesOf = () => ({})) => async (page, world) => {
  const form = page.locator('form', { has: button(page, name) });
  for (const [label, value] of Object.entries(valuesOf(world))) {
    await form.getByLabel(label, { exact: true }).fill(value);
  }
  await button(form, name).tap();
};

const inTurn = (...steps) => async (page, world) => {
  for (const step of steps) await step(page, world);
};

const table = (ruleset, writes) => ({
  name: `a table of ${ruleset}`,
  address: ({ tables }) => `/games/${tables[ruleset]}`,
  byLink: true,
  writes,
});

const plain = (path, as) => ({ name: path, as, address: () => path });

export const SCREENS = [
  {
    name: 'the home page',
    address: () => '/',
    writes: [{ use: tap('Accept'), done: (page) => page.locator('.turn-status') }],
  },
  {
    name: 'the welcome',
    as: 'nobody',
    address: () => '/',
    writes: [{
      use: submit('Invite a friend', () => ({ 'Your name': 'Newcomer' })),
      done: text('Invite your friends'),
    }],
  },
  {
    name: 'the new-table form',
    address: () => '/new?ruleset=maze',
    writes: [{ use: submit('Create the table'), done: text('Waiting for') }],
  },
  {
    name: 'a waiting room',
    address: ({ waiting }) => `/games/${waiting}`,
    writes: [
      { use: tap('Revoke the link'), done: named('Make a new link') },
      { use: tap('Make a new link'), done: named('Revoke the link') },
      {
        use: submit('Send', () => ({ Message: 'Anyone?' })),
        done: (page) => page.locator('.chat-line'),
      },
      {
        use: inTurn(tap('Change seat 2'), submit('Change the seat')),
        done: (page) => page.locator('.turn-status'),
      },
    ],
  },
  {
    name: "another's open table",
    address: ({ open }) => `/games/${open}`,
    writes: [{ use: submit('Join the game'), done: (page) => page.locator('.turn-status') }],
  },
  table('mythotopia', [{
    async use(page) {
      const held = page.locator('[data-key=confirm]');
      await (await held.count() ? held.tap() : endTurnByClicking(page));
    },
    done: (page) => page.locator('.turn-status:not(.mine)'),
  }]),
  table('zoo'),
  table('doomball'),
  table('maze', [{
    use: tap('End turn'),
    done: (page) => page.locator('.turn-status:not(.mine)'),
  }]),
  table('hexxagon', [{
    use: inTurn((page) => chooseFromMenu(page, 'Resign'), (page) => confirm(page, 'Resign')),
    done: (page) => region(page, 'Result'),
  }]),
  table('ataxx', [
    { use: tap(/^Clone to/), done: named('Undo') },
    { use: tap('Undo'), done: (page) => page.locator('.turn-status.mine') },
  ]),
  { name: 'a replay', address: ({ over }) => `/games/${over}?version=3` },
  {
    name: 'a result',
    address: ({ over }) => `/games/${over}`,
    writes: [{ use: tap('Rematch'), done: text('Waiting for 1 more player') }],
  },
  plain('/rules/maze'),
  plain('/leaderboard/maze'),
  { name: 'a profile', address: ({ rival }) => `/users/${rival.id}` },
  plain('/maps'),
  { name: 'the editor', address: ({ map }) => `/maps/${map}` },
  {
    ...plain('/login', 'nobody'),
    writes: [{
      use: submit('Log in', ({ me, password }) => ({ Name: me.name, Password: password })),
      done: text('Waiting for you'),
    }],
  },
  {
    ...plain('/signup', 'nobody'),
    writes: [{
      use: submit('Create the account', ({ password }) => ({ Name: 'Joiner', Password: password })),
      done: text('No games yet'),
    }],
  },
  {
    ...plain('/account'),
    writes: [
      { use: submit('Start the vacation'), done: named('End the vacation') },
      { use: tap('End the vacation'), done: named('Start the vacation') },
    ],
  },
  plain('/account/notices'),
  plain('/account/tokens'),
  ...['', '/games', '/users', '/invitations', '/maps', '/outbox', '/audit']
    .map((path) => plain(`/admin${path}`, 'admin')),
  { name: "an admin's view of a game", as: 'admin', address: ({ over }) => `/admin/games/${over}` },
  { name: "an admin's view of a user", as: 'admin', address: ({ me }) => `/admin/users/${me.id}` },
];
