// The HTTP routes: /memories for the files of every scope, and /recall to search the owner's.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { changedIn } from "../../http/definition-routes.ts";
import { knownAgent, Refusal, type Routes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import { isFile } from "../../lib/plain-file.ts";
import { tooLarge } from "../../lib/text.ts";
import { moveToTrash } from "../../lib/trash.ts";
import { badPath, isMemoryPath, noSuchFile, pathsIn } from "./paths.ts";
import { OWNER } from "./scope.ts";
import type { MemoryApp } from "./settings.ts";
import type { MemoryStore } from "./store.ts";

export function memoryRoutes(
  { config, folders, agents, limits }: MemoryApp,
  { scopes, files, search }: MemoryStore,
): Routes {
  const root = folders.memories_path;

  return (api, { scrub, now }) => {
    // Routes cannot be added or removed by /reload, so they are always there.
    api.addHook("onRequest", async ({ routeOptions }) => {
      if (config.memory.enabled || !routeOptions.schema?.tags?.includes("memories")) return;
      throw new Refusal(404, "Memory is off. Set memory.enabled to true, and use /reload.");
    });
    const params = z.object({ "*": z.string() });
    const note = z.object({ path: z.string(), content: z.string() });
    const body = z.strictObject({
      content: z.string(),
      previous: z
        .string()
        .optional()
        .describe("The content as it was read. If the file differs, 409"),
      path: z.string().optional().describe("Ignored"),
    });
    const about = (summary: string) => ({ tags: ["memories"], summary, params });

    function fileOf({ params, url }: { params: { "*": string }; url: string }): string {
      const path = params["*"];
      const isEscaped = /%2f|\.\./i.test(url.split("?")[0] ?? "");
      if (isEscaped || !isMemoryPath(root, path)) throw badPath("path");
      return join(root, path);
    }

    function existing(request: Parameters<typeof fileOf>[0]): string {
      const file = fileOf(request);
      if (isFile(file)) return file;
      throw noSuchFile(request.params["*"]);
    }

    function read(file: string): string {
      try {
        return files.read(file);
      } catch (error) {
        throw new Refusal(409, describeError(error));
      }
    }

    async function save(
      file: string,
      { content, previous }: z.infer<typeof body>,
      isNew: boolean,
    ): Promise<void> {
      if (Buffer.byteLength(content) > limits.file_bytes)
        throw new Refusal(413, tooLarge("content", limits.file_bytes));
      // Throws if the file is unreadable, so that it is not overwritten.
      read(file);
      await files.change(scopes.named(config.default_agent, OWNER), file, (old) => {
        if (isNew && existsSync(file))
          throw new Refusal(
            409,
            "A file of that name exists. Choose another name, or edit that one.",
          );
        if (previous !== undefined && ![previous, content].includes(scrub(old)))
          throw new Refusal(409, "The file has changed since you opened it, so nothing was saved.");
        return "content" in changedIn({ content }, { content: old }, scrub)
          ? content || "\n"
          : old || "\n";
      });
    }

    const list = {
      tags: ["memories"],
      summary: "List the files",
      response: { 200: z.array(z.string()) },
    };
    api.get("/memories", { schema: list }, () => pathsIn(root));

    const show = { ...about("Read a file"), response: { 200: note } };
    api.get("/memories/*", { schema: show }, (request) => {
      return { path: request.params["*"], content: read(existing(request)) };
    });

    const create = { ...about("Create a file"), body, response: { 201: note } };
    api.post("/memories/*", { schema: create }, async (request, reply) => {
      await save(fileOf(request), request.body, true);
      return reply.code(201).send({ path: request.params["*"], content: request.body.content });
    });

    const replace = { ...about("Replace a file"), body, response: { 200: note } };
    api.put("/memories/*", { schema: replace }, async (request) => {
      await save(existing(request), request.body, false);
      return { path: request.params["*"], content: request.body.content };
    });

    const remove = about("Move a file to the trash");
    api.delete("/memories/*", { schema: remove }, async (request, reply) => {
      const file = existing(request);
      await files.withLock(async () => moveToTrash(file, root, now()));
      files.changed(file);
      return reply.code(204).send();
    });

    const querystring = z.object({
      q: z.string(),
      k: z.coerce.number().int().min(1).max(1000).default(5),
      agent_id: z.string().optional(),
    });
    const hit = z.object({ text: z.string(), path: z.string(), line: z.int(), score: z.number() });
    const recall = {
      tags: ["memories"],
      summary: "Search the owner's memory",
      querystring,
      response: { 200: z.array(hit) },
    };
    api.get("/recall", { schema: recall }, ({ query: { q, k, agent_id = config.default_agent } }) =>
      search(scopes.named(knownAgent(agents, agent_id, ["query", "agent_id"]), OWNER), q, k),
    );
  };
}
