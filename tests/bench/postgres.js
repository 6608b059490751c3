// Turnkeep on PostgreSQL: its speed beside SQLite's, and what an action, a read and a game cost.

import { dropDatabase, psql, startPostgres } from '../support/postgres.js';
import { processorTimeOf } from './processor.js';
import { withTurnkeep, withTurnkeepOn } from './systems.js';
import { compare, perSecond, playing, times, whole } from './trials.js';

const ACTIONS = { warmUp: 3000, count: 25_000 };
const FEW_ACTIONS = { warmUp: 2000, count: 10_000 };
// More games by turns than the server keeps written out.
const READS = { ruleset: 'mythotopia', readAt: 20, warmUp: 20_000, count: 50_000 };
const READERS = 640;
const GAMES = 1000;

// News is left out, since it is kept only for minutes.
const SIZES = `SELECT pg_current_wal_insert_lsn() - '0/0' AS wal,
                      sum(pg_total_relation_size(relid)) AS disk
               FROM pg_stat_user_tables WHERE relname <> 'news'`;

/** Starts to count what is used. The function that it gives shares that among `count` things. */
function startMeter({ cluster, url, servers }) {
  const readSizes = () => psql(url, SIZES)[0];
  const readTimes = () => ({
    server: servers.reduce((sum, { pid }) => sum + processorTimeOf(pid), 0),
    database: processorTimeOf(cluster.pid),
  });
  // In this order, the times leave out the asking for sizes.
  const before = { ...readSizes(), ...readTimes() };
  return (count) => {
    const after = Object.entries({ ...readTimes(), ...readSizes() });
    return Object.fromEntries(after.map(([key, value]) => [key, (value - before[key]) / count]));
  };
}

async function withServers(cluster, count, measure) {
  const url = await cluster.createDatabase();
  const add = (servers) =>
    servers.length === count
      ? measure({ cluster, url, servers })
      : withTurnkeepOn(url, (server) => add([...servers, server]));
  const result = await add([]);
  await dropDatabase(url);
  return result;
}

async function meterLoad(site, plan) {
  const [first, second] = site.servers;
  let share;
  const start = () => (share = startMeter(site));
  const result = await first.load({ ...plan, secondPort: second?.port }, start);
  return { ...result, ...share(plan.count) };
}

async function meterNewGames(site, connections) {
  const { call } = site.servers[0];
  const [host, rival] = await Promise.all(['a', 'b'].map((name) => call('/guests', { name })));
  const table = { ruleset: 'mythotopia', seats: [{ kind: 'me' }, { kind: 'open' }] };
  const begin = async () => {
    const { id } = await call('/games', table, host.token);
    await call(`/games/${id}/join`, {}, rival.token);
  };
  // The first also stores the setup, which all share.
  await begin();
  const share = startMeter(site);
  let left = GAMES;
  const work = async () => {
    while (left-- > 0) await begin();
  };
  await Promise.all(Array.from({ length: connections }, work));
  return share(GAMES);
}

function costRow(what, { server, database, disk, wal }) {
  const inAll = `${whole(server + database)} µs`;
  const shares = `server ${server.toFixed(1)}, PostgreSQL ${database.toFixed(1)}`;
  return [what, inAll, `${shares}; ${whole(disk)} bytes on disk, ${whole(wal)} of WAL`];
}

export async function postgres(rounds) {
  // Not in /tmp, which may be memory, nor beside the build, which PostgreSQL's user may not reach.
  const cluster = await startPostgres({ durable: true, parent: '/var/tmp' });
  const onSqlite = (plan) => (connections) => withTurnkeep(playing({ ...plan, connections }));
  const onPostgres = (count, plan) => (connections) =>
    withServers(cluster, count, (site) => meterLoad(site, { ...plan, connections }));
  const beginning = (connections) =>
    withServers(cluster, 1, (site) => meterNewGames(site, connections));

  const ataxx = await compare(rounds, { sqlite: onSqlite(ACTIONS), one: onPostgres(1, ACTIONS) });
  const variants = {
    clocked: onPostgres(1, { ...FEW_ACTIONS, clock: { perTurnSeconds: 86_400 } }),
    keyed: onPostgres(1, { ...FEW_ACTIONS, hasKeys: true }),
    mythotopia: onPostgres(1, { ...ACTIONS, ruleset: 'mythotopia' }),
    two: onPostgres(2, FEW_ACTIONS),
  };
  const { clocked, keyed, mythotopia, two } = await compare(rounds, variants, [256]);
  const readers = { sqlite: onSqlite(READS), one: onPostgres(1, READS) };
  const reads = await compare(rounds, readers, [READERS]);
  const { game } = await compare(rounds, { game: beginning }, [16]);
  await cluster.remove();

  const rate = (it) => `${perSecond(it)} at ${it.connections}`;
  const row = (what, it, base, name) => [what, rate(it), times(it.rate, base.rate, name)];
  return [
    ['Ataxx actions on SQLite', rate(ataxx.sqlite)],
    row('Ataxx actions on PostgreSQL', ataxx.one, ataxx.sqlite, 'SQLite'),
    row('The same, with a clock', clocked, ataxx.one, 'without'),
    row('The same, with an Idempotency-Key', keyed, ataxx.one, 'without'),
    row('The same, on two servers by turns', two, ataxx.one, 'one'),
    row('Mythotopia actions on PostgreSQL', mythotopia, ataxx.one, 'Ataxx'),
    row('Fresh Mythotopia reads on PostgreSQL', reads.one, reads.sqlite, 'SQLite'),
    costRow('Cost of an Ataxx action', ataxx.one),
    costRow('The same, with a clock', clocked),
    costRow('The same, with an Idempotency-Key', keyed),
    costRow('The same, on two servers by turns', two),
    costRow('Cost of a Mythotopia action', mythotopia),
    costRow('Cost of a fresh Mythotopia read', reads.one),
    costRow('Cost of making and joining a Mythotopia game', game),
  ];
}
