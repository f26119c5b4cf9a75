// Turns flags, and the files that they name, into a request or a payload.
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { describeError } from "../../../lib/errors.ts";
import { resolvePath } from "../../../lib/paths.ts";
import { checkFile } from "../../../lib/plain-file.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { type AskInput, checkAsk } from "../collection/input.ts";
import type { Context } from "./context.ts";
import type { Flags } from "./flags.ts";

export function requestFrom(flags: Flags, context: Context): AskInput {
  const json = (path?: string) => path && parse(readText(path, context), path);
  return checkAsk({
    title: flags.title,
    message: flags.message,
    body: flags.bodyFile ? readText(flags.bodyFile, context) : flags.body,
    source: flags.source,
    kind: flags.kind?.toLowerCase(),
    priority: flags.priority?.toLowerCase(),
    response_type: flags.responseType?.toLowerCase(),
    dedupe_key: flags.dedupeKey,
    metadata: json(flags.metadata),
    context: json(flags.context),
    tags: flags.tag,
    links: flags.link?.map(linkFrom),
    attachments: flags.attach?.map((path) => {
      const file = resolvePath(context.typedIn, path);
      checkFile(file, path, context.limits.attachment_bytes);
      return { filename: basename(file), data_base64: readFileSync(file, "base64") };
    }),
  });
}

export function payloadFrom({ json, jsonFile }: Flags, context: Context): unknown {
  if (jsonFile) return parse(readText(jsonFile, context), jsonFile);
  if (typeof json === "string") return parse(json, "--json");
  throw new Error(`Give the answer with --json-file, or as in --json '{"decision":"approve"}'.`);
}

/** Parses `label=target`, or a bare target. An `=` in a bare URL's query does not end a label. */
function linkFrom(typed: string) {
  const isAddress = (text: string) => /^https?:\/\//i.test(text);
  const split = isAddress(typed) ? -1 : typed.indexOf("=");
  const target = typed.slice(split + 1).trim();
  const label = typed.slice(0, Math.max(split, 0)).trim() || target;
  return isAddress(target) ? { label, url: target } : { label, path: target };
}

function readText(path: string, { typedIn, limits }: Context): string {
  const file = resolvePath(typedIn, path);
  checkFile(file, path, limits.file_bytes);
  return readTextFile(file, limits.file_bytes);
}

function parse(text: string, from: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const advice = "Check its quotes, commas and brackets.";
    throw new Error(`${from} is not valid JSON (${describeError(cause)}). ${advice}`, { cause });
  }
}
