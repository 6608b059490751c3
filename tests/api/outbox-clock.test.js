// A system clock that jumps loses no notice or backup, and stalls none.

import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { after, test } from 'node:test';
import { assertRefused } from '../support/client.js';
import { testsSkippedOnPostgres } from '../support/databases.js';
import { endTurn, startGame } from '../support/games.js';
import { addAddress, receiverFor, startMailServer, tokenIn } from '../support/receivers.js';
import { PASSWORD, serverFor } from '../support/server.js';

const [MINUTE, HOUR, DAY] = [60, 3600, 86400];
const MONTH = 30 * DAY;
const sqliteTest = testsSkippedOnPostgres("Backups are of SQLite's file.");

const smtp = await startMailServer();
after(() => smtp.stop());

/** The server follows a jump once it has stood for two minutes. */
async function setClock(server, jumpSeconds) {
  await server.jump(jumpSeconds);
  await server.advance(2 * MINUTE);
}

/** Bob has a webhook that is failing, an ntfy topic, and a mail address. */
async function listening(t) {
  const receiver = await receiverFor(t);
  const server = await serverFor(t, { fakeClock: true, env: smtp.env });
  const [ann, bob] = await server.guests(2);
  await receiver.listen(bob, '/hook');
  await receiver.listen(bob, '/topic', { kind: 'ntfy' });
  const { id } = await addAddress(bob, smtp, 'bob@example.org');
  await bob.patch(`/me/channels/${id}`, { notices: [] });
  receiver.answer('/hook', 500);
  return {
    receiver,
    server,
    bobsTurn: async () => endTurn(ann, await startGame([ann, bob])),
    askForReset: () => server.anonymous.post('/password-resets', { email: 'bob@example.org' }),
    confirm: (mail) =>
      server.anonymous.send('POST', '/password-resets/confirm', {
        token: tokenIn(mail, 'reset'),
        password: PASSWORD,
      }),
    mend() {
      for (const path of ['/hook', '/topic']) {
        receiver.answer(path, 200);
        receiver.take(path);
      }
    },
    async countsAfter(seconds) {
      await server.advance(seconds);
      return ['/hook', '/topic'].map((path) => receiver.take(path).length);
    },
  };
}

for (const jump of [MONTH, -MONTH]) {
  test(`a jump of ${jump / DAY} days for three seconds changes nothing`, async (t) => {
    const { server, bobsTurn, askForReset, confirm, mend, countsAfter } = await listening(t);
    await server.jump(jump);
    await bobsTurn();
    await askForReset();
    assert.deepEqual(await countsAfter(3), [1, 0]);
    await server.jump(-jump);
    mend();
    assert.deepEqual(await countsAfter(27), [1, 1]);
    assert.equal((await confirm(smtp.take()[0])).status, 201);
  });
}

for (const [how, putRight] of Object.entries({
  'while the server runs': (server) => setClock(server, -MONTH),
  'between two starts': (server) => server.restart({ downSeconds: -MONTH }),
})) {
  test(`notices go on when a clock that was ahead is put right ${how}`, async (t) => {
    const { receiver, server, bobsTurn, askForReset, confirm, mend, countsAfter } =
      await listening(t);
    await server.advance(MONTH);
    receiver.answer('/topic', 429, { 'retry-after': '600' });
    await bobsTurn();
    await askForReset();
    assert.deepEqual(await countsAfter(30), [1, 1]);
    const [mail] = smtp.take();
    await putRight(server);
    await server.settle();
    mend();
    assert.deepEqual(await countsAfter(2 * MINUTE), [1, 1]);
    await server.advance(HOUR);
    await assertRefused(confirm(mail), 404, 'notFound');
  });
}

sqliteTest('backups go on, and the old ones stay, whatever the clock does', async (t) => {
  const server = await serverFor(t, { fakeClock: true, env: { TURNKEEP_BACKUPS_FOLDER: 'kept' } });
  const days = () => readdirSync(`${server.folder}/kept`).map((name) => name.slice(13, 17));
  for (const seconds of [0, DAY]) await server.advance(seconds);
  for (const jump of [MONTH, -MONTH]) {
    await server.jump(jump);
    await server.advance(3);
    await server.jump(-jump);
  }
  assert.deepEqual(days(), ['0107', '0108']);
  await setClock(server, MONTH);
  await setClock(server, -MONTH);
  await server.advance(DAY);
  assert.deepEqual(days(), ['0107', '0108', '0108', '0109', '0207']);
});
