// Which time zone applies: a person's own, else the workspace's, else the machine's.
import * as z from "zod";
import { identityOf, type Origin } from "../../../../src/core/sender.ts";
import type { Runtime } from "../../workspace/runtime.ts";

export const timeSettings = { timezone: z.string().optional() };

export type Zones = ReturnType<typeof createZones>;

/** Each function returns an IANA name, or undefined for the machine's zone. */
export function createZones(config: { timezone?: string }, runtime: Runtime) {
  const workspace = () => config.timezone;
  const of = (person: Pick<Origin, "platform" | "user">) =>
    runtime.read().timezones[identityOf(person)] ?? workspace();
  return { workspace, of };
}
