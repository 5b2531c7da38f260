// One ring in the list: a line that opens it, or all of it.

import { showBlocks } from "./blocks.js";
import { arrange, make, setText } from "./dom.js";
import { Form } from "./form.js";

/** @import {Body, Ring} from "../types.js" */
/** @import {Machine} from "./machine.js" */

/** @param {number} ms */
function duration(ms) {
  const minutes = Math.floor(ms / 60_000);
  if (minutes >= 24 * 60) return `${Math.floor(minutes / 24 / 60)} d`;
  return minutes >= 60 ? `${Math.floor(minutes / 60)} h` : `${minutes} min`;
}

/** @param {Ring} ring */
function timeOf({ created, closes }) {
  const now = Date.now();
  if (closes) return closes - now < 60_000 ? "closes soon" : `closes in ${duration(closes - now)}`;
  return now - created < 60_000 ? "now" : duration(now - created);
}

export class Card {
  /** @type {Form | undefined} */
  #form;
  /** @type {HTMLElement[]} */
  #content = [];
  /** Where the buttons last were, on the page. */
  #place = 0;

  /**
   * @param {Machine} machine
   * @param {Ring} ring
   * @param {() => void} choose
   */
  constructor(machine, ring, choose) {
    this.machine = machine;
    this.ring = ring;
    const names = [ring.branch, ring.client, ring.host ? `${ring.host} via ${machine.pairing.name}` : machine.pairing.name].filter(Boolean);
    const origin = make("span", {}, ring.project && [make("b", {}, ring.project), " · "], names.join(" · "));
    this.time = make("span");
    this.title = make("button", { type: "button", dir: "auto" }, ring.title);
    this.heading = [make("p", { className: "origin" }, origin, this.time), make("h2", {}, this.title)];
    this.notice = make("p", { className: "aside" });
    this.element = make("article", { ariaLabel: ring.title, onclick: choose, oninput: choose });
  }

  /**
   * @param {Ring} ring
   * @param {boolean} isOpen
   */
  update(ring, isOpen) {
    this.ring = ring;
    const body = this.machine.bodies.get(ring.ticket);
    const draft = this.machine.drafts.all.get(ring.ticket);
    if (isOpen && body && !this.#form) this.#build(body);
    if (isOpen && !body) this.machine.want(ring.ticket);
    setText(this.time, !isOpen && draft?.sent ? "not confirmed yet" : !isOpen && draft?.refusal ? "not sent" : timeOf(ring));
    setText(this.notice, body ? (ring.notice ?? "") : "Loading…");
    this.title.ariaExpanded = String(isOpen);
    this.element.className = isOpen ? "open" : "closed";
    arrange(this.element, isOpen ? [...this.heading, this.notice, ...this.#content] : this.heading);
  }

  /** Is called once the page is laid out. */
  settle() {
    if (!this.#form) return;
    const place = this.#form.element.offsetTop;
    if (place === this.#place) this.#form.update();
    else this.#form.guard();
    this.#place = place;
  }

  /** @param {Body} body */
  #build(body) {
    if (body.added || body.removed) {
      this.title.append(" ", make("small", { className: "added" }, `+${body.added ?? 0}`), " ", make("small", { className: "removed" }, `−${body.removed ?? 0}`));
    }
    this.#form = new Form(this.ring, body, this.machine.drafts);
    const message = showBlocks(body.blocks);
    message.classList.toggle("literal", Boolean(body.permission)); // right-to-left text must not reorder a command
    const prompt = make("p", { className: "aside" }, body.prompt && `You asked: ${body.prompt}`);
    this.#content = [prompt, message, make("p", { className: "aside" }, body.limit), this.#form.element];
  }
}
