// Lays a report out as text: wide for a terminal, or narrow enough for a phone.
import { count, excerpt, printable } from "../../lib/text.ts";
import { widthOf } from "../../lib/width.ts";
import { NARROW } from "./narrow.ts";
import type { Report } from "./report.ts";
import { add, emptyTotals, type Totals, tokensIn } from "./totals.ts";
import { money } from "./wording.ts";

const BREAKDOWNS = ["day", "month", "model", "person", "job"] as const;
export type Breakdown = (typeof BREAKDOWNS)[number];

const MOST_NARROW_ROWS = 31;
const MOST_DAYS = 62;

type Row = [name: string, totals: Totals];

/** Takes a list such as `model,person`. */
export function parseBreakdowns(typed: string): Breakdown[] {
  const words = typed.toLowerCase().match(/[^\s,]+/g) ?? [""];
  return [...new Set(words)].map((word) => {
    const found = BREAKDOWNS.find(
      (each) => each === word.replace("people", "person").replace(/s$/, ""),
    );
    if (found) return found;
    throw new Error(`Usage is shown by ${BREAKDOWNS.join(", ")}, not by "${excerpt(word, 40)}".`);
  });
}

/** All four, with months in place of days if there are too many days to read. */
export function usualBreakdowns({ days }: Report, isNarrow: boolean): Breakdown[] {
  const most = isNarrow ? MOST_NARROW_ROWS : MOST_DAYS;
  return [days.length > most ? "month" : "day", "model", "person", "job"];
}

export function describeReport(report: Report, breakdowns: Breakdown[], isNarrow: boolean): string {
  const { from, to, timezone, total } = report;
  const heading = `${from === to ? from : `${from} to ${to}`}\n${timezone}`;
  if (total.calls === 0) return `${heading}\nNothing was used.`;

  const sent = tokensIn(total) - total.output;
  const summary = [
    heading,
    `${money(total.usd)} for ${count(total.calls, "call")}`,
    `${short(sent)} tokens in, ${short(total.output)} out`,
  ];
  const tables = breakdowns.map((by) => {
    const rows = rowsOf(report, by);
    return table(by, isNarrow ? withRestAsOne(rows) : rows, isNarrow, total.usd < 1 ? 4 : 2);
  });
  const marks = [
    ...(total.unpriced > 0 ? [`+ plus ${count(total.unpriced, "call")} with no price`] : []),
    ...(total.estimated > 0 ? [`~ ${count(total.estimated, "call")} estimated`] : []),
  ];
  return [summary.join("\n"), ...tables, marks.join("\n")].filter(Boolean).join("\n\n");
}

function rowsOf({ days, models, people, jobs }: Report, by: Breakdown): Row[] {
  if (by === "model") return models.map((row) => [row.model, row]);
  if (by === "day") return days.map((row) => [`${row.day} ${weekdayOf(row.day)}`, row]);
  if (by === "month") {
    const months = Map.groupBy(days, ({ day }) => day.slice(0, 7));
    return [...months].map(([month, rows]) => [month, rows.reduce(add, emptyTotals())]);
  }
  return (by === "person" ? people : jobs).map((row) => [row.name, row]);
}

const weekdayOf = (day: string) => new Date(day).toUTCString().slice(0, 3);

/** Keeps a table to about one message, and its sum right. */
function withRestAsOne(rows: Row[]): Row[] {
  if (rows.length <= MOST_NARROW_ROWS) return rows;
  const rest = rows.slice(MOST_NARROW_ROWS - 1).map(([, totals]) => totals);
  const others: Row = [`${rest.length} more`, rest.reduce(add, emptyTotals())];
  return [...rows.slice(0, MOST_NARROW_ROWS - 1), others];
}

function table(by: Breakdown, rows: Row[], isNarrow: boolean, decimals: number): string {
  const headings = isNarrow ? ["Tokens"] : ["Calls", "In", "Cached", "Out"];
  const figuresOf = (totals: Totals) => {
    const { calls, input, cacheWrite, cacheRead, output } = totals;
    if (isNarrow) return [short(tokensIn(totals))];
    return [calls, input + cacheWrite, cacheRead, output].map((each) => each.toLocaleString("en"));
  };
  const lines = [
    { name: `By ${by}`, cells: [...headings, "Cost "] },
    ...rows.map(([name, totals]) => ({
      name: excerpt(printable(name), 80),
      cells: [...figuresOf(totals), costOf(totals, decimals)],
    })),
  ];

  const widest = (widths: number[]) => widths.reduce((most, width) => Math.max(most, width));
  const widthAt = (column: number) => widest(lines.map(({ cells }) => cells[column]?.length ?? 0));
  const widths = [...headings, ""].map((_, column) => widthAt(column) + (isNarrow ? 1 : 2));
  const room = isNarrow
    ? NARROW - widths.reduce((sum, width) => sum + width)
    : widest(lines.map(({ name }) => widthOf(name)));
  const laidOut = lines.map(({ name, cells }) => {
    const figures = cells.map((cell, column) => cell.padStart(widths[column] ?? 0)).join("");
    const gap = room - widthOf(name);
    // A long name gets a line of its own, since two models' names may differ only at the end.
    const start = gap < 0 ? `${name}\n${" ".repeat(Math.max(room, 0))}` : name + " ".repeat(gap);
    return (start + figures).trimEnd();
  });
  return laidOut.join("\n");
}

/** With `~` before it if part is an estimate, and `+` after it if part has no price. */
function costOf({ usd, unpriced, estimated }: Totals, decimals: number): string {
  const least = 10 ** -decimals;
  const amount =
    usd > 0 && usd < least / 2 ? `<$${least.toFixed(decimals)}` : `$${usd.toFixed(decimals)}`;
  return (estimated > 0 ? "~" : "") + amount + (unpriced > 0 ? "+" : " ");
}

function short(tokens: number): string {
  return tokens.toLocaleString("en", { notation: "compact", maximumSignificantDigits: 3 });
}
