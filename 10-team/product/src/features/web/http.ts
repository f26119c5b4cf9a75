// Makes one HTTP request and follows its redirects, within the limits on size and time.

import type { LookupAddress } from "node:dns";
import http, { type IncomingMessage, type RequestOptions } from "node:http";
import https from "node:https";
import type { Limits } from "../../config/limits.ts";
import { errorCode, rootCause } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { proxyEnv } from "../../lib/proxy.ts";
import { count } from "../../lib/text.ts";
import { readBody } from "./body.ts";
import type { Guard } from "./guard.ts";

export interface Bounds {
  limits: Limits;
  signal: AbortSignal;
}

export interface Request {
  url: URL;
  headers?: Record<string, string>;
  /** A JSON body, which makes the request a POST. */
  json?: object;
  /** Omitted for a service that the owner configured, which may redirect only within its origin. */
  guard?: Guard;
  /** Set to accept an image or a file such as a PDF, of up to this size. */
  fileBytes?: number;
}

const REDIRECTS = [301, 302, 303, 307, 308];
/** A name that only a private network would know. */
const INTERNAL_NAME =
  /^[^.]*\.?$|\.(internal|intranet|local|localhost|localdomain|lan|home|corp|arpa|svc)\.?$/;
const MOST_REDIRECTS = 10;
const LONGEST_TIMER = 2 ** 31 - 1;

export async function download(request: Request, bounds: Bounds) {
  return await withTimeout(request.url, bounds, async (signal) => {
    let { url } = request;
    for (let redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
      const response = await send({ ...request, url }, signal);
      const { statusCode: status = 0, headers } = response;
      if (!REDIRECTS.includes(status) || !headers.location) {
        const bytes = await readBody(response, bounds.limits.page_bytes, request.fileBytes);
        // When a body with no Content-Length is aborted, it looks as if it ended normally.
        signal.throwIfAborted();
        return { url, status, type: headers["content-type"] ?? "", bytes };
      }
      response.destroy();
      // Node reads headers as Latin-1, but servers write this one as UTF-8.
      url = new URL(Buffer.from(headers.location, "latin1").toString(), url);
      if (!request.guard && url.origin !== request.url.origin) {
        throw new Error(`It redirects to ${url.origin}. If that is right, put it in the config.`);
      }
    }
    throw new Error(`Gave up after ${MOST_REDIRECTS} redirects. Try another address.`);
  });
}

/** Runs `work` under the time limit, and rewords network errors for the model. */
export async function withTimeout<Result>(
  { host }: URL,
  { limits, signal }: Bounds,
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const deadline = AbortSignal.timeout(Math.min(limits.web_seconds * 1000, LONGEST_TIMER));
  try {
    signal.throwIfAborted();
    return await work(AbortSignal.any([signal, deadline]));
  } catch (error) {
    if (signal.aborted) throw new Error("Stopped by the user.");
    if (deadline.aborted) {
      throw new Error(`${host} took more than ${count(limits.web_seconds, "second")}. Try later.`);
    }
    if (!errorCode(error)) throw error;
    throw new Error(`Could not read from ${host}: ${rootCause(error)}. Check the address.`);
  }
}

async function send({ url, headers, json, guard }: Request, signal: AbortSignal) {
  const options: RequestOptions = {
    method: json ? "POST" : "GET",
    headers: {
      "user-agent": `Mozilla/5.0 (compatible; ${NAME})`,
      "accept-encoding": "gzip, deflate, br",
      ...(json && { "content-type": "application/json" }),
      ...headers,
    },
    signal,
    ...(guard && (await guarded(url, guard, signal))),
  };
  return await new Promise<IncomingMessage>((resolve, reject) => {
    const client = url.protocol === "https:" ? https : http;
    const outgoing = client.request(url, options, resolve).on("error", reject);
    // A server that answers "101 Switching Protocols" causes neither a response nor an error.
    outgoing.on("close", () => reject(new Error(`${url.host} sent no page. Check the address.`)));
    outgoing.end(json && JSON.stringify(json));
  });
}

/** Checks the host's IP addresses and pins the connection to them, to prevent DNS rebinding. */
async function guarded(url: URL, guard: Guard, signal: AbortSignal): Promise<RequestOptions> {
  let addresses: LookupAddress[] = [];
  let failure: Error | null = null;
  try {
    addresses = await guard(url, signal);
  } catch (error) {
    // Where all traffic goes through a proxy, often only the proxy can look up public names.
    const isUnknown = error instanceof Error && Object(error).syscall === "getaddrinfo";
    if (!isUnknown || !proxyEnv() || INTERNAL_NAME.test(url.hostname)) throw error;
    failure = error;
  }
  const { Agent } = url.protocol === "https:" ? https : http;
  return {
    // A shared agent could reuse a socket, and so skip the lookup.
    agent: new Agent({ proxyEnv: proxyEnv() }),
    lookup(_name, { all }, done) {
      const [first] = addresses;
      // Answer asynchronously: Node cannot handle a connection error until `lookup` has returned.
      setImmediate(() => done(failure, all || !first ? addresses : first.address, first?.family));
    },
  };
}
