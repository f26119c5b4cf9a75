// The conversation: the record, the reply that is being written, and then what waits its turn.
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Item } from "../../../../http/record.ts";
import { Action, Empty, h, Icon, unread, useEffect } from "../lib/index.ts";
import { Announcer } from "./announcer.ts";
import { focusBox } from "./composer.ts";
import { Row, UnsentRow } from "./items.ts";
import { FromAgent } from "./messages.ts";
import { outbox } from "./outbox.ts";
import { wasPressed } from "./press.ts";
import { isAtEnd } from "./reading.ts";
import { draft, isWaiting, loadOlder, record, trim } from "./record.ts";
import { useKeptPlace, useScrolling } from "./scrolling.ts";

export function Conversation() {
  const ref = useScrolling();
  const scroller = {
    ref,
    class: "scroller",
    tabIndex: 0,
    role: "log",
    "aria-live": "off",
  } as const;
  return h(
    "div",
    { class: "conversation" },
    h("div", { ...scroller, "aria-label": "Conversation" }, h(Messages, null)),
    h(ToTheEnd, null),
    h(News, null),
  );
}

function Messages() {
  const loaded = record.use();
  const unsent = outbox.use();
  const items = loaded?.items.filter((item) => !wasPressed(item)) ?? [];
  useKeptPlace(items[0]?.id);
  useEffect(() => void (isAtEnd.get() && trim()), [loaded?.items.at(-1)?.id]);

  // Preact skips a node that it is given again, so only the items that have changed are drawn.
  const rows = useMemo(() => new WeakMap<Item, ComponentChildren>(), []);
  function rowFor(item: Item) {
    const row = rows.get(item) ?? h(Row, { key: item.id, item });
    rows.set(item, row);
    return row;
  }

  function showOlder(): Promise<void> {
    isAtEnd.set(false);
    return loadOlder();
  }

  const isEmpty = loaded && !loaded.hasOlder && items.length + unsent.length === 0;
  return h(
    "div",
    { class: "messages" },
    loaded?.hasOlder && h(Action, { run: showOlder, class: "older" }, "Show older messages"),
    isEmpty && h(Empty, { title: "What shall we do?" }, "Ask anything. /help lists the commands."),
    [
      ...items.filter((item) => !isWaiting(item)).map(rowFor),
      h(Draft, { key: "the draft" }),
      ...items.filter(isWaiting).map(rowFor),
    ],
    unsent.map((message) => h(UnsentRow, { key: message.id, message })),
  );
}

function Draft() {
  const text = draft.use();
  return text.trim()
    ? h("div", { class: "item draft", "aria-busy": true }, h(FromAgent, { text }))
    : null;
}

function ToTheEnd() {
  const count = unread.use();
  if (isAtEnd.use()) return null;
  function run(): void {
    isAtEnd.set(true);
    focusBox();
  }
  const button = { class: "to-end", run };
  return h(
    Action,
    button,
    h(Icon, { path: "M12 5v14m-6-6 6 6 6-6" }),
    count > 0 ? `${count} new` : "Latest",
  );
}

function News() {
  const loaded = record.use();
  return loaded ? h(Announcer, { items: loaded.items }) : null;
}
