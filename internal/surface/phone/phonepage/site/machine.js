// One paired machine: the connection to it, and its open rings.

import { Drafts } from "./drafts.js";
import * as ntfy from "./ntfy.js";
import { newID } from "./pairing.js";

/** @import {Body, List, Pairing, Ring} from "../types.js" */
/** @import {Keys} from "./pairing.js" */

const version = 1;
const replyLimit = 6000;
const bodyLimit = 30_000;
// Anyone who knows the topic can push, and must not make this page spend its allowance quickly.
const askGap = 5000;
// How long a connection must last for the next to be tried at once. Each costs an ask.
const steadyTime = 10_000;

export class Machine {
  /** @type {"asking" | "live" | "silent" | "failing"} */
  state = "asking";
  /** Why it is failing. */
  problem = "";
  /** @type {Ring[]} */
  rings = [];
  more = 0;
  missedPush = false;
  /** @type {Map<string, Body>} by ticket */
  bodies = new Map();

  /** @type {string[]} the ids of this page's asks, the latest last */
  #asks = [];
  #askedAt = 0;
  /** The latest ask that has had its reply. */
  #answered = "";
  #failures = 0;
  #connectedAt = 0;
  #wanted = "";
  #serial = 0;
  #lastMessage = "";
  #connection = new AbortController();
  /** @type {Record<"retry" | "reply" | "ask", number | undefined>} */
  #timers = { retry: undefined, reply: undefined, ask: undefined };

  /**
   * @param {Pairing} pairing
   * @param {Keys} keys
   * @param {() => void} changed
   * @param {(words: string) => void} confirmed
   */
  constructor(pairing, keys, changed, confirmed) {
    this.pairing = pairing;
    this.keys = keys;
    this.changed = changed;
    this.drafts = new Drafts(pairing, (note) => this.#send(note), changed, confirmed);
  }

  /** Starts a new connection, and asks for the rings afresh. */
  async connect() {
    this.disconnect();
    this.missedPush = false;
    this.#connectedAt = Date.now();
    const connection = this.#connection;
    const since = this.#lastMessage || this.drafts.unconfirmedSince();
    let opened = Infinity;
    if (this.state !== "failing") this.#set("asking");
    try {
      for await (const event of ntfy.listen(this.pairing, [this.keys.toPhone, this.keys.push], since, connection)) {
        if (event.event === "open" && opened === Infinity) {
          opened = Math.min(event.time, Number.MAX_SAFE_INTEGER);
          void this.#ask("");
          this.drafts.resend();
        } else if (event.event === "message" && event.topic === this.keys.toPhone) {
          const list = await this.keys.open(await ntfy.content(this.pairing, event, event.time >= opened - 1, connection.signal));
          this.#lastMessage = event.id;
          if (list) this.#take(/** @type {List} */ (list));
        } else if (event.event === "message" && event.time >= opened) {
          this.#askSoon();
        }
      }
    } catch (error) {
      if (connection === this.#connection) this.#fail(error);
    }
  }

  disconnect() {
    this.#connection.abort();
    this.#connection = new AbortController();
    Object.values(this.#timers).forEach(clearTimeout);
  }

  /**
   * Asks for the body of a ring that came without it.
   * @param {string} ticket
   */
  want(ticket) {
    if (this.state === "live" && this.#wanted !== ticket) void this.#ask(ticket);
  }

  /** @param {object} note */
  async #send(note) {
    return ntfy.send(this.pairing, this.keys.toMachine, await this.keys.seal(note));
  }

  /** @param {string} want */
  async #ask(want) {
    const id = newID();
    const connection = this.#connection;
    this.#asks.push(id);
    this.#askedAt = Date.now();
    this.#wanted = want;
    clearTimeout(this.#timers.reply);
    try {
      await this.#send({ id, want });
    } catch (error) {
      if (connection === this.#connection) this.#fail(error);
      return;
    }
    if (this.state === "failing") this.#set("asking");
    if (id === this.#answered || id !== this.#asks.at(-1)) return;
    this.#timers.reply = setTimeout(() => this.#set("silent"), want ? bodyLimit : replyLimit);
  }

  /** Each notification opens a tab, and those left behind must not all ask. */
  #askSoon() {
    this.missedPush = document.hidden;
    if (this.missedPush) return;
    clearTimeout(this.#timers.ask);
    this.#timers.ask = setTimeout(() => this.#ask(""), this.#askedAt + askGap - Date.now());
  }

  /** @param {unknown} error */
  #fail(error) {
    this.disconnect();
    if (Date.now() - this.#connectedAt > steadyTime) this.#failures = 0;
    this.#timers.retry = setTimeout(() => this.connect(), ntfy.retryPause(this.#failures++));
    this.#set("failing", ntfy.explain(error));
  }

  /**
   * A receipt is true whenever it was sent. The rings are believed only
   * in a reply to this page, and only in order, so that an old list cannot be played back.
   * @param {List} list
   */
  #take(list) {
    const latest = this.#asks.at(-1) ?? "";
    if (list.version !== version) {
      this.#set("failing", "It runs another version of Ring than this page was made for. Update the older of the two.");
      clearTimeout(this.#timers.reply);
      return;
    }
    this.drafts.takeReceipts(list);
    const isFirstReply = list.asks.includes(latest) && this.#answered !== latest;
    if (isFirstReply || (list.serial > this.#serial && list.asks.some((id) => this.#asks.includes(id)))) {
      this.#serial = list.serial;
      this.#takeRings(list);
      this.drafts.takeRings(list);
    }
    if (isFirstReply) {
      this.#answered = latest;
      clearTimeout(this.#timers.reply);
      this.state = "live";
    }
    this.changed();
  }

  /** @param {List} list */
  #takeRings(list) {
    const now = Date.now();
    const known = new Map(this.rings.map((ring) => [ring.ticket, ring.created]));
    this.more = list.more ?? 0;
    this.rings = list.rings.map((head) => ({ ...head, created: known.get(head.ticket) ?? now - head.ageMs, closes: head.closesInMs && now + head.closesInMs }));
    const bodies = this.bodies;
    this.bodies = new Map();
    for (const ring of list.rings) {
      const body = bodies.get(ring.ticket) ?? ring.body;
      if (body) this.bodies.set(ring.ticket, body);
    }
  }

  /** @param {Machine["state"]} state */
  #set(state, problem = "") {
    this.state = state;
    this.problem = problem;
    this.changed();
  }
}
