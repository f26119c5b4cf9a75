// The HTTP routes under /sessions, which show a session as a list of messages or as a tree.
import * as z from "zod";
import type { Entry } from "../../../../src/core/entries.ts";
import { callsIn, textOf } from "../../../../src/core/messages.ts";
import type { UserMessage } from "../../../../src/core/model.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import { kindOf, sourceOf } from "../../core/origins.ts";
import type { Contents } from "../../core/session-store.ts";
import { copyOfBranch, labelsIn, nameIn } from "../../core/session-tree.ts";
import { Refusal, type Routes } from "../../http/routes.ts";
import type { App } from "../app.ts";
import { readableEntries } from "./readable.ts";
import { titleOf } from "./said.ts";
import type { ReadableSession, SessionRow } from "./shapes.ts";

const text = z.string().nullable();
const row = z.object({
  id: z.string(),
  agent_id: z.string(),
  source: z.string(),
  title: text,
  name: text,
  message_count: z.int(),
  created_at: z.string(),
  updated_at: z.string(),
});
const call = z.object({
  id: z.string(),
  type: z.string(),
  function: z.object({ name: z.string(), arguments: z.string() }),
});
const message = z.object({
  timestamp: z.string(),
  role: z.string(),
  content: z.string(),
  tool_calls: z.array(call).nullable(),
  tool_call_id: text,
});
const messages = z.array(message);
const node = z.object({ id: z.string(), parent_id: text, type: z.string(), label: text, messages });
const params = z.object({ id: z.string().regex(/^[\w-]{1,100}$/, "must be a session's id") });

export function sessionRoutes({ sessionStore: store, engine }: App): Routes {
  return (api, { closeIdleSessions }) => {
    const about = (summary: string) => ({ tags: ["sessions"], summary, params });

    async function stored(id: string): Promise<string> {
      if (await store.has(id)) return id;
      throw new Refusal(404, `There is no session ${id}. It may have been deleted.`);
    }

    const querystring = z.object({
      limit: z.coerce.number().int().min(1).max(200).default(50),
      offset: z.coerce.number().int().min(0).default(0),
      q: z.string().optional().describe("Only those that mention each of these words"),
    });
    const list = {
      tags: ["sessions"],
      summary: "List a page of sessions, newest first",
      querystring,
      response: { 200: z.array(row) },
    };
    api.get("/sessions", { schema: list }, async ({ query }, reply) => {
      const { limit, offset, q } = query;
      const rows = [];
      let skipped = 0;
      for await (const { id } of store.list(q)) {
        if (skipped++ < offset) continue;
        if (rows.length === limit) {
          const next = new URLSearchParams({ limit: `${limit}`, offset: `${offset + limit}` });
          if (q) next.set("q", q);
          reply.header("link", `</sessions?${next}>; rel="next"`);
          break;
        }
        // A session that is damaged, or has just been removed, must not hide the others.
        const contents = await store.read(id).catch(() => undefined);
        if (contents) rows.push({ ...rowOf(contents), id });
      }
      return rows;
    });

    const read = {
      ...about("Read a session's current branch"),
      response: { 200: row.extend({ messages }) },
    };
    api.get("/sessions/:id", { schema: read }, async ({ params }) => {
      const contents = await store.read(await stored(params.id));
      return { ...rowOf(contents), messages: branchOf(contents).flatMap(messagesIn) };
    });

    const tree = {
      ...about("Read every entry, on every branch"),
      response: { 200: z.object({ leaf_id: text, entries: z.array(node) }) },
    };
    api.get("/sessions/:id/tree", { schema: tree }, async ({ params }) => {
      const { entries } = await store.read(await stored(params.id));
      const labels = labelsIn(entries);
      const nodes = entries.map((entry) => {
        const { id, parentId: parent_id, type } = entry;
        return { id, parent_id, type, label: labels.get(id) ?? null, messages: messagesIn(entry) };
      });
      return { leaf_id: leafOf(entries), entries: nodes };
    });

    const transcript = about(
      "Read every branch as a person would: what was typed, and how each call ended",
    );
    api.get(
      "/sessions/:id/transcript",
      { schema: transcript },
      async ({ params }): Promise<ReadableSession> => {
        const contents = await store.read(await stored(params.id));
        const { entries } = contents;
        const started_by = kindOf(firstIn(entries)?.sender ?? TERMINAL);
        return {
          ...rowOf(contents),
          started_by,
          leaf_id: leafOf(entries),
          entries: await readableEntries(entries, engine.hooks()),
        };
      },
    );

    const remove = about("Delete a session, for good");
    api.delete("/sessions/:id", { schema: remove }, async ({ params }, reply) => {
      const id = await stored(params.id);
      await closeIdleSessions();
      if (await store.remove(id)) return reply.code(204).send();
      const advice = "Try again when its turn, or its chat, has ended.";
      throw new Refusal(409, `That session is in use. ${advice}`);
    });
  };
}

function branchOf({ entries }: Contents): Entry[] {
  return copyOfBranch(entries, entries.at(-1)?.id ?? null);
}

function leafOf(entries: Entry[]): string | null {
  const last = entries.at(-1);
  return (last?.type === "branch" ? last.parentId : last?.id) ?? null;
}

function firstIn(entries: Entry[]): UserMessage | undefined {
  const first = entries.find((entry) => entry.type === "message")?.message;
  return first?.role === "user" ? first : undefined;
}

function rowOf(contents: Contents): SessionRow {
  const { header, entries } = contents;
  const said = branchOf(contents).filter((entry) => entry.type === "message");
  const first = firstIn(said);
  const sender = first?.sender ?? TERMINAL;
  return {
    id: header.id,
    agent_id: header.agent,
    source: sender.schedule ? `cron:${sender.schedule.job}` : sourceOf(sender),
    title: first ? titleOf(first) : null,
    name: nameIn(entries) ?? null,
    message_count: said.length,
    created_at: header.timestamp,
    updated_at: entries.at(-1)?.timestamp ?? header.timestamp,
  };
}

/** In the shape of OpenAI's chat messages, which most programs can read. */
function messagesIn(entry: Entry): z.infer<typeof messages> {
  const plain = { timestamp: entry.timestamp, tool_calls: null, tool_call_id: null };
  if ("summary" in entry) return [{ ...plain, role: "system", content: entry.summary }];
  if (entry.type !== "message") return [];
  const { message } = entry;
  if (message.role === "assistant") {
    const calls = callsIn(message).map(({ id, name, input }) => {
      return { id, type: "function", function: { name, arguments: JSON.stringify(input) } };
    });
    const content = textOf(message) || (message.errorMessage ?? "");
    return [{ ...plain, role: "assistant", content, tool_calls: calls.length > 0 ? calls : null }];
  }
  const results = message.content.filter((block) => block.type === "tool_result");
  if (results.length === 0) return [{ ...plain, role: "user", content: textOf(message) }];
  return results.map((result) => {
    return { ...plain, role: "tool", content: textOf(result), tool_call_id: result.tool_use_id };
  });
}
