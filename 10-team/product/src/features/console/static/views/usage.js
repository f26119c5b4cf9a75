// What the latest days have cost.
import { element, empty, muted, page, table } from "../lib/dom.js";
import { count } from "../lib/words.js";

const DAYS = 30;

const tokensIn = (day) => day.input + day.output + day.cacheRead + day.cacheWrite;
const short = (number) => number.toLocaleString(undefined, { notation: "compact" });
const money = (usd) => (usd > 0 && usd < 0.005 ? "< $0.01" : `$${usd.toFixed(2)}`);
const sum = (days, of) => days.reduce((total, day) => total + of(day), 0);

export function usage(api) {
  async function show() {
    const report = await api.get(`usage?days=${DAYS}`);
    const { budget, unattended_used, days, timezone } = report;
    const used = days.filter(({ calls }) => calls > 0);
    const { unpriced, estimated } = report.total;
    return page(
      { title: "Usage" },
      element(
        "div",
        { class: "figures" },
        figure("Today", days.slice(0, 1), budget),
        figure(`${DAYS} days`, days, {}),
      ),
      muted(
        `Jobs, learning and plain users have used ${Math.round(100 * unattended_used)}% of ` +
          `today's allowance of ${money(budget.unattended_usd)}. Days are in ${timezone}.`,
      ),
      unpriced > 0 &&
        muted(`The cost leaves out ${count(unpriced, "call")} to a model with no known price (+).`),
      estimated > 0 && muted(`The tokens of ${count(estimated, "call")} are estimated (~).`),
      used.length > 0
        ? [
            chart(days),
            breakdown("Day", used, dateOf),
            breakdown("Model", report.models, ({ model }) => model),
            breakdown("Person", report.people, ({ name }) => name),
            breakdown("Job", report.jobs, ({ name }) => name),
          ]
        : empty("Nothing used yet", "Each call to a model is counted here."),
    );
  }
  return { title: "Usage", icon: "M5 20v-7m7 7V4m7 16V9", show };
}

function figure(title, days, { daily_usd, daily_tokens }) {
  const cost = money(sum(days, (day) => day.usd));
  const tokens = short(sum(days, tokensIn));
  return element(
    "div",
    { class: "card" },
    muted(title),
    muted(element("strong", cost), daily_usd !== undefined && ` of\u00a0${money(daily_usd)}`),
    muted(tokens, daily_tokens !== undefined && ` of ${short(daily_tokens)}`, " tokens"),
  );
}

function chart(days) {
  const most = Math.max(...days.map(tokensIn), 1);
  const bars = days.toReversed().map((day) => {
    const bar = element("span", { title: `${dateOf(day)}: ${count(tokensIn(day), "token")}` });
    bar.style.height = `${(100 * tokensIn(day)) / most}%`;
    return bar;
  });
  return element(
    "div",
    { class: "card" },
    element("h2", "Tokens a day"),
    element("div", { class: "chart", role: "img", "aria-label": "The table below, as bars" }, bars),
    element("header", muted(dateOf(days.at(-1))), muted("Today")),
  );
}

function breakdown(heading, rows, nameOf) {
  const headings = [heading, "Calls", "In", "Cached", "Out", "Cost"];
  const cells = rows.map((row) => {
    const tokens = [row.input + row.cacheWrite, row.cacheRead, row.output].map(short);
    const cost = (row.estimated > 0 ? "~" : "") + money(row.usd) + (row.unpriced > 0 ? "+" : "");
    return [nameOf(row), row.calls, ...tokens, cost];
  });
  const title = `Usage by ${heading.toLowerCase()}`;
  return element("div", { class: "card numbers" }, table(title, headings, cells));
}

function dateOf({ day }) {
  return new Date(`${day}T12:00`).toLocaleDateString(undefined, { month: "short", day: "numeric" });
}
