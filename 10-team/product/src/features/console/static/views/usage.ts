// What a range of days has cost, by day, model, person and job.
import {
  api,
  count,
  Empty,
  h,
  Muted,
  Page,
  shared,
  Table,
  useLoad,
  type View,
  whenLoaded,
  zone,
  zoneName,
} from "brine/console";
import type { UsageReport, UsageRow } from "../../../../base/usage/shapes.ts";
import { costOf, EXACT, type Format, ROUNDED, tokensIn } from "../usage/figures.ts";
import { dateOf, queryFor, RANGES, type RangeName } from "../usage/ranges.ts";

/** These outlast a visit to another view. */
const chosenRange = shared<RangeName>("30");
const wantsExact = shared(false);

function Usage() {
  const [range, isExact] = [chosenRange.use(), wantsExact.use()];
  const path = `usage?${new URLSearchParams({ ...queryFor(range), timezone: zone() })}`;
  const loaded = useLoad(path, () => api.get<UsageReport>(path));
  const format = isExact ? EXACT : ROUNDED;

  const options = Object.entries(RANGES).map(([value, label]) => h("option", { value }, label));
  const onRange = ({ currentTarget }: Event) => chosenRange.set(Object(currentTarget).value);
  const menu = h("select", { "aria-label": "Range", value: range, onChange: onRange }, options);
  const onExact = () => wantsExact.set(!isExact);
  const box = h("input", { type: "checkbox", checked: isExact, onChange: onExact });
  return h(
    Page,
    { title: "Usage", about: `Days are in ${zoneName(zone())}.` },
    h("div", { class: "buttons usage-choices" }, menu, h("label", null, box, "Exact figures")),
    whenLoaded(loaded, (report) => [
      h(Totals, { report, range, format }),
      h(Remarks, { report, format }),
      report.total.calls > 0
        ? [
            report.days.length > 1 && h(Chart, { days: report.days }),
            h(Breakdowns, { report, format }),
          ]
        : h(Empty, { title: "Nothing used in this time" }, "Each call to a model is counted here."),
    ]),
  );
}

interface Shown {
  report: UsageReport;
  format: Format;
}

function Totals({ report: { days, total }, range, format }: Shown & { range: RangeName }) {
  const figure = (title: string, row: UsageRow) =>
    h(
      "div",
      { class: "card" },
      h(Muted, null, title),
      h("strong", null, costOf(row, format)),
      h(Muted, null, `${format.number(tokensIn(row))} tokens`),
    );
  const today = range === "1" || range === "last-month" ? undefined : days[0];
  return h(
    "div",
    { class: "figures" },
    today && figure("Today", today),
    figure(RANGES[range], total),
  );
}

/** The limits have a day of their own, so they are not set against the figure for today. */
function Remarks({ report, format: { money, number } }: Shown) {
  const { budget, budget_day, unattended_used, total } = report;
  const { daily_usd, daily_tokens, unattended_usd } = budget;
  const remarks = [
    daily_usd !== undefined &&
      `${money(budget_day.usd)} of today's budget of ${money(daily_usd)} is spent.`,
    daily_tokens !== undefined &&
      `${number(budget_day.tokens)} of today's ${number(daily_tokens)} tokens are used.`,
    `Jobs, learning and plain users have used ${Math.round(100 * unattended_used)}% of today's allowance of ${money(unattended_usd)}.`,
    `Limits start again at midnight in ${zoneName(budget_day.timezone)}.`,
    total.unpriced > 0 &&
      `The cost leaves out ${count(total.unpriced, "call")} to a model with no known price (+).`,
    total.estimated > 0 && `The tokens of ${count(total.estimated, "call")} are estimated (~).`,
  ];
  return h(Muted, null, remarks.filter(Boolean).join(" "));
}

function Chart({ days }: Pick<UsageReport, "days">) {
  const most = Math.max(...days.map(tokensIn), 1);
  const inOrder = days.toReversed();
  const bars = inOrder.map((row) => {
    const title = `${dateOf(row.day)}: ${count(tokensIn(row), "token")}`;
    return h("span", { title, style: { height: `${(100 * tokensIn(row)) / most}%` } });
  });
  const ends = [inOrder[0], days[0]].map((row) => row && h(Muted, null, dateOf(row.day)));
  return h(
    "div",
    { class: "card" },
    h("h2", null, "Tokens a day"),
    h("div", { class: "chart", role: "img", "aria-label": "The table below, as bars" }, bars),
    h("header", null, ends),
  );
}

function Breakdowns({ report: { days, models, people, jobs }, format }: Shown) {
  function breakdown<Row extends UsageRow>(by: string, all: Row[], nameOf: (row: Row) => string) {
    const rows = all.map((row) => {
      const counts = [row.calls, row.input + row.cacheWrite, row.cacheRead, row.output];
      return [nameOf(row), ...counts.map(format.number), costOf(row, format)];
    });
    const headings = [by, "Calls", "In", "Cached", "Out", "Cost"];
    const table = h(Table, { label: `Usage by ${by.toLowerCase()}`, headings, rows });
    return h("div", { class: "card numbers" }, table);
  }
  const used = days.filter(({ calls }) => calls > 0);
  return [
    breakdown("Day", used, ({ day }) => dateOf(day)),
    breakdown("Model", models, ({ model }) => model),
    breakdown("Person", people, ({ name }) => name),
    breakdown("Job", jobs, ({ name }) => name),
  ];
}

export default {
  title: "Usage",
  icon: "M5 20v-7m7 7V4m7 16V9",
  order: 90,
  Page: Usage,
} satisfies View;
