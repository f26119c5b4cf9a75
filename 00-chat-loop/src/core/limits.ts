// The `limits` section of the config: how much of anything Brine takes before it refuses.
import * as z from "zod";
import { MIB } from "../lib/text.ts";

function limit(standard: number) {
  return z.int().positive().default(standard);
}

export const limitSettings = z.object({
  message_bytes: limit(MIB),
  file_bytes: limit(MIB),
});

export type Limits = z.infer<typeof limitSettings>;
