// Which time zone applies to a person, and how a time is worded for them.
import * as z from "zod";
import { identityOf, type Origin, TERMINAL } from "../../../../src/core/sender.ts";
import { count, localTime } from "../../lib/text.ts";
import { whyNoZone, zoneNamed } from "../../lib/zone-names.ts";
import { offsetAt, zoneLabel } from "../../lib/zone-offset.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import type { People } from "../roles/people.ts";

/** The owner is one person on all their accounts, and so has one zone. */
const OWNER = "owner";
/** On a bot that admits everybody, strangers could otherwise fill config.runtime.yaml. */
const MOST_ZONES = 1000;

export const timeSettings = {
  timezone: z
    .string()
    .overwrite((typed) => zoneNamed(typed) ?? typed)
    .check(({ value, issues }) => {
      if (zoneNamed(value)) return;
      const message = whyNoZone(value).replace(/\.$/, "");
      issues.push({ code: "custom", input: undefined, message });
    })
    .optional(),
};

type Person = Pick<Origin, "platform" | "user" | "deviceZone">;
/** Whoever will read a time. Any `Sender` is one. */
export type Reader = Person & { group?: boolean };

export type Zones = ReturnType<typeof createZones>;

/** A zone is an IANA name, or undefined for the machine's. */
export function createZones(
  config: { timezone?: string },
  runtime: Runtime,
  people: Pick<People, "roleOf">,
  warn: (text: string) => void,
) {
  const workspace = () => config.timezone;
  const keyOf = (person: Person) =>
    people.roleOf(person) === "owner" ? OWNER : identityOf(person);
  const checked = new Map<string, string | undefined>();

  /** The zone that a person has set. The file can be edited by hand, so the name is checked. */
  function own(person: Person): string | undefined {
    const saved = runtime.read().timezones[keyOf(person)];
    if (!saved) return undefined;
    if (!checked.has(saved)) {
      checked.set(saved, zoneNamed(saved));
      if (!checked.get(saved))
        warn(`A zone in config.runtime.yaml is ignored. ${whyNoZone(saved)}`);
    }
    return checked.get(saved);
  }

  const of = (person: Person) => own(person) ?? workspace() ?? person.deviceZone;

  /** Whether a person is known to be in their zone. The setting speaks only for the owner. */
  function isKnown(person: Person): boolean {
    return Boolean(own(person) ?? (keyOf(person) === OWNER && workspace()));
  }

  /** The terminal's reader goes by this machine's clock. Elsewhere, one known zone leaves no doubt. */
  function isInDoubt(reader: Reader, time: number): boolean {
    const zone = of(reader);
    if (reader.platform === TERMINAL.platform) return offsetAt(time, zone) !== offsetAt(time);
    const inUse = [workspace() ?? zone, ...Object.values(runtime.read().timezones)];
    return Boolean(reader.group) || !isKnown(reader) || inUse.some((each) => each !== zone);
  }

  /** The name of the reader's zone if it could be in doubt, or else "". */
  function label(reader: Reader, time: Date | string | number): string {
    const moment = new Date(time).getTime();
    return !Number.isNaN(moment) && isInDoubt(reader, moment) ? zoneLabel(moment, of(reader)) : "";
  }

  /** `2026-01-31 09:30` in the reader's zone, and then its name if that could be in doubt. */
  function show(time: Date | string | number, reader: Reader): string {
    return `${localTime(time, of(reader))} ${label(reader, time)}`.trim();
  }

  /** With no zone, the person goes back to the workspace's. */
  async function set(person: Person, zone: string | undefined): Promise<void> {
    const key = keyOf(person);
    await runtime.change(({ timezones: { [key]: _, ...others } }) => {
      if (zone && key !== OWNER && Object.keys(others).length >= MOST_ZONES) {
        throw new Error(
          `Not saved: ${count(MOST_ZONES, "other")} have set a zone, which is the limit.`,
        );
      }
      return { timezones: zone ? { ...others, [key]: zone } : others };
    });
  }

  return { workspace, of, own, isKnown, label, show, set };
}
