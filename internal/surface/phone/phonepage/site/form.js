// The options, the reply and the buttons of one ring.

import { button, make, setText } from "./dom.js";

/** @import {Body, Ring} from "../types.js" */
/** @import {Drafts} from "./drafts.js" */

// The buttons wait this long after they appear or move, so that a tap meant for something else does nothing.
const guardTime = 500;

export class Form {
  #guard = 0;
  #isGuarded = false;
  /** The text that the reply's height was set for. */
  #fitted = "";

  /**
   * @param {Ring} ring
   * @param {Body} body
   * @param {Drafts} drafts
   */
  constructor(ring, body, drafts) {
    this.ring = ring;
    this.body = body;
    this.drafts = drafts;
    const draft = drafts.all.get(ring.ticket);
    const options = body.isNotice ? [] : (body.options ?? []);
    this.inputs = options.map(({ value }) => make("input", { type: body.single ? "radio" : "checkbox", name: ring.ticket, value }));
    const rows = options.map(({ label, description }, i) => {
      const words = make("span", { dir: "auto" }, label, description && make("small", {}, description));
      return make("label", { className: "option" }, this.inputs[i], words);
    });
    let hint = options.length > 0 ? "Add a note, or your own answer" : "Write your answer";
    if (body.isNotice) hint = "Write a reply, if you like";
    if (body.permission) hint = "Add a note, or write why not";
    // Spelling checks may send the text to the browser's maker.
    this.reply = make("textarea", { rows: 1, dir: "auto", placeholder: hint, ariaLabel: hint, spellcheck: false, hidden: !body.takesText });
    this.status = make("p", { className: "problem", role: "status" });
    this.dismiss = button("Dismiss", () => this.#submit(true));
    this.answer = button("Answer", () => this.#submit(false), "primary");
    const choices = rows.length > 0 && make("div", { className: "options", role: body.single ? "radiogroup" : "group", ariaLabel: body.single ? "Pick one" : "Pick any" }, rows);
    this.fields = make("fieldset", {}, choices, this.reply);
    this.element = make("div", { className: "form" }, this.fields, this.status, make("div", { className: "buttons" }, this.dismiss, this.answer));
    if (draft) this.#show({ selected: body.permission ? [] : draft.selected, text: draft.text });
    this.reply.oninput = () => this.#edited();
    this.#listenToOptions();
  }

  /** A second tap clears a radio button, for an answer in words alone. */
  #listenToOptions() {
    let chosen = this.inputs.find((input) => input.checked);
    for (const input of this.inputs) {
      input.onclick = () => {
        if (this.body.single && input === chosen) input.checked = false;
        chosen = input.checked ? input : undefined;
        this.#edited();
      };
    }
  }

  /** @param {{selected: string[], text: string}} entered */
  #show({ selected, text }) {
    for (const input of this.inputs) input.checked = selected.includes(input.value);
    if (this.reply.value !== text) this.reply.value = text;
  }

  #entered() {
    const { isNotice, options = [] } = this.body;
    const picked = options.filter((_, i) => (isNotice ? this.reply.value.trim() === "" : this.inputs[i].checked));
    return { selected: picked.map(({ value }) => value), text: this.reply.value };
  }

  #edited() {
    if (!this.drafts.all.get(this.ring.ticket)?.sent) this.drafts.write(this.ring, this.#entered());
    this.update();
  }

  /** @param {boolean} dismiss */
  #submit(dismiss) {
    if ((dismiss ? this.dismiss : this.answer).ariaDisabled === "true") return;
    this.drafts.submit(this.ring, this.#entered(), dismiss);
  }

  guard() {
    this.#isGuarded = true;
    clearTimeout(this.#guard);
    this.#guard = setTimeout(() => {
      this.#isGuarded = false;
      this.update();
    }, guardTime);
    this.update();
  }

  update() {
    const draft = this.drafts.all.get(this.ring.ticket);
    if (draft?.sent) this.#show(draft); // another tab may have sent it
    const { selected, text } = this.#entered();
    const isEmpty = selected.length === 0 && text.trim() === "";
    const isSent = Boolean(draft?.sent);
    const delay = draft ? this.drafts.delay(draft) : "";
    this.fields.disabled = isSent;
    this.dismiss.ariaDisabled = String(isSent || this.#isGuarded);
    this.answer.ariaDisabled = String(isSent || this.#isGuarded || (isEmpty && !this.body.canSkip));
    this.answer.classList.toggle("idle", isSent || (isEmpty && !this.body.canSkip));
    this.dismiss.classList.toggle("idle", isSent);
    setText(this.answer, isSent ? (delay ? "Waiting…" : "Sending…") : this.#action(selected, isEmpty));
    setText(this.status, draft?.refusal ? `Not sent: ${draft.refusal}` : delay);
    this.#fitReply();
  }

  #fitReply() {
    if (this.#fitted === this.reply.value || !this.reply.isConnected) return;
    this.#fitted = this.reply.value;
    this.reply.style.height = "auto";
    this.reply.style.height = `${this.reply.scrollHeight + 2}px`;
  }

  /**
   * @param {string[]} selected
   * @param {boolean} isEmpty
   */
  #action(selected, isEmpty) {
    if (this.body.isNotice && selected.length > 0) return "OK";
    if (isEmpty) return this.body.canSkip ? "Skip" : "Answer";
    if (!this.body.permission) return "Answer";
    // A note alone is no consent.
    return selected.length === 0 ? "Deny" : (/^(Allow|Deny)\b/.exec(selected[0])?.[0] ?? "Answer");
  }
}
