// List, read, create, update and delete routes for things that are defined by a Markdown file, such
// as agents. They edit the same files as a person does, and check each change before writing it.
import { mkdirSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import * as z from "zod";
import { replaceFile } from "../lib/atomic.ts";
import { describeError } from "../lib/errors.ts";
import type { InTurn } from "../lib/in-turn.ts";
import { findEntry, foldersWith } from "../lib/paths.ts";
import { realPath } from "../lib/real-path.ts";
import { MASK } from "../lib/secrets.ts";
import { MIB, tooLarge } from "../lib/text.ts";
import { readTextFile } from "../lib/text-file.ts";
import { moveToTrash } from "../lib/trash.ts";
import { type Api, Refusal, type Serving } from "./routes.ts";

export const idParams = z.object({
  id: z
    .string()
    .max(100)
    .regex(
      /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_. -]*$/u,
      "may hold only letters, digits, _, -, . and spaces",
    )
    .refine((id) => !id.includes(".."), "may not hold ..")
    .refine((id) => Buffer.byteLength(id) <= 200, "may not be over 200 bytes"),
});

type Fields = Record<string, unknown>;

export interface Kind<Given extends Fields> {
  /** The first segment of the routes' paths. */
  name: string;
  folder: string;
  fileName: string;
  maxBytes?: number;
  /** The schemas of a request's body, and of a response. */
  given: z.ZodType<Given>;
  shown: z.ZodObject;
  /** Reads a definition. Throws if its file is invalid. */
  show(id: string, file: string): Fields;
  /** Returns the new text of the file, and of others in its folder. Throws if it would be invalid. */
  edit(change: Change<Given>): { text: string; beside?: Record<string, string> };
  beforeCreating?(id: string): Promise<void>;
  beforeRemoving?(id: string): void;
  afterRemoving?(id: string): Promise<void>;
  /** The lock to hold during a change, if other processes change these files too. */
  inTurn?: InTurn;
}

export interface Change<Given> {
  id: string;
  file: string;
  text: string;
  /** Only the fields that differ from `old`. */
  fields: Partial<Given>;
  old: Fields;
}

export function definitionRoutes<Given extends Fields>(
  api: Api,
  serving: Serving,
  kind: Kind<Given>,
) {
  const { name, folder, fileName, maxBytes = MIB } = kind;
  const inTurn: InTurn = kind.inTurn ?? ((work) => work());
  const item = kind.shown.partial().extend({ id: z.string(), error: z.string().optional() });
  const about = (summary: string) => ({ tags: [name], summary, params: idParams });
  const body = kind.given as z.ZodType<Fields>;

  function fileOf(id: string): string {
    const file = findEntry(findEntry(folder, id) ?? join(folder, id), fileName);
    if (file) return file;
    throw new Refusal(404, `"${id}" is not among the ${name}. It may have been deleted.`);
  }

  /** An invalid definition is still listed, with its `error`. */
  function show(file: string) {
    const id = basename(dirname(file));
    try {
      return { ...kind.show(id, file), id };
    } catch (error) {
      return { id, error: describeError(error) };
    }
  }

  function write(file: string, given: Fields, isNew: boolean) {
    const id = basename(dirname(file));
    const old: Fields = isNew ? {} : show(file);
    const fields = changedIn(given, old, serving.scrub) as Partial<Given>;
    if (Object.keys(fields).length === 0) return show(file);
    let files: [path: string, text: string][];
    try {
      const text = isNew ? "" : readTextFile(file, maxBytes);
      const edited = kind.edit({ id, file, text, fields, old });
      const pathOf = (name: string) => findEntry(dirname(file), name) ?? join(dirname(file), name);
      files = Object.entries(edited.beside ?? {}).map(([name, text]) => [pathOf(name), text]);
      files.push([file, edited.text]);
    } catch (error) {
      if (error instanceof Refusal) throw error;
      throw refusalFor(describeError(error).replace(file, fileName), fields);
    }
    if (files.some(([, text]) => Buffer.byteLength(text) > maxBytes)) {
      throw new Refusal(413, tooLarge("That definition", maxBytes));
    }
    mkdirSync(dirname(file), { recursive: true });
    for (const [path, text] of files) replaceFile(realPath(path), text, 0o600);
    return show(file);
  }

  const list = { tags: [name], summary: `List the ${name}`, response: { 200: z.array(item) } };
  api.get(`/${name}`, { schema: list }, () =>
    foldersWith(folder, fileName).map(({ file }) => show(file)),
  );

  const read = { ...about("Read one"), response: { 200: item } };
  api.get(`/${name}/:id`, { schema: read }, ({ params }) => show(fileOf(params.id)));

  const create = { ...about("Create one"), body, response: { 201: item } };
  api.post(`/${name}/:id`, { schema: create }, async ({ params: { id }, body }, reply) => {
    const made = await inTurn(async () => {
      const own = findEntry(folder, id) ?? join(folder, id);
      if (findEntry(own, fileName))
        throw new Refusal(409, `The name "${id}" is taken. Choose another, or edit that one.`);
      if (statSync(own, { throwIfNoEntry: false })?.isFile())
        throw new Refusal(409, `The file ${name}/${id} is in the way. Use another id.`);
      await kind.beforeCreating?.(basename(own));
      return write(join(own, fileName), body, true);
    });
    return reply.code(201).send(made);
  });

  const update = { ...about("Change one. Omitted fields are kept"), body, response: { 200: item } };
  api.put(`/${name}/:id`, { schema: update }, ({ params, body }) =>
    inTurn(async () => write(fileOf(params.id), body, false)),
  );

  const remove = about("Move one to the trash");
  api.delete(`/${name}/:id`, { schema: remove }, async ({ params }, reply) => {
    await inTurn(async () => {
      const own = dirname(fileOf(params.id));
      kind.beforeRemoving?.(basename(own));
      moveToTrash(own, folder, serving.now());
      await kind.afterRemoving?.(basename(own));
    });
    return reply.code(204).send();
  });

  return { fileOf };
}

/** The fields that differ from `old` as the client saw it, which is with its secrets masked. */
export function changedIn(given: Fields, old: Fields, scrub: Serving["scrub"]): Fields {
  const changed = Object.entries(given).filter(([key, value]) => {
    const shown = JSON.parse(scrub(JSON.stringify(old[key] ?? null)));
    if (value === undefined || isDeepStrictEqual(value, shown)) return false;
    // A file with these characters is read as binary or wrongly encoded, and could not be opened.
    if (typeof value === "string" && /\0|\ufffd{2}/.test(value.toWellFormed()))
      throw new Refusal(422, "may not hold a NUL, or garbled characters", ["body", key]);
    if (typeof value !== "string" || !value.includes(MASK) || shown === (old[key] ?? null))
      return true;
    throw new Refusal(422, `${MASK} hides a real value here. Edit the file itself.`, ["body", key]);
  });
  return Object.fromEntries(changed);
}

/** A 422 that names the field which `message` mentions, if it mentions any. */
function refusalFor(message: string, fields: Fields): Refusal {
  const mentions = (key: string) => new RegExp(`\\b${[...key].join(" ?")}\\b`).test(message);
  const longestFirst = Object.keys(fields).sort((first, second) => second.length - first.length);
  return new Refusal(422, message, ["body", ...longestFirst.filter(mentions).slice(0, 1)]);
}

/** In a request, null removes a key. */
export function nullRemoves(fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([key, value]) => [key, value ?? undefined]),
  );
}

/** Fields that a client may send back as it read them, and that change nothing. */
export function readOnly(...keys: string[]) {
  const ignored = z
    .unknown()
    .optional()
    .overwrite(() => undefined)
    .describe("Ignored");
  return Object.fromEntries(["id", "error", ...keys].map((key) => [key, ignored])) as object;
}
