// A server has only its own release's files. So after an upgrade an open page may ask for one that
// is gone, and during one, a load balancer may take the request to a server that lacks it.

const TRIES = 8;
const RELOADS = { key: 'turnkeep.reloads', most: 4, withinMs: 600_000 };

/**
 * Gives false if no server has the file, and throws if none can be reached.
 * @param {string} address
 */
export async function fetchIntoCache(address) {
  for (let tries = 0; tries < TRIES; tries++) {
    const response = await fetch(address);
    await response.arrayBuffer();
    if (response.ok) return true;
    if (response.status !== 404) throw new Error(`Could not load ${address}.`);
  }
  return false;
}

/** Gives false, and does nothing, if reloading has not helped of late. */
export function reloadUnlessLooping() {
  try {
    /** @type {number[]} */
    const times = JSON.parse(sessionStorage.getItem(RELOADS.key) ?? '[]');
    const recent = times.filter((time) => Date.now() - time < RELOADS.withinMs);
    if (recent.length >= RELOADS.most) return false;
    sessionStorage.setItem(RELOADS.key, JSON.stringify([...recent, Date.now()]));
  } catch {
    // Storage is blocked, so a loop could not be noticed.
    return false;
  }
  location.reload();
  return true;
}
