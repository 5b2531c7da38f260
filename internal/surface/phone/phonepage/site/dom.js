// Every element is made here, and strings only ever become text.

/** @typedef {Node | string | false | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Child | Child[])[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  for (const child of children.flat()) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} onclick
 */
export function button(label, onclick, className = "") {
  return make("button", { type: "button", className, onclick }, label);
}

/** @param {string} text */
export const command = (text) => make("code", {}, text);

/** @param {string} words such as a machine's reason, which starts small and has no full stop */
export const sentence = (words) => words && `${words[0].toUpperCase()}${words.slice(1)}${words.endsWith(".") ? "" : "."}`;

/**
 * A button that puts text on the clipboard, and says whether it could.
 * @param {string} label
 * @param {() => string} text
 */
export function copyButton(label, text) {
  const element = button(label, async () => {
    const words = await navigator.clipboard.writeText(text()).then(() => "Copied", () => "Select it, and copy");
    setText(element, words);
  });
  return element;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Leaves the same text alone, so that a screen reader does not say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Gives a parent these children. Those that stay are not moved, and so keep the focus.
 * @param {HTMLElement} parent
 * @param {(HTMLElement | false | undefined)[]} wanted
 */
export function arrange(parent, wanted) {
  const children = wanted.filter((child) => !!child);
  for (const old of [...parent.children]) {
    if (!children.some((child) => child === old)) old.remove();
  }
  children.forEach((child, i) => {
    if (parent.children[i] !== child) parent.insertBefore(child, parent.children[i] ?? null);
  });
}

/**
 * Is arrange for children that are made afresh: one that looks as before is kept.
 * @param {HTMLElement} parent
 * @param {(HTMLElement | false | undefined)[]} children
 */
export function refresh(parent, children) {
  const old = /** @type {HTMLElement[]} */ ([...parent.children]);
  const kept = children.map((child) => {
    const i = old.findIndex((each) => child && each.isEqualNode(child));
    return i < 0 ? child : old.splice(i, 1)[0];
  });
  arrange(parent, kept);
}
