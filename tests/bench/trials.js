// Comparing trials, and showing their figures.

export const whole = (value) => Math.round(value).toLocaleString('en');
export const perSecond = ({ rate }) => `${whole(rate)}/s`;
export const ms = (value) => `${value.toFixed(1)} ms`;
export const megabytes = (value) => `${whole(value)} MB`;
export const times = (value, base, name) => `${(value / base).toFixed(2)} x ${name}`;
export const playing = (plan) => (server) => server.load(plan);

function median(results) {
  const middle = (key) => results.map((it) => it[key]).sort((a, b) => a - b)[results.length >> 1];
  return Object.fromEntries(Object.keys(results[0]).map((key) => [key, middle(key)]));
}

/** Takes the trials by turns, so that a slow spell of the machine falls on all alike. */
export async function compare(rounds, trials, connectionCounts = [64, 256]) {
  const results = Object.keys(trials).map(() => connectionCounts.map(() => []));
  for (let round = 0; round < rounds; round++) {
    for (const [column, connections] of connectionCounts.entries()) {
      for (const [row, [name, trial]] of Object.entries(trials).entries()) {
        const result = { ...(await trial(connections)), connections };
        console.error(`  ${name} ${JSON.stringify(result)}`);
        results[row][column].push(result);
      }
    }
  }
  const best = (row) => results[row].map(median).sort((a, b) => b.rate - a.rate)[0];
  return Object.fromEntries(Object.keys(trials).map((name, row) => [name, best(row)]));
}
