// Bytes to and from an ntfy server. internal/surface/phone/ntfy is the other half.

import { fromBase64, toBase64 } from "./pairing.js";

/** @import {Pairing} from "../types.js" */
/** @typedef {{id: string, time: number, event: string, topic: string, message?: string, attachment?: {size: number}}} Event */

const maxInline = 3000;
const maxAttachment = 2_000_000;
const maxLine = 32 << 10;
const replyLimit = 20_000;
const storeLimit = 3000;
// More than two of the server's usual keepalives.
const silenceLimit = 100_000;

// ntfy's code for a visitor who has sent the day's last message.
const allowanceCode = 42908;

/** An answer of the server other than success. */
export class Refusal extends Error {
  /**
   * @param {Response} response
   * @param {string} text its body
   */
  constructor({ status, headers }, text) {
    const isAllowanceUsed = text.includes(`"code":${allowanceCode}`);
    const words = { 401: "refuses access", 403: "refuses access", 429: "is limiting requests" }[status] ?? `answers with error ${status}`;
    super(isAllowanceUsed ? "today's allowance of messages on the server is used up" : `the server ${words}`);
    this.status = status;
    this.isAllowanceUsed = isAllowanceUsed;
    this.retryAfter = Number(headers.get("Retry-After")) * 1000 || 0;
  }
}

/**
 * Whether the same request would be refused again later.
 * @param {unknown} error
 */
export const isFinal = (error) => error instanceof Refusal && error.status < 500 && error.status !== 429;

/** @param {unknown} error */
export const explain = (error) => (error instanceof Refusal ? error.message : "the server cannot be reached");

/**
 * The token goes in the query, since not every browser lets ntfy's CORS rule cover the header.
 * @param {Pairing} pairing
 * @param {string} path
 * @param {Record<string, string>} query
 * @param {RequestInit} options
 */
async function request(pairing, path, query, options) {
  if (pairing.token) query.auth = btoa(`Bearer ${pairing.token}`).replaceAll("=", "").replaceAll("+", "-").replaceAll("/", "_");
  const address = `${pairing.server}/${path}?${new URLSearchParams(query)}`;
  const response = await fetch(address, { ...options, cache: "no-store", credentials: "omit", redirect: "error" });
  if (!response.ok) throw new Refusal(response, await readText(response));
  return response;
}

/**
 * Returns no bytes for a body past the limit, and reads no more of it.
 * @param {Response} response
 * @param {number} limit
 */
async function readUpTo(response, limit) {
  const reader = /** @type {ReadableStream<Uint8Array>} */ (response.body).getReader();
  const bytes = new Uint8Array(limit);
  for (let size = 0; ; ) {
    const { value, done } = await reader.read();
    if (done) return bytes.slice(0, size);
    if (size + value.length > limit) break;
    bytes.set(value, size);
    size += value.length;
  }
  await reader.cancel();
  return new Uint8Array();
}

/** @param {Response} response */
const readText = async (response) => (response.body ? new TextDecoder().decode(await readUpTo(response, maxLine)) : "");

/**
 * @param {Pairing} pairing
 * @param {string} topic
 * @param {Uint8Array<ArrayBuffer>} data
 * @returns {Promise<number>} the server's time
 */
export async function send(pairing, topic, data) {
  const isInline = data.length <= maxInline;
  const options = { method: "POST", body: isInline ? toBase64(data) : data, signal: AbortSignal.timeout(replyLimit) };
  const response = await request(pairing, topic, { firebase: "no", ...(!isInline && { filename: "ring.bin" }) }, options);
  return Number(JSON.parse(await readText(response)).time);
}

/**
 * Yields the topics' events until the connection ends, which throws.
 * @param {Pairing} pairing
 * @param {string[]} topics
 * @param {string} since a message's id, "all" or "none"
 * @param {AbortController} connection
 * @returns {AsyncGenerator<Event>}
 */
export async function* listen(pairing, topics, since, connection) {
  let silence = setTimeout(() => connection.abort(), replyLimit);
  try {
    const response = await request(pairing, `${topics.join()}/json`, { since }, { signal: connection.signal });
    const reader = /** @type {ReadableStream<BufferSource>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
    for (let rest = ""; ; ) {
      clearTimeout(silence);
      silence = setTimeout(() => connection.abort(), silenceLimit);
      const { value, done } = await reader.read();
      if (done) throw new Error("the server hung up");
      const lines = (rest + value).split("\n");
      rest = (lines.pop() ?? "").slice(0, maxLine);
      // To fail on a long line would let anyone who knows the topic keep all later messages from being read.
      for (const line of lines) {
        if (line && line.length < maxLine) yield JSON.parse(line);
      }
    }
  } finally {
    clearTimeout(silence);
    connection.abort();
  }
}

/**
 * Returns no bytes for a message that the machine cannot have made. It throws only if another try may succeed.
 * @param {Pairing} pairing
 * @param {Event} event
 * @param {boolean} isNew
 * @param {AbortSignal} signal
 */
export async function content(pairing, { id, message = "", attachment }, isNew, signal) {
  const nothing = new Uint8Array();
  if (!attachment) return /^(?:[\w+/]{4})*(?:[\w+/]{2}==|[\w+/]{3}=)?$/.test(message) ? fromBase64(message) : nothing;
  return attachment.size > 0 && attachment.size <= maxAttachment ? download(pairing, id, isNew, signal) : nothing;
}

/**
 * Returns no bytes for a file that the server no longer has.
 * @param {Pairing} pairing
 * @param {string} id
 * @param {boolean} isNew
 * @param {AbortSignal} signal
 */
export async function download(pairing, id, isNew, signal) {
  for (let pause = 10; ; pause *= 4) {
    try {
      const file = await request(pairing, `file/${encodeURIComponent(id)}`, {}, { signal });
      return await readUpTo(file, maxAttachment);
    } catch (error) {
      if (!isFinal(error)) throw error;
    }
    // The server announces a message before it has stored it, and until then denies having its file.
    if (!isNew || pause > storeLimit) return new Uint8Array();
    await new Promise((resolve) => setTimeout(resolve, pause));
  }
}
