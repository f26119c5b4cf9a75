// Search by meaning, with the endpoint that `memory.embeddings` names. It is loaded only if there is one.

import { TERMINAL } from "../../../../../src/core/sender.ts";
import type { Asker } from "../../../core/reach.ts";
import { redact } from "../../../lib/secrets.ts";
import { count } from "../../../lib/text.ts";
import type { MemoryFiles } from "../files.ts";
import type { Scope } from "../scope.ts";
import type { Ranking } from "../search/index.ts";
import type { EmbeddingSettings, MemoryApp } from "../settings.ts";
import { openEndpoint } from "./endpoint.ts";
import { fill } from "./fill.ts";
import { vectorsOf } from "./vectors.ts";

/** In bytes, which keeps a query in any script within the 512 tokens of a small model. */
const LONGEST_QUERY = 1000;
/** So many of the scopes that were used last are kept up to date between their turns. */
const MOST_FOLLOWED = 16;

export type Embeddings = ReturnType<typeof openEmbeddings>;

export function openEmbeddings(app: MemoryApp, settings: EmbeddingSettings, files: MemoryFiles) {
  const closed = new AbortController();
  const endpoint = openEndpoint(app, settings, closed.signal, catchUp);
  /** By folder, least recently used first. */
  const followed = new Map<string, Scope>();
  const filling = new Map<string, Promise<void>>();

  function startFilling(scope: Scope): void {
    if (closed.signal.aborted || endpoint.isDown() || filling.has(scope.folder)) return;
    const work = fill(scope, files, endpoint, closed.signal)
      .catch(endpoint.failed)
      .finally(() => filling.delete(scope.folder));
    filling.set(scope.folder, work);
  }

  function catchUp(): void {
    for (const scope of followed.values()) startFilling(scope);
  }

  /** Starts to make the scope's missing vectors, and does not wait for them. */
  function follow(scope: Scope): void {
    followed.delete(scope.folder);
    followed.set(scope.folder, scope);
    const [oldest = ""] = followed.keys();
    if (followed.size > MOST_FOLLOWED) followed.delete(oldest);
    startFilling(scope);
  }

  return {
    follow,
    catchUp,

    /** Undefined if there are no vectors yet, or the query's own does not come in time. */
    async rankingFor(scope: Scope, query: string, asker?: Asker): Promise<Ranking | undefined> {
      if (endpoint.isDown() || !query.trim()) return undefined;
      const { model } = endpoint;
      if (!(await files.useIndex(scope, (index) => vectorsOf(index, model).hasAny())))
        return undefined;
      const text = endsOf(redact(query, app.secretsOf(asker?.session)));
      const vector = await endpoint.embedQuickly(
        text,
        asker?.sender ?? TERMINAL,
        asker?.session.id,
      );
      return vector && ((index, most) => vectorsOf(index, model).nearest(vector, most));
    },

    /** For /memory. The cause of a problem names a server, so it is not for everyone. */
    async describe(scope: Scope, withCause: boolean): Promise<string> {
      const progress = await files.useIndex(scope, (index) =>
        vectorsOf(index, endpoint.model).progress(),
      );
      const done = `${(progress?.done ?? 0).toLocaleString("en")} of ${count(progress?.total ?? 0, "passage")}`;
      const problem = endpoint.problem();
      if (!problem) return done;
      return `${done}. Not working just now.${withCause ? ` ${problem}` : ""}`;
    },

    async close(): Promise<void> {
      closed.abort();
      await Promise.all(filling.values());
    },
  };
}

/** A long message counts by its start and its end, as it does in the search by words. */
function endsOf(query: string): string {
  const bytes = Buffer.from(query.trim());
  if (bytes.length <= LONGEST_QUERY) return query.trim();
  const half = LONGEST_QUERY / 2;
  return `${bytes.subarray(0, half)} ${bytes.subarray(-half)}`.replaceAll("\ufffd", "");
}
