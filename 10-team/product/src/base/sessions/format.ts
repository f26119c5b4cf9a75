// The schemas of the lines in a session file. Lines are validated but never rebuilt, so any fields
// and entry types from a newer Brine are kept.
import * as z from "zod";
import type { Entry, Header } from "../../../../src/core/entries.ts";
import { THINKING_LEVELS } from "../../config/config.ts";
import { handbackShape } from "../../core/handback.ts";
import { PROVIDER_NAMES } from "../../core/providers.ts";
import { MIB } from "../../lib/text.ts";

export const VERSION = 1;

const anyHeader = z.object({ type: z.literal("session"), version: z.number() });
const header = z.object({
  ...anyHeader.shape,
  id: z.string(),
  timestamp: z.string(),
  agent: z.string(),
  cwd: z.string(),
});

const text = z.object({ type: z.literal("text"), text: z.string() });
const image = z.object({ type: z.literal("image"), source: z.object({ data: z.string() }) });
const userBlock = z.discriminatedUnion("type", [
  text,
  image,
  z.object({
    type: z.literal("tool_result"),
    tool_use_id: z.string(),
    content: z.array(z.discriminatedUnion("type", [text, image])),
  }),
]);
const replyBlock = z.discriminatedUnion("type", [
  text,
  z.object({ type: z.literal("thinking"), thinking: z.string(), signature: z.string().optional() }),
  z.object({ type: z.literal("redacted_thinking"), data: z.string() }),
  z.object({ type: z.literal("tool_use"), id: z.string(), name: z.string(), input: z.object({}) }),
]);
const outside = z.object({ source: z.string(), links: z.array(z.string()).optional() });
const message = z.discriminatedUnion("role", [
  z.object({
    role: z.literal("user"),
    content: z.array(userBlock),
    notes: z.array(z.string()).optional(),
    outside: outside.optional(),
  }),
  z.object({
    role: z.literal("assistant"),
    content: z.array(replyBlock),
    stopReason: z.string(),
    handback: handbackShape.optional(),
  }),
]);

const anyEntry = z.object({
  type: z.string(),
  id: z.string().min(1),
  parentId: z.string().nullable(),
  timestamp: z.string(),
});
const compaction = z.object({ summary: z.string(), firstKeptEntryId: z.string() });
const FIELDS = new Map<string, z.ZodType>([
  ["message", z.object({ message })],
  ["model_change", z.object({ modelId: z.string(), provider: z.enum(PROVIDER_NAMES).optional() })],
  ["thinking_level_change", z.object({ thinkingLevel: z.enum(THINKING_LEVELS) })],
  ["compaction", compaction],
  ["partial_compaction", compaction.extend({ audience: z.string() })],
  ["trim", z.object({ entryIds: z.array(z.string()), keep: z.number() })],
  ["branch_summary", z.object({ summary: z.string() })],
  ["outside", outside],
  ["session_info", z.object({ name: z.string() })],
  ["label", z.object({ targetId: z.string(), label: z.string().optional() })],
]);

/** The version in a session header, even one that another program wrote. */
export function claimedVersion(value: unknown): number | undefined {
  return anyHeader.safeParse(value).data?.version;
}

export function isHeader(value: unknown): value is Header {
  return Object(value).type === "session" && header.safeParse(value).success;
}

export function isEntry(value: unknown): value is Entry {
  if (!z.validate(anyEntry, value)) return false;
  const fields = FIELDS.get(value.type);
  return !fields || z.validate(fields, value);
}

/** `isEntry`, compiled if the log is long. Compiling takes a moment, and triples the speed. */
export function entryTest(logBytes: number): typeof isEntry {
  if (logBytes < MIB) return isEntry;
  const usual = z.compile(anyEntry.extend({ type: z.literal("message"), message }));
  return (value): value is Entry => z.validate(usual, value) || isEntry(value);
}
