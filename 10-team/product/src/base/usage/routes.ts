// GET /usage: what the latest days have cost.
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import type { Routes } from "../../http/routes.ts";
import { addDays } from "../../lib/days.ts";
import { dayOf } from "../../lib/text.ts";
import type { App } from "../app.ts";
import type { Budget } from "./budget.ts";
import { latestDays } from "./range.ts";
import { emptyTotals } from "./totals.ts";

export function usageRoutes(budget: Budget, app: App): Routes {
  const { config, zones, now } = app;
  const owner = { ...TERMINAL, platform: API_PLATFORM };
  return (api) => {
    const querystring = z.object({
      days: z.coerce.number().int().min(1).max(366).default(30),
      to: z.iso.date().startsWith("2").optional().describe("The last day. Default: today"),
    });
    const schema = {
      tags: ["server"],
      summary: "Tokens and cost by day (newest first), model, person and job",
      querystring,
    };
    api.get("/usage", { schema }, async ({ query }) => {
      const { reportOf } = await import("./report.ts");
      const range = latestDays(query.days, query.to ?? dayOf(now(), zones.of(owner)));
      const report = await reportOf(range, owner, app);
      const days = Array.from({ length: query.days }, (_, back) => {
        const day = addDays(range.to, -back);
        return report.days.find((row) => row.day === day) ?? { day, ...emptyTotals() };
      });
      const unattended_used = budget.allowance().total();
      return { budget: config.budget, unattended_used, ...report, days };
    });
  };
}
