// GET /usage: what the latest days have cost.
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import { API_PLATFORM } from "../../core/origins.ts";
import { Refusal, type Routes } from "../../http/routes.ts";
import { addDays } from "../../lib/days.ts";
import { dayOf } from "../../lib/text.ts";
import { zoneNamed } from "../../lib/zone-names.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { App } from "../app.ts";
import type { Budget } from "./budget.ts";
import { latestDays } from "./range.ts";
import type { UsageReport } from "./shapes.ts";
import { emptyTotals, tokensIn } from "./totals.ts";

export function usageRoutes(budget: Budget, app: App): Routes {
  const { config, zones, now } = app;
  const owner = { ...TERMINAL, platform: API_PLATFORM };
  return (api) => {
    const querystring = z.object({
      days: z.coerce.number().int().min(1).max(366).default(30),
      to: z.iso.date().startsWith("2").optional().describe("The last day. Default: today"),
      timezone: z.string().max(100).optional().describe("Whose days. Default: the owner's zone"),
    });
    const schema = {
      tags: ["server"],
      summary: "Tokens and cost by day (newest first), model, person and job",
      querystring,
    };
    api.get("/usage", { schema }, async ({ query }): Promise<UsageReport> => {
      const { reportOf } = await import("./report.ts");
      const zone = query.timezone ? checkedZone(query.timezone) : zones.of(owner);
      const range = latestDays(query.days, query.to ?? dayOf(now(), zone));
      const report = await reportOf(range, owner, app, zone);
      const days = Array.from({ length: query.days }, (_, back) => {
        const day = addDays(range.to, -back);
        return report.days.find((row) => row.day === day) ?? { day, ...emptyTotals() };
      });
      const unattended_used = budget.allowance().total();
      const { totals } = budget.spentToday();
      const timezone = zoneLabel(now().getTime(), zones.workspace());
      const budget_day = { timezone, usd: totals.usd, tokens: tokensIn(totals) };
      return { budget: config.budget, budget_day, unattended_used, ...report, days };
    });
  };
}

/** A browser may report a zone that no setting takes, such as Etc/GMT+2. */
function checkedZone(timeZone: string): string {
  try {
    const known = new Intl.DateTimeFormat("en", { timeZone }).resolvedOptions().timeZone;
    return zoneNamed(timeZone) ?? known;
  } catch {
    throw new Refusal(422, "must be a time zone, such as Europe/Berlin", ["query", "timezone"]);
  }
}
