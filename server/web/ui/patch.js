// Draws from state in place. What is on the page is changed to match a fresh description, so the
// focus, typed text, scrolling and a press that is under way all outlast a redraw.

import { copyListeners, hasListener, toNodes } from './dom.js';
/** @import { Child } from './dom.js' */

// The browser and `whileBusy` set these, so a description that leaves one out does not remove it.
const OWN_ATTRIBUTES = ['aria-busy', 'open'];

/** @type {WeakSet<Node>} */
const kept = new WeakSet();

/**
 * Marks an element that other code holds and changes. `patch` places it as it is.
 * @template {Element} T
 * @param {T} element
 */
export function keep(element) {
  kept.add(element);
  return element;
}

/** @type {WeakSet<Node>} */
const selfFilled = new WeakSet();

/**
 * Marks an element of a description whose children `patch` leaves as they are on the page.
 * @template {Element} T
 * @param {T} element
 */
export function ownContent(element) {
  selfFilled.add(element);
  return element;
}

/**
 * Siblings of one kind are paired in order, so any that may come, go or move needs a `key`.
 * @param {Node} node
 */
function kindOf(node) {
  if (kept.has(node)) return node;
  if (!(node instanceof Element)) return node.nodeName;
  const name = node.getAttribute('data-key') ?? node.classList[0];
  return `${node.nodeName} ${node.getAttribute('type')} ${name}`;
}

/**
 * @param {Element} shown
 * @param {Element} wanted
 */
function patchAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) === value) continue;
    // The Content-Security-Policy forbids the attribute, and allows the property.
    if (name === 'style') /** @type {HTMLElement} */ (shown).style.cssText = value;
    else shown.setAttribute(name, value);
  }
}

/** @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field */
function describedValue(field) {
  if (field instanceof HTMLSelectElement) {
    return ([...field.options].find((option) => option.defaultSelected) ?? field.options[0])?.value;
  }
  return isBox(field) ? field.defaultChecked : field.defaultValue;
}

/**
 * @param {Element} field
 * @returns {field is HTMLInputElement & {type: 'checkbox' | 'radio'}}
 */
function isBox(field) {
  return field.matches('[type=checkbox], [type=radio]');
}

/**
 * A field keeps what the player put in it until its described value changes. One with a listener
 * of its own belongs to the state, and shows that value always, unless it is being typed in.
 * @param {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} field
 * @param {ReturnType<typeof describedValue>} before
 */
function patchValue(field, before) {
  const value = describedValue(field);
  const isTypedIn = field.matches(':focus:read-write');
  const followsState = (hasListener(field, 'change') || hasListener(field, 'input')) && !isTypedIn;
  if (value === before && !followsState) return;
  if (isBox(field)) field.checked = value === true;
  else if (field.value !== value) field.value = String(value ?? '');
}

/**
 * @param {Node} shown
 * @param {Node} wanted
 */
function patchNode(shown, wanted) {
  if (shown === wanted) return;
  if (!(shown instanceof Element && wanted instanceof Element)) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  const field = shown.matches('input, textarea, select') && /** @type {HTMLInputElement} */ (shown);
  const before = field && describedValue(field);
  patchAttributes(shown, wanted);
  copyListeners(wanted, shown);
  if (!selfFilled.has(wanted)) patchChildren(shown, [...wanted.childNodes]);
  if (field) patchValue(field, before);
}

/**
 * @param {Element} parent
 * @param {Node[]} nodes
 */
function arrange(parent, nodes) {
  let next = parent.firstChild;
  for (const node of nodes) {
    // Moving an element takes the focus from it, so the others move round it.
    const stays =
      node === next || (node.parentNode === parent && node.contains(document.activeElement));
    if (stays) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

/**
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  /** @type {Map<unknown, ChildNode[]>} */
  const unpaired = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const kind = kindOf(node);
    if (!unpaired.get(kind)?.push(node)) unpaired.set(kind, [node]);
  }
  const nodes = wanted.map((node) => {
    const shown = unpaired.get(kindOf(node))?.pop() ?? node;
    patchNode(shown, node);
    return shown;
  });
  for (const node of [...unpaired.values()].flat()) node.remove();
  arrange(parent, nodes);
}

/**
 * Makes an element's children match these. They are only a description, and may be thrown away:
 * hold no reference to one unless it is `keep`'s, and give listeners as props. If the focused
 * element goes, the focus passes to one marked `autofocus`, or else to the nearest `tabindex`.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function patch(parent, ...children) {
  const hadFocus = parent.contains(document.activeElement);
  patchChildren(parent, toNodes(children));
  if (!hadFocus || parent.contains(document.activeElement)) return;
  const heir = parent.querySelector('[autofocus]') ?? parent.closest('[tabindex]');
  /** @type {HTMLElement | null} */ (heir)?.focus({ preventScroll: true });
}
