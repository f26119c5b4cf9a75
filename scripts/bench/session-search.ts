// How long session_search takes among 10,000 sessions, beside a bare FTS5 query on the same messages.
import { appendFileSync, mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { type Bench, report } from "./measure.ts";
import { load } from "./product.ts";
import { plainBm25 } from "./recall.ts";
import { compare, madeUpText, time } from "./searching.ts";

const MESSAGES = 20;
const QUERIES = 300;
const TIMESTAMP = "2031-01-01T00:00:00.000Z";
const OWNER = { platform: "cli", chat: "cli-user", user: "cli-user", role: "owner" };

export async function sessionSearch({ scratch }: Bench, sessions = 10_000): Promise<void> {
  const { sentence, query } = madeUpText();
  const folder = join(scratch, "session-search");
  const file = join(scratch, "session-search-index", "index.db");
  const fileOf = (id: number) => join(folder, `${id}.jsonl`);
  const texts: string[] = [];

  function lineOf(id: number, index: number): string {
    const isTyped = index % 2 === 0;
    const text = isTyped ? sentence(4, 30) : sentence(10, 120);
    texts.push(text);
    const author = isTyped ? { role: "user" } : { role: "assistant", stopReason: "end_turn" };
    const message = { ...author, content: [{ type: "text", text }] };
    const ids = { id: `${id}-${index}`, parentId: index === 0 ? null : `${id}-${index - 1}` };
    return `${JSON.stringify({ type: "message", message, ...ids, timestamp: TIMESTAMP })}\n`;
  }

  mkdirSync(folder);
  for (let id = 0; id < sessions; id++) {
    const about = { id: `${id}`, timestamp: TIMESTAMP, agent: "pickle", cwd: "/" };
    const header = JSON.stringify({ type: "session", format: "brine", version: 1, ...about });
    const lines = Array.from({ length: MESSAGES }, (_, index) => lineOf(id, index));
    writeFileSync(fileOf(id), `${header}\n${lines.join("")}`);
  }
  const bare = plainBm25(texts, join(scratch, "session-search-bare.db"));
  const queries = Array.from({ length: QUERIES }, query).filter((each) => bare(each, 1).length > 0);
  const [first = ""] = queries;

  console.log(`Searching ${sessions.toLocaleString("en")} sessions of ${MESSAGES} messages`);
  const builder = await start(folder, file);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  const build = await time(() => builder.search(first));
  delay.disable();
  builder.close();
  report("first build", build, `${(statSync(file).size / 2 ** 20).toFixed(0)} MiB`);
  report("its longest hold on the event loop", delay.max / 1e6);

  const { search, forget, close } = await start(folder, file);
  report("a search after a restart", await time(() => search(first)));
  await compare(queries, search, (words) => bare(words, 6));
  appendFileSync(fileOf(0), lineOf(0, MESSAGES));
  report("a search after a new message", await time(() => search(first)));
  const started = performance.now();
  await forget("0");
  report("erasing a deleted session", performance.now() - started);
  close();
}

/** The feature as a new process has it. */
async function start(folder: string, file: string) {
  const { fileStore } = await load("src/base/sessions/file-store.ts");
  const { StoredSession } = await load("src/core/stored-session.ts");
  const { createSearch } = await load("src/features/session-search/search.ts");
  const app = {
    sessionStore: fileStore(folder, console.error),
    config: { default_agent: "pickle" },
    zones: { of: () => "Europe/Lisbon" },
    secretsOf: () => [],
  };
  const { answer, forget, close } = await createSearch(app, file);
  const session = new StoredSession({ id: "pickle" }, "/", { header: {}, entries: [] });
  const context = { session, sender: OWNER, signal: new AbortController().signal };
  const search = async (query: string) => (await answer(query, context)).match(/<past-chat/g) ?? [];
  return { search, forget, close };
}
