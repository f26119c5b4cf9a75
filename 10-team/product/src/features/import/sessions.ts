// The `import` command: converts Pi's and pickle-bot's sessions, and reports what was left out.
import { existsSync, utimesSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Header } from "../../../../src/core/entries.ts";
import { fileStore } from "../../base/sessions/file-store.ts";
import { openStorage, storageSections } from "../../base/store/storage.ts";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { coreSettings } from "../../config/config.ts";
import { folderSettings, foldersOf } from "../../config/folders.ts";
import { describeError } from "../../lib/errors.ts";
import { unknownName } from "../../lib/nearest.ts";
import { foldersWith } from "../../lib/paths.ts";
import { count } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { candidatesIn, INDEX } from "./find.ts";
import { fromPi, isPi } from "./pi.ts";
import { fromPickleBot, type Index, isPickleBot } from "./pickle-bot.ts";
import { idFor, type Outcome, save } from "./save.ts";
import { type Converted, type Losses, linesOf } from "./source.ts";

type Imported = { id: string; outcome: Outcome };

const MAX_LISTED = 10;
const FORMAT = { type: "session", format: "brine", version: 1 } as const;

/** Returns the exit code, which is 1 if any file could not be read. */
export async function runImport(path: string, options: Options, terminal: Terminal) {
  const { warn } = terminal.screen;
  const { limits, default_agent } = coreSettings;
  const ofStorage = storageSections(options.definitions);
  const sections = { limits, default_agent, ...folderSettings, ...ofStorage };
  const { config } = readSections(sections, options, terminal);
  const { agents_path, history_path } = foldersOf(options.workspace, config);
  const agentFor = agentChooser(agents_path, config.default_agent, options.agent);
  const files = fileStore(history_path, warn);
  await using storage = await openStorage(config, { options, files, warn });
  const store = storage.sessions;
  const longestLine = config.limits.request_bytes;

  const sessions: Imported[] = [];
  const leftOut = new Map<string, number>();
  const indexes = new Map<string, Promise<Index>>();
  let failures = 0;

  function failed(text: string): void {
    failures++;
    warn(text);
  }

  function warnOfDamage(file: string, numbers: number[]): void {
    if (numbers.length === 0) return;
    const named = numbers.toSorted((first, second) => first - second).slice(0, MAX_LISTED);
    const which = `${named.join(", ")}${numbers.length > MAX_LISTED ? ", …" : ""}`;
    warn(`${file}: ${count(numbers.length, "damaged or overlong line")} left out (${which}).`);
  }

  async function readIndex(file: string): Promise<Index> {
    const lines = existsSync(file) ? await linesOf(file, longestLine) : [];
    const damaged = lines.flatMap(({ number, value }) => (value.id ? [] : number));
    warnOfDamage(file, damaged);
    return new Map(lines.map(({ value }) => [value.id, value]));
  }

  async function convert(file: string, losses: Losses): Promise<Converted | undefined> {
    const lines = await linesOf(file, longestLine);
    if (lines.length === 0) return { key: file, entries: [] };
    // Skips Brine's own sessions, which are there if both programs have used the workspace.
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
    warnOfDamage(file, damaged);
    if (!converted) return;

    const { key, entries, cwd = "", timestamp = entries[0]?.timestamp ?? "" } = converted;
    const [id, agent] = [idFor(key), agentFor(converted.agent)];
    if (converted.agent && converted.agent.toLowerCase() !== agent.toLowerCase()) {
      lost.push(`ties to the agent "${converted.agent}", whose sessions go to "${agent}"`);
    }
    const header: Header = { ...FORMAT, id, timestamp, agent, cwd };
    const outcome = await save(store, { header, entries });
    sessions.push({ id, outcome });
    if (outcome !== "new" && outcome !== "longer") return;
    const stored = outcome === "new" ? entries : (await store.read(id)).entries;
    const time = new Date(stored.at(-1)?.timestamp ?? timestamp);
    // The file store lists sessions by their time on disk, which should not be that of the import.
    if (store === files) utimesSync(join(history_path, `${id}.jsonl`), time, time);
    for (const what of lost) leftOut.set(what, (leftOut.get(what) ?? 0) + 1);
  }

  for (const file of candidatesIn(path, failed)) {
    const report = (error: unknown) => failed(`${file} is not imported. ${describeError(error)}`);
    await importFile(file).catch(report);
  }
  if (sessions.length + failures === 0) {
    throw new Error(
      `${path} holds no session of Pi or of pickle-bot. ` +
        "Pi keeps its own in ~/.pi/agent/sessions, and pickle-bot's workspace is ~/.pickle-bot.",
    );
  }
  terminal.screen.write(`${reportOf(sessions, leftOut, failures)}\n`);
  return failures === 0 ? 0 : 1;
}

/** Returns a function that gives the agent with the wanted id, or else the `fallback`. */
function agentChooser(folder: string, defaultAgent: string, fallback = defaultAgent) {
  const ids = [...foldersWith(folder, "AGENT.md").map(({ id }) => id), defaultAgent];
  const find = (wanted?: string) => ids.find((id) => id.toLowerCase() === wanted?.toLowerCase());
  const usual = find(fallback);
  if (!usual) throw new Error(unknownName("agent", fallback, ids));
  return (wanted?: string) => find(wanted) ?? usual;
}

function reportOf(sessions: Imported[], leftOut: Map<string, number>, failures: number): string {
  const groups = Object.groupBy(sessions, (each) => each.outcome);
  const { new: added = [], longer, known, empty } = groups;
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
