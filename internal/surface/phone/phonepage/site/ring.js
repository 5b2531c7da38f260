// One ring, on a screen of its own. Nothing replaces it: if it ends, it says so.

import { showBlocks } from "./blocks.js";
import { arrange, button, copyButton, make, refresh, sentence, setText } from "./dom.js";
import { discard } from "./drafts.js";
import { makeForm } from "./form.js";
import { twoTaps } from "./guard.js";
import { showOrigin, showState, showStatus, timeOf } from "./labels.js";
import { lookAgain } from "./live.js";
import { bodies } from "./news.js";
import { problemOf } from "./pause.js";
import { isWaiting, listed, states, viewOf } from "./states.js";

/** @import {Body, Entered, Ring, Route, Screen} from "../types.js" */
/** @import {Form} from "./form.js" */

/**
 * @param {string} machine
 * @param {string} ticket
 * @param {(route: Route) => void} go
 * @returns {Screen}
 */
export function ringScreen(machine, ticket, go) {
  const first = viewOf(machine, ticket);
  const time = make("span");
  const origin = make("p", { className: "origin" }, showOrigin(first), time);
  const title = make("h2", { dir: "auto", tabIndex: -1 }, first.title);
  const notice = make("p", { className: "aside" });
  const content = make("div");
  const status = make("div", { role: "status" });
  const quote = make("blockquote", { className: "entered", dir: "auto", tabIndex: 0 });
  const element = make("article");
  /** @type {Form | undefined} */
  let form;
  /** @type {Body | undefined} */
  let body;
  /** @type {Entered | undefined} kept here too, since the store drops an answer that has arrived */
  let entered;

  const nextRing = () => listed().find((view) => isWaiting(view) && view.ticket !== ticket);
  const onward = button("", () => {
    const next = nextRing();
    go(next ? { machine: next.machine, ticket: next.ticket } : null);
  }, "primary");
  const leave = () => {
    discard(machine, ticket);
    go(null);
  };
  const isNeeded = () => Boolean(entered?.text.trim());
  const drop = twoTaps(make("span", {}, "Discard"), "Tap again to discard", leave, { isNeeded });
  // An answer that the server has cannot be taken back, so this must not sound like it.
  const hide = twoTaps(make("span", {}, "Stop showing this"), "Tap again to hide", leave, { isNeeded });
  const copy = copyButton("Copy the text", () => entered?.text ?? "");
  const retry = button("Try again", () => lookAgain(true));
  const [leading, minor] = [make("div", { className: "buttons" }), make("div", { className: "buttons minor" })];

  /**
   * @param {Ring} ring
   * @param {Body} body
   */
  function fill(ring, body) {
    setText(title, body.title || ring.title);
    if (body.added || body.removed) title.append(" ", make("small", { className: "added" }, `+${body.added ?? 0}`), " ", make("small", { className: "removed" }, `−${body.removed ?? 0}`));
    const message = showBlocks(body.blocks);
    message.classList.toggle("literal", Boolean(body.permission)); // right-to-left text must not reorder a command
    content.append(make("p", { className: "aside" }, body.prompt && `You asked: ${body.prompt}`), message, make("p", { className: "aside" }, body.limit));
    form = makeForm(machine, ring, body);
  }

  function update() {
    const view = viewOf(machine, ticket);
    const { ring, draft, state, pairing } = view;
    if (!body && ring && (body = bodies.get(ticket))) fill(ring, body);
    if (state !== "sent" || !entered) entered = draft;
    const { takesAnswer } = states[state];
    const controls = takesAnswer ? form : undefined;
    const isAsUsual = state === "open" || state === "draft";
    const problem = takesAnswer && pairing ? problemOf(pairing) : "";
    setText(time, ring && takesAnswer ? timeOf(ring) : "");
    setText(notice, (takesAnswer && ring?.notice) || (isAsUsual && !body && !problem ? "Loading…" : ""));
    refresh(status, [!isAsUsual && showState(view), isAsUsual && problem !== "" && showStatus("problem", "No connection", sentence(problem))]);

    const labels = (entered?.selected ?? []).map((value) => body?.options?.find((option) => option.value === value)?.label ?? value);
    setText(quote, [...labels, entered?.text.trim()].filter(Boolean).join("\n"));
    setText(onward, nextRing() ? "Next ring" : "Back to the list");
    const isStuck = takesAnswer || state === "unsent" || state === "unconfirmed";
    arrange(leading, [isStuck && retry, !takesAnswer && onward]);
    arrange(minor, [state !== "sending" && Boolean(draft?.text.trim()) && copy, state === "unconfirmed" ? hide : draft && !draft.sent && drop]);
    // The stand-in for a ring that cannot be read has no field for what was written before.
    const isQuoted = controls ? !body?.takesText && Boolean(entered?.text.trim()) : quote.textContent !== "";
    arrange(element, [origin, title, notice, content, status, isQuoted && quote, ...(controls ? [controls.element] : [leading, minor])]);
    controls?.show(draft ?? { selected: [], text: "" });
  }
  return { element, update };
}
