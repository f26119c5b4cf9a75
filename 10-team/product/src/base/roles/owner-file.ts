// Reads the owners' identities from owner.md. Only the list under "Identifiers" counts.
import { fileCache } from "../../lib/file-cache.ts";
import { lastGood } from "../../lib/last-good.ts";
import { findEntry } from "../../lib/paths.ts";
import type { Reading } from "../../lib/settings.ts";
import { readTextFile } from "../../lib/text-file.ts";

const LABEL = /^[\s#*_+•-]{0,20}identifiers?\b[*_:\s]{0,20}(.*)/i;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s*/;
/** `platform:42`, perhaps in backticks or quotes, and perhaps with a remark after it. */
const IDENTITY = /^[`"'“‘]?(?:platform-)?([a-z]+)[:：] ?([^\s`"'”’,]+)[`"'”’]?(?:\s+[(#–—-].*)?$/i;
const BOLD_IDENTITY = /^\s*\*\*(`?[a-z]+:[^\s*]+)\*\*/i;

type IsUserId = (platform: string, user: string) => boolean;

export function ownerFile(workspace: string, reading: Reading, isUserId: IsUserId) {
  const parse = (file: string) => identitiesIn(file, reading, isUserId);
  const read = lastGood(fileCache(parse), reading);
  return () => {
    const file = findEntry(workspace, "owner.md");
    return file ? read(file) : [];
  };
}

function identitiesIn(file: string, { maxBytes, warn }: Reading, isUserId: IsUserId): string[] {
  const text = readTextFile(file, maxBytes);
  const uncommented = text.replace(/<!--.*?(?:-->|$)/gs, (comment) => comment.replace(/.+/g, ""));
  const identities: string[] = [];
  let inList = false;
  /** How far the list's first item is indented. */
  let depth: number | undefined;
  for (const [index, line] of uncommented.split("\n").entries()) {
    const [isLabel, afterLabel] = LABEL.exec(line) ?? [];
    const item = (afterLabel ?? line.replace(BULLET, "")).replace(BOLD_IDENTITY, "$1").trim();
    // Any other label or heading ends the list: a friend named in the notes must not become an owner.
    if (isLabel) [inList, depth] = [true, undefined];
    else if (/^(#|\*\*|__|(name|notes?|time ?zone):)/i.test(item || line)) inList = false;
    if (item === "") continue;

    const where = `${file}:${index + 1}`;
    const found = item.split(/(?<=\S), ?(?=`?[a-z]+:)/i).map((each) => identityIn(each, isUserId));
    const isIdentity = found.every((each) => each !== undefined);
    if (!inList) {
      const looksMisplaced =
        item.startsWith("`") || (identities.length === 0 && /^\w+:\d+$/.test(item));
      if (isIdentity && looksMisplaced) {
        warn(`${where}: this identifier is ignored. Move it into the list under Identifiers.`);
      }
      continue;
    }
    if (!isLabel) depth ??= line.search(/\S/);
    if (!isLabel && (line.search(/\S/) !== depth || item.endsWith(":"))) {
      inList = false;
      warn(`${where}: this line is ignored, and ends the list. Indent all identifiers alike.`);
    } else if (isIdentity) {
      identities.push(...found);
    } else {
      inList = BULLET.test(line) || Boolean(isLabel);
      warn(`${where}: this line is ignored. Write an identifier as \`<platform>:<id>\`.`);
    }
  }
  return identities;
}

function identityIn(written: string, isUserId: IsUserId): string | undefined {
  const [, name, user] = IDENTITY.exec(written) ?? [];
  const platform = name?.toLowerCase();
  return platform && user && isUserId(platform, user) ? `${platform}:${user}` : undefined;
}
