// The screens of pairing: the offer, and a paired machine.

import { button, command, copyButton, make, refresh, sentence } from "./dom.js";
import { setPairing } from "./drafts.js";
import { twoTaps } from "./guard.js";
import { showStatus } from "./labels.js";
import { deriveKeys } from "./pairing.js";
import { problemOf } from "./pause.js";
import { draftsOf, pairingOf } from "./store.js";

/** @import {Pairing, Route, Screen} from "../types.js" */

/** @type {(heading: string, ...rest: (HTMLElement | false)[]) => HTMLElement} */
const panel = (heading, ...rest) => make("section", { className: "panel" }, make("h2", { tabIndex: -1 }, heading), rest);

/** @type {(heading: string, words: string, ...buttons: HTMLElement[]) => Screen} */
export const messageScreen = (heading, words, ...buttons) => ({ element: panel(heading, make("p", {}, words), make("div", { className: "buttons" }, buttons)), update() {} });

/**
 * A link must not pair by itself: anyone can send one.
 * @param {Pairing} pairing
 * @param {(route: Route) => void} close
 * @returns {Screen}
 */
export function offerScreen(pairing, close) {
  const replaced = pairingOf(pairing.machine);
  const accept = () => {
    if (pairingOf(pairing.machine)?.secret !== pairing.secret) setPairing(pairing.machine, pairing);
    close({ machine: pairing.machine });
  };
  const element = panel(
    `Pair with ${pairing.name}?`,
    make("p", {}, `Its rings will show here, encrypted on their way through ${new URL(pairing.server).host}.`),
    make("p", { className: "aside" }, "Go on only if you have just run ", command("ring-mcp phone pair"), " or ", command("phone link"), " yourself.", replaced && ` This replaces the key of ${replaced.name}.`),
    make("div", { className: "buttons" }, button("Cancel", () => close(null), "narrow"), button("Pair", accept, "primary")),
  );
  return { element, update() {} };
}

/**
 * @param {Pairing} pairing
 * @param {(route: Route) => void} go
 * @returns {Screen}
 */
export function machineScreen(pairing, go) {
  const topic = make("dd", {}, "…");
  void deriveKeys(pairing).then(({ push }) => (topic.textContent = push));
  const remove = twoTaps(make("span", {}, "Remove this machine"), "Tap again to remove", () => {
    if (pairingOf(pairing.machine)?.secret !== pairing.secret) return; // another tab has paired it since
    setPairing(pairing.machine, undefined);
    go(null);
  });
  const subscribe = make(
    "li",
    {},
    "In the ntfy app, tap + and subscribe.",
    make("dl", {}, make("dt", {}, "Topic"), topic, make("dt", {}, "Server"), make("dd", {}, pairing.server)),
    make("div", { className: "buttons" }, copyButton("Copy the topic", () => topic.textContent ?? "")),
    make("p", { className: "aside" }, "Pushes can take hours unless Instant delivery is on in Android's app, or for an iPhone, a server of your own has ", command("upstream-base-url"), " set."),
  );
  const [trouble, unsent] = [make("div", { role: "status" }), make("div")];
  const element = panel(
    `Paired with ${pairing.name}`,
    make("p", {}, "This browser has the key. To be notified:"),
    make("ol", {}, subscribe, make("li", {}, "Run ", command("ring-mcp phone test"), ` on ${pairing.name}.`)),
    trouble,
    make("div", { className: "buttons" }, button("Show the rings", () => go(null), "primary")),
    unsent,
    make("div", { className: "buttons minor" }, remove),
  );
  function update() {
    const problem = problemOf(pairing);
    refresh(trouble, [problem !== "" && showStatus("problem", "No connection", sentence(problem))]);
    const isWaiting = draftsOf(pairing.machine).some(({ sent }) => sent && !sent.isHidden);
    refresh(unsent, [isWaiting && showStatus("unconfirmed", "An answer has not arrived yet", "If you remove this machine, it is not tried again. You can still read it in the list.")]);
  }
  return { element, update };
}
