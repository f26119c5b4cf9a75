// Reads a file as a request, a response, or neither.
import { posix } from "node:path";
import { describeError } from "../../../lib/errors.ts";
import { isMap } from "../../../lib/json.ts";
import { excerpt } from "../../../lib/text.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { tidyTags } from "./input.ts";
import type { Fields } from "./model.ts";
import { field, type Note, parseNote } from "./note.ts";
import { APPROVAL, REQUEST } from "./standard-types.ts";

export type StoredRequest = ReturnType<typeof requestOf>;
export type StoredResponse = ReturnType<typeof responseOf>;

export interface Found {
  path: string;
  request?: StoredRequest;
  response?: StoredResponse;
  /** The link to the request that it answers. Set even if the rest of the file cannot be read. */
  link?: string;
  problem?: string;
}

export function readRecord(file: string, path: string, changed: Date, maxBytes: number): Found {
  let text = "";
  try {
    text = readTextFile(file, maxBytes);
    const note = parseNote(text, file);
    const read = note && fieldReader(note, file);
    if (read?.types.includes(REQUEST)) return { path, request: requestOf(read, path, changed) };
    const link = read?.text("request");
    if (read && link)
      return { path, link: linkOf(link, path), response: responseOf(read, changed) };
    if (!/^(requests|responses)\//.test(path)) return { path };
    throw new Error(`${file} needs front matter with "type: ${REQUEST}" or a "request" link.`);
  } catch (error) {
    const written = /^request[ \t]*:(.*)/im.exec(text)?.[1];
    const link = written && linkOf(written.trim().replace(/^["']|["']$/g, ""), path);
    return { path, link, problem: describeError(error) };
  }
}

/** Normalises a wiki link, Markdown link or path to a lower-case path with no `.md`. */
function linkOf(written: string, from: string): string {
  const text = written
    .slice(0, 2000)
    .trim()
    .replace(/^[“‘]|[”’]$/g, "");
  const inner = /^\[\[(.*)\]\]$/.exec(text)?.[1] ?? /^\[.*\]\(<?(.*?)>?\)$/.exec(text)?.[1] ?? text;
  const [target = ""] = inner.replaceAll("\\", "/").replaceAll("%20", " ").split(/[|#]/);
  const path = target.startsWith("../") ? posix.join(posix.dirname(from), target) : target.trim();
  return path.toLowerCase().replace(/^\.?\/|\.md$/g, "");
}

function requestOf({ note, text, list, map, time }: FieldReader, path: string, changed: Date) {
  const links = [field(note.written, "links")].flat().filter(isMap);
  return {
    id: text("id") || posix.parse(path).name,
    path,
    source: text("source") || "agent",
    kind: text("kind").toLowerCase() || "approval",
    title: text("title") || posix.parse(path).name,
    message: text("message"),
    body: note.body,
    priority: text("priority").toLowerCase() || "normal",
    response_type: text("response_type").toLowerCase() || APPROVAL,
    tags: tidyTags(list("tags")),
    links: links.map(({ label = "", url, path }) => ({
      label: String(label),
      url: url ? String(url) : undefined,
      path: path ? String(path) : undefined,
    })),
    metadata: map("metadata") ?? {},
    context: map("context"),
    dedupe_key: text("dedupe_key") || undefined,
    due_at: time("due_at"),
    created_at: time("created_at") ?? changed.toISOString(),
    updated_at: changed.toISOString(),
    attachment_paths: list("attachment_paths"),
    cancelled: /^\W*cancel/i.test(text("status")),
  };
}

function responseOf({ note, types, text, time }: FieldReader, changed: Date) {
  const created_at = time("responded_at") ?? changed.toISOString();
  return { note, types, responder: text("responder") || "human", created_at };
}

type FieldReader = ReturnType<typeof fieldReader>;

function fieldReader(note: Note, file: string) {
  function text(name: string): string {
    const value = field(note.written, name) ?? "";
    if (typeof value !== "string") throw new Error(`${file}: ${name} must be text. Quote it.`);
    return field(note.fields, name) === null ? "" : value;
  }

  function list(name: string): string[] {
    if (field(note.fields, name) === null) return [];
    return [field(note.written, name) ?? []].flat().map(String);
  }

  function map(name: string): Fields | undefined {
    const value = field(note.fields, name) ?? undefined;
    if (value === undefined || isMap(value)) return value;
    throw new Error(`${file}: ${name} must be "key: value" lines.`);
  }

  function time(name: string): string | undefined {
    const value = text(name);
    if (!value) return undefined;
    // Date would also take 01/02/2027, and guess which is the month.
    const iso = /^\d{4}-\d\d-\d\d/.test(value) && new Date(value).toJSON();
    if (iso) return iso;
    throw new Error(
      `${file}: ${name} must be a time such as 2027-01-31T09:30:00Z, not "${excerpt(value, 40)}".`,
    );
  }

  const types = [...list("type"), ...list("types")].map((name) => name.toLowerCase());
  return { note, types, text, list, map, time };
}
