// A pile that is not on a mat: as a row, a stack, a trick or only a count.

import { h, userText } from '../ui/dom.js';
import { openSheet } from '../ui/feedback.js';
import { icon } from '../ui/icons.js';
import { capitalised } from '../ui/words.js';
import { isHidden, itemKey } from './holders.js';
import { isCard, itemPicture } from './items.js';
import { holderName, itemLabel } from './names.js';
import { classesFor, targetProps } from './scene.js';
/** @import { Props } from '../ui/dom.js' */
/** @import { Scene } from './scene.js' */
/** @import { Item, Pile } from './types.js' */

const TOUCH = 44;
const SMALL_BELOW = 44;
const SHARED_ROW_MAX = 8;
const SEATS_ROW_MAX = 6;
const SIZE_LEAST = 26;
const GAP = 5;
/** @type {Record<string, number>} */
const SIZES = { small: 0.62, normal: 1, large: 1.3 };

/**
 * How wide a card of the usual size is.
 * @param {Scene} scene
 */
export function cardWidth({ width, height, zoom, look }) {
  const scale = look.kit.faces.some(({ kind }) => kind === 'card') ? 1.25 : 1;
  return zoom * scale * Math.max(48, Math.min(width / 6.2, height / 10, 92));
}

/**
 * @param {Scene} scene
 * @param {Pile} pile
 */
function offeredIn({ targets }, { id, items }) {
  return items.map((_, index) => index).filter((index) => targets.has(itemKey(id, index)));
}

/**
 * Whatever can be chosen is laid out, however the pile is usually shown.
 * @param {Scene} scene
 * @param {Pile} pile
 */
function formOf(scene, pile) {
  const { id, name, seat, kind, items } = pile;
  const isLong = items.length > (seat === null ? SHARED_ROW_MAX : SEATS_ROW_MAX);
  const isHeld = seat !== null && seat === scene.game.you && pile.seenBy === 'owner';
  const isStack = kind === 'cards' && (items.every(isHidden) || (isLong && !isHeld));
  const usual = kind === 'secret' ? 'count' : isStack ? 'stack' : 'row';
  const form = scene.look.pile(name).as ?? usual;
  const offered = offeredIn(scene, pile);
  const isBuried = offered.some((index) => index < items.length - 1);
  if (form === 'trick' || (form === 'stack' && !isBuried)) return form;
  if (offered.length > 0) return 'row';
  return form !== 'row' && scene.targets.has(id) ? 'stack' : form;
}

/**
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {number} index
 * @param {number} size
 * @param {Props} [props]
 */
function drawOne(scene, { id, items }, index, size, props) {
  const [key, item] = [itemKey(id, index), items[index]];
  const label = itemLabel(item, scene.look, scene.context);
  const twins = items.slice(0, index).filter(({ face }) => face === item.face).length;
  const isSealed = scene.marks.get(key) === 'sealed';
  const target = targetProps(scene, key, null);
  const still = {
    role: 'img',
    'aria-label': isSealed ? `${label}, chosen` : label,
    onclick: () => scene.inspect(item),
  };
  return h('div',
    {
      class: ['kit-item', !isCard(item) && 'round', ...classesFor(scene, key)],
      key: `${item.face} ${twins}`,
      'data-at': key,
      ...(target ?? still),
      ...props,
    },
    itemPicture(item, scene.look, size < SMALL_BELOW),
    target && h('span', { class: 'visually-hidden' }, label),
    isSealed && h('span', { class: 'kit-tick' }, icon('check')));
}

/**
 * Cards overlap as far as they can still be read and tapped, and then take more rows.
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {number} size
 * @param {number} room
 */
function drawRow(scene, pile, size, room) {
  const { look } = scene;
  const { items, name, seenBy } = pile;
  const { sort = seenBy === 'owner' ? undefined : false } = look.pile(name);
  const canOverlap = items.every((item) => isCard(item) && !look.faces.has(item.face ?? ''));
  const isTapped = seenBy === 'owner' || offeredIn(scene, pile).length > 0;
  const showing = size * (!canOverlap ? 0.8 : size < SMALL_BELOW ? 0.66 : 0.36);
  const least = Math.max(showing, isTapped && size >= TOUCH ? TOUCH : 0);
  const most = Math.max(1, 1 + Math.floor((room - size) / (isCard(items[0]) ? least : size + GAP)));
  const columns = Math.ceil(items.length / Math.ceil(items.length / most));
  const step = Math.min(size + GAP, (room - size) / Math.max(1, columns - 1));
  const style = { 'grid-template-columns': `${`${step}px `.repeat(columns - 1)}${size}px` };
  return h('div',
    { class: ['kit-row', canOverlap && 'overlaps', size < SMALL_BELOW && 'tiny'], style },
    look.sorted(items, sort).map(({ index }) => drawOne(scene, pile, index, size)));
}

/**
 * Each card lies toward its owner, with the viewer at the bottom.
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {number} size
 * @param {number} room
 */
function drawTrick(scene, pile, size, room) {
  const { seatCount } = scene.context;
  const spread = Math.max(0.5, Math.min(1.08, (room / size - 1) / 2));
  return h('div', { class: 'kit-trick', style: { '--spread': spread } },
    pile.items.map(({ owner }, index) => {
      const angle = (2 * Math.PI * ((owner ?? index) - (scene.game.you ?? 0))) / seatCount;
      const style = { '--x': -Math.sin(angle).toFixed(3), '--y': Math.cos(angle).toFixed(3) };
      return drawOne(scene, pile, index, size, { style });
    }));
}

/**
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {boolean} isAside In another player's place, where there is little room.
 */
function sizeOf(scene, pile, isAside) {
  const { name, seat, seenBy, kind, items } = pile;
  const isMinor = seat !== null && seenBy !== 'owner' && kind === 'cards';
  const { size = isMinor ? 'small' : 'normal' } = scene.look.pile(name);
  const isHand = seat !== null && seenBy === 'owner';
  const scale = !isAside ? SIZES[size] : size === 'large' && !isHand ? 1 : SIZES.small;
  const hasCards = items.length > 0
    ? items.some(isCard)
    : kind === 'cards' && !scene.look.hasPieces;
  const isTarget = scene.targets.has(pile.id) || offeredIn(scene, pile).length > 0;
  const least = isTarget || (isHand && !isAside && hasCards) ? TOUCH : SIZE_LEAST;
  const width = cardWidth(scene) * scale * (hasCards ? 1 : 0.75);
  return { isRound: !hasCards, size: Math.round(Math.max(least, width)) };
}

/**
 * A secret is a die to the rules, and a word to the players.
 * @param {Item | undefined} secret
 */
function secretText(secret) {
  return secret?.value === undefined ? 'hidden' : userText(String(secret.value ?? 'not set'));
}

/**
 * @param {Scene} scene
 * @param {Pile} pile
 * @param {{room: number, isAside?: boolean}} where `room` is in pixels.
 */
export function drawPile(scene, pile, { room, isAside = false }) {
  const { look, context } = scene;
  const { id, name, items } = pile;
  const form = formOf(scene, pile);
  if (form === 'none') return null;
  const { size, isRound } = sizeOf(scene, pile, isAside);
  const label = capitalised(holderName(id, look, context));
  const target = targetProps(scene, id, label);
  const count = h('b', null, pile.kind === 'secret' ? secretText(items[0]) : items.length);
  const title = look.pile(name).title !== false && userText(look.pileTitle(name));
  const props = { key: id, role: 'group', 'aria-label': label, 'data-at': id };
  if (form === 'count') return h('div', { class: 'kit-counter', ...props }, title, ' ', count);

  const drawItems = () => {
    if (form === 'trick') return drawTrick(scene, pile, size, room);
    if (items.length === 0) return h('div', { class: ['kit-slot', isRound && 'round'] });
    if (form === 'row') return drawRow(scene, pile, size, room);
    return h('div', { class: ['kit-stack', items.length > 1 && !isRound && 'deep'] },
      drawOne(scene, pile, items.length - 1, size),
      items.length > 1 && h('span', { class: 'kit-count' }, items.length));
  };
  const isBuried = form === 'stack' && !items.slice(0, -1).every(isHidden);
  const mayBrowse = isBuried && !target && offeredIn(scene, pile).length === 0;
  const classes = ['kit-pile', `as-${form}`, scene.marks.get(id)];
  return h('div', { class: classes, style: { '--size': `${size}px` }, ...props },
    drawItems(),
    title && h('span', { class: 'kit-title' }, title),
    target && h('div', { class: ['kit-cover', ...classesFor(scene, id)], ...target }),
    mayBrowse && h('button', {
      class: 'kit-cover kit-browse',
      'aria-label': `Look through ${holderName(id, look, context)}`,
      onclick: () => browse(scene, label, items),
    }));
}

/**
 * Shows all of a stack, from the top down.
 * @param {Scene} scene
 * @param {string} title
 * @param {Item[]} items
 */
function browse({ look, context }, title, items) {
  openSheet(title, h('ol', { class: 'kit-spread' }, items.toReversed().map((item) =>
    h('li', null,
      itemPicture(item, look),
      h('span', { class: 'visually-hidden' }, itemLabel(item, look, context))))));
}
