// Five games over twelve weeks, in which nobody polls and nobody who vanishes stalls the rest.
// Every step names all the notices that it causes, so any other one fails it.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { endTurn, startGame } from '../support/games.js';
import { Device } from '../support/push.js';
import { addAddress, receiverFor, startMailServer } from '../support/receivers.js';
import { serverFor } from '../support/server.js';

const DAY = 24 * 60 * 60;
const LONGEST_DELAY = 120;

/**
 * Ann hears by webhook, Bob by mail, Cy by ntfy, and Dee in New York by push alone. Each gives the
 * sentences since last time.
 */
async function gatherPlayers(t) {
  const [receiver, smtp] = [await receiverFor(t), await startMailServer()];
  t.after(() => smtp.stop());
  const server = await serverFor(t, { fakeClock: true, env: smtp.env });
  const [ann, bob, cy] = await Promise.all(['Ann', 'Bob', 'Cy'].map((name) => server.guest(name)));
  await receiver.listen(ann, '/ann');
  await addAddress(bob, smtp, 'bob@example.org');
  await receiver.listen(cy, '/cy', { kind: 'ntfy' });
  const dee = await server.guest('Dee');
  const quietHours = { from: '22:00', to: '07:00' };
  await dee.patch('/me', { timeZone: 'America/New_York', quietHours });
  const phone = await new Device(receiver, '/dee').subscribe(dee);
  const sentences = ({ text }) => text.match(/^.+(?=\nhttp)/gm);
  const inboxes = {
    ann: () => receiver.takeNotices('/ann').map(({ text }) => text),
    bob: () => smtp.take().flatMap(sentences),
    cy: () => receiver.take('/cy').flatMap(sentences),
    dee: () => phone.takeSentences(),
  };

  /** Lets the notices of what has just happened go out, and checks that they are these alone. */
  async function told(expected = {}) {
    await server.settle();
    await server.advance(LONGEST_DELAY);
    const heard = Object.entries(inboxes).map(([name, take]) => [name, take()]);
    assert.deepEqual(Object.fromEntries(heard), { ann: [], bob: [], cy: [], dee: [], ...expected });
  }

  /** Goes to a time of day in 2030, such as "Jan 8 12:00". Nobody hears anything before it. */
  async function at(time) {
    const seconds = (Date.parse(`2030 ${time} UTC`) - server.now) / 1000;
    await server.advance(seconds - LONGEST_DELAY - 1);
    await told();
    await server.advance(1);
  }

  return { server, ann, bob, cy, dee, told, at };
}

async function playThroughAVacationAndAnOutage({ server, ann, bob, cy, told, at }) {
  const game = await ann.post('/games', {
    ruleset: 'sample',
    name: 'Winter',
    seats: [{ kind: 'me' }, { kind: 'invite', name: 'Bob' }, { kind: 'invite', name: 'Cy' }],
    clock: { perTurnSeconds: 2 * DAY, onTimeout: 'pass' },
  });
  const invitation = ['You are invited to "Winter" by Ann.'];
  const turn = (by) => [`Your turn in "Winter". Move by ${by} UTC.`];
  const warning = (by) => [`Time is running out in "Winter". Move by ${by} UTC.`];
  await told({ bob: invitation, cy: invitation });

  await at('Jan 8 09:00');
  for (const player of [bob, cy]) await player.post(`/games/${game.id}/join`);
  await told({ ann: turn('Thu 10 Jan, 09:00') });
  await at('Jan 9 10:00');
  await endTurn(ann, game);
  await told({ bob: turn('Fri 11 Jan, 10:00') });

  // A week's vacation puts off Bob's warning and his deadline by a week.
  await at('Jan 10 10:00');
  await bob.post('/me/vacation', { days: 7 });
  await at('Jan 17 22:00');
  await told({ bob: warning('Fri 18 Jan, 10:00') });
  await at('Jan 18 08:00');
  await endTurn(bob, game);

  // The server dies before it has told Cy, and is down for three days.
  await server.restart({ downSeconds: 3 * DAY });
  await told({ cy: turn('Wed 23 Jan, 08:00') });
  await at('Jan 22 20:00');
  await told({ cy: warning('Wed 23 Jan, 08:00') });

  // A restart repeats no warning, and loses no timeout.
  assert.equal(await server.kill('SIGTERM'), 0);
  await server.start();
  await at('Jan 23 08:00');
  await told({
    ann: turn('Fri 25 Jan, 08:00'),
    cy: ['Your time ran out in "Winter". The server ends the turn.'],
  });

  // A pause is silent, and keeps Ann's two days less the hour that she has used.
  await at('Jan 23 09:00');
  for (const player of [ann, bob, cy]) await player.post(`/games/${game.id}/pause`);
  return game;
}

async function vanishUnderEachOtherPolicy({ ann, bob, cy, told, at }) {
  const start = (players, name, onTimeout) =>
    startGame(players, { name, clock: { bankSeconds: DAY, onTimeout } });

  await at('Jan 24 12:00');
  const patient = await start([bob, cy], 'Patient', 'remind');
  await told({ bob: ['Your turn in "Patient". Move by Fri 25 Jan, 12:00 UTC.'] });
  await at('Jan 25 06:00');
  await told({ bob: ['Time is running out in "Patient". Move by Fri 25 Jan, 12:00 UTC.'] });
  await at('Jan 25 12:00');
  await told({ bob: ['Your time ran out in "Patient". The game is still waiting for you.'] });
  await at('Jan 30 12:00');
  await bob.post(`/games/${patient.id}/resign`);
  await told({ cy: ['You won "Patient".'] });

  await at('Feb 1 12:00');
  const covered = await start([cy, ann], 'Covered', 'bot');
  await told({ cy: ['Your turn in "Covered". Move by Sat 2 Feb, 12:00 UTC.'] });
  await at('Feb 2 06:00');
  await told({ cy: ['Time is running out in "Covered". Move by Sat 2 Feb, 12:00 UTC.'] });
  await at('Feb 2 12:00');
  await told({
    ann: ['Your turn in "Covered". Move by Sun 3 Feb, 12:00 UTC.'],
    cy: ['Your time ran out in "Covered". A bot plays for you until you return.'],
  });
  // Cy hears nothing of the turns that the bot takes.
  await at('Feb 2 13:00');
  await endTurn(ann, covered);
  await told({ ann: ['Your turn in "Covered". Move by Sun 3 Feb, 12:00 UTC.'] });
  await ann.post(`/games/${covered.id}/resign`);
  await told({ cy: ['You won "Covered".'] });

  await at('Feb 5 12:00');
  await start([ann, bob], 'Strict', 'resign');
  await told({ ann: ['Your turn in "Strict". Move by Wed 6 Feb, 12:00 UTC.'] });
  await at('Feb 6 06:00');
  await told({ ann: ['Time is running out in "Strict". Move by Wed 6 Feb, 12:00 UTC.'] });
  await at('Feb 6 12:00');
  await told({
    ann: ['Your time ran out in "Strict". Your seat was resigned.', 'Game over: "Strict".'],
    bob: ['You won "Strict".'],
  });
}

/** New York is five hours behind UTC, and from 10 March four. */
async function playAcrossTheOcean({ server, ann, dee, told, at }) {
  const annsTurn = (by) => [`Your turn in "Ocean". Move by ${by} UTC.`];
  await at('Mar 4 09:00');
  const game = await ann.post('/games', {
    ruleset: 'sample',
    name: 'Ocean',
    seats: [{ kind: 'me' }, { kind: 'invite', name: 'Dee' }],
    clock: { perTurnSeconds: 2 * DAY, onTimeout: 'pass' },
  });
  await at('Mar 4 12:00');
  await told({ dee: ['You are invited to "Ocean" by Ann.'] });
  await at('Mar 4 13:00');
  await dee.post(`/games/${game.id}/join`);
  await told({ ann: annsTurn('Wed 6 Mar, 13:00') });
  await at('Mar 4 20:00');
  await endTurn(ann, game);
  await ann.post(`/games/${game.id}/chat`, { text: 'Over to you.' });
  await told({ dee: ['Your turn in "Ocean". Move by Wed 6 Mar, 15:00 UTC-5.'] });

  // Her warning falls at three in the night, and the server is restarted before the morning.
  await at('Mar 6 10:00');
  await server.restart();
  await at('Mar 6 12:00');
  await told({ dee: ['Time is running out in "Ocean". Move by Wed 6 Mar, 15:00 UTC-5.'] });
  await at('Mar 6 13:00');
  await endTurn(dee, game);
  await told({ ann: annsTurn('Fri 8 Mar, 13:00') });

  // She is up late, and moves before she has been told.
  await at('Mar 7 04:00');
  await endTurn(ann, game);
  await at('Mar 7 05:00');
  await endTurn(dee, game);
  await told({ ann: annsTurn('Sat 9 Mar, 05:00') });

  // This deadline falls at five in the night that is an hour short, and its warning the day before.
  await at('Mar 8 09:00');
  await endTurn(ann, game);
  await at('Mar 8 12:00');
  await told({ dee: ['Your turn in "Ocean". Move by Sun 10 Mar, 05:00 UTC-4.'] });
  await at('Mar 9 21:00');
  await told({ dee: ['Time is running out in "Ocean". Move by Sun 10 Mar, 05:00 UTC-4.'] });
  await at('Mar 10 09:00');
  await told({ ann: annsTurn('Tue 12 Mar, 09:00') });
  await at('Mar 10 10:00');
  await endTurn(ann, game);
  await at('Mar 10 11:00');
  await told({
    dee: [
      'Your turn in "Ocean". Move by Tue 12 Mar, 06:00 UTC-4. ' +
      'Your time ran out in "Ocean". The server ends the turn.',
    ],
  });
  await ann.post(`/games/${game.id}/resign`);
  await told({ dee: ['You won "Ocean".'] });
}

test('over weeks of play, each player gets exactly the notices that they should', async (t) => {
  const group = await gatherPlayers(t);
  const { server, bob, cy, told, at } = group;
  const winter = await playThroughAVacationAndAnOutage(group);
  await vanishUnderEachOtherPolicy(group);

  await at('Feb 11 12:00');
  await bob.post(`/games/${winter.id}/pause`, { paused: false });
  await told({ ann: ['Your turn in "Winter". Move by Wed 13 Feb, 11:00 UTC.'] });
  await cy.post(`/games/${winter.id}/resign`);
  await bob.post(`/games/${winter.id}/resign`);
  await told({ ann: ['You won "Winter".'], cy: ['Game over: "Winter".'] });
  await playAcrossTheOcean(group);
  await at('Apr 1 12:00');
  assert.deepEqual(server.sql("SELECT id FROM games WHERE status <> 'finished'"), []);
  assert.deepEqual(server.sql('SELECT id FROM outbox'), []);
});
