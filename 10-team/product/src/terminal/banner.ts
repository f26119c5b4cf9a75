// The lines that open a chat: the agent, the model, a recap, and how to add an API key.
import { join } from "node:path";
import { textOf } from "../../../src/core/messages.ts";
import type { Session } from "../../../src/core/session.ts";
import { keyNameOf } from "../core/providers.ts";
import { count, excerpt } from "../lib/text.ts";
import type { Terminal } from "./terminal.ts";

export function showBanner(session: Session, workspace: string, terminal: Terminal): void {
  const { llm } = session;
  const { name } = session.agent;
  const practising = llm.provider === "practice";
  if (terminal.interactive) {
    const model = practising ? "the practice model" : llm.model;
    terminal.screen.note(`${name}, on ${model}. Ctrl-D leaves; /help lists commands.`);
  }
  if (terminal.interactive && session.messages.length > 0) showRecap(session, terminal);
  if (practising && !llm.api_key) {
    terminal.screen.note(
      "No API key: the practice model cannot think, and only reports what it was sent.\n" +
        `For a real model, put ${keyNameOf(llm.wanted)} in ${join(workspace, ".env")}`,
    );
  }
}

function showRecap({ id, messages, agent }: Session, { screen }: Terminal): void {
  screen.note(`Session ${id.slice(0, 8)} has ${count(messages.length, "message")}. It ended with:`);
  for (const message of messages.filter(textOf).slice(-2)) {
    screen.note(`  ${message.role === "user" ? "you" : agent.id}: ${excerpt(textOf(message), 64)}`);
  }
  const last = messages.at(-1);
  if (last?.role === "user" || last?.stopReason === "tool_use") {
    screen.note("Its last turn did not finish. Nothing is run again unless you ask.", "warning");
  }
}
