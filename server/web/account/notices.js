// Where a player is told of their turns: by push, by email, or by one of several kinds of webhook.

import { get, send } from '../api/client.js';
import { session } from '../app/session.js';
import { reportTimeZone } from '../app/time-zone.js';
import { OBSTACLES, pushButton } from '../push/button.js';
import { checkPush, push, pushObstacle, removeChannel } from '../push/subscription.js';
import { h, userText } from '../ui/dom.js';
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
import { patch } from '../ui/patch.js';
import { dateAndTime } from '../ui/time.js';
import { ChannelList } from './channel-list.js';
import { channelName, kindTitle } from './channels.js';
import { accountPage } from './layout.js';
import { askWhichToKeep, loadPausedChannels } from './paused-channels.js';
import { quietHoursPanel } from './quiet-hours.js';
/** @import { Channel, Me } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

/** @type {Record<string, {label: string, hint: string}>} */
const KINDS = {
  email: {
    label: 'Email address',
    hint: 'You will be sent a link to verify it. It also lets you reset your password.',
  },
  ntfy: {
    label: 'Topic URL',
    hint: 'Subscribe to a topic in the ntfy app, and paste its URL.',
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
  chat: 'Chat',
};

/**
 * What has become of the last message, as the server tells it.
 * @param {Channel} channel
 * @param {boolean} wasTested On this visit.
 */
function deliveryNote({ verified, paused, test, lastError }, wasTested) {
  const note = (/** @type {string} */ text) => h('p', { class: 'note' }, text);
  if (test === 'waiting') return note(verified ? 'Sending a test notice…' : 'Sending the link…');
  if (lastError) {
    const failed = verified ? 'The last notice failed: ' : 'The link could not be sent: ';
    const outlook = test === 'retrying' && ' The server will try again.';
    return h('p', { class: 'form-error' }, failed, userText(lastError), outlook);
  }
  if (paused) return null;
  if (!verified) return note('A link was sent to this address. Open it to verify the address.');
  return wasTested && note('The test notice was sent.');
}

/**
 * @param {Channel} channel
 * @param {ChannelList} list
 */
function noticeBoxes(channel, list) {
  const chosen = list.noticesOf(channel);
  const boxes = Object.entries(NOTICES).map(([name, text]) => {
    const checked = chosen.includes(name);
    const toggled = checked ? chosen.filter((other) => other !== name) : [...chosen, name];
    return checkbox(name, text, { checked, onchange: () => list.choose(channel, toggled) });
  });
  return h(
    'fieldset',
    { class: 'notice-boxes' },
    h('legend', { class: 'visually-hidden' }, 'Tell me of'),
    boxes,
  );
}

/** @param {Channel} channel */
function testVerb({ verified, lastError }) {
  if (!verified) return 'Send the link again';
  return lastError ? 'Send another test' : 'Send a test';
}

/**
 * @param {Channel} channel
 * @param {ChannelList} list
 */
function channelRow(channel, list) {
  const { id, kind, target, paused, createdAt } = channel;
  const remove = async () => {
    const consequence = kind === 'push'
      ? 'The device will get no more notifications, until you ask for them on it again.'
      : ['Nothing more will be sent to ', userText(target), '.'];
    if (!(await confirmFirst('Remove this channel?', consequence, 'Remove'))) return;
    await removeChannel(channel);
    await Promise.all([list.load(), paused && loadPausedChannels()]);
  };
  return h('li', { key: id }, h('div', { class: 'channel' },
    h('p', null, channelName(channel)),
    kind === 'push' && h('p', { class: 'soft small' }, `Added ${dateAndTime(createdAt)}`),
    h('div', { role: 'status' }, deliveryNote(channel, list.tested.has(id))),
    noticeBoxes(channel, list),
    h(
      'div',
      { class: 'button-row' },
      paused && workButton('Keep…', () => askWhichToKeep()),
      !paused && workButton(testVerb(channel), () => list.test(channel), { key: 'test' }),
      workButton('Remove', remove, { class: 'button danger' }),
    )));
}

/**
 * @param {string[]} kinds
 * @param {string} kind
 * @param {(kind: string) => void} onChoose
 * @param {ChannelList} list
 */
function addForm(kinds, kind, onChoose, list) {
  /** @type {(values: Record<string, string>, element: HTMLFormElement) => Promise<void>} */
  const add = async (values, element) => {
    const { secret } = await send('POST', '/me/channels', values);
    element.reset();
    if (secret) {
      const hint = 'Your receiver checks signatures with it. It is shown only this once.';
      openSheet('Webhook added', copyField('Signing secret', secret, hint));
    } else toast('Added.');
    await list.load();
    // The new row says what becomes of its link, and on a phone it is out of sight.
    document.querySelector('li:last-child > .channel')?.scrollIntoView({ block: 'nearest' });
  };
  const onchange = (/** @type {{target: HTMLSelectElement}} */ { target }) =>
    onChoose(target.value);
  const { label, hint } = KINDS[kind];
  const isEmail = kind === 'email';
  const fields = [
    field('Send by', select('kind', kinds.map((key) => [key, kindTitle(key)]), kind, { onchange })),
    field(label, input('target', { type: isEmail ? 'email' : 'url' }), hint),
    isEmail && !session.user?.guest && field('Current password', passwordInput('currentPassword')),
  ];
  return form(add, fields, submitButton('Add the channel'));
}

/** @param {ChannelList} list */
function devicePanel(list) {
  const obstacle = pushObstacle();
  const channel = list.channels.find(({ thisDevice }) => thisDevice);
  if (channel && push.channel && !obstacle) {
    const state = channel.paused
      ? 'Notifications on this device are paused until you keep its channel, below.'
      : 'Notifications are on for this device. Choose below what they tell you of.';
    return panel('This device', h('p', null, state));
  }
  const about = 'Get a notification here when a game needs you, even with Turnkeep closed.';
  return panel('This device',
    obstacle ? h('p', { class: 'note' }, OBSTACLES[obstacle].why) : h('p', null, about),
    (!obstacle || OBSTACLES[obstacle].steps) && h('div', null, pushButton()));
}

/** @param {Visit} visit */
export async function notices(visit) {
  const none = 'None yet. Add one, and you need never check whether it is your turn.';
  const noEmail =
    'This server has no email set up, so it cannot send mail. The other channels work.';
  const element = h('div');
  const list = new ChannelList(visit.signal, draw);
  const kinds = Object.keys(KINDS).filter((key) => key !== 'email' || session.features.email);
  let [kind] = kinds;
  /** @type {Me | undefined} */
  let me;
  const pushState = () => `${push.channel?.id} ${pushObstacle()}`;
  let drawnPushState = '';

  /** @param {Me} changed */
  function showMe(changed) {
    me = changed;
    draw();
  }

  /** @param {string} chosen */
  function chooseKind(chosen) {
    kind = chosen;
    draw();
  }

  function draw() {
    drawnPushState = pushState();
    const rows = list.channels.map((channel) => channelRow(channel, list));
    patch(element, accountPage(
      visit,
      'Notices',
      devicePanel(list),
      panel('Your channels',
        h('ul', { class: 'rows' }, rows.length > 0 ? rows : h('li', { class: 'soft' }, none))),
      panel('Add a channel',
        !session.features.email && h('p', { class: 'note' }, noEmail),
        addForm(kinds, kind, chooseKind, list)),
      me && quietHoursPanel(me, showMe),
    ));
  }

  function followPush() {
    const isListed = list.channels.some(({ id, paused }) => id === push.channel?.id && !paused);
    if (push.channel && !isListed) list.load().catch(() => {});
    // A check that finds nothing new must not wipe a refusal from a form.
    else if (pushState() !== drawnPushState) draw();
  }

  const account = reportTimeZone().then(() => get('/me', visit.signal));
  await Promise.all([list.load(), account.then(showMe)]);
  push.addEventListener('change', followPush, { signal: visit.signal });
  // Not waited for, since a push service may be slow to answer.
  checkPush();
  return element;
}
