// The page's types. The messages are explained in internal/surface/phone/protocol.go.

/**
 * @typedef {object} List
 * @property {number} version
 * @property {string[]} asks
 * @property {number} serial
 * @property {Head[]} rings
 * @property {number} [more]
 * @property {{id: string, refusal?: string, open?: boolean, unsure?: boolean}[]} [receipts]
 * @property {Ending[]} [ended]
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
 * @property {string} [file]
 */

/** @typedef {{ticket: string, why: string, unsure?: boolean, taken?: "sent" | "dismissed"}} Ending Taken says that it was this browser's doing. */

/** @typedef {Omit<Head, "body"> & {created: number, closes?: number}} Ring A head, with its times on this phone's clock. */

/**
 * @typedef {object} Body
 * @property {string} [title]
 * @property {string} [prompt]
 * @property {Block[]} [blocks]
 * @property {Option[]} [options]
 * @property {number} [added]
 * @property {number} [removed]
 * @property {boolean} [single]
 * @property {boolean} [takesText]
 * @property {boolean} [isNotice]
 * @property {boolean} [canSkip]
 * @property {boolean} [takesNone]
 * @property {boolean} [permission]
 * @property {boolean} [decides]
 * @property {boolean} [isPlan]
 * @property {string} [limit]
 */

/** @typedef {{value: string, label: string, description?: string, effect?: "allow" | "grant" | "deny" | "terminal"}} Option */

/**
 * @typedef {object} Block
 * @property {"text" | "heading" | "code" | "diff" | "rule" | "table" | "picture"} kind
 * @property {{quote?: boolean, marker?: string, first?: boolean}[]} [within]
 * @property {Span[]} [text]
 * @property {number} [level]
 * @property {"warning" | "quiet"} [tone]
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
 * What is known of one machine. It is stored, and only the live tab changes it.
 * @typedef {object} News
 * @property {"asking" | "live" | "silent" | "foreign"} contact foreign is a machine with another version of the messages
 * @property {Ring[]} rings
 * @property {boolean} [isStale] an ask has had no reply since they were listed
 * @property {number} more
 * @property {Ending[]} ended
 * @property {string[]} asks the ids of this browser's latest
 * @property {number} serial of the list that the rings are from
 * @property {string} lastMessage the server's id of the last list read
 */

/** @typedef {Pick<Head, "project" | "branch" | "client" | "host">} Origin */

/** @typedef {{selected: string[], text: string}} Entered */

/** @typedef {{element: HTMLElement, update: () => void}} Screen */

/** @typedef {{machine: string, ticket?: string} | null} Route A ring's screen, a machine's, or with null the list. */

/**
 * What the person has entered for one ring. It is stored, and so outlasts a reload.
 * @typedef {object} Draft
 * @property {string} ticket
 * @property {string} ring its id
 * @property {string} title
 * @property {Origin} [origin]
 * @property {string[]} selected
 * @property {string} text
 * @property {number} edited
 * @property {{id: string, dismiss: boolean, mayNotFit?: boolean, isUntried?: boolean, storedAt?: number, isHidden?: boolean}} [sent] set until the machine's verdict comes.
 *   While mayNotFit or isUntried is set, nothing of it has left the page.
 * @property {string} [refusal] why the ring, which is still open, did not take it
 * @property {string} [ended] how the ring ended without it
 * @property {boolean} [mayHaveArrived] it ended, and the machine no longer says how
 */

export {};
