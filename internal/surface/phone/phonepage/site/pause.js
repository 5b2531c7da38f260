// The one back-off of all requests to a server. It is stored, so that no tab and no reload hurries it.
// Pause in internal/surface/phone/ntfy is the machine's rule.

import { explain, Refusal } from "./ntfy.js";
import { read, write } from "./store.js";

/** @import {Pairing} from "../types.js" */
/** @typedef {{since: number, until: number, problem: string, isRefusal: boolean}} Pause */

// The public server allows a request every 5 s, and refusals count towards a ban.
const refillTime = 5000;
const longest = 10 * 60_000;
// A failure this soon after a pause belongs to the same outage.
const steadyTime = 30_000;

/** @type {(pairing: Pairing) => string} */
const keyOf = ({ server, token }) => `pause/${server} ${token}`;

/** @param {Pairing} pairing */
function pauseOf(pairing) {
  /** @type {Pause | undefined} */
  const pause = read(keyOf(pairing));
  const left = (pause?.until ?? 0) - Date.now();
  return left > -steadyTime && left <= longest ? pause : undefined; // the clock may have been set back
}

/** @type {(pairing: Pairing) => string} */
export const problemOf = (pairing) => pauseOf(pairing)?.problem ?? "";

/** @type {(pairing: Pairing) => boolean} */
export const isPaused = (pairing) => Date.now() < (pauseOf(pairing)?.until ?? 0);

/**
 * @param {unknown} error
 * @param {number} failingFor
 */
function lengthFor(error, failingFor) {
  if (!(error instanceof Refusal)) return Math.min(Math.max(failingFor / 2, 500), 15_000);
  if (error.isAllowanceUsed) return longest;
  return Math.max(Math.min(Math.max(failingFor / 2, refillTime), 60_000), Math.min(error.retryAfter, longest));
}

/**
 * @param {Pairing} pairing
 * @param {unknown} error
 */
export function fail(pairing, error) {
  const now = Date.now();
  const earlier = pauseOf(pairing);
  const since = earlier?.since ?? now;
  const until = now + lengthFor(error, now - since);
  if (!earlier || until > earlier.until) write(keyOf(pairing), { since, until, problem: explain(error), isRefusal: error instanceof Refusal });
}

/**
 * The outage is remembered a little longer, in case the next request fails again.
 * @param {Pairing} pairing
 */
export function succeed(pairing) {
  const pause = pauseOf(pairing);
  if (pause?.problem && !isPaused(pairing)) write(keyOf(pairing), { ...pause, until: Date.now(), problem: "" });
}

/**
 * Lets the next request go now. A pause that the server asked for gives way only to the person's own wish.
 * @param {Pairing} pairing
 * @param {boolean} isWished
 */
export function hurry(pairing, isWished) {
  const pause = pauseOf(pairing);
  if (pause && (isWished || !pause.isRefusal)) write(keyOf(pairing), { ...pause, until: Date.now(), problem: "" });
}

/** @type {(pairing: Pairing) => void} */
export const forget = (pairing) => write(keyOf(pairing), undefined);
