// What the person has entered for one machine's rings, until that machine has it.
//
// An answer that was sent cannot be changed, only sent again. The server could
// otherwise hold back an Allow, and deliver it after the person has chosen Deny.
// It can also keep what it says it refused. So a long answer leaves only once the
// server has taken a blank of its size, and can be changed only if it refuses that.

import * as ntfy from "./ntfy.js";
import { newID } from "./pairing.js";
import { loadDrafts, removeDraft, saveDraft } from "./storage.js";

/** @import {Draft, List, Pairing, Ring} from "../types.js" */

const confirmLimit = 8000;
// The server can miss a machine that connects just as the answer comes.
const repeatPause = 60_000;
const maxRepeats = 2;
// An answer leaves before the page is drawn again.
const drawDelay = 20;
// With its ids, padded and sealed, an answer of this many bytes needs no attachment.
const surelyFits = 2400;

/** @param {object} value */
const sizeOf = (value) => new TextEncoder().encode(JSON.stringify(value)).length;

export class Drafts {
  /** @type {Map<string, Draft>} by ticket */
  all;
  /** @type {Set<string>} the tickets of rings that are known to be over */
  over = new Set();
  /** @type {Map<string, string>} what is keeping each answer, by its id */
  #delays = new Map();
  /** @type {Map<string, number>} */
  #timers = new Map();

  /**
   * @param {Pairing} pairing
   * @param {(note: object) => Promise<number>} send
   * @param {() => void} changed
   * @param {(words: string) => void} confirmed
   */
  constructor(pairing, send, changed, confirmed) {
    this.pairing = pairing;
    this.send = send;
    this.changed = changed;
    this.confirmed = confirmed;
    this.all = new Map(loadDrafts(pairing).map((draft) => [draft.ticket, draft]));
  }

  /**
   * @param {Ring} ring
   * @param {Pick<Draft, "selected" | "text" | "sent">} entered
   */
  write(ring, entered) {
    const draft = { ticket: ring.ticket, ring: ring.id, title: ring.title, edited: Date.now(), ...entered };
    this.#save(draft);
    return draft;
  }

  /**
   * @param {Ring} ring
   * @param {{selected: string[], text: string}} entered
   * @param {boolean} dismiss
   */
  submit(ring, entered, dismiss) {
    if (this.all.get(ring.ticket)?.sent) return;
    const mayNotFit = !dismiss && sizeOf({ ring: ring.id, ...entered }) > surelyFits;
    void this.#deliver(this.write(ring, { ...entered, sent: { id: newID(), dismiss, mayNotFit } }));
    setTimeout(this.changed, drawDelay);
  }

  /** The server may have forgotten them. The machine acts on each once. */
  resend() {
    for (const draft of this.all.values()) void this.#deliver(draft);
  }

  /** Takes over what another tab has sent, so that this one cannot send something else. */
  adoptSent() {
    for (const draft of loadDrafts(this.pairing)) {
      if (draft.sent && !this.all.get(draft.ticket)?.sent && !this.over.has(draft.ticket)) this.all.set(draft.ticket, draft);
    }
  }

  /** From when the server is to repeat messages, so that no receipt is missed. */
  unconfirmedSince() {
    const sent = [...this.all.values()].flatMap((draft) => (draft.sent ? [draft.sent.storedAt ?? 0] : []));
    return sent.length === 0 ? "none" : String(Math.min(...sent) || "all");
  }

  /**
   * What is keeping an answer that was sent. It is empty while that takes no longer than usual.
   * @param {Draft} draft
   */
  delay(draft) {
    return this.#delays.get(draft.sent?.id ?? "") ?? "";
  }

  /**
   * Takes a notice away. An answer that was sent is kept, since its ring may yet be listed.
   * @param {Draft} draft
   */
  close(draft) {
    if (draft.sent) {
      draft.sent.isHidden = true;
      this.#save(draft);
    } else {
      this.#remove(draft);
    }
  }

  /** @param {Draft} draft */
  #remove(draft) {
    this.all.delete(draft.ticket);
    removeDraft(this.pairing, draft);
  }

  /** @param {List} list */
  takeReceipts(list) {
    for (const draft of this.all.values()) {
      const receipt = list.receipts?.find(({ id }) => id === draft.sent?.id);
      if (!receipt) continue;
      if (!receipt.refusal) {
        this.confirmed(`${draft.sent?.dismiss ? "Dismissed" : "Sent"}: ${draft.title}`);
        this.over.add(draft.ticket);
        if (draft.sent?.dismiss) this.#end(draft, "it was dismissed on the phone");
        else this.#remove(draft);
      } else if (receipt.open) {
        this.#refuse(draft, `${receipt.refusal}.`);
      } else {
        this.#end(draft, receipt.refusal);
      }
    }
  }

  /** @param {List} list one that is fresh */
  takeRings(list) {
    for (const draft of this.all.values()) {
      const why = list.ended?.find(({ ticket }) => ticket === draft.ticket)?.why;
      const mayBeOpen = list.rings.some(({ ticket }) => ticket === draft.ticket) || (list.more && !why);
      if (mayBeOpen || draft.ended) continue;
      draft.mayHaveArrived = draft.sent && !draft.sent.dismiss && !why; // the machine keeps only its last few receipts
      this.#end(draft, why ?? "it has ended");
    }
  }

  /**
   * @param {Draft} draft
   * @param {string} why
   */
  #end(draft, why) {
    // A dismissal leaves its text behind, so the page has the only copy.
    const isWorthTelling = draft.sent && !draft.sent.dismiss ? !draft.sent.isHidden : draft.text.trim() !== "";
    this.over.add(draft.ticket);
    draft.sent = undefined;
    draft.ended = why;
    if (isWorthTelling) this.#save(draft);
    else this.#remove(draft);
  }

  /**
   * @param {Draft} draft
   * @param {string} why
   */
  #refuse(draft, why) {
    draft.sent = undefined;
    draft.refusal = why;
    this.#save(draft);
  }

  /** @param {Draft} draft */
  #save(draft) {
    this.all.set(draft.ticket, draft);
    saveDraft(this.pairing, draft);
  }

  /**
   * Finds out whether the server takes an answer of that size, and gives it back for editing if not.
   * @param {Draft} draft
   * @param {number} size
   */
  async #sendBlank(draft, size) {
    const { sent, ticket } = draft;
    let refusal = "";
    try {
      await this.send({ blank: " ".repeat(size) });
    } catch (error) {
      if (!ntfy.isFinal(error)) throw error;
      refusal = `${ntfy.explain(error)} Your reply is long: try a shorter one.`;
    }
    if (!sent?.mayNotFit || this.all.get(ticket)?.sent !== sent) return; // another try was quicker
    const stored = loadDrafts(this.pairing).find((other) => other.ticket === ticket && other.edited >= draft.edited) ?? draft;
    if (stored.sent?.id !== sent.id) {
      this.all.set(ticket, stored); // another tab has had it back
    } else if (refusal && stored.sent.mayNotFit) {
      this.#refuse(draft, refusal);
    } else {
      sent.mayNotFit = false;
      this.#save(draft);
    }
    this.changed();
  }

  /** @param {Draft} draft */
  async #deliver(draft, failures = 0, repeats = 0) {
    const { sent, ticket, ring, selected, text } = draft;
    const isWaiting = () => this.all.get(ticket)?.sent?.id === sent?.id;
    if (!sent || !isWaiting()) return;
    /** @param {string} words */
    const tell = (words) => {
      this.#delays.set(sent.id, words);
      this.changed();
    };
    /** @type {(wait: number, step: () => void) => void} */
    const next = (wait, step) => {
      clearTimeout(this.#timers.get(ticket));
      this.#timers.set(ticket, setTimeout(step, wait));
    };
    const note = { id: sent.id, answer: sent.dismiss ? { ticket, ring, dismiss: true } : { ticket, ring, selected, text } };
    try {
      if (sent.mayNotFit) await this.#sendBlank(draft, sizeOf(note));
      if (!isWaiting()) return;
      const storedAt = await this.send(note);
      if (!isWaiting()) return;
      sent.storedAt ??= storedAt;
      this.#save(draft);
      tell("");
      next(confirmLimit, () => {
        tell(`Not confirmed: ${this.pairing.name} does not reply. It gets your answer when it is back, if the ring is still open.`);
        if (repeats < maxRepeats) next(repeatPause, () => this.#deliver(draft, 0, repeats + 1));
      });
    } catch (error) {
      if (!isWaiting()) return;
      tell(`Not sent yet. ${ntfy.explain(error)} Your answer is kept, and is tried again while this page is open.`);
      next(ntfy.retryPause(failures), () => this.#deliver(draft, failures + 1, repeats));
    }
  }
}
