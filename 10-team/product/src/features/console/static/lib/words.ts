// Times, sources, counts and hidden characters, as a person reads them.
import { browserZone, zone } from "./settings.ts";

/** In the person's zone, which is named if it is not the one of this device's clock. */
export function when(time: string | number): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) return String(time);
  const timeZone = zone();
  return date.toLocaleString(undefined, {
    timeZone,
    timeZoneName: timeZone === browserZone() ? undefined : "short",
    year: date.getFullYear() === new Date().getFullYear() ? undefined : "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
  });
}

export const zoneName = (name: string) => name.replaceAll("_", " ");

/** Where a message came from, as in "Terminal" for `platform-cli:cli-user`. */
export function sourceInWords(source: string): string {
  if (source === "platform-ws:console") return "Console";
  if (source.startsWith("platform-cli:")) return "Terminal";
  return source
    .replace(/^cron:/, "The job ")
    .replace(/^platform-ws:/, "API: ")
    .replace(/^platform-/, "");
}

export function count(number: number, noun: string): string {
  return `${number.toLocaleString()}\u00a0${noun}${number === 1 ? "" : "s"}`;
}

export function dotted(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join(" · ");
}

/** Spells out hidden characters, since a person can only consent to what they have seen. */
export function revealed(text: string): string {
  return text.replace(
    /(?![\t\n])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );
}
