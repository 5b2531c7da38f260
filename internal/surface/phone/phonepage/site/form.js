// The controls that answer one ring. What is entered lives in the store, and they only show it.

import { button, make, setText } from "./dom.js";
import { enter, submit } from "./drafts.js";
import { twoTaps } from "./guard.js";

/** @import {Body, Entered, Option, Ring} from "../types.js" */
/** @typedef {{element: HTMLElement, show: (entered: Entered) => void}} Form */
/** @typedef {{reply: HTMLTextAreaElement, pick: (selected: string[]) => void, send: (selected: string[]) => void, dismiss: () => void}} Parts */

/**
 * @param {string} machine
 * @param {Ring} ring
 * @param {Body} body
 * @returns {Form}
 */
export function makeForm(machine, ring, body) {
  const hint = hintOf(body);
  // Spelling checks may send the text to the browser's maker.
  const reply = make("textarea", { rows: 1, dir: "auto", placeholder: hint, ariaLabel: hint, spellcheck: false, hidden: !body.takesText });
  reply.oninput = () => enter(machine, ring, { text: reply.value });
  const form = (body.decides ? makeDecision : makeAnswer)(body, {
    reply,
    pick: (selected) => enter(machine, ring, { selected }),
    send: (selected) => submit(machine, ring, { selected, text: reply.value }, false),
    dismiss: () => submit(machine, ring, { selected: [], text: reply.value }, true),
  });
  let fitted = "";
  return {
    element: form.element,
    show(entered) {
      if (reply.value !== entered.text) reply.value = entered.text;
      form.show(entered);
      if (fitted === entered.text) return;
      fitted = entered.text;
      reply.style.height = "auto";
      reply.style.height = `${reply.scrollHeight + 2}px`;
    },
  };
}

/** @param {Body} body */
function hintOf({ isPlan, decides, isNotice, options }) {
  if (decides) return isPlan ? "Or write what to change" : "Or write why not";
  if (isNotice) return "Write a reply, if you like";
  return options ? "Add a note, or your own answer" : "Write your answer";
}

/**
 * A question: options to pick, a reply, and one button that sends both.
 * @param {Body} body
 * @param {Parts} parts
 * @returns {Form}
 */
function makeAnswer(body, { reply, pick, send, dismiss }) {
  const options = body.isNotice ? [] : (body.options ?? []);
  /** @type {string[]} */
  let selected = [];
  const inputs = options.map(({ value }) => make("input", { type: body.single ? "radio" : "checkbox", name: "options", value }));
  const picked = () => inputs.filter((input) => input.checked).map((input) => input.value);
  const rows = options.map(({ label, description, value }, i) => {
    inputs[i].onclick = () => {
      if (body.single && selected.includes(value)) inputs[i].checked = false; // for an answer in words alone
      pick((selected = picked()));
    };
    return make("label", { className: "option" }, inputs[i], make("span", { dir: "auto" }, label, description && make("small", {}, description)));
  });
  const isEmpty = () => picked().length === 0 && reply.value.trim() === "";
  const emptyLabel = (body.isNotice && "OK") || (body.canSkip && "Skip") || (body.takesNone && "None of these");
  const answer = button("Answer", () => {
    if (!isEmpty()) send(picked());
    else if (emptyLabel) send(body.isNotice ? (body.options ?? []).map(({ value }) => value) : []);
  });
  const canAnswer = Boolean(body.options || body.takesText);
  return {
    element: make(
      "div",
      { className: "form" },
      rows.length > 0 && make("div", { className: "options", role: body.single ? "radiogroup" : "group", ariaLabel: body.single ? "Pick one" : "Pick any" }, rows),
      reply,
      make("div", { className: "buttons" }, button("Dismiss", dismiss, canAnswer ? "narrow" : ""), canAnswer && answer),
    ),
    show(entered) {
      selected = entered.selected;
      for (const input of inputs) input.checked = selected.includes(input.value);
      // A machine that is older than the page sends a prompt as a question, and "Answer" must not hide an Allow.
      const decision = body.permission && options.find(({ value }) => selected.includes(value))?.label;
      setText(answer, decision || (isEmpty() && emptyLabel) || "Answer");
      answer.ariaDisabled = String(isEmpty() && !emptyLabel);
      answer.className = !isEmpty() || body.isNotice ? "primary" : "";
    },
  };
}

/**
 * A permission: each choice is a button that acts, placed by the effect that the machine gives it.
 * @param {Body} body
 * @param {Parts} parts
 * @returns {Form}
 */
function makeDecision({ options = [], takesText }, { reply, send, dismiss }) {
  /** @param {Option["effect"]} wanted */
  const having = (wanted) => options.filter(({ effect }) => effect === wanted);
  const hasNote = () => reply.value.trim() !== "";
  const [denial] = having("deny");
  // A note alone denies. One who has written why not must not allow with the same tap as ever.
  const deny = button(denial?.label ?? "Deny", () => (denial || hasNote()) && send(denial ? [denial.value] : []));
  const allows = having("allow").map(({ label, value }) => twoTaps(make("span", {}, label), `Tap again: ${label}`, () => send([value]), { isNeeded: hasNote }));
  const grants = having("grant").map(({ label, value, description }) => {
    const before = [make("span", {}, label), description ? make("small", {}, description) : ""];
    return twoTaps(make("small", {}, "Takes two taps"), "Tap again to allow this", () => send([value]), { before, className: "grant" });
  });
  const described = [...having("allow"), ...having("deny")].filter(({ description }) => description);
  return {
    element: make(
      "div",
      { className: "form" },
      reply,
      described.map(({ description }) => make("p", { className: "aside" }, description)),
      make("div", { className: "buttons" }, (denial || takesText) && deny, allows),
      grants,
      make("div", { className: "buttons minor" }, button("Dismiss", dismiss), having("terminal").map(({ label, value }) => button(label, () => send([value])))),
    ),
    show() {
      deny.ariaDisabled = String(!denial && !hasNote());
      deny.className = hasNote() ? "primary" : "";
      for (const allow of allows) allow.className = hasNote() ? "" : "primary";
    },
  };
}
