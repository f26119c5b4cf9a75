// Calls a JSON service that the owner has configured, and explains its failures.
import type * as z from "zod";
import { parseJson } from "../../lib/json.ts";
import { redact } from "../../lib/secrets.ts";
import { excerpt } from "../../lib/text.ts";
import { textOf } from "./body.ts";
import { type Bounds, download, type Request } from "./http.ts";

export interface Service<Answer> extends Request {
  answer: z.ZodType<Answer>;
  key?: string;
  /** What the owner should look at when the service refuses. */
  advice: string;
}

export async function callService<Answer>(service: Service<Answer>, bounds: Bounds) {
  const { key, advice } = service;
  const headers = { accept: "application/json", ...service.headers };
  const reply = await download({ ...service, headers }, bounds);
  const text = textOf(reply);
  const data = parseJson(text);
  if (reply.status !== 200) {
    // A service may quote the key. Mask it before cutting the text, as half a key would not match.
    const said = data ? ` ${excerpt(redact(JSON.stringify(data), key ? [key] : []), 300)}` : "";
    throw new Error(`HTTP ${reply.status}${said}. ${advice}`);
  }
  const answer = service.answer.safeParse(data);
  if (!answer.success) throw new Error("Its reply was not recognised. Check api_base.");
  return answer.data;
}

/** Uses `path` only if `base` has no path of its own. */
export function endpoint(base: string, path: string, query: Record<string, string> = {}): URL {
  const url = new URL(base);
  if (url.pathname === "/") url.pathname = path;
  for (const [name, value] of Object.entries(query)) url.searchParams.set(name, value);
  return url;
}
