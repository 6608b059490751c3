// API tokens, for a player's own bots and apps.

import { send } from '../api/client.js';
import { h, userText } from '../ui/dom.js';
import { confirmFirst, openSheet } from '../ui/feedback.js';
import { copyField, field, form, input, submitButton, workButton } from '../ui/forms.js';
import { panel } from '../ui/page.js';
import { date } from '../ui/time.js';
import { accountPage, serverList } from './layout.js';
/** @import { ApiToken } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

/**
 * @param {ApiToken} token
 * @param {() => Promise<void>} reload
 */
function tokenRow({ id, name, createdAt }, reload) {
  const revoke = async () => {
    const consequence = ['Whatever uses ', userText(name), ' will stop working.'];
    if (!(await confirmFirst('Revoke this token?', consequence, 'Revoke'))) return;
    await send('DELETE', `/me/tokens/${id}`);
    await reload();
  };
  return [
    h('strong', { class: 'grow' }, userText(name)),
    h('span', { class: 'soft small' }, date(createdAt)),
    workButton('Revoke', revoke, { class: 'button danger', 'aria-label': `Revoke ${name}` }),
  ];
}

/** @param {Visit} visit */
export async function tokens(visit) {
  const list = await serverList('/me/tokens', tokenRow, 'None yet.', visit.signal);
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
  const create = async (values, element) => {
    const { token } = await send('POST', '/me/tokens', values);
    element.reset();
    const hint = 'It is shown only this once. Keep it as you would a password.';
    openSheet('Your new token', copyField('Token', token, hint));
    await list.reload();
  };
  const about = [
    'A token lets a program play as you. Send it as ',
    h('code', null, 'Authorization: Bearer TOKEN'),
    ' to the routes in the ',
    h('a', { href: '/api/v1/openapi.json' }, 'API description'),
    '.',
  ];
  const name = field('What is it for?', input('name', { maxlength: 80, autocomplete: 'off' }));
  return accountPage(
    visit,
    'API tokens',
    panel('Your tokens', list.element),
    panel(
      'New token',
      h('p', { class: 'soft' }, about),
      form(create, name, submitButton('Create the token')),
    ),
  );
}
