// The part of `fetch` that a model call needs, over node:http. Node's `fetch` and undici both
// compile an HTTP parser from WebAssembly, and make a turn of 50 tool rounds miss its speed target.
import type { IncomingMessage } from "node:http";
import { Readable } from "node:stream";

// The same as Node's `fetch`.
const CONNECT_MILLISECONDS = 10_000;
const SILENT_MILLISECONDS = 300_000;

export const plainFetch: typeof fetch = async (url, init = {}) => {
  if (url instanceof Request || typeof init.body !== "string") return await fetch(url, init);
  const response = await send(new URL(url), init);

  const status = response.statusCode ?? 0;
  // A server that redirects has not acted on the request, so it is safe to make it again.
  if (status >= 300 && status < 400) {
    response.destroy();
    return await fetch(url, init);
  }

  const headers = Object.entries(response.headersDistinct).flatMap(([name, values = []]) =>
    values.map((value): [string, string] => [name, value]),
  );
  if (status === 200 && response.headers["content-type"]?.startsWith("text/event-stream")) {
    // The SDK reads events from any async iterable, and a web stream in between is slow.
    return Object.defineProperty(new Response(null, { headers }), "body", { value: response });
  }
  const body = Readable.toWeb(response);
  return new Response(status === 204 || status === 205 ? null : body, { status, headers });
};

function send(url: URL, { method, headers, body, signal }: RequestInit) {
  const { request } =
    url.protocol === "https:"
      ? process.getBuiltinModule("node:https")
      : process.getBuiltinModule("node:http");
  return new Promise<IncomingMessage>((resolve, reject) => {
    const sending = request(url, {
      method,
      headers: {
        ...Object.fromEntries(headers instanceof Headers ? headers : new Headers(headers)),
        "accept-encoding": "identity",
      },
      signal: signal ?? undefined,
      timeout: CONNECT_MILLISECONDS,
    });
    // This takes over once there is a connection.
    sending.setTimeout(SILENT_MILLISECONDS, () => sending.destroy(new Error("it timed out")));
    sending.on("response", resolve).on("error", reject).end(body);
  });
}
