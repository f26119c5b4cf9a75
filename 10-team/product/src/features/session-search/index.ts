// session_search: finds what was said in the sender's own past chats. Nothing is loaded, and no index
// is made, until the first search.

import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { defineTool } from "../../../../src/core/tool.ts";
import { defineFeature } from "../../base/definition.ts";
import type { Search } from "./search.ts";

export default defineFeature({
  tools: ["session_search"],

  start(app) {
    const file = join(app.workspace, ".state", "search", "index.db");
    let search: Promise<Search> | undefined;
    const load = () => (search ??= import("./search.ts").then((it) => it.createSearch(app, file)));

    // The index holds a copy of what was said.
    app.sessionStore.afterRemove.add(async (id) => {
      if (existsSync(file)) await (await load()).forget(id);
    });

    const tool = defineTool({
      name: "session_search",
      step: "Searching past chats",
      description:
        "Search what was said in this person's past chats with you, by keyword. In a group, only that group's.",
      input: z.strictObject({ query: z.string() }),
      readOnly: true,
      role: "user",
      // A teammate's mail can reach people other than the one whom it works for.
      offeredTo: (_session, sender) => !sender.delegate,
      run: async ({ query }, context) => await (await load()).answer(query, context),
    });

    return { tools: [tool], stop: async () => (await search)?.close() };
  },
});
