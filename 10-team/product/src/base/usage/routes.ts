// /usage: what each of the latest days has cost.
import * as z from "zod";
import type { Routes } from "../../http/routes.ts";
import { dayOf } from "../../lib/text.ts";
import { type DailySettings, dailyAllowance } from "./daily.ts";
import { ledger } from "./ledger.ts";

export function usageRoutes(folder: string, config: { budget: DailySettings }): Routes {
  return (api, { now }) => {
    const querystring = z.object({ days: z.coerce.number().int().min(1).max(366).default(30) });
    const schema = {
      tags: ["server"],
      summary: "Tokens and cost for each day, newest first",
      querystring,
    };
    api.get("/usage", { schema }, ({ query }) => {
      const spending = ledger(folder);
      const days = Array.from({ length: query.days }, (_, back) => {
        const date = new Date(now());
        date.setDate(date.getDate() - back);
        const day = dayOf(date);
        return { day, ...spending.ofDay(day).totals };
      });
      const today = spending.ofDay(dayOf(now()));
      const unattended_used = dailyAllowance(today, config.budget).total();
      return { budget: config.budget, unattended_used, days };
    });
  };
}
