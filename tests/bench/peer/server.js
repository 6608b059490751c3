// boardgame.io serving Ataxx on loopback: in memory, or with its file store in the given folder.

import { createRequire } from 'node:module';
import { ataxx } from './ataxx.js';

const require = createRequire(import.meta.url);
const { FlatFile, Origins, Server, SocketIO } = require('boardgame.io/server');
const [dir] = process.argv.slice(2);
const { app, db } = Server({
  games: [ataxx],
  origins: Origins.LOCALHOST,
  // The load generator answers no pings while it prepares its other connections.
  transport: new SocketIO({ socketOpts: { pingTimeout: 600_000 } }),
  db: dir ? new FlatFile({ dir }) : undefined,
});
await db.connect();
const listener = app.listen(0, '127.0.0.1', () =>
  console.log(`http://127.0.0.1:${listener.address().port}`),
);
