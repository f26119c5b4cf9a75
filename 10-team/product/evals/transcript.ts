// Writes a run as Markdown: its sessions, the files that it changed, and its warnings.

import type { Entry } from "../../src/core/entries.ts";
import { fenced } from "../src/lib/text.ts";
import { changedPaths } from "./files.ts";
import type { StoredSession } from "./history.ts";
import type { Files } from "./task.ts";

export interface Recording {
  sessions: StoredSession[];
  /** The working folder. */
  before: Files;
  after: Files;
  warnings: string[];
}

export function transcriptOf(title: string, reason: string, recording: Recording): string {
  const { sessions, before, after, warnings } = recording;
  const paragraphs = [
    `# ${title}`,
    fenced(reason),
    ...sessions.flatMap(sessionParagraphs),
    ...changedPaths(before, after).flatMap((path) => fileParagraphs(path, after[path])),
    ...(warnings.length > 0 ? ["## On stderr", fenced(warnings.join("\n"))] : []),
  ];
  return `${paragraphs.join("\n\n")}\n`;
}

function fileParagraphs(path: string, text: string | undefined): string[] {
  return text === undefined ? [`## ${path} was removed`] : [`## ${path}, at the end`, fenced(text)];
}

function sessionParagraphs({ header, entries, isHelper }: StoredSession): string[] {
  const heading = `## ${isHelper ? "A helper's session" : "Session"}, with ${header.agent}`;
  return [heading, ...entries.flatMap(entryParagraphs)];
}

function entryParagraphs(entry: Entry): string[] {
  if (entry.type === "compaction") return ["**Summary**", fenced(entry.summary)];
  if (entry.type !== "message") return [];
  const { message } = entry;
  const isUser = message.role === "user";
  const notes = isUser && message.notes ? ["**Sent along**", fenced(message.notes.join("\n"))] : [];
  const error = !isUser && message.errorMessage ? ["**Error**", fenced(message.errorMessage)] : [];
  const said = [...message.content].flatMap((block) => {
    if (block.type === "text") return [isUser ? "**User**" : "**Agent**", fenced(block.text)];
    if (block.type === "thinking" && block.thinking)
      return ["**Thinking**", fenced(block.thinking)];
    if (block.type === "tool_use") {
      return [`**Call of ${block.name}**`, fenced(JSON.stringify(block.input, null, 2))];
    }
    if (block.type !== "tool_result") return [];
    const texts = block.content.map((part) => (part.type === "text" ? part.text : "[An image]"));
    return [block.is_error ? "**Failed**" : "**Result**", fenced(texts.join("\n"))];
  });
  return [...notes, ...said, ...error];
}
