// Collects the extra fields that a chat completions server adds to a reply and expects back later.
import { isMap } from "../lib/json.ts";

type Fields = Record<string, unknown>;

/** Such as `reasoning_content`, `reasoning_details` and `thinking_blocks`. */
const WANTED_BACK = /reasoning|thinking|thought|signature|encrypted|^extra_content$/;
/** The fields of a list's item that arrive in pieces. */
const STREAMED = ["text", "summary", "thinking"];

/** Adds one delta's extra fields to those of the deltas before it. */
export function addExtras(extras: Fields, delta: Fields): void {
  for (const [name, value] of Object.entries(delta)) {
    if (value === null || value === undefined || !WANTED_BACK.test(name)) continue;
    const old = extras[name];
    if (Array.isArray(value)) {
      const items = Array.isArray(old) ? old : [];
      for (const item of value) addItem(items, item);
      if (items.length > 0) extras[name] = items;
    } else if (typeof value === "string" && typeof old === "string") {
      extras[name] = old + value;
    } else {
      extras[name] = value;
    }
  }
}

/** A signature covers a block's whole text, so the pieces of a block must be joined again. */
function addItem(items: unknown[], item: unknown): void {
  const last = items.at(-1);
  if (!isMap(item) || !isMap(last) || !continues(last, item)) {
    items.push(isMap(item) ? { ...item } : item);
    return;
  }
  for (const [name, value] of Object.entries(item)) {
    if (STREAMED.includes(name)) last[name] = `${last[name] ?? ""}${value ?? ""}`;
    else last[name] = value || (last[name] ?? value);
  }
}

function continues(last: Fields, item: Fields): boolean {
  // Encrypted items come whole, and a signature ends its block.
  if ("data" in item || (last.signature && STREAMED.some((name) => item[name]))) return false;
  const isSameId = !item.id || !last.id || item.id === last.id;
  return item.type === last.type && (item.index ?? last.index) === last.index && isSameId;
}

/** Leaves out what is empty, and OpenRouter's plain copy of its `reasoning_details`. */
export function extrasToKeep(extras: Fields): Fields | undefined {
  const kept = Object.entries(extras).filter(
    ([name, value]) => value !== "" && !(name === "reasoning" && extras.reasoning_details),
  );
  return kept.length > 0 ? Object.fromEntries(kept) : undefined;
}
