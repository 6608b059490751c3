// Invitations to join the server.

import { send } from '../api/client.js';
import { showScreen } from '../app/router.js';
import { session } from '../app/session.js';
import { h, userText } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { copyField, field, form, input, submitButton, workButton } from '../ui/forms.js';
import { panel } from '../ui/page.js';
import { date } from '../ui/time.js';
import { plural } from '../ui/words.js';
import { adminPage, record, records } from './layout.js';
import { REGISTRATION } from './overview.js';
/** @import { Invitation } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

/** @param {Invitation} invitation */
function row({ id, note, usesLeft, expiresAt }) {
  const withdraw = () => send('DELETE', `/admin/invitations/${id}`).then(() => showScreen());
  return record(
    userText(note ?? 'An invitation'),
    [`${plural(usesLeft, 'use')} left`, `until ${date(expiresAt)}`],
    workButton('Withdraw', withdraw, { class: 'button danger' }),
  );
}

/** @param {Record<string, string>} values */
async function invite({ note, uses, days }) {
  const body = { note, uses: Number(uses), days: Number(days) };
  const { code } = await send('POST', '/admin/invitations', body);
  await showScreen();
  const link = `${location.origin}/signup?invitation=${code}`;
  openSheet('The invitation', [
    copyField('Link', link, 'It is shown only this once.'),
    copyField('Or its code alone', code),
  ]);
}

/** @param {Visit} visit */
export async function invitations(visit) {
  const list = await records(
    '/admin/invitations',
    (items) => items.map(row),
    'None is waiting to be used.',
    visit.signal,
  );
  const { registration } = session.features;
  const fields = h(
    'div',
    { class: 'field-grid' },
    field('Who is it for?', input('note', { required: false, maxlength: 80, autocomplete: 'off' })),
    field('How many people', input('uses', { type: 'number', min: 1, max: 1000, value: 1 })),
    field('For how many days', input('days', { type: 'number', min: 1, max: 366, value: 14 })),
  );
  const idle = ' Invitations count only while the setting [accounts] registration is invite.';
  return adminPage(
    visit,
    'Invitations',
    registration !== 'invite' && h('p', { class: 'note' }, REGISTRATION[registration], idle),
    panel('New invitation', form(invite, fields, submitButton('Make the invitation'))),
    list,
  );
}
