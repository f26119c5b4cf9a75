// Words times for the owner, in a subcommand that does not build the app.
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Options } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { localTime } from "../../lib/text.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { runtimeConfig } from "../../workspace/runtime.ts";
import { createZones, timeSettings } from "./zones.ts";

export function ownerClock(options: Options, terminal: Terminal): (iso: string) => string {
  // Other commands report what is wrong with these files.
  const warn = () => {};
  try {
    const { config } = readSections(timeSettings, options, terminal, warn);
    const runtime = runtimeConfig(options.workspace, { warn });
    const saved = runtime.read();
    // A restore replaces the files while it runs, so keep what they hold now.
    const asNow = { ...runtime, read: () => saved };
    const zones = createZones(config, asNow, { roleOf: () => "owner" }, warn);
    return (iso) => zones.show(iso, TERMINAL);
  } catch {
    // A broken config must not stop the command that is to replace it.
    return (iso) => `${localTime(iso)} ${zoneLabel(Date.parse(iso) || 0)}`;
  }
}
