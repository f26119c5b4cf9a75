// What each agent remembers of each person: the files, their facts, and a search of them all.
import {
  type Address,
  api,
  Buttons,
  count,
  dotted,
  Empty,
  h,
  LinkRow,
  Muted,
  Page,
  SearchBox,
  useLoad,
  type View,
  whenLoaded,
} from "brine/console";
import type { FileFacts, FoundFact, ListedFile, ListedScope, MemoryFile } from "../../shapes.ts";
import { BACK, nameOf, pageOf, whoseText } from "../memories/addresses.ts";
import { Deleted } from "../memories/deleted.ts";
import { EditFile, NewNote } from "../memories/editors.ts";
import { FactList } from "../memories/facts.ts";

const MOST_FOUND = 50;
const ABOUT: Partial<Record<MemoryFile["kind"], string>> = {
  profile: "A name, and a few lines about the person",
  axioms: "Stable facts, which the agent is always given",
  learned: "What the agent has noticed by itself",
};

const sizeOf = ({ facts }: ListedFile) =>
  facts === null ? "Cannot be read" : count(facts, "fact");

function Memories({ part: path, query }: Address) {
  if (path)
    return query.has("edit") ? h(EditFile, { path }) : h(File, { path, wanted: query.get("fact") });
  if (query.has("new")) return h(NewNote, null);
  if (query.has("deleted")) return h(Deleted, null);

  const q = query.get("q");
  const actions = h(
    Buttons,
    null,
    h("a", { class: "button", href: "#/memories?deleted" }, "Deleted"),
    h("a", { class: "button main", href: "#/memories?new" }, "New note"),
  );
  return h(
    Page,
    { title: "Memories", actions },
    h(SearchBox, { label: "Search the memory", view: "memories", value: q }),
    q ? h(Found, { q }) : h(Files, null),
  );
}

function Files() {
  const loaded = useLoad("scopes", () => api.get<ListedScope[]>("memory/scopes"));
  const row = (file: ListedFile) =>
    h(
      LinkRow,
      { key: file.path, href: pageOf(file.path), title: nameOf(file) },
      h(Muted, null, dotted(sizeOf(file), ABOUT[file.kind])),
      file.first.map((text) => h("p", { class: "first-fact" }, text.replaceAll("**", ""))),
    );

  /** There is a daily note for each day, so they are folded, with the newest first. */
  function rows(files: ListedFile[]) {
    const isDaily = ({ title }: MemoryFile) => title.startsWith("daily-notes/");
    const days = files.filter(isDaily).reverse();
    const summary = h("summary", { class: "row" }, count(days.length, "daily note"));
    return [
      files.filter((file) => !isDaily(file)).map(row),
      days.length > 0 && h("details", { class: "daily-notes" }, summary, days.map(row)),
    ];
  }

  return whenLoaded(loaded, (scopes) => {
    const used = scopes.filter(({ files }) => files.length > 0);
    if (used.length === 0)
      return h(
        Empty,
        { title: "Nothing is remembered yet" },
        "Say “remember that…” in the chat. The agent also learns by itself.",
      );
    return used.map(({ whose, files }) => [
      h("h2", null, whoseText(whose)),
      h("div", { class: "rows" }, rows(files)),
    ]);
  });
}

function Found({ q }: { q: string }) {
  const route = `memory/search?${new URLSearchParams({ q, k: `${MOST_FOUND}` })}`;
  const loaded = useLoad(route, () => api.get<FoundFact[]>(route));
  return whenLoaded(loaded, (found) => [
    h(FactList, { found, reload: loaded.reload, showsPlace: true }),
    found.length === 0 && h(Empty, { title: "No match" }, "Nothing like that is remembered."),
    found.length === MOST_FOUND &&
      h(Muted, null, `These are the ${MOST_FOUND} best matches. Add a word to find others.`),
  ]);
}

function File({ path, wanted }: { path: string; wanted: string | null }) {
  const loaded = useLoad(path, () =>
    api.get<FileFacts>(`memory/facts?${new URLSearchParams({ path })}`),
  );
  const place = loaded.data?.file;
  const actions = h("a", { class: "button", href: `${pageOf(path)}?edit` }, "Edit the file");
  const content = whenLoaded(loaded, ({ file, facts }) => [
    h(FactList, { found: facts.map((fact) => ({ file, fact })), reload: loaded.reload, wanted }),
    facts.length === 0 && h(Empty, { title: "No facts" }, "This file holds none."),
  ]);
  return h(
    Page,
    {
      title: place ? nameOf(place) : path,
      about: place && whoseText(place.whose),
      back: BACK,
      actions,
    },
    content,
  );
}

export default {
  title: "Memories",
  icon: "M12 7c-2-2-5-2.5-9-2v13c4-.5 7 0 9 2 2-2 5-2.5 9-2V5c-4-.5-7 0-9 2v13",
  Page: Memories,
} satisfies View;
