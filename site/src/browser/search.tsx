// The search box. It fetches the site's text when it is first opened.

import MiniSearch, { type SearchResult } from "minisearch";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Passage } from "../content/search.ts";
import { Icon } from "../views/icon.tsx";

const MOST_RESULTS = 20;

async function loadIndex(home: string): Promise<MiniSearch<Passage>> {
  const response = await fetch(new URL("search.json", home));
  const fields = ["page", "heading", "text"];
  const index = new MiniSearch<Passage>({
    fields,
    storeFields: fields,
    searchOptions: {
      prefix: true,
      // The lessons, whose addresses start with their numbers, come before the manual.
      boostDocument: (id: string) => (/^\d/.test(id) ? 1.5 : 1),
      fuzzy: 0.15,
      combineWith: "AND",
      boost: { page: 2, heading: 3 },
    },
  });
  index.addAll(await response.json());
  return index;
}

/** `home` is the full address of the home page. */
export function Search({ home }: { home: string }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [index, setIndex] = useState<MiniSearch<Passage> | "failed">();
  const [query, setQuery] = useState("");

  function open(): void {
    dialog.current?.showModal();
    if (typeof index !== "object") loadIndex(home).then(setIndex, () => setIndex("failed"));
  }

  useLayoutEffect(() => {
    function onKey(event: KeyboardEvent): void {
      const asks = event.ctrlKey || event.metaKey ? event.key === "k" : event.key === "/";
      if (!asks || dialog.current?.open) return;
      event.preventDefault();
      open();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });

  function move(event: KeyboardEvent): void {
    const stops = [...(dialog.current?.querySelectorAll<HTMLElement>("input, a") ?? [])];
    const at = stops.indexOf(event.target as HTMLElement);
    if (event.key === "ArrowDown") stops[at + 1]?.focus();
    else if (event.key === "ArrowUp") stops[at - 1]?.focus();
    else if (event.key === "Enter" && at === 0) stops[1]?.click();
    else return;
    event.preventDefault();
  }

  const close = () => dialog.current?.close();
  const results = typeof index === "object" ? index.search(query) : [];
  function status(): string {
    if (index === "failed") return "The search index could not be fetched. Close this and retry.";
    if (!index) return "Loading…";
    if (!query.trim()) return "Searches the lessons and the manual.";
    return results.length === 1 ? "1 section matches." : `${results.length} sections match.`;
  }

  return (
    <>
      <button type="button" class="search-button" aria-label="Search" onClick={open}>
        <Icon path="M10 4a6 6 0 1 0 0 12 6 6 0 0 0 0-12m5 11 5 5" />
        <span>Search</span>
        <kbd>/</kbd>
      </button>
      <dialog ref={dialog} class="search" aria-label="Search" closedby="any" onKeyDown={move}>
        <div class="query">
          <input
            aria-label="Words to find"
            placeholder="Words to find"
            value={query}
            onInput={(event) => setQuery(event.currentTarget.value)}
          />
          <button type="button" onClick={close}>
            Close
          </button>
        </div>
        <p role="status">{status()}</p>
        {results.slice(0, MOST_RESULTS).map((result) => (
          <a key={result.id} href={new URL(result.id, home).href} onClick={close}>
            <strong>
              {result.page}
              {result.heading !== result.page && ` › ${result.heading}`}
            </strong>
            <Excerpt result={result} />
          </a>
        ))}
      </dialog>
    </>
  );
}

/** The text around the first word that matched. */
function Excerpt({ result }: { result: SearchResult }) {
  const text: string = result.text;
  const words = result.terms.map((term) => term.replace(/[^\p{L}\p{N}]/gu, "."));
  const pattern = new RegExp(`\\b(${words.join("|")})\\b`, "iu");
  const start = text.lastIndexOf(" ", text.search(pattern) - 50) + 1;
  const parts = text.slice(start, start + 170).split(pattern);
  return (
    <span>
      {start > 0 && "… "}
      {parts.map((part, index) => (index % 2 ? <mark>{part}</mark> : part))}…
    </span>
  );
}
