// Runs the named parts, or all. Trials go to standard error, and the table to standard output.

import { parseArgs } from 'node:util';
import { parts } from './parts.js';

const options = { rounds: { type: 'string', default: '3' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true, strict: false });
const rounds = Number(values.rounds);
const names = positionals.length > 0 ? positionals : Object.keys(parts);
if (Object.keys(values).length > 1 || !(rounds >= 1) || !names.every((name) => name in parts)) {
  console.error(`usage: scripts/bench [--rounds N] [${Object.keys(parts).join('] [')}]`);
  process.exit(2);
}

const rows = [];
for (const name of names) {
  console.error(name);
  rows.push(...(await parts[name](rounds)));
}
for (const [what, figure, comparison = ''] of rows)
  console.log(`${what.padEnd(50)}${figure.padStart(16)}   ${comparison}`.trimEnd());
process.exit(0);
