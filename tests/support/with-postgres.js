// node with-postgres.js COMMAND...: runs it beside one PostgreSQL, which its test files then share.

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { startPostgres } from './postgres.js';

const [program, ...args] = process.argv.slice(2);
const postgres = await startPostgres();
const env = { ...process.env, TEST_POSTGRES_URL: postgres.url };
const [code] = await once(spawn(program, args, { env, stdio: 'inherit' }), 'exit');
await postgres.remove();
process.exitCode = code ?? 1;
