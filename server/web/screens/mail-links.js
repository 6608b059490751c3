// The pages that mails link to. Each waits for a press, since mail filters open links too.

import { askWhichToKeep } from '../account/paused-channels.js';
import { send } from '../api/client.js';
import { navigate } from '../app/router.js';
import { logIn } from '../app/session.js';
import { fill, h } from '../ui/dom.js';
import { toast } from '../ui/feedback.js';
import { form, newPasswordField, submitButton } from '../ui/forms.js';
import { messagePage } from '../ui/page.js';
import { formPage } from './log-in.js';
/** @import { Screen } from '../app/router.js' */

/**
 * @param {string} path
 * @param {Record<'title' | 'question' | 'verb' | 'doneTitle' | 'done', string>} words
 * @returns {Screen}
 */
function confirmation(path, { title, question, verb, doneTitle, done }) {
  return (visit) => {
    const confirm = async () => {
      await send('POST', path, { token: visit.query.get('token') ?? '' });
      const onward = h('a', { class: 'button', href: '/account/notices' }, 'Choose your notices');
      fill(root, messagePage(visit, 'check', doneTitle, done, onward));
      onward.focus();
    };
    const page = formPage(visit, title, form(confirm, h('p', null, question), submitButton(verb)));
    const root = h('div', null, page);
    return root;
  };
}

export const verify = confirmation('/email/verify', {
  title: 'Verify your address',
  question: 'Confirm that Turnkeep may write to this address about your games.',
  verb: 'Verify',
  doneTitle: 'Address verified',
  done: 'Notices will reach you there, and you can use it to reset your password.',
});

export const unsubscribe = confirmation('/email/unsubscribe', {
  title: 'Unsubscribe',
  question: 'Stop the notices that Turnkeep sends to this address?',
  verb: 'Unsubscribe',
  doneTitle: 'Unsubscribed',
  done: 'No more notices will be sent to this address. Your games go on.',
});

/** @type {Screen} */
export function resetPassword(visit) {
  const reset = async (/** @type {Record<string, string>} */ { password }) => {
    const token = visit.query.get('token') ?? '';
    await logIn('/password-resets/confirm', { token, password });
    await navigate('/', { replace: true });
    toast('Your password is changed, and you are logged in.');
    await askWhichToKeep(password);
  };
  const another = h('a', { class: 'button quiet', href: '/forgot' }, 'Ask for a new link');
  const buttons = [submitButton('Set the password'), another];
  const resetForm = form(reset, newPasswordField('New password'), buttons);
  return formPage(visit, 'Choose a new password', resetForm);
}
