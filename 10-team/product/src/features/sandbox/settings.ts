// The `sandbox` key of the config.
import * as z from "zod";
import { NEEDS_RESTART } from "../../lib/settings.ts";

const host = z
  .string()
  .regex(/^((\*\.)?[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?$/i, {
    error: "must be a host, such as example.com, *.example.com or localhost:8080",
  })
  .refine((text) => URL.canParse(`http://${text}`), { error: "must be a valid host and port" });

const details = z.object({
  allow_hosts: z.array(host).default([]),
  /** If set, a command can read only these, the working folder and the system's programs. */
  only_read: z.array(z.string().min(1)).optional(),
});

export const sandboxSetting = z
  .union([z.boolean(), details], {
    error: "must be true, false, or allow_hosts with a list of hosts",
  })
  .default(false)
  .meta(NEEDS_RESTART);
export type Setting = z.infer<typeof sandboxSetting>;
