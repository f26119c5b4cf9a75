// /usage: what each of the latest days has cost.
import * as z from "zod";
import type { Routes } from "../../http/routes.ts";
import { localTime } from "../../lib/text.ts";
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
      const days = Array.from({ length: query.days }, (_, back) => {
        const date = new Date(now());
        date.setDate(date.getDate() - back);
        const day = localTime(date.toISOString()).slice(0, 10);
        return { day, ...ledger(folder).ofDay(day).totals };
      });
      const today = ledger(folder).ofDay(localTime(now().toISOString()).slice(0, 10));
      const unattended_used = dailyAllowance(today, config.budget).total();
      return { budget: config.budget, unattended_used, days };
    });
  };
}
