// Tells the model the sender's time, and lets each person set their own zone.
import * as z from "zod";
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { withNote } from "../../../../src/core/messages.ts";
import { type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import { kindOf } from "../../core/origins.ts";
import { restsOnTyped } from "../../core/own-words.ts";
import { localTime } from "../../lib/text.ts";
import { cityOf, parseZone } from "../../lib/zone-names.ts";
import { offsetAt, offsetText, zoneLabel } from "../../lib/zone-offset.ts";
import type { App } from "../app.ts";

const JOBS_STAY = "Jobs that are already scheduled keep their times.";

export function time({ zones, now }: Pick<App, "zones" | "now">): Feature {
  /** Such as `Thu Jan 02 2031 09:00 GMT+0100 (Europe/Berlin)`. */
  function clockFor(sender: Sender): string {
    const [moment, zone] = [now().getTime(), zones.of(sender)];
    const wall = new Date(moment + offsetAt(moment, zone)).toUTCString();
    const clock = wall.replace(/^(\w+), (\d+) (\w+) (.*):\d\d GMT$/, "$1 $3 $2 $4");
    const text = `${clock} GMT${offsetText(moment, zone).replace(":", "")}`;
    if (zone) return `${text} (${zone})`;
    const isRemote = sender.platform !== TERMINAL.platform;
    return isRemote ? `${text} (the server's zone; the user has set none)` : text;
  }

  function describe(sender: Sender): string {
    const [moment, zone] = [now().getTime(), zones.of(sender)];
    const where = `${zoneLabel(moment, zone)}, where it is ${localTime(moment, zone)}`;
    if (zones.own(sender)) return `Your time zone is ${where}.`;
    if (zones.workspace()) return `You are on the workspace's time zone: ${where}.`;
    return `You are on this ${zone ? "device" : "machine"}'s time zone: ${where}.`;
  }

  const command: Command = {
    name: "timezone",
    usage: "[zone|reset]",
    description: "Show or set your own time zone",
    role: "user",
    readOnly: (args) => !args,
    async execute(args, _session, { sender }) {
      if (!args) return `${describe(sender)} To change it, write /timezone Europe/Berlin.`;
      await zones.set(sender, /^reset$/i.test(args) ? undefined : parseZone(args));
      return `${describe(sender)} ${JOBS_STAY}`;
    },
  };

  const tool = defineTool({
    name: "set_timezone",
    description: "Set the speaker's IANA zone when they say where they are.",
    input: z.strictObject({ timezone: z.string() }),
    role: "user",
    effect: "records",
    offeredTo: (_session, sender) => kindOf(sender) === "person",
    afterOutsideText({ timezone }, context) {
      const zone = parseZone(timezone);
      if (restsOnTyped(cityOf(zone).replaceAll("_", " "), context)) return undefined;
      const reason = "Later reminders would follow this zone, and its city was not typed.";
      return { reason, advice: `The person can type /timezone ${zone}.` };
    },
    async run({ timezone }, { sender }) {
      await zones.set(sender, parseZone(timezone));
      return `Saved. Their time is now ${clockFor(sender)}. ${JOBS_STAY}`;
    },
  });

  return {
    stages: { input: "time" },
    tools: [tool],
    commands: () => [command],
    input: (message, _session, sender) => withNote(message, `<time>${clockFor(sender)}</time>`),
  };
}
