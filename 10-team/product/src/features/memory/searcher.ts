// Searches a scope by words, and also by meaning if `memory.embeddings` is set.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Asker } from "../../core/reach.ts";
import { MINUTE } from "../../lib/duration.ts";
import type { Embeddings } from "./embeddings/index.ts";
import type { MemoryFiles } from "./files.ts";
import { OWNER, type Scope, type Scopes } from "./scope.ts";
import type { MemoryApp } from "./settings.ts";

export function searcher(app: MemoryApp, scopes: Scopes, files: MemoryFiles) {
  const { config, now } = app;
  let current: { settings?: string; opened?: Promise<Embeddings> } = {};
  let [lastCatchUp, stopped] = [0, false];

  /** Follows /reload. Each endpoint keeps the key that it was opened with, so none gets another's. */
  function embeddings(): Promise<Embeddings> | undefined {
    const wanted = config.memory.enabled && !stopped ? config.memory.embeddings : undefined;
    const settings = JSON.stringify(wanted);
    if (settings === current.settings) return current.opened;
    const closed = current.opened?.then((old) => old.close());
    const opened =
      wanted &&
      Promise.all([import("./embeddings/index.ts"), closed]).then(([{ openEmbeddings }]) =>
        openEmbeddings(app, wanted, files),
      );
    current = { settings, opened };
    return opened;
  }

  /** `asker` pays for the query's vector. Without one, the owner does. */
  async function search(scope: Scope, query: string, most: number, asker?: Asker) {
    const byMeaning = await embeddings();
    const hits = await files.search(
      scope,
      query,
      most,
      await byMeaning?.rankingFor(scope, query, asker),
    );
    byMeaning?.follow(scope);
    return hits;
  }

  const upkeep: Feature = {
    // The notes that a turn has saved get their vectors before the next.
    wrapSend: (next) => async (session, message, caller) => {
      const reply = await next(session, message, caller);
      (await embeddings())?.follow(scopes.of(session.agent.id, caller.sender));
      return reply;
    },

    // So do those that were learned, or written by hand.
    async tick() {
      const byMeaning = await embeddings();
      if (!byMeaning || Math.abs(now().getTime() - lastCatchUp) < MINUTE) return;
      lastCatchUp = now().getTime();
      byMeaning.follow(scopes.named(config.default_agent, OWNER));
      byMeaning.catchUp();
    },

    async stop() {
      stopped = true;
      await (await current.opened)?.close();
    },
  };

  return { search, embeddings, upkeep };
}
