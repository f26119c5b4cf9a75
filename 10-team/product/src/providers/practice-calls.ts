// Lets a learner play the model. The line `call read {"path":"a.txt"}` becomes that tool call.
import { randomUUID } from "node:crypto";
import { textOf } from "../../../src/core/messages.ts";
import type { CallBlock, ResultOfCall } from "../../../src/core/model.ts";
import { firstPart } from "../lib/clip.ts";
import { parseJson } from "../lib/json.ts";

export const HOW_TO_CALL =
  'That input is not JSON. Write a call like: call read {"path":"notes.txt"}';
const SHOWN = { output_lines: 20, output_bytes: 2000 };

/** The calls that a message asks for, one to a line. If one is mistyped, none is made. */
export function typedCalls(text: string, tools: { name: string }[]): CallBlock[] {
  if (hasMistypedCall(text, tools)) return [];
  return linesIn(text, tools).map(({ name, input }) => {
    return { type: "tool_use", id: `call_${randomUUID()}`, name, input };
  });
}

export function hasMistypedCall(text: string, tools: { name: string }[]): boolean {
  return linesIn(text, tools).some(({ input }) => input === undefined);
}

/** "call me Ishmael" is only words, but "call read notes.txt" was meant as a call. */
function linesIn(text: string, tools: { name: string }[]) {
  return [...text.matchAll(/^call +([\w-]+) *(.*)$/gm)].flatMap(([, name = "", rest]) => {
    const json = rest || "{}";
    const isMeant = json.startsWith("{") || tools.some((tool) => tool.name === name);
    return isMeant ? [{ name, input: json.startsWith("{") ? parseJson(json) : undefined }] : [];
  });
}

export function reportResult(result: ResultOfCall): string {
  const text = textOf(result) || "(an image)";
  const shown = firstPart(text, SHOWN);
  const lead = result.is_error ? "The call failed:" : "The call returned:";
  return `${lead}\n${shown.trimEnd()}${shown.length < text.length ? "\n…" : ""}`;
}
