// The list of every machine's rings. It answers none of them.

import { button, command, make, refresh, sentence } from "./dom.js";
import { showChip, showOrigin, showStatus, timeOf } from "./labels.js";
import { lookAgain } from "./live.js";
import { problemOf } from "./pause.js";
import { isWaiting, listed } from "./states.js";
import { newsOf, pairings } from "./store.js";

/** @import {Pairing, Route, Screen} from "../types.js" */
/** @import {View} from "./states.js" */

/** @type {(heading: string, ...words: (Node | string)[]) => HTMLElement} */
const showEmpty = (heading, ...words) => make("section", { className: "empty" }, make("h2", {}, heading), make("p", {}, words));

/** @param {Pairing} pairing */
function showTrouble(pairing) {
  const isForeign = newsOf(pairing.machine).contact === "foreign";
  const problem = isForeign ? "it runs another version of Ring than this page was made for. Update the older of the two" : problemOf(pairing);
  return problem !== "" && showStatus("problem", `No connection to ${pairing.name}`, sentence(problem));
}

/** @param {Pairing[]} paired */
function showNothing(paired) {
  /** @param {string} contact */
  const names = (contact) => paired.filter(({ machine }) => newsOf(machine).contact === contact).map(({ name }) => name).join(" or ");
  if (names("asking")) return showEmpty("Looking for rings…");
  if (names("silent")) return showEmpty("Nothing is waiting", `If a ring is open on ${names("silent")}, that machine is offline or asleep.`);
  return showEmpty("Nothing is waiting");
}

/**
 * @param {(route: Route) => void} go
 * @returns {Screen}
 */
export function listScreen(go) {
  const element = make("div", { className: "list" });

  /**
   * The route is part of the element, so that refresh takes no button for another that reads the same.
   * @param {(Node | string | false)[]} label
   * @param {Route} route
   */
  const link = (label, route, className = "") => Object.assign(button(label, () => go(route), className), { value: JSON.stringify(route) });

  /** @param {View} view */
  function showRow(view) {
    const { machine, ticket, ring, draft, state, title } = view;
    const origin = make("span", { className: "origin" }, showOrigin(view), state === "open" && ring ? make("span", {}, timeOf(ring)) : showChip(state));
    const text = draft?.text.trim().slice(0, 100) ?? "";
    return link([origin, make("strong", { dir: "auto" }, title), text !== "" && make("small", { dir: "auto" }, text)], { machine, ticket }, "row");
  }

  function update() {
    const paired = pairings();
    const views = listed();
    const troubles = paired.map(showTrouble).filter(Boolean);
    const more = paired.reduce((sum, { machine }) => sum + newsOf(machine).more, 0);
    const isQuiet = paired.length > 0 && troubles.length === 0 && !views.some(isWaiting);
    refresh(element, [
      ...troubles,
      ...[...views.filter(isWaiting), ...views.filter((view) => !isWaiting(view))].map(showRow),
      more > 0 && !isQuiet && make("p", { className: "aside" }, `${more} more will show as these are answered.`),
      isQuiet && showNothing(paired),
      paired.length === 0 && showEmpty("No machine is paired", "Run ", command("ring-mcp phone pair"), " on your computer, and open its link in this browser. If you have paired before, ", command("ring-mcp phone link"), " shows the link again."),
      paired.length > 0 && make("div", { className: "buttons" }, button(troubles.length > 0 ? "Try again" : "Look again", () => lookAgain(true))),
      make("footer", {}, paired.map(({ machine, name }) => link([`Paired with ${name}`], { machine }))),
    ]);
  }
  return { element, update };
}
