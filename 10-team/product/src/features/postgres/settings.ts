// The `storage` section of the config.

import * as z from "zod";
import { NEEDS_RESTART } from "../../lib/settings.ts";

const url = z
  .string()
  .refine((text) => /^postgres(ql)?:\/\//i.test(text) && URL.canParse(text), {
    error:
      "must be like postgres://user:password@host/database, with any / ? # @ in the password %-encoded",
  })
  // A password in the query string would not be recognised as a secret.
  .refine((text) => !/[?&]password=/i.test(text), { error: "must have its password before the @" });

const section = z.object({
  url: url.optional(),
  turns_per_worker: z.int().positive().default(16),
});
export const storageSettings = { storage: section.prefault({}).meta(NEEDS_RESTART) };
export type Settings = z.infer<typeof section>;
