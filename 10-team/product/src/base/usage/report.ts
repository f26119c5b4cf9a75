// Adds up a range of days in four ways: by day, model, person and job. Each way gives the same total.
import { readFile } from "node:fs/promises";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import { isOwnerOnly } from "../../core/origins.ts";
import { spanOf } from "../../lib/days.ts";
import { dayOf } from "../../lib/text.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { App } from "../app.ts";
import { personOf } from "../roles/directory.ts";
import { userOf } from "./daily.ts";
import { filesIn, namesAround, parseLines, type Spending, timeOf, usageFolder } from "./lines.ts";
import type { Range } from "./range.ts";
import { add, emptyTotals, type Totals, tokensIn, totalsOf } from "./totals.ts";

export type Sources = Pick<App, "workspace" | "people" | "zones" | "runtime" | "now">;
export type Report = Awaited<ReturnType<typeof reportOf>>;

/** The rows that are not one person or one job. No identity or job's id starts with a colon. */
const NAMES: Record<string, string> = {
  ":owner": "Owner",
  ":learning": "Learning",
  ":chats": "Chats",
  ":owner-or-admin": "Owner or admin",
  ":unknown-job": "Unrecorded job",
};

/** The owner's report covers everyone. Anyone else's has only their own calls. */
export async function reportOf(
  { from, to }: Range,
  reader: Sender,
  sources: Sources,
  zone = sources.zones.of(reader),
) {
  const { workspace, people, now } = sources;
  const personKey = personKeys(sources);
  const only = reader.role === "owner" ? undefined : identityOf(reader);
  const [days, models, persons, jobs] = [groups(), groups(), groups(), groups()];
  const total = emptyTotals();

  for await (const calls of callsIn(usageFolder(workspace), { from, to }, zone)) {
    for (const { day, spent } of calls) {
      if (only && identityIn(spent) !== only) continue;
      const used = totalsOf(spent);
      add(total, used);
      days.add(day, used);
      models.add(spent.model, used);
      persons.add(personKey(spent), used);
      jobs.add(jobKey(spent), used);
    }
  }

  /** A name that a person chose for themselves proves nothing, so it comes with their id. */
  function nameOf(identity: string): string {
    const own = people.ownName(identity);
    return people.givenName(identity) ?? (own ? `${own} (${identity})` : identity);
  }

  return {
    from,
    to,
    timezone: zoneLabel(now().getTime(), zone),
    total: rounded(total),
    days: days.all((day) => ({ day })).sort((a, b) => (a.day < b.day ? 1 : -1)),
    models: models.all((model) => ({ model })),
    people: persons.all((person) => ({ person, name: NAMES[person] ?? nameOf(person) })),
    jobs: jobs.all((job) => ({ job, name: job.startsWith(":") ? (NAMES[job] ?? job) : job })),
  };
}

/** Yields a file's calls at a time, each with its day in `zone`, so that a server keeps answering. */
async function* callsIn(folder: string, { from, to }: Range, zone?: string) {
  const whole = spanOf(from, to, zone);
  const { first, last } = namesAround(whole);
  // Calls come in order of time, so the day is seldom worked out again.
  let current = { day: "", start: 0, end: 0 };
  for (const file of filesIn(folder).filter(({ day }) => day >= first && day <= last)) {
    const calls = [];
    for (const spent of parseLines((await readFile(file.path, "utf8")).split("\n"), file)) {
      const time = timeOf(spent, file);
      if (time < whole.start || time >= whole.end) continue;
      if (time < current.start || time >= current.end) {
        const day = dayOf(time, zone);
        current = { day, ...spanOf(day, day, zone) };
      }
      calls.push({ day: current.day, spent });
    }
    yield calls;
  }
}

function groups() {
  const sums = new Map<string, Totals>();
  return {
    add(key: string, used: Totals): void {
      sums.set(key, add(sums.get(key) ?? emptyTotals(), used));
    },
    /** The dearest first. */
    all<Label>(labelOf: (key: string) => Label) {
      const rows = [...sums].map(([key, totals]) => ({ ...labelOf(key), ...rounded(totals) }));
      return rows.sort((a, b) => b.usd - a.usd || tokensIn(b) - tokensIn(a));
    },
  };
}

/** An older line names a person only through a plain user's account. */
const identityIn = ({ person, account }: Spending) => person ?? userOf(account);

/** The owner has one row for all their accounts. */
function personKeys({ people, runtime }: Sources): (spent: Spending) => string {
  const owners = new Set(people.owners());
  const unnamed = runtime.read().admins.length > 0 ? ":owner-or-admin" : ":owner";
  const keys = new Map<string, string>();
  return (spent) => {
    if (spent.account === "learning") return ":learning";
    const identity = identityIn(spent);
    if (!identity) return unnamed;
    if (!keys.has(identity)) {
      const isOwner = owners.has(identity) || isOwnerOnly(personOf(identity).platform);
      keys.set(identity, isOwner ? ":owner" : identity);
    }
    return keys.get(identity) ?? identity;
  };
}

function jobKey({ job, account }: Spending): string {
  if (account === "learning") return ":learning";
  return job ?? (account === "jobs" ? ":unknown-job" : ":chats");
}

/** Drops the noise that adding binary fractions leaves, as in 0.30000000000000004. */
function rounded(totals: Totals): Totals {
  return { ...totals, usd: Number(totals.usd.toFixed(9)) };
}
