// Has a screen reader say each new item once. The conversation is not itself a live region, or a
// reply would be read again at each word, and so would older messages as they load.
import type { Item } from "../../../../http/record.ts";
import { h, useEffect, useRef, useState } from "../lib/index.ts";
import { rowOf } from "./scrolling.ts";

const SPOKEN: Item["kind"][] = ["reply", "approval", "file", "job", "notice", "session"];
const MOST_AT_ONCE = 5;
/** Afterwards the words are removed, so that nobody meets them twice when reading the page. */
const KEPT_MS = 3000;

// biome-ignore lint/performance/useDomNodeTextContent: only innerText keeps paragraphs apart.
const textOf = (id: string) => rowOf(id)?.innerText ?? "";

export function Announcer({ items }: { items: Item[] }) {
  const [lines, setLines] = useState<{ id: string; text: string }[]>([]);
  const last = items.at(-1)?.position ?? 0;
  const heard = useRef(last);

  useEffect(() => {
    const fresh = items.filter(
      ({ kind, position }) => position > heard.current && SPOKEN.includes(kind),
    );
    heard.current = Math.max(heard.current, last);
    if (fresh.length === 0) return;
    const added = fresh.slice(-MOST_AT_ONCE).map(({ id }) => ({ id, text: textOf(id) }));
    setLines((old) => [...old, ...added]);
    setTimeout(() => setLines((old) => old.filter((line) => !added.includes(line))), KEPT_MS);
  }, [items]);

  const said = lines.map(({ id, text }) => h("p", { key: id }, text));
  return h("div", { class: "unseen announcer", "aria-live": "polite" }, said);
}
