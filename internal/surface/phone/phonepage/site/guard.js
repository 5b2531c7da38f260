// No control takes a tap within half a second of appearing or of moving on the screen.
// A tap that was meant for what lay there before then does nothing, whatever made the page move.

import { button, setText } from "./dom.js";

const guardTime = 500;
const armedTime = 10_000;
const controls = "button, a, label, textarea";

/** @type {WeakMap<Element, {place: string, since: number}>} */
let seen = new WeakMap();
let frame = 0;
/** @type {number | undefined} when the finger came down */
let pressedAt;

/** @param {Element} control one that is armed counts as new */
function placeOf(control) {
  const { x, y, width, height } = control.getBoundingClientRect();
  const { offsetLeft = 0, offsetTop = 0, height: room = innerHeight, scale = 1 } = visualViewport ?? {};
  const uncovered = Math.min(height, offsetTop + room - y); // a keyboard comes and goes without moving the page
  return [x - offsetLeft, y - offsetTop, width, uncovered].map((length) => Math.round(length * scale)) + String(control.hasAttribute("data-armed"));
}

function measureSoon() {
  frame ||= requestAnimationFrame(() => {
    frame = 0;
    const before = seen;
    seen = new WeakMap();
    for (const control of document.querySelectorAll(controls)) {
      const place = placeOf(control);
      const was = before.get(control);
      seen.set(control, was?.place === place ? was : { place, since: performance.now() });
    }
  });
}

/** @param {Event} event */
function isTooSoon({ target }) {
  const control = target instanceof Element && target.closest(controls);
  if (!control) return false;
  const was = seen.get(control);
  measureSoon();
  return was?.place !== placeOf(control) || (pressedAt ?? performance.now()) - was.since < guardTime;
}

export function guardTaps() {
  addEventListener("pointerdown", () => (pressedAt = performance.now()), true);
  addEventListener("pointercancel", () => (pressedAt = undefined), true);
  // A button leaves the focus alone, or the keyboard would close and move it from under the finger.
  addEventListener("mousedown", (event) => (isTooSoon(event) || /** @type {Element} */ (event.target).closest?.("button")) && event.preventDefault(), true);
  addEventListener("click", (event) => {
    if (isTooSoon(event)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    }
    pressedAt = undefined;
  }, true);

  new MutationObserver(measureSoon).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  new ResizeObserver(measureSoon).observe(document.body);
  for (const type of ["scroll", "resize", "load"]) {
    document.addEventListener(type, measureSoon, true);
    visualViewport?.addEventListener(type, measureSoon);
  }
  document.addEventListener("visibilitychange", () => {
    seen = new WeakMap();
    measureSoon();
  });
}

/**
 * A button whose first tap only arms it, for a few seconds.
 * @param {HTMLElement} words they say `again` while it is armed
 * @param {string} again
 * @param {() => void} act
 * @param {{before?: (HTMLElement | string)[], className?: string, isNeeded?: () => boolean}} [options]
 */
export function twoTaps(words, again, act, { before = [], className = "", isNeeded = () => true } = {}) {
  const idle = words.textContent ?? "";
  let timer = 0;
  /** @param {boolean} isArmed */
  const arm = (isArmed) => {
    clearTimeout(timer);
    if (isArmed) timer = setTimeout(() => arm(false), armedTime);
    element.toggleAttribute("data-armed", isArmed);
    setText(words, isArmed ? again : idle);
  };
  const element = button([...before, words], () => {
    const isFirst = isNeeded() && !element.hasAttribute("data-armed");
    arm(isFirst);
    if (!isFirst) act();
  }, className);
  words.ariaLive = "polite";
  return element;
}
