// Reads who the owner is from owner.md: the list under "Identifiers", and no other part of it.
import { fileCache } from "../../lib/file-cache.ts";
import { lastGood } from "../../lib/last-good.ts";
import { findEntry } from "../../lib/paths.ts";
import type { Reading } from "../../lib/settings.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { isUserId } from "./people.ts";

const LABEL = /^[\s#*_+•-]{0,20}identifiers?\b[*_:\s]{0,20}(.*)/i;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s*/;
/** `telegram:42`, perhaps in backticks or quotes, and perhaps with a remark after it. */
const IDENTITY = /^[`"'“‘]?(?:platform-)?([a-z]+)[:：] ?([^\s`"'”’,]+)[`"'”’]?(?:\s+[(#–—-].*)?$/i;
const BOLD_IDENTITY = /^\s*\*\*(`?[a-z]+:[^\s*]+)\*\*/i;

export function ownerFile(workspace: string, reading: Reading): () => string[] {
  const read = lastGood(
    fileCache((file) => identitiesIn(readTextFile(file, reading.maxBytes), file, reading.warn)),
    reading,
  );
  return () => {
    const file = findEntry(workspace, "owner.md");
    return file ? read(file) : [];
  };
}

function identitiesIn(text: string, file: string, warn: Reading["warn"]): string[] {
  const uncommented = text.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/.+/g, ""));
  const identities: string[] = [];
  let listing = false;
  /** How far the list's first item is indented. */
  let depth: number | undefined;
  for (const [index, line] of uncommented.split("\n").entries()) {
    const [isLabel, afterLabel] = LABEL.exec(line) ?? [];
    const item = (afterLabel ?? line.replace(BULLET, "")).replace(BOLD_IDENTITY, "$1").trim();
    // Any other label or heading ends the list: a friend named in the notes is no owner.
    if (isLabel) [listing, depth] = [true, undefined];
    else if (/^(#|\*\*|__|(name|notes?|time ?zone):)/i.test(item || line)) listing = false;
    if (item === "") continue;

    const where = `${file}:${index + 1}`;
    const found = item.split(/(?<=\S), ?(?=`?[a-z]+:)/i).map(identityIn);
    const isIdentity = found.every((each) => each !== undefined);
    if (!listing) {
      const isMeant = item.startsWith("`") || (identities.length === 0 && /^\w+:\d+$/.test(item));
      if (isIdentity && isMeant) {
        warn(`${where}: this identifier is ignored. Move it into the list under Identifiers.`);
      }
      continue;
    }
    if (!isLabel) depth ??= line.search(/\S/);
    if (!isLabel && (line.search(/\S/) !== depth || item.endsWith(":"))) {
      listing = false;
      warn(`${where}: this line is ignored, and ends the list. Indent all identifiers alike.`);
    } else if (isIdentity) {
      identities.push(...found);
    } else {
      listing = BULLET.test(line) || Boolean(isLabel);
      warn(`${where}: this line is ignored. Write an identifier as \`telegram:123\`.`);
    }
  }
  return identities;
}

function identityIn(written: string): string | undefined {
  const [, name, user] = IDENTITY.exec(written) ?? [];
  const platform = name?.toLowerCase();
  return platform && user && isUserId(platform, user) ? `${platform}:${user}` : undefined;
}
