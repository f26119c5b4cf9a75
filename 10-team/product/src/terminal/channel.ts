// `server --chat`: the terminal as one more channel. Its lines go through the server's queues.
import { randomUUID } from "node:crypto";
import type { Feature } from "../../../src/core/feature.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { App } from "../base/app.ts";
import { type Channel, type Line, type Platform, platformSettings } from "../core/channel.ts";
import { keyFor } from "../core/origins.ts";
import { stopsOwnTurn } from "../core/stopping.ts";
import { count } from "../lib/text.ts";
import { onRequest } from "./on-request.ts";
import { type Entered, isExit, Prompt } from "./prompt.ts";
import { showProgress, showReply } from "./replies.ts";
import type { Terminal } from "./terminal.ts";

type Server = Pick<App, "config" | "limits" | "store" | "routing" | "sessions">;

export function terminalAsChannel(terminal: Terminal, server: Server): Feature {
  const platform: Platform = {
    name: TERMINAL.platform,
    settings: () => platformSettings.parse({}),
    open: async () => terminalChannel(terminal, server, await placeholderSession(server)),
  };
  return { channels: [platform] };
}

/**
 * The server holds the real session. An empty one with the same agent is enough to name the speaker
 * and to complete commands, and an empty session is never stored.
 */
async function placeholderSession({ config, store, routing, sessions }: Server): Promise<Session> {
  const key = `conversation:${await routing.conversationOf(TERMINAL)}`;
  const agent = (await store.get<{ agent: string }>(key))?.agent;
  // If the agent's file is broken, keep the channel open: the next turn reports the error.
  return await sessions
    .create(agent ?? (await routing.agentFor(TERMINAL)))
    .catch(() => sessions.create(config.default_agent));
}

function terminalChannel(terminal: Terminal, server: Server, session: Session): Channel {
  const { host, screen } = terminal;
  const prompt = new Prompt(terminal, server.limits, () => session, runNow);
  /** The ids of the lines that were sent to the server and have no reply yet. */
  const unanswered = new Set<string>();
  /** Lines not yet sent: a Ctrl-Q follow-up waits here for the turn to end, as do later lines. */
  const unsent: Entered[] = [];
  const closing = new AbortController();
  let turns = 0;
  let line: Line | undefined;
  let onIdle = () => {};

  /** Sends the lines that need not wait, and shows the prompt if nothing is being answered. */
  function sendReady(): void {
    for (let [next] = unsent; next && line; [next] = unsent) {
      if (next.followUp && turns + unanswered.size > 0) break;
      const { id, text } = next;
      unsent.shift();
      unanswered.add(id);
      const { chat, user, name, group } = TERMINAL;
      line.receive({ id, text, chat, user, name, group }).catch((error) => {
        prompt.echoWaiting(id);
        screen.error(error);
        unanswered.delete(id);
        sendReady();
      });
    }
    prompt.setBusy(turns + unanswered.size > 0);
    if (!prompt.busy) onIdle();
  }

  function runNow(text: string): void {
    if (stopsOwnTurn(text)) {
      prompt.restoreWaiting();
      unanswered.clear();
      unsent.length = 0;
    }
    unsent.unshift({ id: randomUUID(), text, followUp: false });
    sendReady();
  }

  function interrupt(): void {
    if (prompt.busy) runNow("/stop turn");
    else if (!terminal.interactive) host.emit("SIGTERM");
  }

  async function readLines(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // Without the message editor, lines go one at a time.
      if (!terminal.editorFor && prompt.busy) await new Promise<void>((idle) => (onIdle = idle));
      const entered = await prompt.read();
      if (signal.aborted) return;
      if (!entered || isExit(entered.text)) break;
      unsent.push(entered);
      sendReady();
    }
    closing.abort();
    host.off("SIGINT", interrupt);
    if (!signal.aborted) host.emit("SIGTERM");
  }

  /** Finds the line that a job's or a reply's key belongs to. Those keys start with the line's id. */
  const lineOf = (key: string) =>
    [...unanswered].find((id) => key.startsWith(keyFor(TERMINAL.platform, id)));

  async function show(markdown: string, key: string): Promise<void> {
    // A command may have changed the agent.
    session = await placeholderSession(server).catch(() => session);
    const id = lineOf(key);
    prompt.echoWaiting(id);
    await showReply(screen, session.agent, markdown);
    if (id) unanswered.delete(id);
    sendReady();
  }

  return {
    async listen(given) {
      line = given;
      const ended = new Promise((resolve) => given.signal.addEventListener("abort", resolve));
      given.connected(TERMINAL.user);
      if (terminal.interactive) screen.note("Ctrl-D ends the server; /help lists commands.");
      host.on("SIGINT", interrupt);
      void readLines(given.signal);
      await ended;
      host.off("SIGINT", interrupt);
      prompt.close();
    },
    split: (markdown) => [markdown],
    send: (_to, markdown, id) => show(markdown, id),
    // The file is already on this machine, so only its name and size are shown.
    sendFile: (_to, { name, bytes }, id) => show(`[${name}, ${count(bytes.length, "byte")}]`, id),

    attend(_to, until) {
      const progress = showProgress(screen, session.agent, until);
      let hasStarted = false;
      let isExpected = unanswered.size > 0;
      turns++;
      sendReady();
      until.addEventListener("abort", () => {
        turns--;
        sendReady();
      });
      return {
        ui: onRequest(terminal, { isExpected: () => isExpected, closed: closing.signal }),
        emit(event) {
          hasStarted ||= event.type === "turn_start";
          const message = event.type === "message_end" ? event.message : undefined;
          const id = message?.role === "user" ? lineOf(message.job ?? "") : undefined;
          if (id) prompt.echoWaiting(id);
          else if (message?.role === "user" && !hasStarted) isExpected = false;
          // A line that steers a turn shares that turn's reply.
          if (id && hasStarted) unanswered.delete(id);
          progress(event);
        },
      };
    },
  };
}
