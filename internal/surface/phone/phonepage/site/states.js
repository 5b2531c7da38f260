// A ring's states on the page. docs/phone.md has the same table, and a test compares the two.

import { problemOf } from "./pause.js";
import { draftOf, draftsOf, machines, newsOf, pairingOf } from "./store.js";

/** @import {Draft, News, Pairing, Ring} from "../types.js" */

export const states = {
  open: { label: "Waiting", takesAnswer: true, meaning: "The ring is open." },
  draft: { label: "Draft", takesAnswer: true, meaning: "You have entered something, and not sent it." },
  refused: { label: "Refused", takesAnswer: true, meaning: "Your answer was not taken. The ring is still open." },
  unheard: { label: "No reply", takesAnswer: true, meaning: "The machine is offline, or the ring has ended." },
  sending: { label: "Sending", takesAnswer: false, meaning: "Your answer is on its way." },
  unsent: { label: "Not sent yet", takesAnswer: false, meaning: "Your answer is kept on this phone, and is tried again while the page is open." },
  unconfirmed: { label: "Not confirmed", takesAnswer: false, meaning: "The server has your answer. The machine takes it when it is back, if the ring is still open." },
  sent: { label: "Sent", takesAnswer: false, meaning: "The machine has taken your answer." },
  dismissed: { label: "Dismissed", takesAnswer: false, meaning: "The agent is told that you gave no answer." },
  ended: { label: "Ended", takesAnswer: false, meaning: "The ring is no longer open." },
  missed: { label: "Not sent", takesAnswer: false, meaning: "The ring ended without what you entered." },
  unknown: { label: "May have arrived", takesAnswer: false, meaning: "The ring has ended, and the machine cannot say whether it took your answer." },
};

/** @typedef {keyof typeof states} State */
/** @typedef {ReturnType<typeof viewOf>} View All that is known of one ring. */

// An answer that has taken longer than this is told of as delayed.
const usualTime = 5000;

/**
 * @param {Draft | undefined} draft
 * @param {Ring | undefined} ring
 * @param {News} news
 * @param {string} problem
 * @returns {State}
 */
function stateOf(draft, ring, news, problem) {
  if (draft?.ended) return draft.mayHaveArrived ? "unknown" : "missed";
  if (draft?.sent && !problem && Date.now() - draft.edited < usualTime) return "sending";
  if (draft?.sent) return draft.sent.storedAt ? "unconfirmed" : "unsent";
  if (!draft && !ring) return "ended";
  if (news.isStale) return "unheard";
  if (!draft) return "open";
  return draft.refusal ? "refused" : "draft";
}

/**
 * @param {string} machine
 * @param {string} ticket
 */
export function viewOf(machine, ticket, news = newsOf(machine)) {
  /** @type {Pairing | undefined} */
  const pairing = pairingOf(machine);
  const draft = draftOf(machine, ticket);
  const ring = news.rings.find((each) => each.ticket === ticket);
  const ending = news.ended.find((each) => each.ticket === ticket);
  const problem = pairing ? problemOf(pairing) : "";
  /** @type {State} */
  const state = (!draft && ending?.taken) || stateOf(draft, ring, news, problem);
  const reasons = { refused: draft?.refusal, unsent: problem, unconfirmed: problem, ended: ending?.why, missed: draft?.ended, unknown: draft?.ended };
  const why = /** @type {Partial<Record<State, string>>} */ (reasons)[state] ?? "";
  return { machine, ticket, pairing, draft, ring, state, why, title: ring?.title ?? draft?.title ?? "" };
}

/** The rings of the list, oldest first. Of a machine that does not reply, only those with something entered. */
export function listed() {
  const views = machines().flatMap((machine) => {
    const news = newsOf(machine);
    const tickets = [...(news.isStale ? [] : news.rings), ...draftsOf(machine)].map(({ ticket }) => ticket);
    return [...new Set(tickets)].map((ticket) => viewOf(machine, ticket, news));
  });
  /** @param {View} view */
  const since = ({ ring, draft }) => ring?.created ?? draft?.edited ?? 0;
  return views.filter(({ draft }) => !draft?.sent?.isHidden).sort((a, b) => since(a) - since(b));
}

/** @param {View} view */
export const isWaiting = ({ state, ring }) => states[state].takesAnswer && state !== "unheard" && Boolean(ring);
