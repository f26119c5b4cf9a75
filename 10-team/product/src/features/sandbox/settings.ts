// The `sandbox` key of the config.
import * as z from "zod";
import { NEEDS_RESTART } from "../../lib/settings.ts";

const host = z
  .string()
  .regex(/^((\*\.)?[\w.-]+|\[[\da-f:]+\])(:\d{1,5})?$/i, {
    error: "must be a host, such as example.com, *.example.com or localhost:8080",
  })
  .refine((text) => URL.canParse(`http://${text}`), { error: "must be a valid host and port" });

export const sandboxSetting = z
  .union([z.boolean(), z.object({ allow_hosts: z.array(host).default([]) })], {
    error: "must be true, false, or allow_hosts with a list of hosts",
  })
  .default(false)
  .meta(NEEDS_RESTART);
export type Setting = z.infer<typeof sandboxSetting>;
