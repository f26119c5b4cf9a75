// One search, from start to end: update the index, find the sender's own hits, and mark the session.

import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { ToolContext } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { Pace } from "../../base/search/pace.ts";
import { recordOutside } from "../../core/outside.ts";
import type { Changes, Follower } from "../../core/session-store.ts";
import { describeError } from "../../lib/errors.ts";
import { keywordsOf } from "../../lib/words.ts";
import { readableBy } from "./access.ts";
import { type Database, discard, withDatabase } from "./database.ts";
import { find, type Hit, type Query, speakersTo } from "./find.ts";
import { update } from "./update.ts";
import { describeHits } from "./wording.ts";

/** The model wrote part of each hit, perhaps after reading that text. */
const PAST_OUTSIDE = { source: "an earlier chat that held some", relayed: true };

export type Search = Awaited<ReturnType<typeof createSearch>>;

export async function createSearch(app: App, file: string) {
  const { sessionStore } = app;
  const follower: Follower = await sessionStore.follow();
  const index = { file, place: follower.place };
  /** The build of the index that has had every change that the follower has reported. */
  let followed: string | undefined;

  function apply(database: Database, changes: Changes, signal: AbortSignal): Promise<void> {
    const pace = new Pace(signal, Number.POSITIVE_INFINITY);
    return update({ database, follower, pace, secrets: app.secretsOf() }, changes);
  }

  async function catchUp(database: Database, signal: AbortSignal): Promise<void> {
    const needsAll = followed !== database.build;
    followed = undefined;
    await apply(database, await follower.changes(needsAll), signal);
    followed = database.build;
  }

  async function hitsFor(keywords: string[], context: ToolContext): Promise<Hit[]> {
    const { session, sender, signal } = context;
    const agent = session.agent.id.toLowerCase();
    // A session whose header is damaged opens with the default agent.
    const agents = agent === app.config.default_agent.toLowerCase() ? [agent, ""] : [agent];
    const isInContext = inContextOf(context);

    return await withDatabase(index, signal, async (database) => {
      await catchUp(database, signal);
      const speakers = readableBy(sender, speakersTo(database, agents), app.people);
      while (true) {
        const hits = find(database, { keywords, speakers, isInContext });
        // A watcher may report late, and a deleted session must never be quoted.
        const gone = [];
        for (const { session: id } of hits) if (!(await sessionStore.has(id))) gone.push(id);
        if (gone.length === 0) return hits;
        await apply(database, removalOf(gone), signal);
      }
    });
  }

  async function answer(query: string, context: ToolContext): Promise<string> {
    const { session, sender } = context;
    const keywords = keywordsOf(query);
    if (keywords.length === 0) throw new Error("The query has no words. Give some to look for.");
    const hits = await hitsFor(keywords, context);
    if (hits.some((hit) => isOutsideTo(sender, hit))) await recordOutside(session, PAST_OUTSIDE);
    return describeHits(hits, app.zones.of(sender));
  }

  /** Erases a deleted session from the index. If that fails, the whole index goes. */
  async function forget(id: string): Promise<void> {
    const { signal } = new AbortController();
    await withDatabase(index, signal, (database) => apply(database, removalOf([id]), signal))
      .catch(() => discard(file))
      .catch((error) => app.warn(`${file} may still hold session ${id}. ${describeError(error)}`));
  }

  return { answer, forget, close: follower.close };
}

function removalOf(ids: string[]): Changes {
  return { versions: new Map(ids.map((id) => [id, undefined])), isAll: false };
}

/** What a summary has replaced is no longer in the context, and so can be found. */
function inContextOf({ session, sender }: ToolContext): Query["isInContext"] {
  const ids = new Set(session.seenBy(sender).context.map(({ id }) => id));
  const messages = session.branch().filter(({ id, type }) => type === "message" && ids.has(id));
  const times = new Map(messages.map(({ id, timestamp }) => [id, timestamp]));
  return (entry, time) => times.get(entry) === time;
}

/** The rule of `outsideSource`, for a session that is not open. */
function isOutsideTo(reader: Sender, { holdsOutside, guests }: Hit): boolean {
  return holdsOutside || guests.some((guest) => guest !== identityOf(reader));
}
