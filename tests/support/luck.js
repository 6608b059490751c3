// Gives each server that a test file starts the same deals, dice and hints at every run.

const SEED = process.env.TEST_SEED ?? 'ci';
let starts = 0;

/** For a server's environment. No two starts get the same stream, so no two games are alike. */
export function nextLuck() {
  return { TEST_LUCK: `${SEED}/${++starts}` };
}

/** Between files, so that one has the same luck among others as it has alone. */
export function resetLuck() {
  starts = 0;
}
