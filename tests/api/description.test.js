// The API's description, as a document. tests/types/ tries it on a generator.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { createConfig, lintFromString } from '@redocly/openapi-core';
import { assertSchema, description } from '../support/contract.js';

const JOIN = fileURLToPath(new URL('../../scripts/openapi.py', import.meta.url));

test("Redocly's recommended rules find only what is meant", async () => {
  const config = await createConfig({ extends: ['recommended'] });
  const problems = await lintFromString({ source: JSON.stringify(description), config });
  assert.deepEqual(problems.map(({ message }) => message), [
    // The project names none.
    'Info object should contain `license` field.',
    // It is there for clients. A game's `state` has the schema of its own ruleset.
    'Component: "State" is never used.',
  ]);
});

test('each example fits its schema', () => {
  const schemas = Object.entries(description.components.schemas).filter(([, it]) => it.examples);
  assert.notEqual(schemas.length, 0);
  for (const [name, { examples }] of schemas) {
    for (const example of examples) assertSchema(name, example);
  }
});

test('a game may leave out any of its schemas, and a variant has those of its parent', (t) => {
  const top = mkdtempSync(path.join(tmpdir(), 'turnkeep-schemas-'));
  t.after(() => rmSync(top, { recursive: true }));
  const games = {
    bare: null,
    child: { Options: { fields: { 'size?': 'Cell' } } },
    'the-parent': { Cell: 'integer 0..8', State: { fields: { cells: 'Cell[]' } } },
  };
  for (const [id, schemas] of Object.entries(games)) {
    mkdirSync(path.join(top, id));
    if (schemas) writeFileSync(path.join(top, id, 'schemas.json'), JSON.stringify(schemas));
  }
  const variant = ['--variant', 'child', 'the-parent'];
  execFileSync(JOIN, ['out', ...Object.keys(games), ...variant], { cwd: top });

  const { schemas } = JSON.parse(readFileSync(path.join(top, 'out'), 'utf8')).components;
  const namesIn = (schema) => JSON.stringify(schema).match(/(?<=schemas\/)\w+/g);
  assert.deepEqual(schemas.BareState, { type: 'object', additionalProperties: true });
  assert.deepEqual(namesIn(schemas.State), ['BareState', 'TheParentState', 'ScriptState']);
  assert.deepEqual(namesIn(schemas.ChildOptions), ['TheParentCell']);
  assert.deepEqual(
    namesIn(schemas.ChildInGame),
    ['ChildOptions', 'TheParentState', 'TheParentEvent'],
  );
});
