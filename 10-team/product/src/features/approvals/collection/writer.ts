// The three changes to a collection: a request is made, answered or cancelled.
import { join } from "node:path";
import { monotonicFactory } from "ulid";
import { replaceFile } from "../../../lib/atomic.ts";
import type { InTurn } from "../../../lib/in-turn.ts";
import { isMap } from "../../../lib/json.ts";
import { unknownName } from "../../../lib/nearest.ts";
import { tooLarge } from "../../../lib/text.ts";
import { readTextFile } from "../../../lib/text-file.ts";
import { type AskInput, checkAsk, requestFields, responseTypeOf, slugOf } from "./input.ts";
import { type CollectionOptions, InboxError, type Request } from "./model.ts";
import { formatNote, frontMatterOf, parseNote } from "./note.ts";
import type { Reader } from "./reader.ts";
import { REQUEST } from "./standard-types.ts";
import { checkResponse } from "./state.ts";

export function openWriter(
  root: string,
  reader: Reader,
  withLock: InTurn,
  options: CollectionOptions,
) {
  const { now, limits } = options;
  const ulid = monotonicFactory();
  const newId = () => ulid(now().getTime()).toLowerCase();

  /** A file over the limit could not be read back. */
  function checkSize(what: string, text: string): void {
    if (Buffer.byteLength(text) <= limits.file_bytes) return;
    const advice = "Shorten it, or raise limits.file_bytes.";
    throw new InboxError("invalid", `${tooLarge(what, limits.file_bytes)} ${advice}`);
  }

  function save(path: string, text: string): void {
    replaceFile(join(root, path), text, 0o600);
    reader.scan.check(path);
  }

  async function ask(given: AskInput): Promise<Request> {
    const input = checkAsk(given);
    const names = [...reader.snapshot().types.keys()].filter((name) => name !== REQUEST);
    if (!names.includes(responseTypeOf(input))) {
      throw new InboxError("invalid", unknownName("response type", responseTypeOf(input), names));
    }
    const id = input.id ?? newId();
    const attached = reader.attachments.plan(id, input.attachments);
    const text = formatNote(requestFields(input, id, now(), attached.paths), input.body);
    checkSize("The request", text);

    const mayExist = input.id || input.dedupe_key;
    // The first scan is slow, so do it before taking the lock.
    if (mayExist) reader.refresh("quick");
    return await withLock(async () => {
      const same = mayExist && (await pendingDuplicate(id, input.dedupe_key));
      if (same) return same;
      reader.layout().complete();
      attached.save();
      save(`requests/${id}-${slugOf(input.title)}.md`, text);
      return await reader.get(id);
    });
  }

  async function pendingDuplicate(id: string, key?: string): Promise<Request | undefined> {
    const { links } = reader.refresh("quick");
    for (const stored of links.requests.filter(({ dedupe_key }) => key && dedupe_key === key)) {
      const request = await reader.current(stored.id);
      if (request?.state === "pending") return request;
    }
    // A response that outlived its request must not answer a new one of the same name.
    const isTaken = links.orphans().some(({ link }) => `/${link}`.includes(`/${id}-`));
    if (!isTaken && links.withId(id).length === 0) return undefined;
    throw new InboxError("conflict", `The id ${id} is taken. Give another, or none.`);
  }

  async function change(id: string, work: (request: Request) => Promise<void>): Promise<Request> {
    reader.refresh("full");
    await reader.get(id);
    return await withLock(async () => {
      reader.refresh("quick");
      await work(await reader.get(id));
      return await reader.get(id);
    });
  }

  function respond(id: string, given: unknown, responder: string): Promise<Request> {
    return change(id, async (request) => {
      if (request.state !== "pending" || request.problems) throw refusal(request);
      if (!isMap(given)) throw new InboxError("invalid", "The payload must be a JSON object.");
      const type = request.response_type;
      const note = { fields: given, written: given, body: "" };
      const { payload, problem } = await checkResponse(
        { note, types: [] },
        type,
        reader.snapshot(),
      );
      if (!payload) throw new InboxError("invalid", `That is not a valid ${type}: ${problem}.`);

      const head = { type, id: newId(), request: `[[${request.path.slice(0, -".md".length)}]]` };
      const text = formatNote({ ...head, ...payload, responded_at: now().toJSON(), responder });
      checkSize("The response", text);
      reader.layout().complete();
      save(`responses/${head.id}-${slugOf(request.title)}.md`, text);
    });
  }

  function cancel(id: string): Promise<Request> {
    return change(id, async (request) => {
      if (request.state === "answered") throw refusal(request);
      if (request.state === "cancelled") return;
      const file = join(root, request.path);
      const text = cancelled(readTextFile(file, limits.file_bytes), file);
      checkSize("The request", text);
      save(request.path, text);
    });
  }

  return { ask, respond, cancel };
}

/** Changes one line, so that the comments and layout of a file that was made by hand survive. */
function cancelled(text: string, file: string): string {
  const { start, end } = frontMatterOf(text, file) ?? { start: 0, end: 0 };
  const others = text.slice(start, end).replace(/^["']?status["']?[ \t]*:.*\n/im, "");
  const edited = `${text.slice(0, start)}${others}status: "cancelled"\n${text.slice(end)}`;
  if (parseNote(edited, file)?.fields.status === "cancelled") return edited;
  throw new Error(`${file} has changed. Add "status: cancelled" to its front matter by hand.`);
}

function refusal({ id, state, response, problems = [] }: Request): InboxError {
  const by = response?.responder ? ` by ${response.responder}` : "";
  const reason = {
    answered: `was already answered${by}, and that answer stands.`,
    cancelled: "was cancelled. Make a new one if it is still wanted.",
    conflict: "is in conflict.",
    pending: "has a response file that is in the way.",
  }[state];
  return new InboxError("conflict", [`Request ${id} ${reason}`, ...problems].join(" "));
}
