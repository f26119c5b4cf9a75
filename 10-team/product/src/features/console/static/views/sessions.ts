// Every session, a page at a time, and one session with its branches.
import {
  Action,
  type Address,
  api,
  Buttons,
  count,
  dotted,
  Empty,
  goTo,
  h,
  LinkRow,
  Muted,
  Page,
  SearchBox,
  sourceInWords,
  useLoad,
  type View,
  when,
  whenLoaded,
} from "brine/console";
import type { ReadableSession, SessionRow } from "../../../../base/sessions/shapes.ts";
import { send } from "../chat/outbox.ts";
import { Tree } from "../sessions/tree.ts";

const PAGE = 25;
const BACK = { href: "#/sessions", label: "Sessions" };

interface Agent {
  id: string;
  error?: string;
}

function List({ query }: Pick<Address, "query">) {
  const q = query.get("q") ?? "";
  const offset = Math.max(Math.trunc(Number(query.get("offset"))) || 0, 0);
  const at = (start: number) => new URLSearchParams({ ...(q && { q }), offset: `${start}` });
  const loaded = useLoad(`${at(offset)}`, async () => {
    const found = await api.get<SessionRow[]>(`sessions?limit=${PAGE + 1}&${at(offset)}`);
    return { sessions: found.slice(0, PAGE), hasOlder: found.length > PAGE };
  });

  const row = (session: SessionRow) =>
    h(
      LinkRow,
      { key: session.id, href: `#/sessions/${session.id}`, title: titleOf(session) },
      h(Muted, null, factsOf(session)),
    );
  const turn = (label: string, to: number) =>
    h("a", { class: "button", href: `#/sessions?${at(to)}` }, label);
  const nothing = q
    ? h(Empty, { title: "No match" }, "No session mentions all of those words.")
    : h(Empty, { title: "No sessions yet" }, "Every chat and every run of a job is kept here.");
  return h(
    Page,
    { title: "Sessions" },
    h(SearchBox, { label: "Search the sessions", view: "sessions", value: q }),
    whenLoaded(loaded, ({ sessions, hasOlder }) => [
      sessions.length > 0
        ? h("div", { class: "rows" }, sessions.map(row))
        : offset === 0 && nothing,
      h(
        Buttons,
        null,
        offset > 0 && turn("Newer", Math.max(offset - PAGE, 0)),
        hasOlder && turn("Older", offset + PAGE),
      ),
    ]),
  );
}

function One({ id }: { id: string }) {
  const loaded = useLoad(id, async () => {
    const [session, agents] = await Promise.all([
      api.get<ReadableSession>(`sessions/${encodeURIComponent(id)}/transcript`),
      api.get<Agent[]>("agents"),
    ]);
    return { session, obstacle: whyNotContinued(session, agents) };
  });
  const { session, obstacle } = loaded.data ?? {};

  function carryOn(): void {
    send(`/resume ${session?.id}`);
    goTo("#/chat");
  }

  const actions = session && !obstacle && h(Action, { run: carryOn, class: "main" }, "Continue");
  return h(
    Page,
    {
      title: session ? titleOf(session) : "Session",
      about: session && dotted(factsOf(session), id),
      back: BACK,
      actions,
    },
    obstacle && h("p", { class: "status" }, `This session cannot be continued here. ${obstacle}`),
    whenLoaded(loaded, (data) => h(Tree, { session: data.session })),
  );
}

function whyNotContinued(
  { agent_id, started_by }: ReadableSession,
  agents: Agent[],
): string | undefined {
  if (started_by === "subagent" || started_by === "teammate")
    return `It is a ${started_by}’s. Continue the chat that gave it the task.`;
  const agent = agents.find(({ id }) => id.toLowerCase() === agent_id.toLowerCase());
  // A session that names no agent goes on with the default one.
  if (!agent && agent_id) return `Its agent, ${agent_id}, no longer exists.`;
  return agent?.error && `Its agent cannot be loaded. ${agent.error}`;
}

const titleOf = ({ name, title }: SessionRow) => name || title || "Untitled";

function factsOf({ agent_id, source, message_count, updated_at }: SessionRow): string {
  return dotted(when(updated_at), agent_id, sourceInWords(source), count(message_count, "message"));
}

export default {
  title: "Sessions",
  icon: "M7 3v14m0 0a2 2 0 1 0 0 4 2 2 0 0 0 0-4M17 5a2 2 0 1 0 0 4 2 2 0 0 0 0-4m0 4c0 5-10 2-10 7",
  order: 10,
  Page: ({ part, query }) => (part ? h(One, { id: part }) : h(List, { query })),
} satisfies View;
