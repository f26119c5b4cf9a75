// People's names. A name that someone chose for themselves is untrusted text.
import { excerpt } from "../../lib/text.ts";

const LONGEST = 40;

/** A name on one short line, with nothing that a chat app would format, link or take for a mention. */
export function plainName(name: string): string {
  // All but letters, digits, accents, hyphens and apostrophes; and letters that are invisible.
  // It is not a module constant, because building it would slow every start.
  const notPlain = /[^\p{L}\p{N}\p{M}'’-]|\p{Default_Ignorable_Code_Point}/gu;
  const start = name.slice(0, LONGEST * 8).normalize("NFKC");
  return excerpt(start.replace(notPlain, " "), LONGEST);
}

/** A self-chosen name as a chat shows it. In a code span, even a phone number is not made a link. */
export function quotedName(name: string | undefined): string {
  return name ? `, who goes by \`${name}\`,` : "";
}

export function isSameName(one: string | undefined, other: string): boolean {
  return one !== undefined && plainName(one).toLowerCase() === plainName(other).toLowerCase();
}
