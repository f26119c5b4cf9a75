// The `approvals` section of the config.

import * as z from "zod";
import type { App } from "../../base/app.ts";

const A_YEAR_IN_HOURS = 24 * 365;
const url = z.url({ protocol: /^https?$/ });
const format = z.enum(["json", "text"]).default("json");

const section = z.object({
  expire_hours: z.number().positive().max(A_YEAR_IN_HOURS).default(24),
  webhook: z.union([url, z.object({ url, format, token: z.string().optional() })]).optional(),
});

export const approvalSettings = { approvals: section.prefault({}) };
export type ApprovalsApp = App<{ approvals: z.infer<typeof section> }>;
