// /usage: this session and today, or a report on a range of days.
import type { Command } from "../../../../src/core/command.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import { columns } from "../../lib/columns.ts";
import { spanOf } from "../../lib/days.ts";
import { count, dayOf } from "../../lib/text.ts";
import type { App } from "../app.ts";
import type { Budget } from "./budget.ts";
import { ledger } from "./ledger.ts";
import { usageFolder } from "./lines.ts";
import { narrowColumns } from "./narrow.ts";
import { parseRange } from "./range.ts";
import { tokensIn } from "./totals.ts";
import { describeTotals, money } from "./wording.ts";

const IN_PRIVATE = "Ask in a direct chat to see\npeople and jobs.";

/** A chat app may be on a phone. */
const isNarrowFor = ({ platform }: Sender) => !isOwnerOnly(platform);

export function usageSlashCommand(budget: Budget, app: App): Command {
  const { workspace, config, zones, now } = app;

  function describeBudget(): string {
    const { daily_usd, daily_tokens } = config.budget;
    const { totals } = budget.spentToday();
    const caps = [];
    if (daily_usd !== undefined) caps.push(`${money(daily_usd)} (${money(totals.usd)} used)`);
    if (daily_tokens !== undefined) {
      const used = tokensIn(totals).toLocaleString("en");
      caps.push(`${count(daily_tokens, "token")} (${used} used)`);
    }
    return caps.join(" or ") || "none";
  }

  function overview({ id, log }: Session, reader: Sender): string {
    const zone = zones.of(reader);
    const spending = ledger(usageFolder(workspace));
    const today =
      zone === zones.workspace() ? budget.spentToday() : spending.ofDay(dayOf(now(), zone), zone);
    const { end } = spanOf(budget.today(), budget.today(), zones.workspace());
    const layOut = isNarrowFor(reader) ? narrowColumns : columns;
    return layOut([
      ["Session", describeTotals(spending.ofSession(id, dayOf(log.header.timestamp)))],
      ["Today", describeTotals(today.totals)],
      ["Budget", describeBudget()],
      ["Unattended", budget.allowance().describe()],
      ["Limits reset", zones.show(end, reader)],
      ["More", "/usage week, /usage month"],
    ]);
  }

  async function report(args: string, reader: Sender): Promise<string> {
    const { reportOf } = await import("./report.ts");
    const { describeReport, parseBreakdowns, usualBreakdowns } = await import("./tables.ts");
    const [days, by] = args.split(/(?:^|\s)(?:--)?by\b(.*)/is);
    const range = parseRange(days || "week", dayOf(now(), zones.of(reader)));
    const chosen = by === undefined ? undefined : parseBreakdowns(by);
    const found = await reportOf(range, reader, app);

    const isNarrow = isNarrowFor(reader);
    const wanted = chosen ?? usualBreakdowns(found, isNarrow);
    // Who uses the bot, and what their jobs are called, is not for everyone in a group to read.
    const shown = wanted.filter((each) => !reader.group || !["person", "job"].includes(each));
    return [
      ...(reader.role === "owner" ? [] : ["Your own calls only."]),
      describeReport(found, shown, isNarrow),
      ...(shown.length < wanted.length ? [IN_PRIVATE] : []),
    ].join("\n\n");
  }

  return {
    name: "usage",
    usage: "[week|month]",
    description:
      "Show tokens and cost: for this session and today, or by day, model, person and job",
    readOnly: true,
    complete: () => ["today", "yesterday", "week", "month", "year"],
    execute: async (args, session, { sender }) =>
      args ? await report(args, sender) : overview(session, sender),
  };
}
