// Reads a collection: what is in it now, and the state of each request.
import { join } from "node:path";
import { excerpt } from "../../../lib/text.ts";
import { attachmentsIn } from "./attachments.ts";
import { layoutReader } from "./layout.ts";
import { type CollectionOptions, InboxError, type Request, type State } from "./model.ts";
import type { StoredRequest } from "./records.ts";
import { scanner } from "./scan.ts";
import { deriveState, indexLinks, type RequestState, type Snapshot } from "./state.ts";
import { typesReader } from "./types.ts";

/** A quick refresh becomes a full one this often, to notice edits to old files. */
const FULL_SCAN_MS = 60_000;
const SHORTEST_SUFFIX = 4;

export type Reader = ReturnType<typeof openReader>;

export function openReader(root: string, options: CollectionOptions) {
  const { now, warn } = options;
  const layout = layoutReader(root);
  const readTypes = typesReader(options);
  const attachments = attachmentsIn(root, options);
  const scan = scanner(root, options);
  let linked = { at: 0, links: indexLinks(root, []) };
  let fullScanAt = Number.NEGATIVE_INFINITY;

  function snapshot(): Snapshot {
    if (linked.at !== scan.changes()) {
      linked = { at: scan.changes(), links: indexLinks(root, [...scan.found.values()]) };
    }
    return { root, links: linked.links, types: readTypes(layout().typesFolder) };
  }

  /** Rescans the files. A quick refresh takes constant time, unless a file was added or removed. */
  function refresh(how: "quick" | "full"): Snapshot {
    const isFull = how === "full" || Math.abs(+now() - fullScanAt) >= FULL_SCAN_MS;
    scan.update(layout(), isFull);
    const found = snapshot();
    if (!isFull) return found;
    fullScanAt = +now();
    for (const { path } of found.links.orphans().filter(({ problem }) => !problem)) {
      warn(`${join(root, path)} links to no request. Write request: "[[requests/<file name>]]".`);
    }
    return found;
  }

  async function stateOf(stored: StoredRequest, found: Snapshot): Promise<RequestState> {
    const state = await deriveState(stored, found);
    for (const problem of state.problems ?? []) warn(`Request ${stored.id}: ${problem}`);
    return state;
  }

  function toRequest(stored: StoredRequest, state: RequestState, { types }: Snapshot): Request {
    const { attachment_paths, cancelled, ...fields } = stored;
    const answered_at = state.response?.created_at;
    // A copy, so that a caller cannot change the cache.
    return structuredClone({
      ...fields,
      ...state,
      status: state.state,
      attachments: attachments.describe(stored),
      updated_at: answered_at ?? stored.updated_at,
      answered_at,
      response_type_definition: types.get(stored.response_type),
    });
  }

  /** Rereads only this request's file and its responses. */
  async function current(id: string): Promise<Request | undefined> {
    const { links } = snapshot();
    for (const stored of links.withId(id)) {
      for (const { path } of [stored, ...links.responsesTo(stored)]) scan.check(path);
    }
    const found = snapshot();
    const [stored] = found.links.withId(id);
    return stored && toRequest(stored, await stateOf(stored, found), found);
  }

  async function get(id: string): Promise<Request> {
    const request = await current(id);
    if (request) return request;
    const advice = "Look for its id in the inbox.";
    throw new InboxError("not_found", `There is no request "${excerpt(id, 80)}". ${advice}`);
  }

  async function resolve(typed: string): Promise<Request> {
    const { links } = refresh("full");
    const suffix = typed.trim().toLowerCase();
    if (links.withId(typed).length > 0) return await get(typed);
    if (suffix.length < SHORTEST_SUFFIX) {
      const advice = `Give the id, or at least its last ${SHORTEST_SUFFIX} characters.`;
      throw new InboxError("invalid", `"${suffix}" is too short to name a request. ${advice}`);
    }
    const ids = links.requests.map(({ id }) => id);
    const matches = [...new Set(ids.filter((id) => id.toLowerCase().endsWith(suffix)))];
    if (matches.length <= 1) return await get(matches[0] ?? typed);
    const some = matches.slice(0, 5).join(", ");
    throw new InboxError("invalid", `Several ids end in "${suffix}": ${some}. Give more of it.`);
  }

  async function list(status: State | "all", limit: number): Promise<Request[]> {
    const found = refresh("full");
    const requests: Request[] = [];
    for (const stored of found.links.requests.toSorted(newestFirst)) {
      if (requests.length >= limit) break;
      const state = await stateOf(stored, found);
      if (status === "all" || state.state === status) {
        requests.push(toRequest(stored, state, found));
      }
    }
    return requests;
  }

  return { layout, attachments, scan, snapshot, refresh, stateOf, current, get, resolve, list };
}

function newestFirst(a: StoredRequest, b: StoredRequest): number {
  if (a.created_at !== b.created_at) return a.created_at < b.created_at ? 1 : -1;
  return a.id < b.id ? 1 : -1;
}
