// Run after the API tests: fails if an operation of the API never succeeded in them.

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { operations } from '../support/contract.js';

const folder = process.env.TEST_COVERAGE_DIR;
const succeeded = new Set(
  readdirSync(folder).flatMap((name) => JSON.parse(readFileSync(path.join(folder, name), 'utf8'))),
);
const missed = operations.filter(({ operationId }) => !succeeded.has(operationId));
for (const { method, template } of missed) console.error(`No test calls ${method} ${template}`);
console.log(`Routes called: ${operations.length - missed.length} of ${operations.length}`);
process.exitCode = missed.length > 0 ? 1 : 0;
