// Lists the open rings of every paired machine. Any change draws all again; cards keep their elements.

import { Card } from "./card.js";
import { arrange, make, part, refresh, setText } from "./dom.js";
import { Machine } from "./machine.js";
import { deriveKeys, readLink } from "./pairing.js";
import { noticesOf, showEmpty, showMachine, showNotice, showOffer } from "./panels.js";
import { loadPairings, removePairing, savePairing } from "./storage.js";

/** @import {Pairing} from "../types.js" */

const toastTime = 4000;
// After this long in the background, a phone may have dropped the connection without a word.
const staleAfter = 10_000;

/** @type {Map<Machine, HTMLElement>} each with its part of the footer */
const machines = new Map();
/** @type {Map<string, Card>} */
let cards = new Map();
/** The ring that the person opened or touched. Without one, the oldest is open. */
let chosen = "";
let toastTimer = 0;

/** @param {string} words */
function say(words) {
  part("toast").textContent = words;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (part("toast").textContent = ""), toastTime);
}

/** @param {string} key */
function choose(key) {
  const wasOpen = cards.get(key)?.element.className === "open";
  chosen = key;
  if (wasOpen) return;
  draw();
  cards.get(key)?.element.scrollIntoView({ block: "start" });
}

function draw() {
  const all = [...machines.keys()];
  const rings = all
    .flatMap((machine) => machine.rings.map((ring) => ({ machine, ring, key: `${machine.keys.push}/${ring.ticket}` })))
    .filter(({ machine, ring }) => !machine.drafts.over.has(ring.ticket))
    .sort((a, b) => a.ring.created - b.ring.created);
  const hadFocus = part("rings").contains(document.activeElement);
  const open = rings.find(({ key }) => key === chosen) ?? rings[0];
  const before = cards;
  cards = new Map();
  for (const { machine, ring, key } of rings) {
    const card = before.get(key) ?? new Card(machine, ring, () => choose(key));
    cards.set(key, card);
    card.update(ring, key === open.key);
  }
  const more = all.reduce((sum, machine) => sum + machine.more, 0);
  setText(part("count"), rings.length > 0 ? `${rings.length + more} waiting` : "");
  part("encrypted").hidden = all.length === 0;
  refresh(part("notices"), all.flatMap(noticesOf));
  arrange(part("rings"), [...cards.values()].map((card) => card.element));
  const rest = more > 0 ? [make("p", { className: "empty" }, `${more} more will show as these are answered.`)] : [];
  refresh(part("empty"), rings.length > 0 || part("offer").firstChild ? rest : showEmpty(all));
  arrange(part("machines"), [...machines.values()]);
  for (const card of cards.values()) card.settle();
  if (hadFocus && document.activeElement === document.body) cards.get(open?.key)?.title.focus();
}

/** @param {Pairing} pairing */
async function add(pairing, isNew = false) {
  const machine = new Machine(pairing, await deriveKeys(pairing), draw, say);
  const forget = () => {
    removePairing(pairing);
    drop(machine);
  };
  machines.set(machine, showMachine(machine, isNew, say, forget));
  void machine.connect();
}

/** @param {Machine} machine */
function drop(machine) {
  machine.disconnect();
  machine.drafts.all.clear();
  machines.delete(machine);
  draw();
}

/** Takes the key out of the address bar before anything else. */
function takeLink() {
  if (!location.hash) return;
  const pairing = readLink(location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
  const offer = part("offer");
  const replaced = loadPairings().find(({ machine }) => machine === pairing?.machine);
  if (!pairing) {
    offer.replaceChildren(showNotice("", "This link is not complete", make("p", {}, "Scan the code again, or copy all of the link.")));
  } else if (replaced?.secret !== pairing.secret) {
    offer.replaceChildren(showOffer(pairing, replaced, (accepted) => decide(pairing, accepted).catch(cannotRun)));
  }
}

/**
 * @param {Pairing} pairing
 * @param {boolean} accepted
 */
async function decide(pairing, accepted) {
  part("offer").replaceChildren();
  if (accepted) {
    savePairing(pairing);
    [...machines.keys()].filter((machine) => machine.pairing.machine === pairing.machine).forEach(drop);
    await add(pairing, true);
  }
  draw();
}

/** @param {unknown} error */
function cannotRun(error) {
  const advice = "It needs https, a tab of its own, and a browser that lets it store data.";
  part("offer").replaceChildren(showNotice("", "This page cannot run here", make("p", {}, `${advice} (${error})`)));
}

async function start() {
  // Another site could lay its own buttons over a frame.
  if (window.top !== window || !isSecureContext) throw new Error("it is in a frame, or not on https");
  takeLink();
  await Promise.all(loadPairings().map((pairing) => add(pairing)));
  draw();
  const reconnect = () => machines.forEach((_, machine) => machine.connect());
  let hiddenAt = 0;
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) hiddenAt = Date.now();
    else if (Date.now() - hiddenAt > staleAfter || [...machines.keys()].some((machine) => machine.missedPush)) reconnect();
  });
  addEventListener("online", () => document.hidden || reconnect());
  addEventListener("storage", () => {
    machines.forEach((_, machine) => machine.drafts.adoptSent());
    draw();
  });
  addEventListener("hashchange", () => {
    takeLink();
    draw();
  });
  setInterval(draw, 20_000);
}

start().catch(cannotRun);
