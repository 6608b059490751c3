// All that the API tells a viewer of a game, to show that a secret is not in it.

import assert from 'node:assert/strict';
import { startGame } from './games.js';

/** All that a viewer can get out of a game, less its id. Each of `tried` gets a dry run. */
export async function everything(viewer, { id }, tried) {
  const path = `/games/${id}`;
  const { version } = await viewer.get(path);
  const paths = ['', '/setup', '/history', '/legal', '?seat=0'].map((below) => path + below);
  for (let past = 1; past <= version; past++) paths.push(`${path}?version=${past}`);
  const replies = await Promise.all(paths.map((each) => viewer.send('GET', each)));
  for (const action of tried) {
    replies.push(await viewer.send('POST', `${path}/actions?dryRun=true`, action));
  }
  const texts = replies.map(({ status, headers, text }) => `${status} ${headers.etag} ${text}`);
  const stream = await viewer.stream(`${path}/events?after=0`);
  for (let count = 0; count < version; count++) texts.push(JSON.stringify(await stream.next()));
  stream.close();
  texts.push(JSON.stringify((await viewer.all('/games')).find((game) => game.id === id)));
  return texts.map((text) => text.replaceAll(id, 'ID'));
}

/** Two games from one seed, in which seat 0 makes different hidden choices. The clock is fake. */
export async function assertTwinsLookAlike(server, fields, tried, choose) {
  const [keeper, rival] = await server.guests(2);
  const twins = [];
  for (const variant of [0, 1]) {
    const game = await startGame([keeper, rival], { seed: 'twins', ...fields });
    await choose(keeper, game, variant);
    twins.push(game);
  }
  const seenBy = (viewer) => Promise.all(twins.map((game) => everything(viewer, game, tried)));
  for (const viewer of [rival, server.anonymous]) assert.deepEqual(...(await seenBy(viewer)));
  assert.notDeepEqual(...(await seenBy(keeper)));
}
