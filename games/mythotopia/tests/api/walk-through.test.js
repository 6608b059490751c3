import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { serverFor } from '../../../../tests/support/server.js';

test('the curl walk-through of docs/api.md prints what the page says', async (t) => {
  const server = await serverFor(t, { env: { TURNKEEP_LIMITS_RATE: 'on' } });
  const page = readFileSync(new URL('../../../../docs/api.md', import.meta.url), 'utf8');
  const blocks = (language) =>
    [...page.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))]
      .map(([, text]) => text)
      .join('');
  const env = { ...process.env, API: `${server.url}/api/v1`, no_proxy: '*' };
  const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', blocks('sh')], {
    env,
  });
  assert.match(stdout, /finished/);
  assert.equal(stdout, blocks('text'));
});
