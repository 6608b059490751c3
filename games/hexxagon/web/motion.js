// A move, played out: the piece arrives, and then its neighbours turn over one by one.

import { alongArc, stone } from './art.js';
/** @import { Cell } from './cells.js' */

const CLONE_MS = 260;
const JUMP_MS = 420;
const TURN_MS = 160;
const STAGGER_MS = 45;
const JUMP_FRAMES = 10;

/**
 * @param {Element} piece
 * @param {Cell} from
 * @param {Cell} to
 * @param {boolean} isJump
 * @returns {number} How long it takes, in milliseconds.
 */
export function arrive(piece, from, to, isJump) {
  /** @type {(at: number[], scale: number) => Keyframe} */
  const frame = ([x, y], scale) => ({
    transform: `translate(${x - to.center[0]}px, ${y - to.center[1]}px) scale(${scale})`,
  });
  const frames = isJump
    ? Array.from({ length: JUMP_FRAMES + 1 }, (_, step) => {
        const share = step / JUMP_FRAMES;
        return frame(alongArc(from.center, to.center, share), 1 + 0.35 * Math.sin(share * Math.PI));
      })
    : [frame(from.center, 0.5), frame(to.center, 1)];
  const duration = isJump ? JUMP_MS : CLONE_MS;
  piece.animate(frames, { duration, easing: 'ease-in-out' });
  return duration;
}

/**
 * The old owner's face narrows to nothing, and the new one widens, like a coin turning.
 * @param {Element} piece
 * @param {number} oldSeat
 * @param {number} after Milliseconds to wait.
 * @param {number} place Its place among those that turn.
 */
export function turnOver(piece, oldSeat, after, place) {
  const face = /** @type {Element} */ (piece.querySelector('.hexx-stone'));
  const oldFace = stone(oldSeat);
  const delay = after + place * STAGGER_MS;
  face.after(oldFace);
  const leaving = oldFace.animate({ transform: ['scaleX(1)', 'scaleX(0)'] },
    { delay, duration: TURN_MS, easing: 'ease-in', fill: 'forwards' });
  leaving.addEventListener('finish', () => oldFace.remove());
  face.animate({ transform: ['scaleX(0)', 'scaleX(1)'] },
    { delay: delay + TURN_MS, duration: TURN_MS, easing: 'ease-out', fill: 'backwards' });
}
