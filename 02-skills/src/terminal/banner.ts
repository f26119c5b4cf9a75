// The lines that open a chat: who is listening, and how to get a real model.
import { join } from "node:path";
import type { Session } from "../core/session.ts";
import type { Terminal } from "./terminal.ts";

export function showBanner(session: Session, workspace: string, terminal: Terminal): void {
  const { name, llm } = session.agent;
  const practising = llm.provider === "practice";
  if (terminal.interactive) {
    const model = practising ? "the practice model" : llm.model;
    terminal.screen.note(`${name}, on ${model}. Ctrl-C stops a reply; Ctrl-D leaves.`);
  }
  if (practising && !llm.api_key) {
    terminal.screen.note(
      "No API key: the practice model cannot think, and only reports what it was sent.\n" +
        `For a real model, put ANTHROPIC_API_KEY in ${join(workspace, ".env")}`,
    );
  }
}
