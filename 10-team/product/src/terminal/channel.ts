// `server --chat`: the terminal as one more channel. Its lines go through the server's queues.
import { randomUUID } from "node:crypto";
import type { Feature } from "../../../src/core/feature.ts";
import { TERMINAL } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Limits } from "../config/limits.ts";
import { type Channel, type Line, type Platform, platformSettings } from "../core/channel.ts";
import { keyFor } from "../core/origins.ts";
import { stopsOwnTurn } from "../core/stopping.ts";
import { count } from "../lib/text.ts";
import { onRequest } from "./on-request.ts";
import { type Entered, leaves, Prompt } from "./prompt.ts";
import { showProgress, showReply } from "./replies.ts";
import { type StandInOptions, standIn } from "./stand-in.ts";
import type { Terminal } from "./terminal.ts";

interface Options extends StandInOptions {
  config: { default_agent: string; limits: Limits };
}

export function terminalAsChannel(terminal: Terminal, options: Options): Feature {
  const platform: Platform = {
    name: TERMINAL.platform,
    settings: () => platformSettings.parse({}),
    open: async () => terminalChannel(terminal, options, await standIn(options)),
  };
  return { channels: [platform] };
}

function terminalChannel(terminal: Terminal, options: Options, session: Session): Channel {
  const { host, screen } = terminal;
  const prompt = new Prompt(terminal, options.config.limits, () => session, atOnce);
  /** The ids of the lines that the server has, and owes an answer to. */
  const owed = new Set<string>();
  /** A follow-up is kept here until the turn is over, and so is each line behind it. */
  const unsent: Entered[] = [];
  const closing = new AbortController();
  let turns = 0;
  let line: Line | undefined;
  let onIdle = () => {};

  /** Sends what may go, and shows the prompt if nothing is being answered. */
  function proceed(): void {
    for (let [next] = unsent; next && line; [next] = unsent) {
      if (next.followUp && turns + owed.size > 0) break;
      const { id, text } = next;
      unsent.shift();
      owed.add(id);
      const { chat, user, name, group } = TERMINAL;
      line.receive({ id, text, chat, user, name, group }).catch((error) => {
        prompt.reached(id);
        screen.error(error);
        owed.delete(id);
        proceed();
      });
    }
    prompt.setBusy(turns + owed.size > 0);
    if (!prompt.busy) onIdle();
  }

  function atOnce(text: string): void {
    if (stopsOwnTurn(text)) {
      prompt.takeBack();
      owed.clear();
      unsent.length = 0;
    }
    unsent.unshift({ id: randomUUID(), text, followUp: false });
    proceed();
  }

  function interrupt(): void {
    if (prompt.busy) atOnce("/stop turn");
    else if (!terminal.interactive) host.emit("SIGTERM");
  }

  async function readLines(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // Without the message editor, lines go one at a time.
      if (!terminal.editorFor && prompt.busy) await new Promise<void>((idle) => (onIdle = idle));
      const entered = await prompt.read();
      if (signal.aborted) return;
      if (!entered || leaves(entered.text)) break;
      unsent.push(entered);
      proceed();
    }
    closing.abort();
    host.off("SIGINT", interrupt);
    if (!signal.aborted) host.emit("SIGTERM");
  }

  /** The server names a line's job, and then its reply, after the line's id. */
  const lineOf = (key: string) =>
    [...owed].find((id) => key.startsWith(keyFor(TERMINAL.platform, id)));

  async function show(markdown: string, key: string): Promise<void> {
    // A command may have changed the agent.
    session = await standIn(options).catch(() => session);
    const id = lineOf(key);
    prompt.reached(id);
    await showReply(screen, session.agent, markdown);
    if (id) owed.delete(id);
    proceed();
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
    // The file is on this machine already.
    sendFile: (_to, { name, bytes }, id) => show(`[${name}, ${count(bytes.length, "byte")}]`, id),

    attend(_to, until) {
      const progress = showProgress(screen, session.agent, until);
      let underWay = false;
      let isExpected = owed.size > 0;
      turns++;
      proceed();
      until.addEventListener("abort", () => {
        turns--;
        proceed();
      });
      return {
        ui: onRequest(terminal, { isExpected: () => isExpected, closed: closing.signal }),
        emit(event) {
          underWay ||= event.type === "turn_start";
          const message = event.type === "message_end" ? event.message : undefined;
          const id = message?.role === "user" ? lineOf(message.job ?? "") : undefined;
          if (id) prompt.reached(id);
          else if (message?.role === "user" && !underWay) isExpected = false;
          // A line that steers a turn shares that turn's reply.
          if (id && underWay) owed.delete(id);
          progress(event);
        },
      };
    },
  };
}
