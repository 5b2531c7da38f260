// What becomes of what the person has entered, and of the pairings that it belongs to.
//
// An answer that was sent cannot be changed, only sent again. The server could
// otherwise hold back an Allow, and deliver it after the person has chosen Deny.

import { newID } from "./pairing.js";
import { forget } from "./pause.js";
import { draftOf, draftsOf, newsOf, pairingOf, setDraft, write } from "./store.js";

/** @import {Draft, Entered, Pairing, Ring} from "../types.js" */

// With its ids, padded and sealed, an answer of this many bytes needs no attachment.
const surelyFits = 2400;

/** @param {object} value */
export const sizeOf = (value) => new TextEncoder().encode(JSON.stringify(value)).length;

/**
 * @param {string} machine
 * @param {Ring} ring
 * @param {Partial<Entered & Pick<Draft, "sent">>} change
 */
export function enter(machine, { ticket, id, title, project, branch, client, host }, change) {
  const before = draftOf(machine, ticket);
  const ending = newsOf(machine).ended.find((each) => each.ticket === ticket);
  if (before?.sent || before?.mayHaveArrived || ending?.taken) return;
  const { selected = [], text = "" } = before ?? {};
  const draft = { ticket, ring: id, title, origin: { project, branch, client, host }, selected, text, edited: Date.now(), ...change };
  const why = before?.ended ?? ending?.why;
  if (why) end(machine, draft, why); // the screen had yet to say so
  else setDraft(machine, ticket, draft.sent || draft.text || draft.selected.length > 0 ? draft : undefined);
}

/**
 * @param {string} machine
 * @param {Ring} ring
 * @param {Entered} entered
 * @param {boolean} dismiss
 */
export function submit(machine, ring, entered, dismiss) {
  const mayNotFit = !dismiss && sizeOf({ ring: ring.id, ...entered }) > surelyFits;
  enter(machine, ring, { ...entered, sent: { id: newID(), dismiss, mayNotFit, isUntried: true } });
}

/**
 * Gives an answer back for editing.
 * @param {string} machine
 * @param {Draft} draft
 * @param {string} refusal
 */
export function refuse(machine, draft, refusal) {
  setDraft(machine, draft.ticket, { ...draft, sent: undefined, refusal });
}

/**
 * Keeps text, and an answer that the person must be told did not arrive.
 * @param {string} machine
 * @param {Draft} draft
 * @param {string} why the ring has ended
 * @param {boolean} [isUnsure] whether it may have taken the answer
 */
export function end(machine, draft, why, isUnsure) {
  if (draft.ended) return;
  const isAnswer = Boolean(draft.sent && !draft.sent.dismiss);
  const isKept = !draft.sent?.isHidden && (isAnswer || draft.text.trim() !== "");
  setDraft(machine, draft.ticket, isKept ? { ...draft, sent: undefined, ended: why, mayHaveArrived: isAnswer && isUnsure && !draft.sent?.isUntried } : undefined);
}

/**
 * An answer that has no verdict is only hidden, so that its ring cannot be given another.
 * @param {string} machine
 * @param {string} ticket
 */
export function discard(machine, ticket) {
  const draft = draftOf(machine, ticket);
  setDraft(machine, ticket, draft?.sent && { ...draft, sent: { ...draft.sent, isHidden: true } });
}

/**
 * Replaces or removes a machine's key. What was entered under the old one stays to be read.
 * @param {string} machine
 * @param {Pairing | undefined} pairing
 */
export function setPairing(machine, pairing) {
  const why = pairing ? "its machine was paired again" : "its machine was removed from this phone";
  for (const draft of draftsOf(machine)) end(machine, draft, why, true);
  const old = pairingOf(machine);
  if (old) forget(old);
  write(`news/${machine}`, undefined);
  write(`pairing/${machine}`, pairing);
  if (pairing) void navigator.storage?.persist?.();
}
