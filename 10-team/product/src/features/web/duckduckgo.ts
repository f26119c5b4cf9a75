// Reads DuckDuckGo's page of results. It needs no key, but its markup may change at any time.
import { textOf } from "./body.ts";
import type { Hit, Query } from "./engines.ts";
import { walk } from "./html.ts";
import { type Bounds, download } from "./http.ts";
import { endpoint } from "./service.ts";

const BLOCKED = [202, 403, 429];
const ADVICE = "Try later, or ask the user to set up a provider under websearch.";

export async function duckduckgo({ query, base }: Query, bounds: Bounds): Promise<Hit[]> {
  const url = endpoint(base ?? "https://html.duckduckgo.com", "/html/", { q: query });
  const reply = await download({ url, headers: { accept: "text/html" } }, bounds);
  const { hits, blocked, empty } = readResults(textOf(reply));
  if (blocked || BLOCKED.includes(reply.status)) {
    throw new Error(`It blocked the search as coming from a bot. ${ADVICE}`);
  }
  if (reply.status !== 200) throw new Error(`HTTP ${reply.status}. ${ADVICE}`);
  if (hits.length === 0 && !empty) throw new Error(`Its page was not recognised. ${ADVICE}`);
  return hits;
}

function readResults(html: string) {
  const hits: Hit[] = [];
  let blocked = false;
  let empty = false;
  let inside: { tag: string; field: "title" | "snippet" } | undefined;
  walk(html, {
    open(tag, attributes) {
      const classes = attributes.get("class") ?? "";
      blocked ||= classes.includes("anomaly-modal");
      empty ||= classes.includes("no-result");
      if (/\bresult(__a|-link)\b/.test(classes)) {
        hits.push({ title: "", url: targetOf(attributes.get("href") ?? ""), snippet: "" });
        inside = { tag, field: "title" };
      } else if (/\bresult(__|-)snippet\b/.test(classes)) {
        inside = { tag, field: "snippet" };
      }
    },
    text(text) {
      const hit = hits.at(-1);
      if (hit && inside) hit[inside.field] += text;
    },
    close(tag) {
      if (tag === inside?.tag) inside = undefined;
    },
  });
  return { hits: hits.filter((hit) => hit.url), blocked, empty };
}

/** Where a link really leads. An advertisement leads back to DuckDuckGo, and gives "". */
function targetOf(href: string): string {
  const link = URL.parse(href, "https://duckduckgo.com");
  if (link?.hostname !== "duckduckgo.com") return link?.href ?? "";
  const target = URL.parse(link.searchParams.get("uddg") ?? "");
  return target && target.pathname !== "/y.js" ? target.href : "";
}
