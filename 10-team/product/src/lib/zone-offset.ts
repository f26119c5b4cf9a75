// How far a zone is from UTC at a given moment. With no zone it is this machine's.

const MINUTE = 60_000;
const formats = new Map<string, Intl.DateTimeFormat>();

/** In milliseconds, positive east of Greenwich. */
export function offsetAt(time: number, zone?: string): number {
  // `Intl.DateTimeFormat` is slow to load and takes megabytes, so it is left for zones that need it.
  if (!zone) return -new Date(time).getTimezoneOffset() * MINUTE;
  if (zone === "UTC") return 0;
  const format =
    formats.get(zone) ??
    new Intl.DateTimeFormat("en", { timeZone: zone, timeZoneName: "longOffset" });
  formats.set(zone, format);
  const [, sign, hours = 0, minutes = 0] = /GMT([+-])(\d+):(\d+)/.exec(format.format(time)) ?? [];
  return (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes)) * MINUTE;
}

/** Such as `+05:30`. */
export function offsetText(time: number, zone?: string): string {
  const offset = offsetAt(time, zone);
  return (offset < 0 ? "-" : "+") + new Date(Math.abs(offset)).toISOString().slice(11, 16);
}

/** The zone's own name, or for the machine's zone its offset at that time, such as `UTC+02:00`. */
export function zoneLabel(time: number, zone?: string): string {
  return zone ?? `UTC${offsetText(time).replace("+00:00", "")}`;
}
