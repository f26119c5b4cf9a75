// Derives a request's state from the responses that link to it. The state itself is never stored.
import { basename, join, posix } from "node:path";
import { unknownName } from "../../../lib/nearest.ts";
import type { Request, Response, State } from "./model.ts";
import { type Checked, checkPayload } from "./payload.ts";
import type { Found, StoredRequest, StoredResponse } from "./records.ts";
import type { Types } from "./types.ts";

export type Links = ReturnType<typeof indexLinks>;
export type RequestState = Pick<Request, "state" | "response" | "response_count" | "problems">;

/** A collection's files, as of the last scan. */
export interface Snapshot {
  root: string;
  links: Links;
  types: Types;
}

export function indexLinks(root: string, found: Found[]) {
  const requests = found.flatMap(({ request }) => request ?? []);
  const byId = Map.groupBy(requests, ({ id }) => id);
  const responses = found.filter(({ link }) => link !== undefined);
  const byLink = Map.groupBy(responses, ({ link }) => link);
  const folder = basename(root).toLowerCase();

  function responsesTo(request: StoredRequest): Found[] {
    const path = request.path.toLowerCase().slice(0, -".md".length);
    const forms = new Set([path, posix.basename(path), `${folder}/${path}`]);
    return [...forms].flatMap((form) => byLink.get(form) ?? []);
  }

  return {
    requests,
    responsesTo,
    withId: (id: string) => byId.get(id) ?? [],
    /** The responses whose links lead to no request. */
    orphans: () => [...new Set(responses).difference(new Set(requests.flatMap(responsesTo)))],
  };
}

/** An invalid response is no answer, but together with a second response it still makes a conflict. */
export async function deriveState(
  request: StoredRequest,
  snapshot: Snapshot,
): Promise<RequestState> {
  const linked = snapshot.links.responsesTo(request);
  const sameId = snapshot.links.withId(request.id);
  const fileOf = ({ path }: { path: string }) => join(snapshot.root, path);
  const result = (state: State, problem?: string, response?: Response) => {
    const problems = problem ? [problem] : undefined;
    return { state, response_count: linked.length, response, problems };
  };

  if (request.cancelled) return result("cancelled");
  if (sameId.length > 1) {
    const files = sameId.map(fileOf).join(" and ");
    return result("conflict", `${files} have the same id. Remove all but one.`);
  }
  if (linked.length > 1) {
    const files = linked.map(fileOf).join(" and ");
    return result("conflict", `${files} answer the same request. Remove all but one.`);
  }
  const [only] = linked;
  if (!only?.response) return result("pending", only?.problem);

  const { response_type } = request;
  const { payload, problem } = await checkResponse(only.response, response_type, snapshot);
  if (!payload) {
    const cause = `${fileOf(only)} is not a valid ${response_type}: ${problem}.`;
    return result("pending", `${cause} It does not count. Fix it, or remove it.`);
  }
  const { responder, created_at } = only.response;
  const about = { request_id: request.path, path: only.path, response_type };
  return result("answered", undefined, { ...about, responder, payload, created_at });
}

export async function checkResponse(
  { note, types: claimed }: Pick<StoredResponse, "note" | "types">,
  wanted: string,
  { types }: Snapshot,
): Promise<Checked> {
  const type = types.get(wanted);
  if (!type) return { problem: unknownName("type", wanted, [...types.keys()]).slice(0, -1) };
  if (claimed.length > 0 && !claimed.includes(wanted)) {
    return { problem: `its type is ${claimed.join(", ")}` };
  }
  return await checkPayload(type, note);
}
