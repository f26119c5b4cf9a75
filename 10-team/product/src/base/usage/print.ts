// Runs `brine usage`. It only reads files, so it works beside a server, and needs no model or database.
import { existsSync } from "node:fs";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { jsonForTerminal } from "../../lib/json.ts";
import { dayOf } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { runtimeConfig } from "../../workspace/runtime.ts";
import { createPeople } from "../roles/people.ts";
import { settingsOf } from "../settings.ts";
import { createZones } from "../time/zones.ts";
import type { UsageFlags } from "./cli.ts";
import { parseRange } from "./range.ts";
import { reportOf } from "./report.ts";
import { describeReport, parseBreakdowns, usualBreakdowns } from "./tables.ts";

const WIDE = 80;

export async function print(days: string, flags: UsageFlags, options: Options, terminal: Terminal) {
  const { workspace, definitions, now } = options;
  const { screen, host } = terminal;
  const { warn } = screen;
  if (!existsSync(workspace))
    throw new Error(`There is no workspace ${workspace}. Name one with -w.`);
  const { config, env } = readSections(settingsOf(definitions).shape, options, terminal);
  const runtime = runtimeConfig(workspace, { warn });
  const people = createPeople({ options, config, env }, runtime, { warn });
  const zones = createZones(config, runtime, people, warn);

  const range = parseRange(days, dayOf(now(), zones.of(TERMINAL)));
  const chosen = flags.by === undefined ? undefined : parseBreakdowns(flags.by);
  const report = await reportOf(range, TERMINAL, { workspace, people, zones, runtime, now });
  const isNarrow = (host.stdout.columns || WIDE) < WIDE;
  const breakdowns = chosen ?? usualBreakdowns(report, isNarrow);
  const text = flags.json ? jsonForTerminal(report) : describeReport(report, breakdowns, isNarrow);
  screen.write(`${text}\n`);
  return 0;
}
