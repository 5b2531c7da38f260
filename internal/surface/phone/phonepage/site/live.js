// Of all the tabs, the one that the person turned to last is live: it alone talks to the servers.

import { Machine } from "./machine.js";
import { deriveKeys, newID } from "./pairing.js";
import { hurry } from "./pause.js";
import { changeNews, pairings, read, write } from "./store.js";

// After this long in the background, a phone may have dropped the connection without a word.
const staleAfter = 10_000;

const tab = newID();
/** @type {Map<string, Machine>} by their secrets */
const machines = new Map();

export const isLive = () => read("live") === tab;

/**
 * Brings the connections in line with the store, and starts what is due on them.
 * @param {string} onScreen the ticket of the ring that is being read
 * @param {() => void} changed
 */
export function step(onScreen, changed) {
  if (!read("live")) claim();
  const wanted = isLive() ? pairings() : [];
  for (const [secret, machine] of machines) {
    if (wanted.some((pairing) => pairing.secret === secret)) continue;
    machine.hangUp();
    machines.delete(secret);
  }
  for (const pairing of wanted) {
    if (!machines.has(pairing.secret)) machines.set(pairing.secret, new Machine(pairing, deriveKeys(pairing), changed));
    machines.get(pairing.secret)?.step(onScreen);
  }
}

/**
 * Connects and asks every machine afresh.
 * @param {boolean} isWished by a tap, and so worth a try even if the server has asked for a pause
 */
export function lookAgain(isWished) {
  for (const machine of machines.values()) {
    machine.hangUp();
    hurry(machine.pairing, isWished);
    changeNews(machine.id, { contact: "asking" });
  }
}

function claim() {
  if (document.hidden || isLive()) return;
  write("live", tab);
  for (const pairing of pairings()) hurry(pairing, false);
}

export function followPerson() {
  let hiddenAt = 0;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > staleAfter) lookAgain(false);
    claim();
  });
  for (const type of ["pageshow", "focus", "pointerdown", "click", "input"]) addEventListener(type, claim, true);
  addEventListener("online", () => document.hidden || lookAgain(false));
  claim();
}
