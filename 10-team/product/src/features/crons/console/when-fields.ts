// The part of a job's form that says when it runs, and shows how the server will read that.
import {
  api,
  browserZone,
  Field,
  type FieldProps,
  h,
  useLoad,
  zone,
  zoneName,
} from "brine/console";
import type { Preview } from "../shapes.ts";
import { REPEATS, type Repeat, timingOf, UNITS } from "./repeat.ts";
import { dayAndTime } from "./times.ts";

const WEEKDAYS = ["Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"];
const DAYS_OF_MONTH = Array.from({ length: 31 }, (_, index): [string, string] => {
  const day = String(index + 1);
  return [day, index < 28 ? day : `${day}, in months that have it`];
});

interface WhenProps {
  repeat: Repeat;
  timezone: string;
  setRepeat(repeat: Repeat): void;
  setTimezone(name: string): void;
  /** The job's own next run, while its timing has not been touched. */
  unchanged?: string;
}

export function WhenFields({ repeat, timezone, setRepeat, setTimezone, unchanged }: WhenProps) {
  function field(key: Exclude<keyof Repeat, "days">, props: FieldProps) {
    const onValue = (value: string) => setRepeat({ ...repeat, [key]: value });
    return h(Field, { key, value: repeat[key], required: true, onValue, ...props });
  }
  const time = field("time", { label: "Time", type: "time" });
  const units = Object.entries(UNITS).map(([unit, name]): [string, string] => [unit, `${name}s`]);
  const setDays = (days: number[]) => setRepeat({ ...repeat, days });
  const details = {
    once: [field("at", { label: "Date and time", name: "at", type: "datetime-local" })],
    daily: [time],
    weekdays: [time],
    weekly: [time, h(Days, { key: "days", days: repeat.days, setDays })],
    monthly: [
      time,
      field("dayOfMonth", { label: "Day", options: [...DAYS_OF_MONTH, ["L", "The last day"]] }),
    ],
    interval: [
      h(
        "div",
        { key: "interval", class: "interval" },
        field("amount", { label: "Every", name: "every", type: "number", attributes: { min: 1 } }),
        field("unit", { label: "Unit", options: units }),
      ),
    ],
    pattern: [
      field("pattern", {
        label: "Pattern",
        name: "schedule",
        hint: "Minute, hour, day, month, weekday",
        verbatim: true,
        attributes: { class: "code" },
      }),
    ],
  };
  const zoneField = h(Field, {
    key: "zone",
    label: "Time zone",
    name: "timezone",
    value: timezone,
    options: zoneOptions(timezone),
    onValue: setTimezone,
  });
  const kind = field("kind", { label: "Runs", options: Object.entries(REPEATS) });
  return [
    h(
      "div",
      { class: "pair" },
      kind,
      ...details[repeat.kind],
      repeat.kind !== "interval" && zoneField,
    ),
    h("p", { class: "next-run", role: "status" }, unchanged ?? h(NextRun, { repeat, timezone })),
  ];
}

function Days({ days, setDays }: { days: number[]; setDays(days: number[]): void }) {
  const boxes = [1, 2, 3, 4, 5, 6, 0].map((day) => {
    const checked = days.includes(day);
    const onInput = () => setDays(checked ? days.filter((each) => each !== day) : [...days, day]);
    return h(
      "label",
      { key: day },
      h("input", { type: "checkbox", checked, onInput }),
      WEEKDAYS[day],
    );
  });
  return h("fieldset", { class: "days" }, h("legend", null, "Days"), boxes);
}

function NextRun({ repeat, timezone }: Pick<WhenProps, "repeat" | "timezone">) {
  const timing = timingOf(repeat);
  const query = String(new URLSearchParams({ ...timing, timezone }));
  const { data } = useLoad(query, async () => {
    return timing && (await api.get<Preview>(`cron-cards/preview?${query}`));
  });
  if (!data?.next) return data?.problem ?? null;
  const words = repeat.kind === "pattern" ? `${data.words}. ` : "";
  return `${words}Next run: ${dayAndTime(data.next)} (${zoneName(zone())})`;
}

let everyZone: string[] | undefined;

/** The likeliest come first. The browser's list lacks UTC, and has only one name for each zone. */
function zoneOptions(chosen: string): [string, string][] {
  everyZone ??= Intl.supportedValuesOf("timeZone");
  const others = everyZone.includes(chosen) ? everyZone : [chosen, ...everyZone];
  const names = new Set([zone(), browserZone(), "UTC", ...others]);
  return [...names].map((name) => [name, zoneName(name)]);
}
