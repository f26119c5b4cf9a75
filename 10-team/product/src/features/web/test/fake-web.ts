// Search services and crawl4ai on loopback. A test fails if one is sent a malformed request.
import { json } from "node:stream/consumers";
import { expect, onTestFinished } from "vitest";
import * as z from "zod";
import { serve } from "../../../../test/support/serve.ts";

export const WEB_KEY = "web-key-0123456789";

const q = z.string().min(1).max(400);
const bearer = (headers) => headers.authorization?.replace(/^Bearer /, "") ?? "";
const hits = (name, field, snippet = "Salt & water") =>
  [1, 2, 3].map((n) => ({
    title: `${name} ${n}`,
    url: `https://a.invalid/${n}`,
    [field]: snippet,
  }));

function duckResult(target, title) {
  const href = `//duckduckgo.com/l/?uddg=${encodeURIComponent(target)}&amp;rut=1`;
  return `<div class="result"><h2><a class="result__a" href="${href}">${title}</a></h2>
    <a class="result__snippet" href="${href}"><b>Salt</b> &amp; water</a></div>`;
}

const SERVICES = {
  tavily: {
    route: "POST /search",
    fields: z.strictObject({ query: q, max_results: z.int().min(1).max(20).optional() }),
    keyIn: bearer,
    refusal: (key) => [401, { detail: { error: `Invalid API key ${key}` } }],
    answer: { results: hits("tavily", "content") },
  },
  brave: {
    route: "GET /res/v1/web/search",
    fields: z.strictObject({ q, count: z.coerce.number().int().min(1).max(20).optional() }),
    accept: "application/json",
    keyIn: (headers) => headers["x-subscription-token"] ?? "",
    refusal: (key) => [422, { error: { code: "SUBSCRIPTION_TOKEN_INVALID", detail: key } }],
    answer: {
      type: "search",
      web: { results: hits("brave", "description", "<strong>Salt</strong> &amp; water") },
    },
  },
  searxng: {
    route: "GET /search",
    fields: z.strictObject({ q, format: z.literal("json") }),
    answer: { results: hits("searxng", "content"), unresponsive_engines: [] },
  },
  duckduckgo: {
    route: "GET /html/",
    fields: z.strictObject({ q }),
    answer: [{ url: "https://duckduckgo.com/y.js?ad=1", title: "Buy" }, ...hits("duckduckgo", "_")]
      .map(({ url, title }) => duckResult(url, title))
      .join(""),
  },
  crawl4ai: {
    route: "POST /md",
    fields: z.strictObject({ url: z.url(), f: z.enum(["fit", "raw", "bm25", "llm"]).optional() }),
    keyIn: bearer,
    refusal: () => [401, { detail: "Authentication required" }],
    answer: { markdown: "# Crawled", success: true },
  },
};

/** `instead` is a `[status, body]` to give in place of the service's usual answer. */
export async function fakeService(name, instead) {
  const { route, fields, accept, keyIn, refusal, answer } = SERVICES[name];
  const requests = [];
  const faults = [];
  onTestFinished(() => expect(faults).toEqual([]));

  async function reply(request) {
    const { method, headers } = request;
    const { pathname, searchParams } = new URL(request.url, "http://fake");
    const sent = method === "POST" ? await json(request) : Object.fromEntries(searchParams);
    requests.push(sent);
    const fault = [
      `${method} ${pathname}` !== route && "route",
      method === "POST" && headers["content-type"] !== "application/json" && "content-type",
      accept && headers.accept !== accept && "accept",
      !keyIn && (headers.authorization || headers["x-subscription-token"]) && "another's key",
      fields.safeParse(sent).error?.message,
    ].find(Boolean);
    if (fault) {
      faults.push(`${method} ${request.url}: ${fault}`);
      return [400, { detail: fault }];
    }
    if (keyIn && keyIn(headers) !== WEB_KEY) return refusal(keyIn(headers));
    return instead ?? [200, answer];
  }

  const url = await serve(async (request, response) => {
    const [status, body] = await reply(request);
    const isHtml = typeof body === "string";
    response.writeHead(status, { "content-type": isHtml ? "text/html" : "application/json" });
    response.end(isHtml ? body : JSON.stringify(body));
  });
  return { url, requests };
}

/** A site with one page, which is a body or a function that writes the response. */
export async function site(page, headers = { "content-type": "text/html" }, status = 200) {
  const visits = [];
  const url = await serve((request, response) => {
    visits.push(request.headers.host);
    response.writeHead(status, headers);
    if (typeof page === "function") page(response);
    else response.end(page);
  });
  const { host, port } = new URL(url);
  return { url, host, port, visits };
}
