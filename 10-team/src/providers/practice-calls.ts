// Lets a learner play the model. The line `call read {"path":"a.txt"}` becomes that tool call.
import { randomUUID } from "node:crypto";
import { textOf } from "../core/messages.ts";
import type { CallBlock, ResultOfCall } from "../core/model.ts";
import { firstPart } from "../lib/clip.ts";

const SHOWN = { output_lines: 20, output_bytes: 2000 };

/** The calls that a message asks for, one to a line. Throws at input that is not a JSON object. */
export function typedCalls(text: string): CallBlock[] {
  return [...text.matchAll(/^call +([\w-]+) *(\{.*)?$/gm)].map(([, name = "", json = "{}"]) => {
    try {
      return { type: "tool_use", id: `call_${randomUUID()}`, name, input: JSON.parse(json) };
    } catch {
      throw new Error('That input is not JSON. Write a call like: call read {"path":"notes.txt"}');
    }
  });
}

export function reportResult(result: ResultOfCall): string {
  const text = textOf(result) || "(an image)";
  const shown = firstPart(text, SHOWN);
  const lead = result.is_error ? "The call failed:" : "The call returned:";
  return `${lead}\n${shown.trimEnd()}${shown.length < text.length ? "\n…" : ""}`;
}
