// A tap means what was under the finger when the player decided. So a button takes no tap until it
// has stood in its place, with its words, for as long as deciding takes. That stops the second of
// a double tap, and a late one, from pressing whatever has come up meanwhile. What is within
// `data-drafts` only drafts a choice, which is seen and can be changed, so it takes every tap.

const DECIDING_MS = 400;
const FINGER_PX = 30;

/** @type {WeakMap<Element, {words: string, x: number, y: number}>} Each button as it last stood. */
const stood = new WeakMap();
/** @type {WeakMap<Element, number>} When a button, or a whole area, took on its present meaning. */
const newAt = new WeakMap();
/** @type {number | null} When the page changed, if the buttons have not been looked at since. */
let changedAt = null;
let pressedAt = 0;
/** @type {{target: Element, x: number, y: number, at: number} | null} */
let lastTap = null;

/**
 * Its words, and its centre in the layout, which scrolling and animation leave alone.
 * @param {HTMLElement} button
 */
function standingOf(button) {
  let [x, y] = [button.offsetWidth / 2, button.offsetHeight / 2];
  for (let box = button; box; box = /** @type {HTMLElement} */ (box.offsetParent)) {
    x += box.offsetLeft;
    y += box.offsetTop;
  }
  // One that is tapped over and over does the same each time, whatever its words say of the result.
  const words = button.hasAttribute('data-repeats') ? '' : button.ariaLabel ?? button.textContent;
  return { words: words ?? '', x, y };
}

function lookAtButtons() {
  if (changedAt === null) return;
  for (const button of document.querySelectorAll('button')) {
    const before = stood.get(button);
    const now = standingOf(button);
    const isSame =
      before?.words === now.words &&
      Math.abs(before.x - now.x) < button.offsetWidth / 2 &&
      Math.abs(before.y - now.y) < button.offsetHeight / 2;
    if (!isSame) newAt.set(button, changedAt);
    stood.set(button, now);
  }
  changedAt = null;
}

function notePageChange() {
  if (changedAt === null) requestAnimationFrame(lookAtButtons);
  changedAt = performance.now();
}

function notePress() {
  pressedAt = performance.now();
  lookAtButtons();
  // What has moved with no change to the page, as on turning the phone, did so in plain sight.
  for (const button of document.querySelectorAll('button')) stood.set(button, standingOf(button));
}

/**
 * Whether the first tap of two has taken its target away, and laid bare what was under it.
 * @param {MouseEvent} event
 */
function fallsThrough({ clientX, clientY }) {
  if (!lastTap || pressedAt - lastTap.at >= DECIDING_MS) return false;
  const isSameSpot = Math.hypot(clientX - lastTap.x, clientY - lastTap.y) < FINGER_PX;
  return isSameSpot && !lastTap.target.checkVisibility();
}

/** @param {MouseEvent} event */
function judgeClick(event) {
  const { target } = event;
  // A click with no count comes from a key or a screen reader, which follow the focus.
  if (event.detail === 0 || !(target instanceof Element)) return;
  lookAtButtons();
  const decidedAt = pressedAt - DECIDING_MS;
  const isLate = event
    .composedPath()
    .some((part) => (newAt.get(/** @type {Element} */ (part)) ?? -Infinity) > decidedAt);
  if ((isLate && !target.closest('[data-drafts]')) || fallsThrough(event)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else {
    lastTap = {
      target: target.closest('button') ?? target,
      x: event.clientX,
      y: event.clientY,
      at: pressedAt,
    };
  }
}

/**
 * For an area that looks as it did and means something else, as a board does in a new turn.
 * @param {Element} area
 */
export function renew(area) {
  newAt.set(area, performance.now());
}

/** The last tap has played a move, so another needs a new decision, unless it is `data-repeats`. */
export function spendTap() {
  if (lastTap?.target.matches('button:not([data-repeats])')) renew(lastTap.target);
}

export function guardTaps() {
  new MutationObserver(notePageChange).observe(document.body, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ['aria-label', 'hidden'],
  });
  const first = { capture: true };
  addEventListener('pointerdown', notePress, first);
  addEventListener('click', judgeClick, first);
  // Enter, held down, would press each button that is given the focus.
  addEventListener('keydown', (event) => {
    if (event.repeat && event.key === 'Enter' && event.target instanceof HTMLButtonElement) {
      event.preventDefault();
    }
  }, first);
}
