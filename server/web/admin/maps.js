// All players' maps.

import { send, withQuery } from '../api/client.js';
import { loadRulesets, rulesetName } from '../app/session.js';
import { h, userText } from '../ui/dom.js';
import { workButton } from '../ui/forms.js';
import { ago } from '../ui/time.js';
import {
  adminPage,
  askAndAct,
  filtersOf,
  reasonField,
  record,
  records,
  userLink,
} from './layout.js';
/** @import { AdminMap } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

/** @param {AdminMap} map */
function askToRemove({ id, name }) {
  const about = [userText(name), ' is deleted for good. Games on it go on.'];
  const fields = reasonField('For the audit log.');
  askAndAct(
    { title: 'Remove this map', about, fields, verb: 'Remove', isHarsh: true },
    async (values) => {
      await send('DELETE', `/admin/maps/${id}`, values);
      return 'The map is removed.';
    },
  );
}

/** @param {Visit} visit */
export async function maps(visit) {
  const rulesets = await loadRulesets();
  const row = (/** @type {AdminMap} */ map) =>
    record(
      h('a', { href: `/maps/${map.id}` }, userText(map.name)),
      [
        map.ruleset && rulesetName(rulesets, map.ruleset),
        ['by ', userLink(map.ownerId, map.ownerName)],
        ago(map.createdAt),
      ],
      workButton('Remove', () => askToRemove(map), {
        class: 'button danger',
        'aria-label': `Remove ${map.name}`,
      }),
    );
  const path = withQuery('/admin/maps', filtersOf(visit, 'user'));
  return adminPage(
    visit,
    'Maps',
    h(
      'p',
      { class: 'soft' },
      'Opening a map shows its hidden elements, so it goes in the audit log.',
    ),
    await records(path, (items) => items.map(row), 'No maps have been saved.', visit.signal),
  );
}
