// Builds elements. A string child is always text, so nothing that a user wrote can become markup.

/**
 * @typedef {Node | string | number | boolean | null | undefined} Leaf
 * @typedef {{readonly [index: number]: Child, flat: Function}} List
 *   An array, spelt so because a JSDoc type cannot be an array of itself.
 * @typedef {Leaf | List} Child
 *   Booleans, null and undefined draw nothing, which allows `condition && element`.
 * @typedef {Record<string, any>} Props
 *   Attributes by their HTML names; false, null and undefined leave one out, except that aria-*
 *   takes "true" and "false". `class` may be a list with gaps, `style` is an object of CSS
 *   properties, and `onclick` and its like are listeners.
 */

/**
 * @param {Child[]} children
 * @returns {(Node | string)[]}
 */
function toNodes(children) {
  return /** @type {unknown[]} */ (children)
    .flat(Infinity)
    .filter((child) => child !== null && child !== undefined && typeof child !== 'boolean')
    .map((child) => (child instanceof Node ? child : String(child)));
}

/**
 * @template {HTMLElement | SVGElement} T
 * @param {T} element
 * @param {Props | null} props
 */
export function setProps(element, props) {
  for (const [name, value] of Object.entries(props ?? {})) {
    if (value === null || value === undefined) element.removeAttribute(name);
    else if (name.startsWith('aria-')) element.setAttribute(name, String(value));
    else if (value === false) element.removeAttribute(name);
    else if (name.startsWith('on')) element.addEventListener(name.slice(2), value);
    else if (name === 'class') element.setAttribute(name, [value].flat().filter(Boolean).join(' '));
    else if (name === 'style') {
      for (const key of Object.keys(value)) element.style.setProperty(key, value[key]);
    } else element.setAttribute(name, value === true ? '' : value);
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props | null} [props]
 * @param {Child[]} children
 */
export function h(tag, props = null, ...children) {
  const element = setProps(document.createElement(tag), props);
  element.append(...toNodes(children));
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Props | null} [props]
 * @param {Child[]} children
 */
export function svg(tag, props = null, ...children) {
  const element = setProps(document.createElementNS('http://www.w3.org/2000/svg', tag), props);
  element.append(...toNodes(children));
  return element;
}

/**
 * Replaces an element's children. The keyboard's focus moves to the new element with the same
 * `data-key`, so a redraw does not lose a player's place.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute('data-key');
  parent.replaceChildren(...toNodes(children));
  if (!key) return;
  const successor = parent.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (successor instanceof HTMLElement || successor instanceof SVGElement) {
    successor.focus({ preventScroll: true });
  }
}

/**
 * A name or title that someone typed, kept from turning the text around it right to left.
 * @param {string | null} text
 */
export function userText(text) {
  return h('bdi', null, text);
}

/** @type {Map<string, Promise<unknown>>} */
const stylesheets = new Map();

/**
 * @param {string} href
 * @returns {Promise<unknown>} Settles once the sheet applies.
 */
export function loadStylesheet(href) {
  const loading =
    stylesheets.get(href) ??
    new Promise((resolve, reject) => {
      const onerror = () => {
        stylesheets.delete(href);
        reject(new Error(`Could not load ${href}.`));
      };
      document.head.append(h('link', { rel: 'stylesheet', href, onload: resolve, onerror }));
    });
  stylesheets.set(href, loading);
  return loading;
}
