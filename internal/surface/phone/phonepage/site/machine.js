// The connection to one paired machine. Only the live tab has one, and it sends one request at a time.

import { refuse, sizeOf } from "./drafts.js";
import { bodies, takeRings, takeVerdicts } from "./news.js";
import * as ntfy from "./ntfy.js";
import { newID } from "./pairing.js";
import * as pause from "./pause.js";
import { changeNews, draftOf, draftsOf, newsOf, setDraft } from "./store.js";

/** @import {Draft, List, Pairing, Ring} from "../types.js" */
/** @import {Keys} from "./pairing.js" */

const version = 1;
const replyLimit = 6000;
const bodyLimit = 30_000;
const keptAsks = 8;
// Anyone who knows the topic can push, and must not make this page spend its allowance quickly.
const askGap = 5000;
// The server can miss a machine that connects just as an answer comes.
const repeatPause = 60_000;
const maxDeliveries = 3;
// The machine holds a countdown for 30 s at each word of writing. Words cost messages, so they start near its end.
const writingGap = 20_000;
const closesSoon = 120_000;

/** What belongs to one connection, and is done afresh on the next. */
class Session {
  connection = new AbortController();
  isOpen = false;
  isBusy = false;
  failures = 0;
  /** @type {string[]} */
  asks = [];
  askAt = 0;
  askedAt = 0;
  /** When the machine counts as silent, unless it has replied to the latest ask. */
  replyBy = Infinity;
  hasReply = false;
  /** @type {Set<string>} the files that were fetched, and the tickets whose bodies were asked for */
  sought = new Set();
  /** @type {Map<string, {at: number, times: number}>} by an answer's id */
  delivered = new Map();
}

export class Machine {
  /** @type {Session | undefined} */
  #session;
  /** @type {Map<string, number>} when the machine was last told of writing, by ticket */
  #toldWriting = new Map();
  #onScreen = "";

  /**
   * @param {Pairing} pairing
   * @param {Promise<Keys>} keys
   * @param {() => void} changed
   */
  constructor(pairing, keys, changed) {
    this.pairing = pairing;
    this.id = pairing.machine;
    this.keys = keys;
    this.changed = changed;
    changeNews(this.id, { contact: "asking" });
  }

  /** The next step connects and asks afresh. */
  hangUp() {
    this.#session?.connection.abort();
    this.#session = undefined;
  }

  /**
   * Starts whatever is due.
   * @param {string} onScreen the ticket of the ring that is being read
   */
  step(onScreen = this.#onScreen) {
    this.#onScreen = onScreen;
    const session = this.#session;
    if (session && Date.now() > session.replyBy) {
      session.replyBy = Infinity;
      changeNews(this.id, { contact: "silent", isStale: true });
    }
    if (pause.isPaused(this.pairing)) return;
    if (!session) void this.#listen((this.#session = new Session()));
    else if (session.isOpen && !session.isBusy) void this.#work(session);
  }

  /** @param {Session} session */
  async #listen(session) {
    const { signal } = session.connection;
    const { rings, lastMessage } = newsOf(this.id);
    // The machine may have left, so what it said last is the only word of how its rings ended.
    const hasOpenEnds = rings.length > 0 || draftsOf(this.id).some(({ ended }) => !ended);
    let opened = Infinity;
    try {
      const keys = await this.keys;
      for await (const event of ntfy.listen(this.pairing, [keys.toPhone, keys.push], hasOpenEnds ? lastMessage || "all" : "none", session.connection)) {
        if (event.event === "open" && !session.isOpen) {
          opened = event.time;
          session.isOpen = true;
        } else if (event.event === "message" && event.topic === keys.toPhone) {
          const list = await keys.open(await ntfy.content(this.pairing, event, event.time >= opened - 1, signal));
          signal.throwIfAborted();
          if (list) this.#take(session, /** @type {List} */ (list), event.id);
        } else if (event.event === "message" && event.time >= opened) {
          session.askAt = session.askedAt + askGap;
        }
        this.changed();
      }
    } catch (error) {
      if (session !== this.#session) return;
      this.hangUp();
      pause.fail(this.pairing, error);
    }
  }

  /**
   * The rings are believed only in a reply to this browser, and only in order, so that an old list cannot be played back.
   * @param {Session} session
   * @param {List} list
   * @param {string} lastMessage
   */
  #take(session, list, lastMessage) {
    if (list.version !== version) {
      session.replyBy = Infinity;
      changeNews(this.id, { contact: "foreign" });
      return;
    }
    const { asks, serial } = newsOf(this.id);
    const isReply = list.asks.some((id) => session.asks.includes(id));
    takeVerdicts(this.id, list);
    changeNews(this.id, { lastMessage });
    if (!(isReply && !session.hasReply) && !(list.serial > serial && list.asks.some((id) => asks.includes(id)))) return;
    takeRings(this.id, list);
    if (!isReply) return;
    session.hasReply = true;
    if (list.asks.includes(session.asks.at(-1) ?? "")) session.replyBy = Infinity;
    changeNews(this.id, { contact: "live" });
  }

  /** @param {Session} session */
  async #work(session) {
    const jobs = this.#due(session);
    if (jobs.length === 0) return;
    session.isBusy = true;
    try {
      await jobs[session.failures % jobs.length](); // one that is always refused must not hold up the others
      session.failures = 0;
      pause.succeed(this.pairing);
    } catch (error) {
      if (session !== this.#session) return;
      session.failures++;
      pause.fail(this.pairing, error);
      if (!(error instanceof ntfy.Refusal)) this.hangUp(); // the stream may have died without a word
    }
    session.isBusy = false;
    if (session === this.#session) this.step();
  }

  /**
   * @param {Session} session
   * @returns {(() => Promise<unknown>)[]} the most urgent first
   */
  #due(session) {
    const now = Date.now();
    const { rings, contact } = newsOf(this.id);
    const jobs = [];
    for (const draft of draftsOf(this.id)) {
      const { at = 0, times = 0 } = session.delivered.get(draft.sent?.id ?? "") ?? {};
      if (draft.sent && times < maxDeliveries && now - at > repeatPause) jobs.push(() => this.#deliver(session, draft, times));
      const told = this.#toldWriting.get(draft.ticket) ?? 0;
      const closes = rings.find(({ ticket }) => ticket === draft.ticket)?.closes ?? Infinity;
      const isWriting = !draft.sent && draft.text && draft.edited > told && now - draft.edited < 2 * writingGap;
      if (isWriting && closes - now < closesSoon && now - told > writingGap) jobs.push(() => this.#tellWriting(draft.ticket));
    }
    // Each notification opens a tab, and the one left behind must not ask too.
    if (now >= session.askAt && !document.hidden) jobs.push(() => this.#ask(session, ""));
    const lacking = rings.find(({ ticket }) => ticket === this.#onScreen && !bodies.has(ticket) && !session.sought.has(ticket));
    if (lacking && contact === "live") jobs.push(() => this.#seek(session, lacking));
    return jobs;
  }

  /** @param {object} note */
  async #send(note) {
    const keys = await this.keys;
    return ntfy.send(this.pairing, keys.toMachine, await keys.seal(note));
  }

  /**
   * @param {Session} session
   * @param {string} want the ticket of a ring whose body is lacking
   */
  async #ask(session, want) {
    const id = newID();
    const { askAt } = session;
    session.asks.push(id);
    changeNews(this.id, { asks: [...newsOf(this.id).asks, id].slice(-keptAsks) });
    session.askedAt = Date.now();
    session.replyBy = Number.MAX_VALUE; // the reply may overtake the server's own
    await this.#send({ id, want });
    if (session.askAt === askAt) session.askAt = Infinity; // else a push has come since
    if (session.replyBy !== Infinity) session.replyBy = Date.now() + (want ? bodyLimit : replyLimit);
  }

  /**
   * Takes a body from the list that carried it before, and asks for another upload only if that has gone.
   * @param {Session} session
   * @param {Ring} ring
   */
  async #seek(session, { ticket, file }) {
    if (!file || session.sought.has(file + ticket)) {
      await this.#ask(session, ticket);
      session.sought.add(ticket);
      return;
    }
    const sealed = await ntfy.download(this.pairing, file, false, session.connection.signal);
    const earlier = /** @type {List | undefined} */ (await (await this.keys).open(sealed));
    const body = earlier?.rings.find((ring) => ring.ticket === ticket)?.body;
    if (body) bodies.set(ticket, body);
    session.sought.add(file + ticket);
    this.changed();
  }

  /** @param {string} ticket */
  async #tellWriting(ticket) {
    const now = Date.now();
    await this.#send({ id: newID(), writing: ticket });
    this.#toldWriting.set(ticket, now);
  }

  /**
   * A server can keep what it says it refused. So a long answer leaves only once the
   * server has taken a blank of its size, and is given back only if it refuses that.
   * @param {Session} session
   * @param {Draft} before
   * @param {number} times how often it has gone before
   */
  async #deliver(session, before, times) {
    const { sent, ticket, ring, selected, text } = before;
    if (!sent) return;
    const note = { id: sent.id, answer: sent.dismiss ? { ticket, ring, dismiss: true } : { ticket, ring, selected, text } };
    if (sent.isUntried && !sent.mayNotFit) setDraft(this.id, ticket, { ...before, sent: { ...sent, isUntried: false } });
    let refusal = "";
    const storedAt = await this.#send(sent.mayNotFit ? { blank: " ".repeat(sizeOf(note)) } : note).catch((error) => {
      if (!sent.mayNotFit || !ntfy.isFinal(error)) throw error;
      refusal = "the server does not take a reply this long: try a shorter one";
      return 0;
    });
    const draft = draftOf(this.id, ticket);
    if (session !== this.#session || draft?.sent?.id !== sent.id) return;
    if (!sent.mayNotFit) session.delivered.set(sent.id, { at: Date.now(), times: times + 1 });
    if (refusal && draft.sent.mayNotFit) refuse(this.id, draft, refusal);
    else setDraft(this.id, ticket, { ...draft, sent: { ...draft.sent, mayNotFit: false, ...(!sent.mayNotFit && { storedAt }) } });
  }
}
