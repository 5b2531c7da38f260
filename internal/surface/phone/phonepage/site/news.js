// Takes a machine's list into the store.

import { end, refuse } from "./drafts.js";
import { changeNews, draftOf, draftsOf, newsOf, setDraft } from "./store.js";

/** @import {Body, Ending, List} from "../types.js" */

const keptEndings = 50;

/** @type {Map<string, Body>} by ticket. What an agent wrote is never stored. */
export const bodies = new Map();

/**
 * A receipt or an ending is true whenever it was sent.
 * @param {string} machine
 * @param {List} list
 */
export function takeVerdicts(machine, list) {
  for (const draft of draftsOf(machine)) {
    const receipt = list.receipts?.find(({ id }) => id === draft.sent?.id);
    if (receipt?.refusal && receipt.open) {
      refuse(machine, draft, receipt.refusal);
    } else if (receipt?.refusal) {
      close(machine, { ticket: draft.ticket, why: receipt.refusal, unsure: receipt.unsure });
    } else if (receipt) {
      if (!draft.sent?.dismiss) setDraft(machine, draft.ticket, undefined);
      close(machine, { ticket: draft.ticket, why: "you dismissed it", taken: draft.sent?.dismiss ? "dismissed" : "sent" });
    }
  }
  for (const ending of list.ended ?? []) close(machine, ending);
}

/**
 * @param {string} machine
 * @param {List} list one that is known to be the newest
 */
export function takeRings(machine, list) {
  const now = Date.now();
  const before = newsOf(machine);
  if (!list.more) {
    const gone = [...before.rings, ...draftsOf(machine)].filter(({ ticket }) => !list.rings.some((ring) => ring.ticket === ticket));
    for (const { ticket } of gone) close(machine, { ticket, why: "it has ended", unsure: true });
  }
  const open = list.rings.filter(({ ticket }) => !before.ended.some((ending) => ending.ticket === ticket));
  const rings = open.map(({ body, ...head }) => {
    if (body && !bodies.has(head.ticket)) bodies.set(head.ticket, body);
    const created = before.rings.find(({ ticket }) => ticket === head.ticket)?.created ?? now - head.ageMs;
    return { ...head, created, closes: head.closesInMs && now + head.closesInMs };
  });
  changeNews(machine, { rings, more: list.more ?? 0, serial: list.serial, isStale: false });
}

/**
 * @param {string} machine
 * @param {Ending} ending
 */
function close(machine, ending) {
  const { ticket } = ending;
  const { rings, ended } = newsOf(machine);
  const draft = draftOf(machine, ticket);
  if (draft) end(machine, draft, ending.why, ending.unsure);
  bodies.delete(ticket);
  if (ended.some((each) => each.ticket === ticket)) return;
  changeNews(machine, { rings: rings.filter((ring) => ring.ticket !== ticket), ended: [...ended, ending].slice(-keptEndings) });
}
