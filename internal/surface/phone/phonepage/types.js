// The page's types. The messages are explained in internal/surface/phone/protocol.go.

/**
 * @typedef {object} List
 * @property {number} version
 * @property {string[]} asks
 * @property {number} serial
 * @property {Head[]} rings
 * @property {number} [more]
 * @property {{id: string, refusal?: string, open?: boolean}[]} [receipts]
 * @property {{ticket: string, why: string}[]} [ended]
 */

/**
 * @typedef {object} Head
 * @property {string} ticket
 * @property {string} id
 * @property {string} title
 * @property {string} [project]
 * @property {string} [branch]
 * @property {string} [client]
 * @property {string} [host]
 * @property {number} ageMs
 * @property {number} [closesInMs]
 * @property {string} [notice]
 * @property {Body} [body]
 */

/** @typedef {Head & {created: number, closes?: number}} Ring A head, with its times on this phone's clock. */

/**
 * @typedef {object} Body
 * @property {string} [prompt]
 * @property {Block[]} [blocks]
 * @property {{value: string, label: string, description?: string}[]} [options]
 * @property {number} [added]
 * @property {number} [removed]
 * @property {boolean} [single]
 * @property {boolean} [takesText]
 * @property {boolean} [isNotice]
 * @property {boolean} [canSkip]
 * @property {boolean} [permission]
 * @property {string} [limit]
 */

/**
 * @typedef {object} Block
 * @property {"text" | "heading" | "code" | "diff" | "rule" | "table" | "picture"} kind
 * @property {{quote?: boolean, marker?: string, first?: boolean}[]} [within]
 * @property {Span[]} [text]
 * @property {string} [label]
 * @property {Span[][][]} [rows]
 * @property {string[]} [aligns]
 * @property {{sign?: string, n?: number, text?: Span[]}[]} [lines]
 * @property {string} [picture]
 * @property {string} [type]
 */

/** @typedef {{t: string, s?: string, url?: string}} Span */

/** @typedef {{secret: string, machine: string, name: string, server: string, token: string}} Pairing */

/**
 * What the person has entered for one ring. It is stored, and so outlasts a reload.
 * @typedef {object} Draft
 * @property {string} ticket
 * @property {string} ring its id
 * @property {string} title
 * @property {string[]} selected
 * @property {string} text
 * @property {number} edited
 * @property {{id: string, dismiss: boolean, mayNotFit?: boolean, storedAt?: number, isHidden?: boolean}} [sent] set until the machine's verdict comes.
 *   While mayNotFit is set, nothing of it has left the page.
 * @property {string} [refusal] why the ring, which is still open, did not take it
 * @property {string} [ended] how the ring ended without it
 * @property {boolean} [mayHaveArrived] it ended, and the machine no longer says how
 */

export {};
