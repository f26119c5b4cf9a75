// Reads who the owner is from owner.md: the list under "Identifiers", and no other part of it.
import { fileCache } from "../../lib/file-cache.ts";
import { lastGood } from "../../lib/last-good.ts";
import { findEntry } from "../../lib/paths.ts";
import type { Reading } from "../../lib/settings.ts";
import { readTextFile } from "../../lib/text-file.ts";

const LABEL = /^[\s#*_+•-]{0,20}identifiers?\b[*_:\s]{0,20}(.*)/i;
const BULLET = /^\s*(?:[-*+•]|\d+[.)])\s*/;
/** `telegram:42`, perhaps in backticks or quotes, and perhaps with a remark after it. */
const IDENTITY = /^[`"'“‘]?(?:platform-)?([a-z]+): ?([^\s`"'”’,]+)[`"'”’]?(?:\s+[(#–—-].*)?$/i;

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
  for (const [index, line] of uncommented.split("\n").entries()) {
    const [isLabel, afterLabel] = LABEL.exec(line) ?? [];
    const item = (afterLabel ?? line.replace(BULLET, "")).trim();
    // Any other label or heading ends the list: a friend named in the notes is no owner.
    if (isLabel) listing = true;
    else if (/^(#|\*\*|__|(name|notes?|time ?zone):)/i.test(item || line)) listing = false;
    if (item === "") continue;

    const found = item.split(/(?<=\S), ?(?=`?[a-z]+:)/i).map((each) => IDENTITY.exec(each));
    const where = `${file}:${index + 1}`;
    if (listing && found.every(Boolean)) {
      identities.push(...found.map((match) => `${match?.[1]?.toLowerCase()}:${match?.[2]}`));
    } else if (listing) {
      listing = BULLET.test(line) || Boolean(isLabel);
      warn(`${where}: this line is ignored. Write an identifier as \`telegram:123\`.`);
    } else if (item.startsWith("`") && found.every(Boolean)) {
      warn(`${where}: this identifier is ignored. Move it into the list under Identifiers.`);
    }
  }
  return identities;
}
