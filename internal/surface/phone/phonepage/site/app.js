// Shows one screen at a time, and draws it again whenever the store changes.

import { arrange, button, make, part, refresh, setText } from "./dom.js";
import { guardTaps } from "./guard.js";
import { showChip } from "./labels.js";
import { listScreen } from "./list.js";
import * as live from "./live.js";
import { readLink } from "./pairing.js";
import { ringScreen } from "./ring.js";
import { machineScreen, messageScreen, offerScreen } from "./setup.js";
import { isWaiting, listed, viewOf } from "./states.js";
import { follow, newsOf, pairingOf } from "./store.js";

/** @import {Route, Screen} from "../types.js" */
/** @import {View} from "./states.js" */

// An answer leaves before the page is drawn again.
const drawDelay = 20;
// Pauses, countdowns and ages run out without a change to the store.
const tickTime = 500;

const brand = make("h1", {}, "Ring");
const back = button("List", () => go(null), "back");
const count = make("p", { role: "status" });
const chip = make("span", { className: "corner" });

/** @type {Route} */
let route = null;
/** @type {Screen & {key?: string}} */
let screen = listScreen(go);
/** A lone ring opens by itself, but only in place of a list that had nothing to read. */
let isListRead = false;
let drawing = 0;

/**
 * All screens share one entry of the browser's history, above the list's, so that Back leads to the list.
 * The page never goes back itself: after a reload, that can load it afresh.
 * @param {Route} next
 */
function go(next) {
  if (history.state) history.replaceState(next ?? {}, "");
  else if (next) history.pushState(next, "");
  route = next;
  isListRead = true;
  draw();
}

/** @param {Route} next */
function closeOffer(next) {
  sessionStorage.removeItem("link");
  go(next);
}

/** @returns {[string, () => Screen]} a key that changes when the screen must be made afresh */
function wantedScreen() {
  const link = sessionStorage.getItem("link");
  const offered = readLink(link ?? "");
  if (link && offered) return [link, () => offerScreen(offered, closeOffer)];
  if (link) return [link, () => messageScreen("This link is not complete", "Scan the code again, or copy all of the link.", button("Close", () => closeOffer(null)))];
  const { machine = "", ticket } = route ?? {};
  const pairing = pairingOf(machine);
  if (ticket) return [ticket, () => ringScreen(machine, ticket, go)];
  if (pairing) return [pairing.secret, () => machineScreen(pairing, go)];
  return ["list", () => listScreen(go)];
}

/** @param {View[]} views */
function drawBar(views) {
  const shown = route?.ticket && screen.key === route.ticket ? viewOf(route.machine, route.ticket) : undefined;
  const others = views.filter(({ ticket }) => ticket !== shown?.ticket);
  const waiting = others.filter(isWaiting).length;
  const troubled = others.filter((view) => !isWaiting(view) && view.state !== "sending").length;
  setText(count, [waiting > 0 && `${waiting} ${shown ? "more" : "waiting"}`, troubled > 0 && `${troubled} to check`].filter(Boolean).join(" · "));
  refresh(chip, [shown && shown.state !== "open" && shown.state !== "draft" && showChip(shown.state)]);
  arrange(part("bar"), [route && screen.key !== "list" && !sessionStorage.getItem("link") ? back : brand, count, chip]);
}

function draw() {
  const views = listed();
  const [key, makeScreen] = wantedScreen();
  if (key === "list" && views.length === 0) isListRead = false;
  if (key === "list" && !isListRead && live.isLive() && views.some(({ machine }) => newsOf(machine).contact === "live")) {
    const [{ machine, ticket }] = views;
    isListRead = true;
    if (views.length === 1 && isWaiting(views[0])) return go({ machine, ticket });
  }
  const isNew = key !== screen.key;
  if (isNew) screen = { ...makeScreen(), key };
  arrange(part("screen"), [screen.element]);
  screen.update();
  drawBar(views);
  if (!isNew) return;
  scrollTo(0, 0);
  screen.element.querySelector("h2")?.focus({ preventScroll: true });
  queueMicrotask(changed);
}

function changed() {
  queueMicrotask(() => live.step(route?.ticket ?? "", changed));
  drawing ||= setTimeout(() => {
    drawing = 0;
    draw();
  }, drawDelay);
}

/** Takes the key out of the address bar before anything else. The tab keeps it until the person has decided. */
function takeLink() {
  if (!location.hash) return;
  const link = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  route = null;
  const offered = readLink(link);
  if (offered && pairingOf(offered.machine)?.secret === offered.secret) closeOffer({ machine: offered.machine });
  else sessionStorage.setItem("link", link);
}

function start() {
  // Another site could lay its own buttons over a frame.
  if (window.top !== window || !isSecureContext) throw new Error("it is in a frame, or not on https");
  history.scrollRestoration = "manual";
  // A reload keeps the ring that is being read. A notification may reuse the tab, and must not lead to an old screen.
  if (history.state?.ticket && viewOf(history.state.machine, history.state.ticket).title) route = history.state;
  follow(changed);
  guardTaps();
  live.followPerson();
  live.step("", changed);
  takeLink();
  draw();
  addEventListener("popstate", () => {
    route = history.state?.machine ? history.state : null;
    isListRead = true;
    takeLink();
    draw();
  });
  // A tab in the background may have missed changes, and must show none of its old state.
  document.addEventListener("visibilitychange", draw);
  setInterval(changed, tickTime);
}

try {
  start();
} catch (error) {
  arrange(part("screen"), [messageScreen("This page cannot run here", `It needs https, a tab of its own, and a browser that lets it store data. (${error})`).element]);
}
