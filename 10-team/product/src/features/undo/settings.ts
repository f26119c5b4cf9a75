// The `undo` section of the config.
import * as z from "zod";
import { limit } from "../../config/limits.ts";
import { MIB } from "../../lib/text.ts";

const section = z.object({
  enabled: z.boolean().default(true),
  days: limit(14),
  /** The bound on the saved versions, and again on the snapshots. */
  max_bytes: limit(512 * MIB),
  file_bytes: limit(20 * MIB),
  /** In a larger working folder, only the file tools are covered. */
  folder_files: limit(20_000),
  folder_bytes: limit(256 * MIB),
});

export const undoSettings = { undo: section.prefault({}) };

export type Settings = z.infer<typeof section>;
