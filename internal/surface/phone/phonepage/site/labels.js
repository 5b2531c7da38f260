// The words about a ring that its row, its screen and the bar share.

import { make, sentence } from "./dom.js";
import { states } from "./states.js";

/** @import {Origin, Ring} from "../types.js" */
/** @import {State, View} from "./states.js" */

/** @param {number} ms */
function duration(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes >= 24 * 60) return `${Math.floor(minutes / 24 / 60)} d`;
  return minutes >= 60 ? `${Math.floor(minutes / 60)} h` : `${minutes} min`;
}

/** @param {Ring} ring */
export function timeOf({ created, closes }) {
  const now = Date.now();
  if (closes) return closes - now < 60_000 ? "closes soon" : `closes in ${duration(closes - now)}`;
  return now - created < 60_000 ? "now" : duration(now - created);
}

/** @param {View} view */
export function showOrigin({ ring, draft, pairing }) {
  /** @type {Origin} */
  const { project, branch, client, host } = ring ?? draft?.origin ?? {};
  const machine = pairing?.name ?? "";
  const names = [branch, client, host ? `${host} via ${machine}` : machine].filter(Boolean);
  return make("span", {}, project && [make("b", {}, project), " · "], names.join(" · "));
}

/**
 * @param {HTMLElement} element
 * @param {State | "problem"} state
 */
function coloured(element, state) {
  element.dataset.state = state;
  return element;
}

/** @type {(state: State | "problem", label?: string) => HTMLElement} */
export const showChip = (state, label = states[/** @type {State} */ (state)].label) => coloured(make("span", { className: "chip" }, label), state);

/** @type {(state: State | "problem", heading: string, words: string) => HTMLElement} */
export const showStatus = (state, heading, words) => coloured(make("div", { className: "status" }, make("h3", {}, heading), make("p", {}, words)), state);

/** @param {View} view */
export function showState({ state, why }) {
  const { label, meaning } = states[state];
  return showStatus(state, label, `${why === "it has ended" ? "" : sentence(why)} ${meaning}`.trim());
}
