// Checks the name of a time zone. Offsets and abbreviations are refused: an offset misses summer
// time, `Etc/GMT+2` is two hours behind UTC, and CST is used in Chicago, Havana and Shanghai.
import { didYouMean } from "./nearest.ts";
import { excerpt } from "./text.ts";

/** Node accepts these, but lists them under older names, such as Asia/Calcutta. */
const RENAMED = [
  "America/Argentina/Buenos_Aires",
  "America/Nuuk",
  "Asia/Ho_Chi_Minh",
  "Asia/Kathmandu",
  "Asia/Kolkata",
  "Asia/Yangon",
  "Atlantic/Faroe",
  "Europe/Kyiv",
];
const OFFSET = /^(etc\/)?(utc|gmt)?[_ ]*[+\-−]?[_ ]*\d/i;
const ABBREVIATION = /^([a-z]{1,4}|[a-z]+\d.*)$/i;

const keyOf = (name: string) => name.trim().toLowerCase().replace(/\s+/g, "_");
export const cityOf = (name: string) => name.slice(name.lastIndexOf("/") + 1);
const allZones = () => ["UTC", ...RENAMED, ...Intl.supportedValuesOf("timeZone")];

/** The IANA name, however its letters are cased. Undefined for anything else. */
export function zoneNamed(typed: string): string | undefined {
  const key = keyOf(typed);
  // The list is several times quicker to load than `Intl.DateTimeFormat`, which knows other names too.
  const listed = allZones().find((name) => keyOf(name) === key);
  if (listed || OFFSET.test(key) || ABBREVIATION.test(key) || /\d/.test(key)) return listed;
  try {
    return new Intl.DateTimeFormat("en", { timeZone: key }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

/** Also takes a zone's city alone, such as `new york`. Cities share names, so show the result. */
export function parseZone(typed: string): string {
  const zone = zoneNamed(typed) ?? allZones().find((name) => keyOf(cityOf(name)) === keyOf(typed));
  if (!zone) throw new Error(whyNoZone(typed));
  return zone;
}

/** Why a name is refused, and what to write instead. */
export function whyNoZone(typed: string): string {
  const key = keyOf(typed);
  const shown = `"${excerpt(typed, 40)}"`;
  const advice = "Name a region and city, such as Europe/Berlin or America/New_York.";
  if (OFFSET.test(key)) return `${shown} is an offset, which would miss summer time. ${advice}`;
  const zones = allZones();
  const cities = zones.map((name) => keyOf(cityOf(name)));
  if (ABBREVIATION.test(key) && !cities.includes(key)) {
    return `${shown} is not a zone's full name, and an abbreviation can mean several. ${advice}`;
  }
  const [, city = ""] = /"(.*)"/.exec(didYouMean(cityOf(key), cities)) ?? [];
  const nearest = zones[cities.indexOf(city)];
  const hint = nearest ? ` The nearest in spelling is ${nearest}.` : "";
  return `${shown} is not a time zone.${hint} ${advice}`;
}
