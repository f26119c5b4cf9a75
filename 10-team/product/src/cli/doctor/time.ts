// Shows which time zones are in use.
import { COMMAND } from "../../lib/name.ts";
import { localTime } from "../../lib/text.ts";
import { whyNoZone, zoneNamed } from "../../lib/zone-names.ts";
import { zoneLabel } from "../../lib/zone-offset.ts";
import { runtimeConfig } from "../../workspace/runtime.ts";
import type { Check } from "./checks.ts";
import type { Subject } from "./subject.ts";

export function timeCheck({ options, config, reading }: Subject): Check {
  return {
    name: "timezone",
    fix: "Correct it under timezones in config.runtime.yaml.",
    run(say) {
      const time = options.now().getTime();
      const clockIn = (zone?: string) =>
        `${zoneLabel(time, zone)}, where it is ${localTime(time, zone)}`;
      const unset = `It is this machine's. \`${COMMAND} init --timezone <zone>\` sets another.`;
      say.ok(config.timezone ? clockIn(config.timezone) : `${clockIn()}. ${unset}`);

      const { timezones } = runtimeConfig(options.workspace, reading(say)).read();
      for (const [person, saved] of Object.entries(timezones)) {
        const zone = zoneNamed(saved);
        if (!zone) say.warning(`The zone of ${person} is ignored. ${whyNoZone(saved)}`);
        else if (person === "owner" && zone !== config.timezone) {
          say.note(`The owner has set ${clockIn(zone)}. /timezone reset undoes that.`);
        }
      }
    },
  };
}
