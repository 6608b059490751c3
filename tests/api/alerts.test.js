// Watching a server from Prometheus: its own token, and the hosts' alerts.

import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { assertRefused, Client } from '../support/client.js';
import { tool } from '../support/commands.js';
import { startGame } from '../support/games.js';
import { inProject, scratchFolder } from '../support/installed.js';
import { serverFor, startServer } from '../support/server.js';
import { readMetrics } from '../support/watching.js';

const TOKEN = 'for-prometheus-alone';
const scrape = (server, token) =>
  new Client(server, { token }).send('GET', '/metrics', undefined, { prefix: '' });

test('the metrics token opens the metrics, and no other route', async (t) => {
  const server = await serverFor(t, { env: { TURNKEEP_METRICS_TOKEN: TOKEN } });
  const game = await startGame(await server.guests(2));
  assert.match((await scrape(server, TOKEN)).text, /^turnkeep_users 2$/m);
  await assertRefused(scrape(server, `${TOKEN}x`), 401, 'invalidToken');

  const prometheus = new Client(server, { token: TOKEN });
  const { paths } = await server.anonymous.get('/openapi.json');
  const others = Object.keys(paths).filter((path) => /^\/api\/v1\/(?!openapi|admin\/metrics)/.test(path));
  assert.ok(others.length > 50);
  for (const path of others) {
    const address = path.replace(/\{seat\}/, '0').replace(/\{\w+\}/g, game.id);
    for (const method of Object.keys(paths[path]).filter((key) => key !== 'parameters')) {
      const sent = prometheus.send(method.toUpperCase(), address, undefined, { prefix: '' });
      await assertRefused(sent, 401, 'invalidToken');
    }
  }
});

test("the metrics token is not empty, nor the admin's", async (t) => {
  const server = await serverFor(t);
  const empty = await fetch(`${server.url}/metrics`, { headers: { authorization: 'Bearer ' } });
  assert.equal(empty.status, 401);
  const env = { TURNKEEP_METRICS_TOKEN: TOKEN, TURNKEEP_ADMIN_TOKEN: TOKEN };
  await assert.rejects(startServer({ env }), /\[metrics\] token must differ/);
});

test('each alert fires for its fault, and none for a server that is well', async (t) => {
  const metrics = await readMetrics(await serverFor(t));
  const well = Object.entries(metrics).filter(([name]) => !name.includes('{'));
  const up = (value) => ['up{job="turnkeep"}', value];
  const cases = [
    [[up(1), ...well], []],
    [[up(0)], ['TurnkeepDown']],
    [[], ['TurnkeepDown']],
    [[up(1), ['turnkeep_ready', 0]], ['TurnkeepCannotWrite']],
    [[up(1), ['turnkeep_backup_timestamp_seconds', 3 * 3600]], []],
    [[up(1), ['turnkeep_backup_timestamp_seconds', 0]], ['TurnkeepBackupIsOld']],
    [[up(1), ['turnkeep_queue_refusals_total', 0, 1]], ['TurnkeepTooBusy']],
  ];
  const tests = cases.map(([series, firing]) => ({
    interval: '4m',
    input_series: series.map(([name, first, step = 0]) => ({
      series: name,
      values: `${first}+${step}x420`,
    })),
    promql_expr_test: [
      {
        expr: 'count by (alertname) (ALERTS{alertstate="firing"})',
        eval_time: '27h',
        exp_samples: firing.map((name) => ({ labels: `{alertname="${name}"}`, value: 1 })),
      },
    ],
  }));
  const file = `${scratchFolder(t)}/alerts-test.yml`;
  const rules = inProject('config/hosting/alerts.yml');
  writeFileSync(file, JSON.stringify({ rule_files: [rules], evaluation_interval: '4m', tests }));
  const run = spawnSync(tool('promtool'), ['test', 'rules', file], { encoding: 'utf8' });
  assert.equal(run.status, 0, run.stdout + run.stderr);
});
