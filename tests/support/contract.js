// Checks replies against the API's description, and notes which operations have succeeded.

import assert from 'node:assert/strict';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';

// From the build that is being tested, or from build/ if the program is not in one.
const descriptionFile = [
  path.resolve(process.env.TEST_BINARY ?? '/', '../../games/tested-openapi.json'),
  new URL('../../build/games/tested-openapi.json', import.meta.url),
].find(existsSync);
export const description = JSON.parse(readFileSync(descriptionFile, 'utf8'));

export const operations = Object.entries(description.paths).flatMap(([template, methods]) =>
  Object.entries(methods).map(([method, operation]) => ({
    ...operation,
    method: method.toUpperCase(),
    template,
    pattern: new RegExp(`^${template.replace('{path}', '.+').replace(/\{\w+\}/g, '[^/]+')}$`),
    pointer: `#/paths/${encodeURIComponent(template.replaceAll('/', '~1'))}/${method}`,
  })),
);

const ajv = new Ajv({ strict: false, inlineRefs: false, code: { optimize: false } });
addFormats(ajv);
// A test may install a game in Lua under any id that no game in C has.
const schemas = {
  ...description.components.schemas,
  ScriptId: { type: 'string', not: { enum: Object.keys(description['x-games']) } },
};
const components = { ...description.components, schemas };
ajv.addSchema({ ...description, components }, 'openapi', undefined, false);

const succeeded = new Set();
process.on('exit', () => {
  const folder = process.env.TEST_COVERAGE_DIR;
  if (folder)
    writeFileSync(path.join(folder, `${process.pid}.json`), JSON.stringify([...succeeded]));
});

function assertMatches(pointer, value, what) {
  const validate = ajv.getSchema(`openapi${pointer}`);
  if (validate(value)) return;
  assert.fail(`${what} breaks the contract: ${ajv.errorsText(validate.errors)}`);
}

export function assertSchema(name, value) {
  assertMatches(`#/components/schemas/${name}`, value, `A ${name}`);
}

export function checkEvent(address, event) {
  const { pointer } = findOperation('GET', address);
  const what = `An event of ${address}`;
  assertMatches(`${pointer}/responses/200/content/text~1event-stream/schema`, event, what);
}

function findOperation(method, address) {
  return operations.find((it) => it.method === method && it.pattern.test(address.split('?')[0]));
}

// These come before a route is chosen, so no operation lists them.
const OF_ANY_REQUEST = [405, 408, 417, 431];

function findResponse(operation, status) {
  const key = status >= 500 || OF_ANY_REQUEST.includes(status) ? 'default' : status;
  const response = operation
    ? operation.responses[key]
    : { $ref: '#/components/responses/Problem' };
  if (!response?.$ref) return { response, pointer: `${operation.pointer}/responses/${key}` };
  const name = response.$ref.split('/').pop();
  return { response: description.components.responses[name], pointer: response.$ref };
}

export function checkReply(method, address, { status, headers, body, text }) {
  const what = `The ${status} reply to ${method} ${address}`;
  const operation = findOperation(method, address);
  assert.ok(operation || status >= 400, `${what} is of a route that is not described`);
  const { response, pointer } = findResponse(operation, status);
  assert.ok(response, `${what} has a status that is not described. See docs/openapi/`);
  if (status < 300) succeeded.add(operation.operationId);
  if (!response.content) return assert.equal(text, '', `${what} has a body`);
  const type = headers['content-type']?.split(';')[0];
  assert.ok(type in response.content, `${what} is ${type}`);
  if (type.endsWith('json')) {
    assertMatches(`${pointer}/content/${type.replace('/', '~1')}/schema`, body, what);
  }
}
