// Calls the API with the token. Paths are relative, so a proxy may put the console under a prefix.
import { currentToken, refuseToken } from "./account.ts";

export const UNREACHABLE = "The server cannot be reached. Check that it is running, and try again.";
const TIMEOUT_MS = 20_000;

/** A request that was refused, or that never arrived. `status` is 0 for the latter. */
export class ApiError extends Error {
  readonly status: number;
  /** What is wrong with each field of a form. */
  readonly fields: { name: string; message: string }[];

  constructor(message: string, status: number, fields: ApiError["fields"] = []) {
    super(message);
    this.status = status;
    this.fields = fields;
  }
}

/** After a 401 it waits for the owner to sign in, and goes on. */
async function request(method: string, path: string, body?: unknown): Promise<Response> {
  const token = await currentToken();
  const headers = new Headers({ authorization: `Bearer ${token}` });
  if (body !== undefined) headers.set("content-type", "application/json");
  // Only the wait for the headers is limited, since a download may take long.
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), TIMEOUT_MS);
  const response = await fetch(path, {
    method,
    headers,
    body: JSON.stringify(body),
    signal: late.signal,
  })
    .catch(() => Promise.reject(new ApiError(UNREACHABLE, 0)))
    .finally(() => clearTimeout(timer));
  if (response.ok) return response;
  if (response.status !== 401)
    throw errorFrom(response.status, await response.json().catch(() => ({})));
  refuseToken(token);
  return await request(method, path, body);
}

interface Refusal {
  detail?: string | { loc: string[]; msg: string }[];
  error?: string;
}

export function errorFrom(status: number, { detail, error }: Refusal): ApiError {
  if (!Array.isArray(detail)) {
    // A proxy answers so for a server that is down.
    const isDown = [502, 503, 504].includes(status);
    return new ApiError(
      detail ?? error ?? (isDown ? UNREACHABLE : `The server answered ${status}.`),
      status,
    );
  }
  const fields = detail.map(({ loc, msg }) => ({
    name: loc[1] ?? "",
    message: msg.replace(/^\w+\.md: /, ""),
  }));
  return new ApiError(fields.map(({ message }) => message).join(" "), status, fields);
}

function json(method: string) {
  return async <Result>(path: string, body?: unknown): Promise<Result> => {
    const response = await request(method, path, body);
    return await response.json().catch(() => Promise.reject(new ApiError(UNREACHABLE, 0)));
  };
}

export const api = { request, get: json("GET"), post: json("POST"), put: json("PUT") };

export async function download(path: string, name: string): Promise<void> {
  const bytes = await (await request("GET", path)).arrayBuffer();
  // With its own type, a page or an SVG could be opened with the console's origin, and its token.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
