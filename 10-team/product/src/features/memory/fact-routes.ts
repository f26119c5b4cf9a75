// The HTTP routes under /memory, which work on one fact at a time. `routes.ts` turns them off too.
import * as z from "zod";
import type { Routes } from "../../http/routes.ts";
import type { Learning } from "./learning.ts";
import type { MemoryApp } from "./settings.ts";
import type { MemoryStore } from "./store.ts";

export function factRoutes(app: MemoryApp, memory: MemoryStore, learning: Learning): Routes {
  return (api, serving) => {
    const open = async () =>
      (await import("./facts/index.ts")).openFacts(app, memory, learning, serving);
    const about = (summary: string) => ({ tags: ["memories"], summary });
    const params = z.object({ id: z.string().regex(/^[\w-]{1,100}$/, "must be a fact's id") });
    const querystring = z.object({ path: z.string().describe("The file, such as topics/food.md") });

    const scopes = about("List the files, by whose memory they are");
    api.get("/memory/scopes", { schema: scopes }, async () => (await open()).scopes());

    const search = {
      ...about("Search the facts of every agent and scope, with the profiles"),
      querystring: z.object({
        q: z.string(),
        k: z.coerce.number().int().min(1).max(200).default(50),
      }),
    };
    api.get("/memory/search", { schema: search }, async ({ query }) =>
      (await open()).search(query.q, query.k),
    );

    const list = { ...about("List the facts in a file"), querystring };
    api.get("/memory/facts", { schema: list }, async ({ query }) =>
      (await open()).inFile(query.path),
    );

    const text = z
      .string()
      .regex(/\S/, "Write the fact, or delete it instead.")
      .max(2000, "A fact holds at most 2,000 characters.");
    const correct = {
      ...about("Correct a fact"),
      params,
      querystring,
      body: z.strictObject({ text }),
    };
    api.put("/memory/facts/:id", { schema: correct }, async ({ params, query, body }, reply) => {
      await (await open()).correct(query.path, params.id, body.text);
      return reply.code(204).send();
    });

    const remove = {
      ...about("Move a fact to the trash"),
      params,
      querystring,
      response: { 200: z.object({ deleted: z.string() }) },
    };
    api.delete("/memory/facts/:id", { schema: remove }, async ({ params, query }) => ({
      deleted: await (await open()).remove(query.path, params.id),
    }));

    const deleted = about("List the deleted facts, newest first");
    api.get("/memory/deleted", { schema: deleted }, async () => (await open()).deleted());

    const restore = { ...about("Put a deleted fact back"), params };
    api.post("/memory/deleted/:id/restore", { schema: restore }, async ({ params }, reply) => {
      await (await open()).restore(params.id);
      return reply.code(204).send();
    });

    const purge = { ...about("Delete a fact from the trash, for good"), params };
    api.delete("/memory/deleted/:id", { schema: purge }, async ({ params }, reply) => {
      (await open()).purge(params.id);
      return reply.code(204).send();
    });
  };
}
