// How a tool call looks on the screen: a line for the call, and more only for an error or an edit.
import type { AgentEvent } from "../../../src/core/events.ts";
import { textOf } from "../../../src/core/messages.ts";
import type { ToolResult } from "../../../src/core/tool.ts";
import { count, excerpt, printable } from "../lib/text.ts";
import { fitted } from "../lib/width.ts";
import type { Screen } from "./screen.ts";

const MOST_DIFF_LINES = 40;

export function showCall(screen: Screen, name: string, args: unknown): void {
  screen.endLine();
  screen.write(`${callLine(name, args)}\n`, "muted");
}

/** Shows a helper's calls, which may come at any moment. A server shows them only with --chat. */
export function helperLines(
  screen: Screen,
  { command, chat }: { command: string; chat?: boolean },
) {
  return (helper: string, event: AgentEvent): void => {
    if (event.type !== "tool_execution_start" || !screen.verbose) return;
    if (command !== "server" || chat)
      screen.note(`[${helper}] ${callLine(event.toolName, event.args)}`);
  };
}

function callLine(name: string, args: unknown): string {
  // A tool's first input field is the one worth showing: the path, the command or the query.
  const [subject = ""] = Object.values(args ?? {});
  const text = typeof subject === "string" ? subject : JSON.stringify(subject);
  return excerpt(`→ ${name} ${text}`, 76);
}

/** A running command's lines, for the live area. A row that wrapped could not be erased. */
export function outputRows(screen: Screen, lines: string[]): string[] {
  return lines.map((line) => {
    const row = `  │ ${printable(line).replaceAll("\t", "  ")}`;
    return screen.paint.muted(fitted(row, screen.live.width));
  });
}

export function showResult(screen: Screen, result: ToolResult): void {
  if (result.isError) {
    const lastLines = textOf(result).trim().split("\n").slice(-2).join(" ");
    screen.write(`  ✗ ${excerpt(lastLines.replace(/^✖ /, ""), 200)}\n`, "warning");
  }
  const diff = typeof result.details?.diff === "string" ? result.details.diff.split("\n") : [];
  for (const line of diff.slice(0, MOST_DIFF_LINES)) {
    const role = line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "muted";
    screen.write(`  ${line.length > 200 ? `${line.slice(0, 199)}…` : line}\n`, role);
  }
  if (diff.length > MOST_DIFF_LINES) {
    screen.write(`  … and ${count(diff.length - MOST_DIFF_LINES, "more line")}\n`, "muted");
  }
}
