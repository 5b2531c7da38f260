// What the page shows around the rings: the offer to pair, troubles, and the machines.

import { button, make } from "./dom.js";

/** @import {Pairing} from "../types.js" */
/** @import {Machine} from "./machine.js" */

/** @param {string} text */
const command = (text) => make("code", {}, text);

/**
 * A link must not pair by itself: anyone can send one.
 * @param {Pairing} pairing
 * @param {Pairing | undefined} replaced
 * @param {(accepted: boolean) => void} decide
 */
export function showOffer(pairing, replaced, decide) {
  return make(
    "section",
    { className: "panel" },
    make("h2", {}, `Pair with ${pairing.name}?`),
    make("p", {}, `Its rings will show here, encrypted on their way through ${new URL(pairing.server).host}.`),
    make("p", { className: "aside" }, "Go on only if you have just run ", command("ring-mcp phone pair"), " yourself.", replaced && ` This replaces the key of ${replaced.name}.`),
    make("div", { className: "buttons" }, button("Cancel", () => decide(false)), button("Pair", () => decide(true), "primary")),
  );
}

/**
 * @param {string} key tells apart two that read the same
 * @param {string} heading
 * @param {(HTMLElement | string | false)[]} rest
 */
export function showNotice(key, heading, ...rest) {
  const notice = make("section", { className: "notice" }, make("h2", {}, heading), rest);
  notice.dataset.key = key;
  return notice;
}

/**
 * The machine's troubles, and answers that no card speaks for.
 * @param {Machine} machine
 */
export function noticesOf(machine) {
  const { pairing, drafts, state } = machine;
  const open = machine.rings.filter(({ ticket }) => !drafts.over.has(ticket));
  const retry = button("Try again", () => machine.connect());
  const notices = [];
  if (state === "failing") {
    notices.push(showNotice(machine.keys.push, `No connection to ${pairing.name}`, make("p", {}, machine.problem), retry));
  } else if (state === "silent" && open.length > 0) {
    notices.push(showNotice(machine.keys.push, `No reply from ${pairing.name}`, make("p", {}, "Its rings may have ended, or it may be offline."), retry));
  }
  for (const draft of drafts.all.values()) {
    if (!draft.ended && (!draft.sent || draft.sent.isHidden || open.some(({ ticket }) => ticket === draft.ticket))) continue;
    const words = [...draft.selected, draft.text.trim()].filter(Boolean).join("\n");
    const why = draft.ended ? `The ring is no longer open: ${draft.ended}.` : drafts.delay(draft) || "Sending…";
    const close = button("Close", () => {
      drafts.close(draft);
      machine.changed();
    });
    const heading = `${draft.ended && !draft.mayHaveArrived ? "Not sent" : "Not confirmed"}: ${draft.title}`;
    notices.push(showNotice(draft.ticket, heading, make("p", {}, why), words !== "" && make("blockquote", { dir: "auto" }, words), close));
  }
  return notices;
}

/**
 * What stands in place of the rings when there are none.
 * @param {Machine[]} machines
 */
export function showEmpty(machines) {
  /** @type {(heading: string, ...rest: (Node | string | false)[]) => HTMLElement[]} */
  const empty = (heading, ...rest) => [make("section", { className: "empty" }, make("h2", {}, heading), rest)];
  if (machines.length === 0) {
    return empty("No machine is paired", make("p", {}, "Run ", command("ring-mcp phone pair"), " on your computer, and open its link in this browser."));
  }
  if (machines.some(({ state }) => state === "asking")) return empty("Looking for rings…");
  if (machines.some(({ state }) => state === "failing")) return [];
  const silent = machines.filter(({ state }) => state === "silent").map(({ pairing }) => pairing.name);
  if (silent.length === 0) return empty("Nothing is waiting");
  const again = button("Look again", () => machines.forEach((machine) => machine.connect()));
  return empty("No rings found", make("p", {}, `No reply from ${silent.join(" or ")}. A machine replies only while it is online and has a ring open.`), again);
}

/**
 * @param {Machine} machine
 * @param {boolean} open
 * @param {(words: string) => void} say
 * @param {() => void} forget
 */
export function showMachine({ pairing, keys }, open, say, forget) {
  const copy = () => navigator.clipboard.writeText(keys.push).then(() => say("The topic is copied"), () => say("Select the topic, and copy it"));
  const remove = () => confirm(`Remove ${pairing.name} and its key from this phone?`) && forget();
  return make(
    "details",
    { open },
    make("summary", {}, `Paired with ${pairing.name}`),
    make("p", {}, "In the ntfy app, tap + and subscribe to:"),
    make("dl", {}, make("dt", {}, "Topic"), make("dd", {}, keys.push), make("dt", {}, "Server"), make("dd", {}, pairing.server)),
    make("div", { className: "buttons" }, button("Remove", remove), button("Copy the topic", copy)),
  );
}
