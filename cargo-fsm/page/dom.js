// Builds and updates elements. Text is only ever put in as text.

/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @param {string} tag with its classes, as in `div.row.now`
 * @param {Record<string, string | number | boolean | null>} attributes
 * @param {...Child} children
 */
export function make(tag, attributes, ...children) {
  const [name = "", ...classes] = tag.split(".");
  const element = document.createElement(name);
  if (classes.length > 0) element.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (value !== null) element.setAttribute(key, String(value));
  }
  element.append(...children.flatMap((child) => (child === null || child === false ? [] : [child])));
  return element;
}

/** @param {string} text */
export const code = (text) => make("code", {}, text);

/**
 * One of the server's sentences, in which U+0001 stands around code.
 * @param {string} text
 */
export const sentence = (text) => text.split("\u0001").map((piece, nth) => (nth % 2 === 1 ? code(piece) : piece));

/**
 * Gives an element these children. What is there already stays if it can, with its focus, its selection and a click
 * that is under way.
 * @param {Element} parent
 * @param {Child[]} children
 */
export function show(parent, children) {
  const wanted = [...make("div", {}, ...children).childNodes];
  for (const extra of [...parent.childNodes].slice(wanted.length)) extra.remove();
  for (const [nth, next] of wanted.entries()) {
    const last = parent.childNodes[nth];
    if (!last) {
      parent.append(next);
    } else if (last.isEqualNode(next)) {
      continue;
    } else if (last instanceof Element && next instanceof Element && last.tagName === next.tagName) {
      for (const name of last.getAttributeNames().filter((it) => !next.hasAttribute(it))) last.removeAttribute(name);
      for (const { name, value } of next.attributes) last.setAttribute(name, value);
      show(last, [...next.childNodes]);
    } else {
      last.replaceWith(next);
    }
  }
}

/**
 * The number in a `data-` attribute of what was clicked, or of something around it.
 * @param {EventTarget | null} target
 * @param {string} key
 */
export function numberAt(target, key) {
  const text = target instanceof Element ? target.closest(`[data-${key}]`)?.getAttribute(`data-${key}`) : null;
  return text ? Number(text) : null;
}

/**
 * @param {string} id
 * @param {(event: MouseEvent) => void} act
 */
export function onClick(id, act) {
  part(id).addEventListener("click", act);
}

/**
 * Makes a button one that stays pressed. Returns whether it is.
 * @param {string} id
 * @param {() => void} onChange
 */
export function toggle(id, onChange) {
  const isPressed = () => part(id).ariaPressed === "true";
  onClick(id, () => {
    part(id).ariaPressed = String(!isPressed());
    onChange();
  });
  return isPressed;
}
