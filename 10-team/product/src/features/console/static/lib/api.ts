// Calls the API with the token. Paths are relative, so a proxy may put the console under a prefix.
import { currentToken, refuseToken } from "./account.ts";

export const UNREACHABLE = "The server cannot be reached. Check that it is running, and try again.";
const UNANSWERED = "The server did not answer. Check whether it was done before you try again.";
const HEADERS_MS = 20_000;
const JSON_MS = 60_000;
/** For a proxy's refusals, which come without the API's own words. */
const PROXY_WORDS: Record<number, string> = {
  413: "That is too large for the proxy in front of the server.",
  502: UNREACHABLE,
  503: UNREACHABLE,
  504: UNREACHABLE,
};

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

/** Makes one request. A network that drops packets would otherwise leave it waiting for minutes. */
async function send(token: string, method: string, path: string, body?: unknown) {
  const headers = new Headers({ authorization: `Bearer ${token}` });
  if (body !== undefined) headers.set("content-type", "application/json");
  const late = new AbortController();

  async function inTime<Result>(work: Promise<Result>, ms: number): Promise<Result> {
    const timer = setTimeout(() => late.abort(), ms);
    try {
      return await work;
    } catch {
      throw new ApiError(late.signal.aborted && method !== "GET" ? UNANSWERED : UNREACHABLE, 0);
    } finally {
      clearTimeout(timer);
    }
  }

  const options = { method, headers, body: JSON.stringify(body), signal: late.signal };
  const response = await inTime(fetch(path, options), HEADERS_MS);
  const json = () => inTime(response.json(), JSON_MS);
  if (response.ok || response.status === 401) return { response, json };
  throw errorFrom(response.status, await json().catch(() => ({})));
}

/** After a 401 it waits for the owner to sign in, and goes on. */
async function sendSignedIn(method: string, path: string, body?: unknown) {
  while (true) {
    const token = await currentToken();
    const sent = await send(token, method, path, body);
    if (sent.response.ok) return sent;
    refuseToken(token);
  }
}

export async function takesToken(token: string): Promise<boolean> {
  return (await send(token, "GET", "console/settings")).response.ok;
}

/** Reading the body has no time limit, since a download may take long. */
async function request(method: string, path: string, body?: unknown): Promise<Response> {
  return (await sendSignedIn(method, path, body)).response;
}

interface Refusal {
  detail?: string | { loc: string[]; msg: string }[];
  error?: string;
}

export function errorFrom(status: number, { detail, error }: Refusal): ApiError {
  if (!Array.isArray(detail)) {
    const fallback = PROXY_WORDS[status] ?? `The server refused that, with the error ${status}.`;
    return new ApiError(detail ?? error ?? fallback, status);
  }
  const fields = detail.map(({ loc, msg }) => ({
    name: loc[1] ?? "",
    message: msg.replace(/^\w+\.md: /, ""),
  }));
  return new ApiError(fields.map(({ message }) => message).join(" "), status, fields);
}

function json(method: string) {
  return async <Result>(path: string, body?: unknown): Promise<Result> => {
    return await (await sendSignedIn(method, path, body)).json();
  };
}

export const api = { request, get: json("GET"), post: json("POST"), put: json("PUT") };

export async function download(path: string, name: string): Promise<void> {
  const response = await request("GET", path);
  const bytes = await response.blob().catch(() => Promise.reject(new ApiError(UNREACHABLE, 0)));
  // With its own type, a page or an SVG could be opened with the console's origin, and its token.
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
