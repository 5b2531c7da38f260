// The one store that all tabs follow. Nothing is copied out of it: each read goes to the browser's storage.

/** @import {Draft, News, Pairing} from "../types.js" */

/** @type {Map<string, string>} what a full storage did not take, which must not keep an answer from being sent */
const overflow = new Map();
let changed = () => {};

/** @param {() => void} listener is called after a change in any tab */
export function follow(listener) {
  changed = listener;
  addEventListener("storage", listener);
}

/** @param {string} key */
export function read(key) {
  const text = overflow.get(key) ?? localStorage.getItem(key);
  try {
    return JSON.parse(text ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {unknown} value undefined removes it
 */
export function write(key, value) {
  overflow.delete(key);
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, JSON.stringify(value));
  } catch {
    overflow.set(key, JSON.stringify(value));
  }
  changed();
}

/** @param {string} prefix */
const keysUnder = (prefix) => [...new Set([...Object.keys(localStorage), ...overflow.keys()])].filter((key) => key.startsWith(prefix) && read(key));

/** @returns {Pairing[]} */
export const pairings = () => keysUnder("pairing/").map(read).sort((a, b) => a.name.localeCompare(b.name));

/** @type {(machine: string) => Pairing | undefined} */
export const pairingOf = (machine) => read(`pairing/${machine}`);

/** @type {(machine: string) => News} */
export const newsOf = (machine) => read(`news/${machine}`) ?? { contact: "asking", rings: [], more: 0, ended: [], asks: [], serial: 0, lastMessage: "" };

/** @type {(machine: string, change: Partial<News>) => void} */
export const changeNews = (machine, change) => write(`news/${machine}`, { ...newsOf(machine), ...change });

/** @type {(machine: string, ticket: string) => Draft | undefined} */
export const draftOf = (machine, ticket) => read(`draft/${machine}/${ticket}`);

/** @type {(machine: string) => Draft[]} */
export const draftsOf = (machine) => keysUnder(`draft/${machine}/`).map(read);

/** @type {(machine: string, ticket: string, draft: Draft | undefined) => void} */
export const setDraft = (machine, ticket, draft) => write(`draft/${machine}/${ticket}`, draft);

/** The machines that are paired, or have left a draft behind. */
export const machines = () => [...new Set([...keysUnder("pairing/"), ...keysUnder("draft/")].map((key) => key.split("/")[1]))];
