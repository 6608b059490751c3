// Runs many test files in one process, and ends it if a test hangs. Node's own --test-timeout is
// for a whole process, and does not say which test was running.

import { writeSync } from 'node:fs';
import { afterEach, before, beforeEach, describe } from 'node:test';
import { pathToFileURL } from 'node:url';
import { resetLuck } from './luck.js';

const { TEST_LONG, TEST_SANITIZED, TEST_TIMEOUT } = process.env;
const LIMIT_SECONDS = Number(TEST_TIMEOUT ?? (TEST_LONG || TEST_SANITIZED ? 3600 : 240));
let watchdog;

function watch(what) {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => {
    writeSync(2, `✖ Hung for ${LIMIT_SECONDS} s ${what}\n`);
    process.exit(1);
  }, LIMIT_SECONDS * 1000).unref();
}

export function describeFile(file) {
  watch('while the files were loading');
  describe(file, () => {
    before(() => {
      resetLuck();
      watch(`before the first test of ${file}`);
    });
    beforeEach(({ name }) => watch(`in ${file}: ${name}`));
    afterEach(({ name }) => watch(`in ${file}, after: ${name}`));
    return import(pathToFileURL(file));
  });
}
