// The choices that do not lie on the table: numbers, words, faces and seats.

import { button, stepper } from '../board/controls.js';
import { h, userText } from '../ui/dom.js';
import { capitalised } from '../ui/words.js';
import { itemPicture } from './items.js';
import { wordFor } from './log.js';
import { spaced } from './look.js';
import { itemLabel } from './names.js';
/** @import { Draft, Step } from './draft.js' */
/** @import { Scene } from './scene.js' */
/** @import { Choice, Item } from './types.js' */

/**
 * @typedef {object} Hands What the prompt's controls can do.
 * @property {(draft: Draft, change?: () => void) => void} work
 *   Settles on a decision, and changes it.
 * @property {(draft: Draft) => void} play
 * @property {() => void} cancel
 * @property {(text: string) => void} say
 */

/**
 * @param {Draft} draft
 * @param {Step} step
 * @param {string} title
 * @param {Hands} hands
 */
function drawStepper(draft, step, title, hands) {
  const { field, scale, chosen } = step;
  const numbers = scale?.map(Number).sort((a, b) => a - b);
  const now = numbers ? Number(chosen[0].value) : step.number;
  const [min = 0, max = 0] = numbers ? [numbers[0], numbers.at(-1)] : [field.min, field.max];
  /** @param {number} number */
  const set = (number) => hands.work(draft, () => {
    const wanted = numbers ? (numbers.find((each) => each >= number) ?? max) : number;
    const choice = field.choices.find(({ value }) => value === wanted);
    if (!choice) draft.setNumber(step, Math.round(number));
    else if (choice !== chosen[0]) draft.toggle(step, choice);
  });
  const less = numbers?.findLast((each) => each < now) ?? now - 1;
  const oninput = (/** @type {Event} */ { target }) => {
    const typed = /** @type {HTMLInputElement} */ (target).valueAsNumber;
    set(Number.isFinite(typed) ? typed : now);
  };
  // What was typed may have been out of the range.
  const onblur = (/** @type {Event} */ { target }) => {
    /** @type {HTMLInputElement} */ (target).value = String(now);
  };
  return stepper('kit-stepper',
    { label: `${title}: less`, take: now > min && (() => set(less)) },
    h('input', {
      type: 'number', inputmode: min < 0 ? null : 'numeric', min, max, value: now,
      'aria-label': title, oninput, onblur,
    }),
    { label: `${title}: more`, take: now < max && (() => set(now + 1)) });
}

/**
 * @param {Scene} scene
 * @param {Choice} choice
 */
function contentOf({ look, context }, { value, seat, isKey }) {
  if (seat !== undefined) return { content: context.seatLabel(seat) };
  const face = isKey ? look.face(String(value)) : undefined;
  if (!face) return { content: userText(capitalised(wordFor(value))) };
  /** @type {Item} */
  const item = { face: face.key, kind: face.kind === 'piece' ? 'piece' : undefined };
  return { content: itemPicture(item, look), label: itemLabel(item, look, context) };
}

/**
 * Null if all the step's choices lie on the table.
 * @param {Scene} scene
 * @param {Draft} draft
 * @param {Step} step
 * @param {Hands} hands
 */
export function drawTray(scene, draft, step, hands) {
  const { field, scale, chosen } = step;
  const title = capitalised(spaced(field.name));
  const isNumber = field.shape === 'range' || scale !== null;
  const buttons = field.choices.flatMap((choice, index) => {
    if (choice.at || isNumber) return [];
    const { content, label } = contentOf(scene, choice);
    const take = () => {
      if (!choice.barred) hands.work(draft, () => draft.toggle(step, choice));
      if (choice.barred ?? label) hands.say(choice.barred ?? label ?? '');
    };
    const name = label && h('span', { class: 'visually-hidden' }, label);
    return button(`${index}`, [content, name], take, {
      class: ['button', label && 'kit-face'],
      'aria-pressed': chosen.includes(choice),
      'aria-disabled': choice.barred ? true : null,
    });
  });
  if (!isNumber && buttons.length === 0) return null;
  const props = {
    class: ['kit-tray', !draft.steps.includes(step) && 'to-come'],
    key: field.name, role: 'group', 'aria-label': title, 'data-drafts': true,
  };
  return h('div', props,
    h('span', { class: 'soft' }, title),
    isNumber ? drawStepper(draft, step, title, hands) : buttons);
}
