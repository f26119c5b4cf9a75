// A collection is a folder of Markdown requests and responses, which other programs may share. Its
// format is that of Pickle, another approval inbox, which is built on mdbase: typed Markdown files.
import { join } from "node:path";
import { takingTurns } from "../../../lib/in-turn.ts";
import { unknownName } from "../../../lib/nearest.ts";
import { excerpt } from "../../../lib/text.ts";
import { openEvents } from "./events.ts";
import { type CollectionOptions, InboxError, type Request, STATES } from "./model.ts";
import { openReader } from "./reader.ts";
import { openWriter } from "./writer.ts";

export { type AskInput, askInput } from "./input.ts";
export { InboxError, type Request } from "./model.ts";
export { ACK, ANSWER, APPROVAL } from "./standard-types.ts";

export type Collection = ReturnType<typeof openCollection>;

/** Opening reads nothing, and the folder is created only at the first write. */
export function openCollection(folder: string, options: CollectionOptions) {
  const reader = openReader(folder, options);
  const withLock = takingTurns(join(folder, ".inbox", "lock"));
  const writer = openWriter(folder, reader, withLock, options);
  const events = openEvents(join(folder, ".inbox", "events.jsonl"), reader, withLock);

  return {
    /** If a pending request has the same `dedupe_key`, that one is returned instead. */
    ask: writer.ask,
    /** Only a pending request can be answered, and only with a payload that fits its type. */
    respond: writer.respond,
    /** Idempotent. Refuses a request that is answered. */
    cancel: writer.cancel,
    /** Finds a request by its id, or by a suffix that no other id has. */
    resolve: reader.resolve,

    /** Cheap enough to poll. Undefined if the request is gone, or its file cannot be read now. */
    async find(id: string): Promise<Request | undefined> {
      reader.refresh("quick");
      return await reader.current(id);
    },

    /** Newest first. `status` is a state, or `all`. */
    async list({ status = "pending", limit = Number.POSITIVE_INFINITY } = {}): Promise<Request[]> {
      const known = [...STATES, "all" as const];
      const wanted = known.find((name) => name === status.toLowerCase());
      if (!wanted) throw new InboxError("invalid", unknownName("state", status, known));
      return await reader.list(wanted, limit);
    },

    /** Oldest first. Cheap enough to poll. */
    events: ({ after = 0, limit = 100 } = {}) => events(after, limit),

    types: async () => structuredClone([...reader.snapshot().types.values()]),

    /** Reads an attachment, by the `filename` that its request lists. */
    async attachment(id: string, filename: string) {
      reader.refresh("quick");
      const { attachments } = await reader.get(id);
      const found = attachments.find((attachment) => attachment.filename === filename);
      if (found) return { ...found, data: reader.attachments.read(found.path) };
      const cause = `Request ${id} has no attachment "${excerpt(filename, 80)}".`;
      throw new InboxError("not_found", `${cause} Show the request to see those it has.`);
    },

    /** Makes the folder a collection, if it is not one yet. */
    create: async () => reader.layout().complete(),
  };
}
