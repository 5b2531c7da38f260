// The keys and topics of one machine. internal/surface/phone/pairing is the other half.

/** @import {Pairing} from "../types.js" */

const padTo = 512;
const nonceSize = 12;
const encoder = new TextEncoder();

/** @param {Uint8Array} bytes */
export const toBase64 = (bytes) => btoa(String.fromCharCode(...bytes));

/** @param {string} text in either alphabet */
export const fromBase64 = (text) => Uint8Array.from(atob(text.replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));

export const newID = () => toBase64(crypto.getRandomValues(new Uint8Array(12)));

/**
 * @param {string} fragment of the link that `ring-mcp phone pair` printed
 * @returns {Pairing | undefined}
 */
export function readLink(fragment) {
  const fields = new URLSearchParams(fragment);
  const [secret, machine, name, server, token] = ["k", "m", "n", "s", "t"].map((field) => fields.get(field) ?? "");
  const isSafe = /^(https:\/\/[^/?#@\s]+|http:\/\/(localhost|127\.0\.0\.1)(:\d+)?)(\/[^?#\s]*)?$/i.test(server);
  return /^[\w-]{43}$/.test(secret) && /^\w+$/.test(machine) && name && isSafe ? { secret, machine, name, server, token } : undefined;
}

/** @typedef {Awaited<ReturnType<typeof deriveKeys>>} Keys */

/** @param {Pairing} pairing */
export async function deriveKeys(pairing) {
  const secret = await crypto.subtle.importKey("raw", fromBase64(pairing.secret), "HKDF", false, ["deriveBits", "deriveKey"]);
  /** @param {string} use */
  const hkdf = (use) => ({ name: "HKDF", hash: "SHA-256", salt: new Uint8Array(), info: encoder.encode(`ring-mcp phone 1 ${use}`) });
  /** @param {string} channel */
  const topic = async (channel) => {
    const bytes = new Uint8Array(await crypto.subtle.deriveBits(hkdf(`topic ${channel}`), secret, 96));
    return "ring-" + [...bytes].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  };
  const aes = { name: "AES-GCM", length: 256 };
  const sealing = await crypto.subtle.deriveKey(hkdf("key to machine"), secret, aes, false, ["encrypt"]);
  const opening = await crypto.subtle.deriveKey(hkdf("key to phone"), secret, aes, false, ["decrypt"]);
  return {
    toMachine: await topic("to machine"),
    toPhone: await topic("to phone"),
    push: await topic("push"),

    /** @param {object} note */
    async seal(note) {
      const text = encoder.encode(JSON.stringify(note));
      const padded = new Uint8Array((Math.floor(text.length / padTo) + 1) * padTo).fill(" ".charCodeAt(0));
      padded.set(text);
      const iv = crypto.getRandomValues(new Uint8Array(nonceSize));
      const sealed = await crypto.subtle.encrypt({ name: "AES-GCM", iv }, sealing, padded);
      const message = new Uint8Array(nonceSize + sealed.byteLength);
      message.set(iv);
      message.set(new Uint8Array(sealed), nonceSize);
      return message;
    },

    /**
     * @param {Uint8Array<ArrayBuffer>} sealed
     * @returns {Promise<unknown>} undefined unless the machine sealed it
     */
    async open(sealed) {
      try {
        const text = await crypto.subtle.decrypt({ name: "AES-GCM", iv: sealed.slice(0, nonceSize) }, opening, sealed.slice(nonceSize));
        return JSON.parse(new TextDecoder().decode(text));
      } catch {
        return undefined;
      }
    },
  };
}
