// Merges one file of an earlier step into the next step's copy of it.

import { isBinary, sameContent, sameVersion, type Version } from "../files.ts";
import { mergeText, type Sides } from "../git.ts";
import { mergePackage } from "./merge-package.ts";

export interface Merged {
  version: Version;
  /** What the two steps disagree about, if anything. */
  conflict?: string;
  /** Conflict markers for a file that cannot hold them, to be written beside it. */
  note?: string;
}

export function mergeFile(path: string, sides: Sides<Version>, labels: Sides<string>): Merged {
  const { base, ours, theirs } = sides;
  if (sameVersion(ours, theirs)) return { version: ours };
  if (sameVersion(base, ours)) return { version: theirs };
  if (!ours || !theirs) return deletionConflict(sides, labels);

  const executable = base?.executable === theirs.executable ? ours.executable : theirs.executable;
  if (sameContent(base, theirs) || sameContent(ours, theirs)) {
    return { version: { content: ours.content, executable } };
  }
  if (sameContent(base, ours)) return { version: { content: theirs.content, executable } };

  const conflict = base ? "both steps changed it" : "both steps added it";
  if ([base, ours, theirs].some(isBinary)) return binaryConflict(ours, conflict, labels);

  const contents = { base: base?.content ?? "", ours: ours.content, theirs: theirs.content };
  const merge = path === "package.json" ? mergePackage : mergeText;
  const { content, conflicted } = merge(contents, labels);
  return { version: { content, executable }, conflict: conflicted ? conflict : undefined };
}

function deletionConflict({ ours, theirs }: Sides<Version>, labels: Sides<string>): Merged {
  const conflict = ours
    ? `${labels.theirs} deleted it, but ${labels.ours} changed it`
    : `${labels.theirs} changed it, but ${labels.ours} does not have it`;
  const survivor = ours ?? theirs;
  if (isBinary(survivor)) return binaryConflict(ours, conflict, labels);
  const marked = withMarkers(String(ours?.content ?? ""), String(theirs?.content ?? ""), labels);
  const executable = survivor?.executable ?? false;
  return { version: { content: Buffer.from(marked), executable }, conflict };
}

function binaryConflict(ours: Version, conflict: string, labels: Sides<string>): Merged {
  const advice = `A binary file cannot be merged: ${conflict}.
Put the right version in place, then delete this note.`;
  return { version: ours, conflict, note: withMarkers(advice, "", labels) };
}

function withMarkers(ours: string, theirs: string, labels: Sides<string>): string {
  const whole = (text: string) => (text === "" || text.endsWith("\n") ? text : `${text}\n`);
  return `<<<<<<< ${labels.ours}\n${whole(ours)}=======\n${whole(theirs)}>>>>>>> ${labels.theirs}\n`;
}

/** Looks only for markers labelled with a step, because a test fixture may hold others. */
export function hasMarkers(text: string): boolean {
  return /^(<{7}|>{7}) \d\d-/m.test(text);
}
