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
 *   properties, `onclick` and its like are listeners, and `key` names an element for `patch`.
 */

/**
 * @param {Child[]} children
 * @returns {Node[]}
 */
export function toNodes(children) {
  return /** @type {unknown[]} */ (children)
    .flat(Infinity)
    .filter((child) => child !== null && child !== undefined && typeof child !== 'boolean')
    .map((child) => (child instanceof Node ? child : new Text(String(child))));
}

/** @type {WeakMap<EventTarget, Record<string, (event: Event) => void>>} */
const listeners = new WeakMap();

/** @param {Event} event */
function callListener(event) {
  listeners.get(/** @type {EventTarget} */ (event.currentTarget))?.[event.type]?.(event);
}

/**
 * @param {Element} element
 * @param {string} type
 * @param {(event: Event) => void} listener
 */
function setListener(element, type, listener) {
  listeners.set(element, { ...listeners.get(element), [type]: listener });
  element.addEventListener(type, callListener);
}

/**
 * @param {Element} element
 * @param {string} type
 */
export function hasListener(element, type) {
  return listeners.get(element)?.[type] !== undefined;
}

/**
 * @param {Element} from
 * @param {Element} to It loses those that it had.
 */
export function copyListeners(from, to) {
  listeners.delete(to);
  for (const [type, listener] of Object.entries(listeners.get(from) ?? {})) {
    setListener(to, type, listener);
  }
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
    else if (name.startsWith('on')) setListener(element, name.slice(2), value);
    else if (name === 'key') element.setAttribute('data-key', value);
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
 * Puts a screen or another whole part in place of what was there. To draw one again, use `patch`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren(...toNodes(children));
}

/**
 * A name or title that someone typed, kept from turning the text around it right to left.
 * @param {string | null} text
 */
export function userText(text) {
  return h('bdi', null, text);
}
