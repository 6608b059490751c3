// Where a player is told of their turns: by email, or by a webhook in one of several forms.

import { send } from '../api/client.js';
import { loadPausedChannels, session } from '../app/session.js';
import { fill, h, userText } from '../ui/dom.js';
import { confirmFirst, openSheet, toast } from '../ui/feedback.js';
import {
  checkbox,
  copyField,
  field,
  form,
  input,
  passwordInput,
  select,
  submitButton,
  workButton,
} from '../ui/forms.js';
import { panel } from '../ui/page.js';
import { channelName, kindTitle } from './channels.js';
import { accountPage, serverList } from './layout.js';
import { askWhichToKeep } from './paused-channels.js';

/** @typedef {import('./channels.js').Channel} Channel */

/** @type {Record<string, {label: string, hint: string}>} */
const KINDS = {
  email: {
    label: 'Email address',
    hint: 'You will be sent a link to verify it. It also lets you reset your password.',
  },
  ntfy: {
    label: 'Topic URL',
    hint: 'Push messages on your phone: subscribe to a topic in the ntfy app, and paste its URL.',
  },
  discord: {
    label: 'Webhook URL',
    hint: "Make one in the channel's settings, under Integrations.",
  },
  slack: { label: 'Webhook URL', hint: 'The URL of an incoming webhook.' },
  webhook: {
    label: 'Webhook URL',
    hint: 'Receives JSON, signed by the Standard Webhooks scheme.',
  },
};

const NOTICES = {
  turn: 'My turn',
  invitation: 'An invitation',
  deadline: 'A near deadline',
  end: "A game's end",
};

/** @param {Channel} channel */
function noticeBoxes({ id, notices }) {
  const boxes = Object.entries(NOTICES).map(([name, text]) =>
    checkbox(name, text, { checked: notices.includes(name) }),
  );
  const group = h(
    'fieldset',
    { class: 'notice-boxes' },
    h('legend', { class: 'visually-hidden' }, 'Tell me of'),
    boxes,
  );
  // One change at a time, so that the last one made is the last one stored.
  let saving = Promise.resolve();
  group.addEventListener('change', () => {
    const chosen = [...group.querySelectorAll('input')].filter(({ checked }) => checked);
    saving = saving
      .then(() => send('PATCH', `/me/channels/${id}`, { notices: chosen.map(({ name }) => name) }))
      .then(
        () => toast('Saved.'),
        (error) => toast(`Not saved. ${error.message}`, 'error'),
      );
  });
  return group;
}

/**
 * @param {Channel} channel
 * @param {() => Promise<void>} reload
 */
function channelRow(channel, reload) {
  const { id, kind, target, verified, paused, lastError } = channel;
  const isUnverified = kind === 'email' && !verified;
  const test = async () => {
    await send('POST', `/me/channels/${id}/test`);
    toast(isUnverified ? 'A new link is on its way.' : 'A test notice is on its way.');
  };
  const remove = async () => {
    const consequence = ['Nothing more will be sent to ', userText(target), '.'];
    if (!(await confirmFirst('Remove this channel?', consequence, 'Remove'))) return;
    await send('DELETE', `/me/channels/${id}`);
    await Promise.all([reload(), paused && loadPausedChannels()]);
  };
  return h(
    'div',
    { class: 'channel' },
    h('p', null, channelName(channel)),
    lastError && h('p', { class: 'form-error' }, 'The last notice failed: ', userText(lastError)),
    noticeBoxes(channel),
    h(
      'div',
      { class: 'button-row' },
      paused && workButton('Keep…', () => askWhichToKeep()),
      !paused && workButton(isUnverified ? 'Send the link again' : 'Send a test', test),
      workButton('Remove', remove, { class: 'button danger' }),
    ),
  );
}

/** @param {() => Promise<void>} reload */
function addForm(reload) {
  const kinds = Object.keys(KINDS).filter((kind) => kind !== 'email' || session.features.email);
  const kind = select(
    'kind',
    kinds.map((key) => [key, kindTitle(key)]),
    kinds[0],
  );
  const target = h('div', { class: 'stack' });
  const drawTarget = () => {
    const { label, hint } = KINDS[kind.value];
    const isEmail = kind.value === 'email';
    const needsPassword = isEmail && !session.user?.guest;
    fill(
      target,
      field(label, input('target', { type: isEmail ? 'email' : 'url' }), hint),
      needsPassword && field('Current password', passwordInput('currentPassword')),
    );
  };
  kind.addEventListener('change', drawTarget);
  drawTarget();

  const add = async (/** @type {Record<string, string>} */ values) => {
    const { secret } = await send('POST', '/me/channels', values);
    drawTarget();
    if (secret) {
      const hint = 'Your receiver checks signatures with it. It is shown only this once.';
      openSheet('Webhook added', copyField('Signing secret', secret, hint));
    } else toast(values.kind === 'email' ? 'Open the link that was just sent to you.' : 'Added.');
    await reload();
  };
  return form(add, [field('Send by', kind), target], submitButton('Add the channel'));
}

/** @type {import('../app/router.js').Screen} */
export async function notices(visit) {
  const none = 'None yet. Add one, and you need never check whether it is your turn.';
  const channels = await serverList('/me/channels', channelRow, none, visit.signal);
  const noEmail =
    'This server has no email set up, so it cannot send mail. The other channels work.';
  return accountPage(
    visit,
    'Notices',
    panel('Your channels', channels.element),
    panel(
      'Add a channel',
      !session.features.email && h('p', { class: 'note' }, noEmail),
      addForm(channels.reload),
    ),
  );
}
