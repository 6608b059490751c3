// A button that is replaced while it is held down never gets its click. So a board that redraws
// when replies arrive must wait for the press to end.

/**
 * @param {() => void} draw
 * @param {AbortSignal} signal
 * @returns {() => void} Draws now, or once no button is held down.
 */
export function betweenPresses(draw, signal) {
  let isHeld = false;
  let isDue = false;

  function request() {
    isDue = isHeld;
    if (!isHeld) draw();
  }

  function release() {
    isHeld = false;
    // The click comes straight after the release.
    setTimeout(() => isDue && request());
  }

  document.addEventListener('pointerdown', ({ target }) => {
    isHeld = target instanceof Element && !!target.closest('button');
  }, { signal });
  for (const type of ['pointerup', 'pointercancel', 'contextmenu', 'keydown', 'blur']) {
    window.addEventListener(type, release, { signal });
  }
  return request;
}
