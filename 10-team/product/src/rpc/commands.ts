// The RPC commands. Those that send a message are in requests.ts.
import * as z from "zod";
import { after } from "../base/models/index.ts";
import { THINKING_LEVELS } from "../config/config.ts";
import type { AgentSession } from "../sdk/types.ts";

/** Returns the reply's `data`. */
type Handler = (request: unknown) => unknown;

/** A deeper tree could overflow the stack of a JSON writer or parser. */
const DEEPEST_TREE = 1000;

/** Pi's commands that Brine lacks, each with what to do instead. */
export const LACKING = new Map([
  ["bash", "Ask the agent to run the command."],
  ["abort_bash", "Use abort."],
  ["abort_retry", "Use abort."],
]);

/** A handler that validates the request against `shape` first. */
export function taking<Shape extends z.ZodRawShape>(
  shape: Shape,
  run: (input: z.infer<z.ZodObject<Shape>>) => unknown,
): Handler {
  const schema = z.object(shape);
  return (request) => {
    const { data, error } = schema.safeParse(request);
    if (!error) return run(data);
    const issues = error.issues
      .slice(0, 5)
      .map(({ path, message }) => `${path.join(".")}: ${message}.`);
    throw new Error(issues.join(" "));
  };
}

export function commandsOf(session: AgentSession): Record<string, Handler> {
  const manager = session.sessionManager;
  const word = z.string().trim().min(1);
  const enabled = z.boolean();
  const mode = z.enum(["all", "one-at-a-time"]);

  return {
    abort: session.abort,
    clear_queue: session.clearQueue,
    set_steering_mode: taking({ mode }, ({ mode }) => session.setSteeringMode(mode)),
    set_follow_up_mode: taking({ mode }, ({ mode }) => {
      if (mode === "all") throw new Error("Each follow-up gets a turn of its own. Use steer.");
    }),

    get_state: () => ({
      model: session.model,
      thinkingLevel: session.thinkingLevel ?? null,
      isStreaming: session.isStreaming,
      isCompacting: session.isCompacting,
      steeringMode: session.steeringMode,
      followUpMode: "one-at-a-time",
      sessionFile: session.sessionFile,
      sessionId: session.sessionId,
      sessionName: session.sessionName,
      autoCompactionEnabled: session.autoCompactionEnabled,
      messageCount: session.messages.length,
      pendingMessageCount: session.pendingMessageCount,
    }),
    get_messages: () => ({ messages: session.messages }),
    get_last_assistant_text: () => ({ text: session.getLastAssistantText() ?? null }),
    get_session_stats: session.getSessionStats,
    get_commands: () => ({ commands: session.getCommands() }),

    get_available_models: () => ({ models: session.getAvailableModels() }),
    set_model: taking({ provider: word.optional(), modelId: word }, async (chosen) => {
      await session.setModel({ provider: chosen.provider, id: chosen.modelId });
      return session.model;
    }),
    async cycle_model() {
      const models = session.getAvailableModels();
      const next = after(models, ({ id }) => id === session.model.id);
      if (!next || next.id === session.model.id) return null;
      await session.setModel(next);
      return { model: session.model, thinkingLevel: session.thinkingLevel ?? null };
    },

    get_available_thinking_levels: () => ({ levels: THINKING_LEVELS }),
    set_thinking_level: taking({ level: z.enum(THINKING_LEVELS) }, ({ level }) =>
      session.setThinkingLevel(level),
    ),
    async cycle_thinking_level() {
      const level = after(THINKING_LEVELS, (level) => level === session.thinkingLevel) ?? "off";
      await session.setThinkingLevel(level);
      return { level };
    },

    compact: taking({ customInstructions: z.string().optional() }, ({ customInstructions }) =>
      session.compact(customInstructions),
    ),
    set_auto_compaction: taking({ enabled }, ({ enabled }) =>
      session.setAutoCompactionEnabled(enabled),
    ),
    set_auto_retry: taking({ enabled }, ({ enabled }) => session.setAutoRetryEnabled(enabled)),

    new_session: taking({ parentSession: word.optional() }, session.newSession),
    switch_session: taking({ sessionPath: word }, ({ sessionPath }) =>
      session.switchSession(sessionPath),
    ),
    set_session_name: taking({ name: word }, ({ name }) => session.setSessionName(name)),
    export_html: taking({ outputPath: word.optional() }, async ({ outputPath }) => {
      return { path: await session.exportToHtml(outputPath) };
    }),

    get_fork_messages: () => ({ messages: session.getUserMessagesForForking() }),
    fork: taking({ entryId: word }, async ({ entryId }) => {
      const { selectedText, cancelled } = await session.fork(entryId);
      return { text: selectedText, cancelled };
    }),
    clone() {
      const leafId = manager.getLeafId();
      if (!leafId) throw new Error("There is nothing to copy yet. Use new_session.");
      return session.fork(leafId, { position: "at" });
    },

    get_tree() {
      if (manager.getBranch().length <= DEEPEST_TREE) {
        return { tree: manager.getTree(), leafId: manager.getLeafId() };
      }
      throw new Error(`A tree may be ${DEEPEST_TREE} entries deep at most. Use get_entries.`);
    },
    get_entries: taking({ since: word.optional() }, ({ since }) => {
      const entries = manager.getEntries();
      const seen = entries.findIndex(({ id }) => id === since);
      if (since && seen === -1) throw new Error(`This session has no entry ${since}.`);
      return { entries: entries.slice(seen + 1), leafId: manager.getLeafId() };
    }),
  };
}
