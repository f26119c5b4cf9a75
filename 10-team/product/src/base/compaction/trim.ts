// Makes room without a model call, by cutting old tool results. The model can fetch them again.
import type { Item } from "../../../../src/core/context.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import { estimate } from "../../../../src/core/tokens.ts";
import { addIfSmaller } from "./size.ts";

/** The note that replaces a result is about this long, so a shorter one is left alone. */
const NOTE_TOKENS = 100;
/** What is left of a result that is cut rather than cleared, in characters. */
export const CUT_TO = 2000;

/** The results that are longer than `keep`, other than those of the last `rounds` replies. */
export function trimmable(context: Item[], rounds: number, keep: number): Item[] {
  const replies = context.filter(({ message }) => message.role === "assistant");
  const oldestSpared = rounds > 0 ? replies.at(-rounds) : undefined;
  if (rounds > 0 && !oldestSpared) return [];

  const found: Item[] = [];
  let instructions = new Set<string>();
  for (const item of context.slice(0, oldestSpared && context.indexOf(oldestSpared))) {
    const { message } = item;
    if (message.role === "assistant") {
      // The model follows a skill long after it was loaded, so a skill is never cleared.
      const loads = callsIn(message).filter(({ name }) => name === "load_skill");
      instructions = new Set(keep === 0 ? loads.map(({ id }) => id) : []);
      continue;
    }
    const results = message.content.filter((block) => block.type === "tool_result");
    const blocks = results.flatMap(({ content }) => content);
    const hasImage = blocks.some(({ type }) => type === "image");
    const isLong = hasImage || textOf({ content: blocks }).length > keep + NOTE_TOKENS * 4;
    if (isLong && !results.some((result) => instructions.has(result.tool_use_id))) found.push(item);
  }
  return found;
}

export function savingOf(items: Item[]): number {
  return estimate(items.map(({ message }) => message)) - items.length * NOTE_TOKENS;
}

/** Returns whether there was anything to trim. */
export async function trim(turn: Turn, items: Item[], keep: number): Promise<boolean> {
  if (items.length === 0) return false;
  return await addIfSmaller(turn, { type: "trim", entryIds: items.map(({ id }) => id), keep });
}
