const NEAR_END_PX = 40;

/**
 * Keeps a box scrolled to the end of its growing content, unless the reader has scrolled up.
 * @param {HTMLElement} box
 * @param {HTMLElement} content
 */
export function stickToEnd(box, content) {
  let isAtEnd = true;
  let lastTop = 0;
  box.addEventListener('scroll', () => {
    if (box.scrollHeight - box.scrollTop - box.clientHeight < NEAR_END_PX) isAtEnd = true;
    else if (box.scrollTop < lastTop) isAtEnd = false;
    lastTop = box.scrollTop;
  });
  const observer = new ResizeObserver(() => {
    // A box that was hidden opens at its end.
    if (box.clientHeight === 0) [isAtEnd, lastTop] = [true, 0];
    if (isAtEnd) box.scrollTop = box.scrollHeight;
  });
  observer.observe(box);
  observer.observe(content);
}
