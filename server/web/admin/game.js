// One game: its seats and repairs, which show no secrets, and then the inspector and the chat.

import { Refusal, get, send } from '../api/client.js';
import { loadRulesets, rulesetName } from '../app/session.js';
import { clockTerms, seatClock } from '../table/facts.js';
import { outcome } from '../table/sentences.js';
import { fill, h, userText } from '../ui/dom.js';
import { download } from '../ui/download.js';
import { workButton } from '../ui/forms.js';
import { panel } from '../ui/page.js';
import { seatLabel, seatName } from '../ui/seats.js';
import { ago, dateAndTime } from '../ui/time.js';
import { auditRecords } from './audit.js';
import { statusTag } from './games.js';
import { inspector } from './inspector.js';
import { adminPage, askAndAct, facts, reasonField, record, records, userLink } from './layout.js';
import { askToAbort, askToExtend, askToReplace, askToRewind } from './repairs.js';
/** @import { AdminGame as Game, ChatLine, Seat } from '../api/types.js' */
/** @import { Visit } from '../app/router.js' */

/**
 * As a spectator sees it, so that an admin who plays can make a repair without looking.
 * @param {Visit} visit
 * @returns {Promise<Game>}
 */
function loadGame({ id, signal }) {
  return get(`/games/${id}`, signal).catch((error) => {
    if (error instanceof Refusal && error.code === 'damaged')
      return get(`/admin/games/${id}`, signal);
    throw error;
  });
}

/**
 * @param {Game} game
 * @param {Seat} seat
 * @param {string[]} levels
 */
function seatRow(game, seat, levels) {
  const name = seatName(game, seat.seat);
  const label = seatLabel(seat.seat, name);
  const isInPlay = game.status === 'active' && seat.playing && !game.damaged;
  const isToMove = game.toMove.includes(seat.seat);
  const hasClock =
    seat.kind === 'human' && !seat.covered && game.clock && (isToMove || game.clock.bankSeconds);
  return record(
    seat.userId && seat.userId !== 'admin'
      ? h('a', { href: `/admin/users/${seat.userId}` }, label)
      : label,
    [isToMove && 'to move', seat.kind === 'invite' && 'invited', seatClock(game, seat)],
    isInPlay &&
    h(
      'div',
      { class: 'button-row' },
      hasClock &&
      workButton('Add time', () => askToExtend(game, seat.seat), {
        'aria-label': `Add time for ${name}`,
      }),
      workButton('Replace', () => askToReplace(game, seat.seat, levels), {
        'aria-label': `Replace ${name}`,
      }),
    ),
  );
}

/**
 * @param {Visit} visit
 * @param {Game} game
 */
function buttons(visit, game) {
  const isLive = game.status === 'open' || game.status === 'active';
  const rewind = () => askToRewind(game, Number(visit.query.get('version')) || game.version);
  return h(
    'div',
    { class: 'button-row' },
    !game.damaged && h('a', { class: 'button', href: `/games/${game.id}` }, 'Go to the table'),
    workButton('Export', () => download(`/admin/games/${game.id}/export`)),
    game.status === 'open'
      ? workButton('Keep it open', () => askToExtend(game))
      : workButton('Rewind', rewind),
    isLive && workButton('Call it off', () => askToAbort(game), { class: 'button danger' }),
  );
}

/** @param {Visit} visit */
function chatPanel({ id, signal }) {
  const path = `/admin/games/${id}/chat`;
  /** @param {ChatLine} line */
  const row = ({ id: number, userId, name, text, at }) => {
    const sheet = {
      title: 'Remove this message',
      about: userText(text),
      verb: 'Remove',
      isHarsh: true,
    };
    const remove = () =>
      askAndAct({ ...sheet, fields: reasonField('For the audit log.') }, async (values) => {
        await send('DELETE', `${path}/${number}`, values);
        return () => document.getElementById('read-chat')?.click();
      });
    const props = { class: 'button danger', 'aria-label': `Remove message ${number}` };
    return record(
      userText(text),
      [userId && userLink(userId, name), ago(at)],
      workButton('Remove', remove, props),
    );
  };
  /** @type {() => Promise<void>} */
  const read = async () =>
    fill(place, await records(path, (lines) => lines.map(row), 'Nothing has been said.', signal));
  const place = h(
    'div',
    { class: 'stack' },
    h(
      'p',
      { class: 'soft' },
      'The players write it for each other. Reading it goes in the audit log.',
    ),
    h('div', { class: 'button-row' }, workButton('Read the chat', read, { id: 'read-chat' })),
  );
  return panel('Chat', place);
}

/** @param {Visit} visit */
export async function game(visit) {
  const [shown, rulesets, notes] = await Promise.all([
    loadGame(visit),
    loadRulesets(),
    auditRecords({ game: visit.id }, visit.signal),
  ]);
  const kind = rulesetName(rulesets, shown.ruleset);
  const levels = rulesets.find(({ id }) => id === shown.ruleset)?.botLevels ?? [];
  const about = facts([
    ['Status', statusTag(shown)],
    ['Result', shown.result && outcome(shown.result, (seat) => userText(seatName(shown, seat)))],
    ['Game', `${kind}, ${shown.visibility}, ${shown.rated ? '' : 'un'}rated`],
    ['Clock', clockTerms(shown.clock)],
    ['Made', dateAndTime(shown.createdAt)],
    ['Open until', shown.expiresAt && dateAndTime(shown.expiresAt)],
    ['Version', [shown.version, ', ', ago(shown.updatedAt)]],
  ]);
  const damage = "This game's record is damaged. Export it first, then rewind it or call it off.";
  return adminPage(
    visit,
    shown.name ?? kind,
    shown.damaged && h('p', { class: 'note' }, damage),
    h(
      'div',
      { class: 'columns even' },
      panel('The table', about, buttons(visit, shown)),
      panel(
        'Seats',
        h(
          'ul',
          { class: 'rows records' },
          shown.seats.map((seat) => seatRow(shown, seat, levels)),
        ),
      ),
    ),
    panel('Inspect', inspector(visit, shown)),
    h('div', { class: 'columns even' }, chatPanel(visit), panel('What admins did', notes)),
  );
}
