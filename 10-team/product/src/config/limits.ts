// The `limits` section of the config: the largest sizes, counts and durations that Brine accepts.
import * as z from "zod";
import { MIB } from "../lib/text.ts";

export function limit(standard: number) {
  return z.int().positive().default(standard);
}

export const limitSettings = z.object({
  message_bytes: limit(MIB),
  file_bytes: limit(MIB),
  attachment_bytes: limit(20 * MIB),
  request_bytes: limit(32 * MIB),
  output_lines: limit(2000),
  output_bytes: limit(50 * 1024),
  waiting_messages: limit(100),
  jobs_per_user: limit(10),
  waiting_approvals: limit(10),
  delegation_depth: limit(3),
  mail_hops: limit(30),
  teammates: limit(8),
  model_calls: limit(100),
  shell_seconds: limit(120),
  search_seconds: limit(30),
  page_bytes: limit(5 * MIB),
  web_seconds: limit(30),
});

export type Limits = z.infer<typeof limitSettings>;

/** OpenAI's limit on tools per request. It applies to every provider, so that any can be a fallback. */
export const MOST_TOOLS = 128;
