// The embedded session: the one object behind both the SDK and `--mode rpc`.
import { isAbsolute } from "node:path";
import { type Additions, createApp } from "../app.ts";
import type { Embedder } from "../base/extensions/front.ts";
import type { Options } from "../cli/arguments.ts";
import { type Dialogs, uiOver } from "../compat/dialogs.ts";
import { toPiModel } from "../compat/pi-shapes.ts";
import { parseModel, THINKING_LEVELS } from "../config/config.ts";
import { setName } from "../core/session-tree.ts";
import type { Host } from "../lib/host.ts";
import { unknownName } from "../lib/nearest.ts";
import { quietTerminal } from "../terminal/quiet.ts";
import { callTool } from "./call-tool.ts";
import { Conversation } from "./conversation.ts";
import { moves } from "./moves.ts";
import { modelName } from "./options.ts";
import {
  lastAssistantText,
  managerOf,
  messagesOf,
  nextTurn,
  questionsOf,
  statsOf,
} from "./reading.ts";
import { resources } from "./resources.ts";
import { takeTurns } from "./turns.ts";
import type { AgentSession, AgentSessionEvent } from "./types.ts";

export async function embed(options: Options, host: Host, added?: Additions, dialogs?: Dialogs) {
  /** Events from loading extensions, held until the caller has had a chance to subscribe. */
  const early: AgentSessionEvent[] = [];
  const embedder: Embedder = {
    dialogs,
    ui: dialogs && uiOver(dialogs, new AbortController().signal),
    emit: (event) => void early.push(event),
  };
  const app = await createApp(options, quietTerminal(host), { ...added, embedder });
  try {
    const chat = new Conversation(app, await app.sessions.open(options), dialogs);
    const path = options.session || "";
    if (isAbsolute(path)) chat.paths.set(chat.session.id, path);
    async function begin(): Promise<void> {
      embedder.emit = (event) => chat.emit(event);
      for (const event of early) chat.emit(event);
      await app.extensions.enter(chat.session);
    }
    return { chat, begin, session: sessionOver(chat) };
  } catch (error) {
    await app.stop();
    throw error;
  }
}

function sessionOver(chat: Conversation): AgentSession {
  const settings = chat.app.config;
  const turns = takeTurns(chat);
  const sessionManager = managerOf(chat);
  let disposing: Promise<void> | undefined;

  async function close(): Promise<void> {
    chat.closed = true;
    await turns.close();
    await chat.enqueue(() => chat.session.log.close()).finally(chat.app.stop);
    chat.listeners.clear();
  }

  function dispose(): Promise<void> {
    disposing ??= close();
    return disposing;
  }

  return {
    ...moves(chat, turns),
    ...resources(chat),
    prompt: turns.prompt,
    steer: async (text, images) => turns.submit(text, { images, streamingBehavior: "steer" }),
    followUp: async (text, images) => turns.submit(text, { images, streamingBehavior: "followUp" }),
    callTool: (name, input = {}) => callTool(chat, name, input),
    waitForIdle: turns.idle,
    clearQueue: turns.clear,
    dispose,
    [Symbol.asyncDispose]: dispose,

    subscribe(listener) {
      chat.listeners.add(listener);
      return () => void chat.listeners.delete(listener);
    },
    async abort() {
      turns.interrupt();
      await turns.idle();
      await chat.enqueue(async () => {});
    },

    async setSessionName(name) {
      await setName(chat.session, name);
      chat.emit({ type: "session_info_changed", name: sessionManager.getSessionName() });
    },
    async setModel(model) {
      const id = modelName(model);
      if (!/^\S+$/.test(id)) throw new Error("A model's id is one word, such as claude-opus-5-6.");
      await chat.session.choose(parseModel(id));
    },
    async setThinkingLevel(level) {
      const levels = [...THINKING_LEVELS];
      if (!levels.includes(level)) throw new Error(unknownName("level", String(level), levels));
      await chat.session.choose({ thinking: level });
      chat.emit({ type: "thinking_level_changed", level });
    },
    setSteeringMode: (steering) => void Object.assign(turns.modes, { steering }),
    setAutoCompactionEnabled: (enabled) => void Object.assign(settings.compaction, { enabled }),
    setAutoRetryEnabled: (enabled) => void Object.assign(settings.retry, { enabled }),

    getLastAssistantText: () => lastAssistantText(chat),
    getUserMessagesForForking: () => questionsOf(chat),
    getSessionStats: () => statsOf(chat, sessionManager),

    sessionManager,
    get sessionId() {
      return chat.session.id;
    },
    get sessionFile() {
      return sessionManager.getSessionFile();
    },
    get sessionName() {
      return sessionManager.getSessionName();
    },
    get messages() {
      return messagesOf(chat);
    },
    get systemPrompt() {
      return nextTurn(chat).system;
    },
    get model() {
      return toPiModel(chat.session.llm, settings.prices);
    },
    get thinkingLevel() {
      return chat.session.llm.thinking;
    },
    get steeringMode() {
      return turns.modes.steering;
    },
    get autoCompactionEnabled() {
      return settings.compaction.enabled;
    },
    get isStreaming() {
      return turns.isBusy();
    },
    get isCompacting() {
      return chat.compacting;
    },
    get pendingMessageCount() {
      return Object.values(turns.waiting.queued()).flat().length;
    },
  };
}
