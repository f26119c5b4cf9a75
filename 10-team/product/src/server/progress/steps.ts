// Words a turn's running tool calls as one line, such as "Reading a file: `notes.md`".

import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Tool } from "../../../../src/core/tool.ts";
import { redact } from "../../lib/secrets.ts";
import { excerpt, printable } from "../../lib/text.ts";

const MAX_SUBJECT = 80;

export type Call = Extract<AgentEvent, { type: "tool_execution_start" }>;

/** The call's input, and the name of a tool that has no `step`, are shown only if `secrets` is given. */
export function stepOf(calls: Call[], tools: Tool[], secrets?: string[]): string | undefined {
  const [call, ...others] = calls;
  if (!call) return undefined;
  const more = others.length > 0 ? ` (and ${others.length} more)` : "";
  const tool = tools.find(({ name }) => name === call.toolName);
  if (!tool || !secrets) return `${tool?.step ?? "Using a tool"}${more}`;

  const label = tool.step ?? `Using ${asCode(tool.name)}`;
  // A tool's first input field is the one worth showing: the path, the command or the query.
  const [first] = Object.values(call.args ?? {});
  const subject = typeof first === "string" && redact(printable(first), secrets).trim();
  return subject ? `${label}: ${asCode(subject)}${more}` : `${label}${more}`;
}

function asCode(text: string): string {
  return `\`${excerpt(text, MAX_SUBJECT).replaceAll("`", "'").toWellFormed()}\``;
}
