// Each call to a ruleset fails in turn: see server/failing.c.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { act, play, seededRandom, startGame } from '../support/games.js';
import { App } from '../support/sync.js';
import { faultyServerFor, setFaults } from './faulty.js';

const MEMBERS = `load_setup start parse_action write_action apply walk_legal seats_to_move
  seats_playing result resign write_setup write_state write_event redeal encode decode end`.split(/\s+/);
const CAUSE = /Out of steps/;
const BID = { action: 'bid', card: 2 };
const BIDS = { ruleset: 'bids', options: { cards: 3 } };

const serverFor = (t) => faultyServerFor(t, { fakeClock: true });
const countCauses = (server) => server.log.split(CAUSE).length - 1;

function command(server, ...args) {
  return new Promise((resolve) => {
    execFile(server.command[0], args, { cwd: server.folder }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? error.signal) : 0, stdout, stderr }),
    );
  });
}

async function during(server, member, work) {
  setFaults(server, { [member]: 1 });
  try {
    return await work();
  } finally {
    setFaults(server, {});
  }
}

function assertClean({ status, body, text, headers }, what) {
  assert.deepEqual([status, body.code], [500, 'internal'], `${what}: ${text}`);
  assert.equal(body.detail, "That met a fault in the game's rules.", what);
  assert.equal(headers.location, undefined, what);
}

async function assertSound(server) {
  const { stdout, stderr } = await command(server, 'verify', '--db', server.db);
  assert.match(stdout + stderr, /^Checked .*: 0 faults\.\n$/);
}

/** A table of three, at which two have bid. */
async function underWay(players, fields) {
  const game = await startGame(players, { ...BIDS, ...fields });
  await act(players[0], game, BID);
  return act(players[1], game, BID);
}

test('a read that fails is refused, and nothing of it is kept for the next', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  const { id, version } = await underWay(players);
  const path = `/games/${id}`;
  const reads = [
    ['write_state', players[2], path],
    ['write_event', players[2], `${path}/history`],
    ['write_action', players[2], `${path}/legal`],
    ['write_setup', players[2], `${path}/setup`],
    ['end', players[2], `${path}/obstacles`],
    ['decode', players[2], `${path}?version=${version - 1}`],
    ['apply', players[2], `${path}/actions?dryRun=true`, BID],
    ['redeal', players[2], `${path}/hint`],
    ['decode', server.admin, `/admin${path}/export`],
  ];
  for (const [needed, reader, address, body] of reads) {
    const read = () => reader.send(body ? 'POST' : 'GET', address, body);
    // Twice, since what is asked for twice is kept.
    for (let i = 0; i < 2; i++) assertClean(await during(server, needed, read), address);
    const expected = await read();
    assert.equal(expected.status, 200, address);
    assert.doesNotMatch(expected.text, CAUSE);
    for (const member of MEMBERS) {
      const reply = await during(server, member, read);
      if (reply.status !== 200) assertClean(reply, `${address} without ${member}`);
      else if (!address.endsWith('hint')) assert.equal(reply.text, expected.text, member);
    }
    await server.assertLogs(new RegExp(`The rules of .* failed: Out of steps in ${needed}`));
  }
});

test('a sync passes over a game whose rules fail, and brings it afterwards', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  const [failing, sound] = [await underWay(players), await startGame(players)];
  for (const member of ['write_state', 'decode']) {
    const app = new App(players[0]);
    if (member === 'decode') await server.restart();
    const ids = await during(server, member, () => app.sync());
    assert.deepEqual(ids, { items: [sound.id], removed: [], unavailable: [failing.id] });
    await app.assertGets([failing]);
  }
});

const ME = { kind: 'me' };
const REWIND = { version: 4, reason: 'A test.' };
/** Each gives the request, in a game at which two of three have bid. */
const CHANGES = {
  apply: ([, , cat], path) => cat.send('POST', `${path}/actions`, BID),
  decode: ([ann], path) => ann.send('POST', `${path}/undo`),
  resign: ([, , cat], path) => cat.send('POST', `${path}/resign`),
  redeal: ([{ server }], path) => server.admin.send('POST', `/admin${path}/rewind`, REWIND),
  start: ([ann]) => ann.send('POST', '/games', { ...BIDS, seats: [ME, ME] }),
};

test('a change that fails is refused and stores nothing, and works afterwards', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  const stored = () => players[0].get('/me/games');
  for (const [needed, send] of Object.entries(CHANGES)) {
    let game = await underWay(players);
    const change = () => send(players, `/games/${game.id}`);
    const refusers = [];
    for (const member of MEMBERS) {
      const before = await stored();
      const reply = await during(server, member, change);
      if (reply.status < 300) {
        await server.admin.post(`/admin/games/${game.id}/abort`, { reason: 'Used.' });
        game = await underWay(players);
        continue;
      }
      assertClean(reply, `${needed} without ${member}`);
      assert.deepEqual(await stored(), before, `${needed} without ${member}`);
      refusers.push(member);
    }
    for (const member of [needed, 'encode', 'write_state']) assert.ok(refusers.includes(member));
    assert.ok((await change()).status < 300);
    const changed = await players[0].get(`/games/${game.id}`);
    assert.equal((await play(players, changed, seededRandom(1))).status, 'finished');
  }
  await assertSound(server);
});

test('a file is not imported while the rules fail, even at its result', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  const { id } = await play(players, await underWay(players), seededRandom(1));
  const file = await players[0].get(`/games/${id}/export`);
  const send = () => server.admin.send('POST', '/admin/games/import', file);
  const unused = ['walk_legal', 'resign', 'redeal', 'decode'];
  for (const member of MEMBERS.filter((it) => !unused.includes(it))) {
    assertClean(await during(server, member, send), member);
  }
  assert.equal((await players[0].all('/me/games?status=finished')).length, 1);
  assert.equal((await send()).status, 201);
  await assertSound(server);
});

test('a game that the rules fail to load is not taken for damaged', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  const game = await underWay(players);
  const read = () => players[1].send('GET', `/games/${game.id}`);
  await server.restart();
  for (const member of ['load_setup', 'write_setup', 'decode', 'seats_to_move']) {
    assertClean(await during(server, member, read), member);
    await server.assertLogs(new RegExp(`failed: Out of steps in ${member}`));
  }
  assert.deepEqual((await read()).body, game);
});

test('a stream leaves out a past that fails, and ends at a present that does', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  const { id, version } = await underWay(players);
  const firstEvent = async () => {
    const stream = await players[2].stream(`/games/${id}/events?after=${version - 2}`);
    const event = await stream.next();
    stream.close();
    return event?.id;
  };
  assert.equal(await during(server, 'write_state', firstEvent), undefined);
  assert.equal(await during(server, 'decode', firstEvent), version);
  assert.equal(await firstEvent(), version - 1);
});

const DUTIES = {
  "a bot's turn": {
    members: ['redeal', 'walk_legal', 'write_action', 'apply', 'encode'],
    clock: { perTurnSeconds: 100, onTimeout: 'bot' },
  },
  'a timeout': {
    members: ['walk_legal', 'apply', 'seats_to_move', 'encode'],
    clock: { perTurnSeconds: 100, onTimeout: 'pass' },
  },
};

for (const [duty, { members, clock }] of Object.entries(DUTIES)) {
  test(`${duty} that fails is tried again after a rest, and then made`, async (t) => {
    const server = await serverFor(t);
    const players = await server.guests(3);
    const { id } = await underWay(players, { clock });
    const actions = async () =>
      (await players[0].all(`/games/${id}/history`)).filter(({ kind }) => kind === 'action');
    let seconds = 100;
    for (const member of members) {
      await during(server, member, async () => {
        await server.advance(seconds);
        await server.advance(1);
      });
      seconds = 10;
      assert.equal((await actions()).length, 2, member);
    }
    await server.assertLogs(new RegExp(`Out of steps in ${members.at(-1)}`));
    assert.equal(countCauses(server), members.length);
    await server.advance(10);
    assert.equal((await actions())[2].auto, true);
    await assertSound(server);
  });
}

test('a command whose rules fail says why, and does not give a result', async (t) => {
  const server = await serverFor(t);
  const players = await server.guests(3);
  await play(players, await underWay(players), seededRandom(1));
  const always = ['load_setup', 'start', 'apply', 'seats_to_move', 'end'];
  const commands = [
    [['verify', '--db', server.db], [...always, 'parse_action', 'encode', 'decode', 'result']],
    [['selfplay', 'bids', '--bots', 'random,easy', '--games', '1'],
      [...always, 'walk_legal', 'redeal', 'result']],
    [['perft', 'bids', '--depth', '2', '--divide'], [...always, 'walk_legal', 'write_action']],
  ];
  for (const [args, members] of commands) {
    for (const member of members) {
      const run = () => command(server, ...args);
      const { status, stdout, stderr } = await during(server, member, run);
      const what = `${args[0]} without ${member}: ${stdout}${stderr}`;
      assert.ok(status === 1 || status === 2, what);
      assert.match(stdout + stderr, new RegExp(`Out of steps in ${member}`), what);
      if (args[0] === 'perft') assert.doesNotMatch(stdout, /^\d+$|Out of steps/m, what);
    }
    assert.equal((await command(server, ...args)).status, 0);
  }
});
