// Ring's hooks for OpenCode. `ring-mcp setup --hooks` writes this file anew, and
// `ring-mcp uninstall` removes it. It passes events to `ring-mcp hook opencode`,
// which holds the rules, and does what that answers.

import { execFile } from "node:child_process";

const ring = { exec: "ring-mcp", args: ["hook", "opencode"] };

/**
 * @typedef {{ behavior: "allow" | "deny", message?: string }} Decision
 * @typedef {{ reason?: string, hookSpecificOutput?: { decision?: Decision, additionalContext?: string } }} Output
 * @typedef {{ id: string, sessionID: string, permission?: string, metadata?: Record<string, unknown>, tool?: { callID: string } }} Prompt
 * @typedef {Prompt & { requestID: string, info: { id: string }, part: { type: string, sessionID: string } }} Properties
 * @typedef {{ sessionID: string, callID: string, tool: string, args: Record<string, unknown> }} Call
 * @typedef {(request: object) => Promise<{ data?: any, error?: unknown }>} Endpoint
 * @typedef {{ session: Record<"get" | "messages" | "promptAsync", Endpoint>, _client: { post: Endpoint } }} Client
 */

/** @param {{ client: Client, directory: string }} opencode */
export const Ring = async ({ client, directory }) => {
  /** The hook of each open prompt. @type {Map<string, AbortController>} */
  const prompts = new Map();
  /** The running calls, since a prompt lacks its call's arguments. @type {Call[]} */
  let calls = [];
  /** Who each session's last prompt went to, so that a reply changes neither agent nor model. @type {Map<string, object>} */
  const recipients = new Map();

  /**
   * Runs the hook. On any trouble the result is empty.
   * @param {string} name
   * @param {string} session
   * @param {object} fields
   * @param {AbortSignal} [signal]
   * @returns {Promise<Output>}
   */
  const hook = (name, session, fields, signal) =>
    new Promise((resolve) => {
      const child = execFile(ring.exec, ring.args, { cwd: directory, signal, windowsHide: true }, (error, stdout) =>
        resolve(error || !stdout ? {} : JSON.parse(stdout)),
      );
      child.stdin?.on("error", () => {});
      child.stdin?.end(JSON.stringify({ hook_event_name: name, session_id: session, cwd: directory, ...fields }));
    });

  /**
   * @param {string} id
   * @param {string} text
   * @param {boolean} noReply
   */
  const say = (id, text, noReply) =>
    client.session.promptAsync({ path: { id }, body: { ...recipients.get(id), noReply, parts: [{ type: "text", text }] } });

  /**
   * Finds the call that a prompt is for, if only one can be: some models give several calls the same id.
   * @param {Prompt} prompt
   */
  function callOf({ sessionID, tool, permission, metadata }) {
    const fitting = calls.filter(
      (call) =>
        call.sessionID === sessionID &&
        call.callID === tool?.callID &&
        (call.tool === permission || permission === "external_directory") &&
        ["command", "url", "pattern", "query"].every((name) => !metadata?.[name] || metadata[name] === call.args[name]),
    );
    return new Set(fitting.map((call) => JSON.stringify(call))).size === 1 ? fitting[0] : undefined;
  }

  /**
   * @param {string} name
   * @param {Prompt} prompt
   */
  async function onPrompt(name, prompt) {
    const open = new AbortController();
    prompts.set(prompt.id, open);
    const call = callOf(prompt);
    const fields = { details: prompt, tool_name: call?.tool, tool_input: call?.args };
    const { decision, additionalContext } = (await hook(name, prompt.sessionID, fields, open.signal)).hookSpecificOutput ?? {};
    prompts.delete(prompt.id);
    if (additionalContext) await say(prompt.sessionID, additionalContext, true);
    if (!decision) return;
    // The method that plugins get for this cannot carry the reason for a refusal.
    await client._client.post({
      url: `/permission/${prompt.id}/reply`,
      headers: { "Content-Type": "application/json" },
      body: { reply: decision.behavior === "allow" ? "once" : "reject", message: decision.message },
    });
  }

  /** @param {string} session */
  function forgetCalls(session) {
    calls = calls.filter((call) => call.sessionID !== session);
  }

  /** @param {string} id */
  async function onIdle(id) {
    const session = await client.session.get({ path: { id } });
    if (session.data?.parentID) return; // a subagent
    const last = await client.session.messages({ path: { id }, query: { limit: 1 } });
    const { reason } = await hook("session.idle", id, { details: last.data?.at(-1) });
    if (!reason) return;
    const { error } = await say(id, reason, false).catch((error) => ({ error: String(error) }));
    if (error) await hook("reply.failed", id, { prompt: reason, message: JSON.stringify(error) });
  }

  /** @param {{ type: string, properties: Properties }} event */
  async function onEvent({ type, properties }) {
    switch (type) {
      case "permission.asked":
      case "question.asked":
        return onPrompt(type, properties);
      case "permission.replied":
      case "question.replied":
      case "question.rejected":
        return prompts.get(properties.requestID)?.abort();
      case "message.part.updated": // a call that fails has no end of its own
        if (properties.part.type === "step-finish") forgetCalls(properties.part.sessionID);
        return;
      case "session.idle":
        forgetCalls(properties.sessionID);
        return onIdle(properties.sessionID);
      case "session.deleted":
        recipients.delete(properties.info.id);
        await hook(type, properties.info.id, {});
    }
  }

  return {
    /** Not awaited, since a ring may wait for hours. @param {{ event: { type: string, properties: Properties } }} input */
    event: async ({ event }) => void onEvent(event).catch(() => {}),

    /**
     * @param {{ sessionID: string, variant?: string }} input
     * @param {{ message: { agent: string, model: object }, parts: { type: string }[] }} output
     */
    "chat.message": async ({ sessionID, variant }, { message, parts }) => {
      recipients.set(sessionID, { agent: message.agent, model: message.model, variant });
      await hook("chat.message", sessionID, { details: { parts: parts.filter((part) => part.type !== "file") } });
    },

    /**
     * @param {Call} call
     * @param {Pick<Call, "args">} output
     */
    "tool.execute.before": async (call, { args }) => void calls.push({ ...call, args }),

    /**
     * @param {Call} call
     * @param {object} result
     */
    "tool.execute.after": async (call, result) => {
      calls = calls.filter(({ args }) => args !== call.args);
      await hook("tool.execute.after", call.sessionID, { tool_name: call.tool, tool_input: call.args, tool_response: result });
    },
  };
};
