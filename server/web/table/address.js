// What the table shows is in its address: ?panel= on a phone, and ?version= in a replay.

import { withQuery } from '../api/client.js';

/**
 * The table's address with some of that changed; null takes one away.
 * @param {{panel?: string | null, version?: number | null}} changes
 */
export function tableAddress(changes) {
  const query = new URLSearchParams(location.search);
  const kept = { version: query.get('version'), panel: query.get('panel') };
  return withQuery(location.pathname, { ...kept, ...changes });
}
