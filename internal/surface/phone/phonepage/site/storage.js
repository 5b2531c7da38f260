// Each pairing and each draft is an item of its own, so that two tabs do not undo each other.

/** @import {Draft, Pairing} from "../types.js" */

const draftLife = 7 * 24 * 3600_000;

/** @param {string} prefix */
function readAll(prefix) {
  return Object.keys(localStorage)
    .filter((key) => key.startsWith(prefix))
    .flatMap((key) => {
      try {
        return [JSON.parse(localStorage.getItem(key) ?? "")];
      } catch {
        return [];
      }
    });
}

/** @returns {Pairing[]} */
export const loadPairings = () => readAll("pairing/").sort((a, b) => a.name.localeCompare(b.name));

/** @param {Pairing} pairing */
export function savePairing(pairing) {
  localStorage.setItem(`pairing/${pairing.machine}`, JSON.stringify(pairing));
  void navigator.storage?.persist?.();
}

/** @param {Pairing} pairing */
export function removePairing(pairing) {
  for (const draft of loadDrafts(pairing)) removeDraft(pairing, draft);
  localStorage.removeItem(`pairing/${pairing.machine}`);
}

/**
 * @param {Pairing} pairing
 * @returns {Draft[]}
 */
export function loadDrafts(pairing) {
  return readAll(`draft/${pairing.machine}/`).filter((draft) => {
    const isOld = Date.now() - draft.edited > draftLife;
    if (isOld) removeDraft(pairing, draft);
    return !isOld;
  });
}

/**
 * @param {Pairing} pairing
 * @param {Draft} draft
 */
export function saveDraft(pairing, draft) {
  try {
    localStorage.setItem(`draft/${pairing.machine}/${draft.ticket}`, JSON.stringify(draft));
  } catch {
    // A full storage must not keep an answer from being sent.
  }
}

/**
 * @param {Pairing} pairing
 * @param {Draft} draft
 */
export function removeDraft(pairing, draft) {
  localStorage.removeItem(`draft/${pairing.machine}/${draft.ticket}`);
}
