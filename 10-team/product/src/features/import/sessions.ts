// The `import` command: makes Brine sessions of Pi's and pickle-bot's, and says what did not fit.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Header } from "../../../../src/core/entries.ts";
import type { SessionStore } from "../../core/session-store.ts";
import { describeError } from "../../lib/errors.ts";
import { count } from "../../lib/text.ts";
import { candidatesIn, INDEX } from "./find.ts";
import { fromPi, isPi } from "./pi.ts";
import { fromPickleBot, type Index, isPickleBot } from "./pickle-bot.ts";
import { idFor, type Outcome, save } from "./save.ts";
import { type Converted, type Losses, linesOf } from "./source.ts";

const MOST_NAMED = 10;

interface Options {
  store: SessionStore;
  /** Makes a listing show this as the session's last change, and not the time of the import. */
  backdate(id: string, time: Date): void;
  /** The agent here that takes a session which was with this one. */
  agentFor(wanted?: string): string;
  longestLine: number;
  warn(text: string): void;
}

export async function importSessions(path: string, options: Options) {
  const { store, longestLine, warn } = options;
  const sessions: { id: string; outcome: Outcome }[] = [];
  const leftOut = new Map<string, number>();
  const indexes = new Map<string, Promise<Index>>();
  let failures = 0;

  function failed(text: string): void {
    failures++;
    warn(text);
  }

  function nameDamage(file: string, numbers: number[]): void {
    if (numbers.length === 0) return;
    const named = numbers.toSorted((first, second) => first - second).slice(0, MOST_NAMED);
    const which = `${named.join(", ")}${numbers.length > MOST_NAMED ? ", …" : ""}`;
    warn(`${file}: ${count(numbers.length, "damaged or overlong line")} left out (${which}).`);
  }

  async function readIndex(file: string): Promise<Index> {
    const lines = existsSync(file) ? await linesOf(file, longestLine) : [];
    const damaged = lines.flatMap(({ number, value }) => (value.id ? [] : number));
    nameDamage(file, damaged);
    return new Map(lines.map(({ value }) => [value.id, value]));
  }

  async function convert(file: string, losses: Losses): Promise<Converted | undefined> {
    const lines = await linesOf(file, longestLine);
    if (lines.length === 0) return { key: file, entries: [] };
    // They lie beside pickle-bot's when both programs have used one workspace.
    if (lines[0]?.value.format === "brine") return undefined;
    if (isPi(lines)) return await fromPi(file, lines, losses);
    if (!isPickleBot(lines)) throw new Error("It is not a session of Pi or of pickle-bot.");
    const indexFile = join(dirname(dirname(file)), INDEX);
    const index = indexes.get(indexFile) ?? readIndex(indexFile);
    indexes.set(indexFile, index);
    return fromPickleBot(file, lines, await index, losses);
  }

  async function importFile(file: string): Promise<void> {
    const lost: string[] = [];
    const damaged: number[] = [];
    const converted = await convert(file, {
      leftOut: (what) => void lost.push(what),
      damaged: (line) => void damaged.push(line),
    });
    nameDamage(file, damaged);
    if (!converted) return;

    const { key, entries, cwd = "", timestamp = entries[0]?.timestamp ?? "" } = converted;
    const [id, agent] = [idFor(key), options.agentFor(converted.agent)];
    if (converted.agent && converted.agent.toLowerCase() !== agent.toLowerCase()) {
      lost.push(`ties to the agent "${converted.agent}", whose sessions go to "${agent}"`);
    }
    const header: Header = {
      type: "session",
      format: "brine",
      version: 1,
      id,
      timestamp,
      agent,
      cwd,
    };
    const outcome = await save(store, { header, entries });
    sessions.push({ id, outcome });
    if (outcome !== "new" && outcome !== "longer") return;
    const stored = outcome === "new" ? entries : (await store.read(id)).entries;
    options.backdate(id, new Date(stored.at(-1)?.timestamp ?? timestamp));
    for (const what of lost) leftOut.set(what, (leftOut.get(what) ?? 0) + 1);
  }

  for (const file of candidatesIn(path, failed)) {
    await importFile(file).catch((error) =>
      failed(`${file} is not imported. ${describeError(error)}`),
    );
  }
  if (sessions.length + failures === 0) {
    throw new Error(
      `${path} holds no session of Pi or of pickle-bot. ` +
        "Pi keeps its own in ~/.pi/agent/sessions, and pickle-bot's workspace is ~/.pickle-bot.",
    );
  }
  return { report: reportOf(sessions, leftOut, failures), complete: failures === 0 };
}

function reportOf(
  sessions: { id: string; outcome: Outcome }[],
  leftOut: Map<string, number>,
  failures: number,
): string {
  const {
    new: added = [],
    longer,
    known,
    empty,
  } = Object.groupBy(sessions, (each) => each.outcome);
  const only = sessions.length === 1 && !empty ? sessions[0] : undefined;
  const lines = [
    `Imported ${count(added.length, "session")}.`,
    longer && `Brought up to date: ${count(longer.length, "session")}.`,
    known && `Here already: ${count(known.length, "session")}.`,
    empty && `Skipped: ${count(empty.length, "session")} with no message.`,
    failures > 0 && `Could not read ${count(failures, "file")}.`,
    leftOut.size > 0 && "Left out:",
    ...[...leftOut].map(([what, number]) => `${String(number).padStart(6)}  ${what}`),
    only && `Continue it with --session ${only.id}`,
    !only && added.length > 0 && "List them with `sessions`, and pick one with -r.",
  ];
  return lines.filter(Boolean).join("\n");
}
