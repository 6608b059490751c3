// How a drawing is fitted into a window whose top left corner is taken by buttons.

/** @import { Box, Point } from './outlines.js' */

/**
 * @typedef {{size: Point, corner: Point}} Frame The window's size, and how far the buttons reach.
 * @typedef {{scale: number, offset: Point}} Framing
 */

/**
 * The largest view of a box in which the buttons cover none of its parts, centred if it can be.
 * @param {Box} box
 * @param {Box[]} parts
 * @param {Frame} frame
 * @returns {Framing}
 */
export function wholeView(box, parts, { size: [width, height], corner }) {
  const { left, top, right, bottom } = box;
  const scale = Math.min(
    width / (right - left),
    height / (bottom - top),
    // Each part must fit either beside the buttons or below them.
    ...parts.map((part) => Math.max(
      (width - corner[0]) / (right - part.left),
      (height - corner[1]) / (bottom - part.top))),
  );
  const spareX = (width - (right - left) * scale) / 2;
  const spareY = (height - (bottom - top) * scale) / 2;
  const [x, y] = [spareX - left * scale, spareY - top * scale];
  /** @type {(overlap: number, spare: number) => number} */
  const shareOf = (overlap, spare) => (overlap < 0.01 ? 0 : overlap / Math.max(spare, 0.001));
  // How far it must go from the centre towards the far corner, from 0 to 1.
  const shift = Math.max(...parts.map((part) => Math.min(
    shareOf(corner[0] - x - part.left * scale, spareX),
    shareOf(corner[1] - y - part.top * scale, spareY))));
  return { scale, offset: [x + shift * spareX, y + shift * spareY] };
}

/**
 * The nearest offset at which a box is in the window and out from under the buttons.
 * @param {Box} box
 * @param {Framing} framing
 * @param {Frame} frame
 * @returns {Point}
 */
export function offsetShowing({ left, top, right, bottom }, { scale, offset }, { size, corner }) {
  const x = Math.max(-left * scale, Math.min(size[0] - right * scale, offset[0]));
  const y = Math.max(-top * scale, Math.min(size[1] - bottom * scale, offset[1]));
  const [beside, below] = [corner[0] - left * scale, corner[1] - top * scale];
  if (x >= beside || y >= below) return [x, y];
  const isRoomBeside = beside + right * scale <= size[0] + 1;
  return isRoomBeside ? [beside, y] : [x, below];
}

/**
 * Keeps the drawing over the window, but lets it be pulled out from under the buttons.
 * @param {Box} box
 * @param {Framing} framing
 * @param {Frame} frame
 * @returns {Point}
 */
export function offsetWithin({ left, top, right, bottom }, { scale, offset }, { size, corner }) {
  /** @type {(axis: number, start: number, end: number) => number} */
  const clamp = (axis, start, end) => {
    const centred = (size[axis] - (start + end) * scale) / 2;
    const least = Math.min(centred, size[axis] - end * scale);
    const most = Math.max(centred, corner[axis] - start * scale);
    return Math.max(least, Math.min(most, offset[axis]));
  };
  return [clamp(0, left, right), clamp(1, top, bottom)];
}
