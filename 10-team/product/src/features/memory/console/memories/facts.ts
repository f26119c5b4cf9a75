// A list of facts, each of which can be corrected, deleted and restored where it stands.
import {
  Action,
  ApiError,
  api,
  Badge,
  Buttons,
  count,
  dotted,
  Field,
  Form,
  h,
  Markdown,
  Muted,
  mayLeave,
  toast,
  useEffect,
  useRef,
  useState,
  type Values,
} from "brine/console";
import type { Fact, FoundFact } from "../../shapes.ts";
import { pageOf, placeText } from "./addresses.ts";

const AT_A_TIME = 100;

interface ListProps {
  found: FoundFact[];
  reload(): Promise<void>;
  /** Each fact says whose it is, and leads to its file. */
  showsPlace?: boolean;
  /** The id of a fact to scroll to. */
  wanted?: string | null;
}

const keyOf = ({ file, fact }: FoundFact) => `${file.path}\n${fact.id}`;
const routeOf = ({ file, fact }: FoundFact) =>
  `memory/facts/${fact.id}?${new URLSearchParams({ path: file.path })}`;

export function FactList({ found, reload, showsPlace, wanted }: ListProps) {
  const [editing, setEditing] = useState<{ entry: FoundFact; index: number }>();
  const [most, setMost] = useState(
    () =>
      AT_A_TIME +
      Math.max(
        found.findIndex(({ fact }) => fact.id === wanted),
        0,
      ),
  );
  const shown = found.slice(0, most);
  const edited = editing && keyOf(editing.entry);
  // If the fact has changed meanwhile, what the person has typed stays, beside its new words.
  if (editing && !shown.some((entry) => keyOf(entry) === edited))
    shown.splice(editing.index, 0, editing.entry);

  const rows = shown.map((entry, index) =>
    h(Row, {
      key: keyOf(entry),
      entry,
      reload,
      showsPlace,
      isWanted: entry.fact.id === wanted,
      isEditing: keyOf(entry) === edited,
      edit: () => mayLeave() && setEditing({ entry, index }),
      close: () => setEditing(undefined),
    }),
  );
  const left = found.length - most;
  const more = h(
    "button",
    { onClick: () => setMost(most + AT_A_TIME) },
    `Show more (${left.toLocaleString()} left)`,
  );
  return [h("ul", { class: "rows fact-list" }, rows), left > 0 && h(Buttons, null, more)];
}

interface RowProps extends Pick<ListProps, "reload" | "showsPlace"> {
  entry: FoundFact;
  isWanted: boolean;
  isEditing: boolean;
  edit(): void;
  close(): void;
}

function Row({ entry, reload, showsPlace, isWanted, isEditing, edit, close }: RowProps) {
  const { file, fact } = entry;
  // It holds only until the list is loaded again, when an equal fact may take this one's id.
  const [deletion, setDeletion] = useState<{ of: Fact; id: string }>();
  const trashId = deletion?.of === fact ? deletion.id : undefined;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isWanted) row.current?.scrollIntoView({ block: "center" });
  }, []);
  useEffect(() => {
    if (!isEditing) return undefined;
    row.current?.querySelector("textarea")?.focus();
    return () =>
      document.activeElement === document.body && row.current?.querySelector("button")?.focus();
  }, [isEditing]);

  /** Shows the facts as they now are, if this one has been changed elsewhere. */
  async function reloadIfChanged(error: unknown): Promise<never> {
    if (error instanceof ApiError && error.status === 409) await reload();
    throw error;
  }

  async function save({ text }: Values): Promise<void> {
    await api.request("PUT", routeOf(entry), { text }).catch(reloadIfChanged);
    await reload();
    close();
    toast("Saved.");
  }

  async function remove(): Promise<void> {
    const response = await api.request("DELETE", routeOf(entry)).catch(reloadIfChanged);
    setDeletion({ of: fact, id: (await response.json()).deleted });
  }

  async function restore(): Promise<void> {
    await api.request("POST", `memory/deleted/${trashId}/restore`);
    setDeletion(undefined);
    await reload();
  }

  const place =
    showsPlace &&
    h("a", { class: "muted", href: `${pageOf(file.path)}?fact=${fact.id}` }, placeText(file));
  const classes = ["row", isWanted && "wanted", trashId && "deleted"].filter(Boolean).join(" ");
  if (isEditing)
    return h("li", { ref: row, class: classes }, h(Editor, { fact, save, close }), place);

  const name = fact.text.slice(0, 80);
  const correct = h(Action, { run: edit, class: "quiet", label: `Correct: ${name}` }, "Correct");
  const last = trashId
    ? h(Action, { run: restore, label: `Restore: ${name}` }, "Restore")
    : h(Action, { run: remove, class: "quiet danger", label: `Delete: ${name}` }, "Delete");
  return h(
    "li",
    { ref: row, class: classes },
    h("div", null, h(Words, { fact }), h(Details, { entry, isDeleted: Boolean(trashId) }), place),
    h(Buttons, null, trashId ? h(Badge, null, "Deleted") : correct, last),
  );
}

function Words({ fact: { label, text } }: { fact: Fact }) {
  return h(
    "div",
    { class: "prose" },
    h(Markdown, { text: label ? `**${label}:** ${text}` : text }),
  );
}

function Details({ entry: { file, fact }, isDeleted }: { entry: FoundFact; isDeleted: boolean }) {
  const { under, learned, stale } = fact;
  // A heading that only repeats the file's name says nothing new.
  const name = file.title.split("/").at(-1)?.toLowerCase();
  const context = under.filter((each) => each.toLowerCase() !== name).join(" › ");
  const axioms = learned?.axioms.map((axiom) =>
    h(
      Muted,
      null,
      isDeleted ? `No longer used: the axiom “${axiom}”` : `It gave the axiom “${axiom}”`,
    ),
  );
  return [
    context && h(Muted, null, `Under ${context}`),
    learned && h(History, learned),
    axioms,
    stale &&
      h(
        "p",
        { class: "status" },
        "Not used, as the memory that it came from was changed or deleted.",
      ),
  ];
}

function History({ days, last, session, fromTools }: NonNullable<Fact["learned"]>) {
  const date = new Date(last).toLocaleDateString(undefined, {
    timeZone: "UTC",
    dateStyle: "medium",
  });
  const when =
    days > 1 ? `Came up on ${count(days, "day")}, last on ${date}` : `Noticed on ${date}`;
  const source = h("a", { href: `#/sessions/${encodeURIComponent(session)}` }, "Its session");
  return h(
    Muted,
    null,
    dotted(when, fromTools && "From the results of tools"),
    session && [" · ", source],
  );
}

function Editor({
  fact,
  save,
  close,
}: {
  fact: Fact;
  save(values: Values): unknown;
  close(): void;
}) {
  const hint = fact.learned?.axioms.length
    ? "The axiom that came from this stops being used, unless you have reworded it yourself. The next dream may make a new one."
    : undefined;
  const buttons = h(
    Buttons,
    null,
    h("button", { class: "main" }, "Save"),
    h("button", { type: "button", onClick: close }, "Cancel"),
  );
  const field = {
    label: fact.label ?? "Fact",
    name: "text",
    value: fact.text,
    rows: 3,
    hint,
    required: true,
  };
  return h(Form, { submit: save, guarded: true, buttons }, h(Field, field));
}
