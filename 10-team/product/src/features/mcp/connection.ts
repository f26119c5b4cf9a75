// One connection to one server, from the handshake until it is closed or lost.

import {
  Client,
  InsufficientScopeError,
  ProtocolError,
  SdkHttpError,
} from "@modelcontextprotocol/client";
import * as z from "zod";
import { errorCode, rootCause } from "../../lib/errors.ts";
import { ownVersion } from "../../lib/installation.ts";
import { NAME } from "../../lib/name.ts";
import { count } from "../../lib/text.ts";
import type { Listed } from "./definitions.ts";
import { NotRunError, SessionExpiredError } from "./errors.ts";
import type { Entry } from "./settings.ts";
import { askForLogin, type Credentials, storedCredentials } from "./tokens.ts";
import { MOST_PAGES, toolLister } from "./tool-list.ts";
import { type Host, overHttp, overStdio } from "./transports.ts";

/** The most lines that a server may send between one request and the next. */
const MOST_LINES = 20_000;
const PING_MS = 2000;
/** Errors which mean that the request never reached the server. */
const UNREACHABLE = /\b(ECONNREFUSED|ENOTFOUND|EAI_AGAIN)\b/;

const answer = z.object({
  content: z.array(z.unknown()).default([]),
  structuredContent: z.unknown().optional(),
  isError: z.boolean().nullish(),
});

export type Answer = z.infer<typeof answer>;
export type Connection = Omit<ReturnType<typeof connection>, "open">;

interface ConnectOptions {
  /** Replaces the stored login. */
  credentials?: Credentials;
  /** Called before each attempt starts, so that the caller can close the connection at any time. */
  opening?(connection: Connection): void;
  /** The server's list of tools may have changed. */
  changed?(): void;
  logged?(text: string): void;
  warn?(text: string): void;
  /** Called only if the connection had opened. */
  lost?(reason: string): void;
}

/**
 * Tries the 2026 handshake (`auto`) and the older one (`legacy`). A local program gets the older
 * one first, because some old servers exit or hang on a first request that they do not know.
 */
export async function connect(entry: Entry, host: Host, options: ConnectOptions) {
  async function attempt(mode: "auto" | "legacy"): Promise<Connection> {
    const made = connection(entry, host, options, mode);
    options.opening?.(made);
    await made.open();
    return made;
  }
  return await attempt(entry.url ? "auto" : "legacy").catch((error) => {
    const { cause } = error;
    const wantsOther = entry.url
      ? errorCode(cause) === "ERA_NEGOTIATION_FAILED"
      : cause instanceof ProtocolError;
    if (!wantsOther) throw error;
    return attempt(entry.url ? "legacy" : "auto");
  });
}

function connection(entry: Entry, host: Host, options: ConnectOptions, mode: "auto" | "legacy") {
  const logger = {
    warn: (text: unknown) => options.warn?.(String(text).replace("[mcp-sdk] ", "")),
    debug() {},
  };
  const client = new Client(
    { name: "brine", version: ownVersion() },
    { versionNegotiation: { mode }, listMaxPages: MOST_PAGES, logger },
  );
  const timeout = entry.timeout_seconds * 1000;
  const tooSlow = `it did not answer within timeout_seconds (${entry.timeout_seconds})`;
  const closed = new AbortController();
  const calls = new Set<Promise<unknown>>();
  let traffic = { bytes: 0, lines: 0 };
  let closing: Promise<void> | undefined;
  let isOpen = false;

  const isModern = () => client.getProtocolEra() === "modern";
  const changed = () => void (closed.signal.aborted || options.changed?.());
  client.setNotificationHandler("notifications/tools/list_changed", changed);
  const lister = toolLister(client, { timeout, changed, warn: (text) => options.warn?.(text) });

  function close(reason = "it was disconnected"): Promise<void> {
    closed.abort(new Error(reason));
    lister.stop();
    closing ??= transport.close().catch(() => {});
    return closing;
  }

  /** Closes the connection once the calls in progress have ended. */
  async function retire(): Promise<void> {
    isOpen = false;
    await Promise.allSettled(calls);
    await close();
  }

  function lost(reason: string): void {
    if (closed.signal.aborted) return;
    void close(reason);
    if (isOpen) options.lost?.(reason);
  }

  function received(bytes: number, lines = 0): boolean {
    traffic = { bytes: traffic.bytes + bytes, lines: traffic.lines + lines };
    if (traffic.bytes > host.limits.request_bytes) lost("it sent more than limits.request_bytes");
    if (traffic.lines > MOST_LINES)
      lost(`it flooded ${NAME} with over ${count(MOST_LINES, "line")}`);
    return !closed.signal.aborted;
  }

  const logged = (text: string) => options.logged?.(text);
  const watcher = { received, lost, logged, notificationsEnded: changed };
  const credentials = entry.usesOauth
    ? (options.credentials ?? storedCredentials(entry, host.logins))
    : undefined;
  const transport = entry.url
    ? overHttp(entry, watcher, credentials)
    : overStdio(entry, host, watcher);

  /** An error whose message is for the user, and whose class says whether the request had an effect. */
  async function explained(cause: unknown): Promise<Error> {
    if (closed.signal.aborted) return new Error(rootCause(closed.signal.reason));
    if (errorCode(cause) === "REQUEST_TIMEOUT") return new Error(tooSlow);
    if (cause instanceof NotRunError) return cause;
    const status = cause instanceof SdkHttpError ? cause.status : undefined;
    const scope = cause instanceof InsufficientScopeError ? cause.requiredScope : undefined;
    if (credentials && (status === 401 || cause instanceof InsufficientScopeError)) {
      return new NotRunError(await askForLogin(entry, host.logins, scope));
    }
    if (status === 401 || status === 403 || cause instanceof InsufficientScopeError) {
      const advice = credentials?.token() ? "the account's rights" : "its headers";
      return new NotRunError(`it answered HTTP ${status ?? 403}, so check ${advice}`);
    }
    if (await hasExpired(cause)) return new SessionExpiredError("it has ended the session");
    const reason = status ? `it answered HTTP ${status}` : rootCause(cause);
    return new (UNREACHABLE.test(reason) ? NotRunError : Error)(reason, { cause });
  }

  /** An expired session should be a 404. Many servers send 400, which counts if a ping gets it too. */
  async function hasExpired(error: unknown): Promise<boolean> {
    if (!(error instanceof SdkHttpError) || !transport.sessionId) return false;
    if (error.status === 404) return true;
    if (error.status !== 400 || !/session|not initialized/i.test(error.message)) return false;
    return await ping().then(
      () => false,
      (again) => again instanceof SdkHttpError && again.status === 400,
    );
  }

  function ping(): Promise<unknown> {
    const bounds = { timeout: Math.min(timeout, PING_MS), signal: closed.signal };
    return isModern() ? client.discover(bounds) : client.ping(bounds);
  }

  async function open(): Promise<void> {
    // The library's timeout covers only requests, and one step of the handshake is not a request.
    const timer = setTimeout(() => lost(tooSlow), timeout);
    try {
      await client.connect(transport, { timeout, signal: closed.signal });
      closed.signal.throwIfAborted();
      isOpen = true;
    } catch (cause) {
      throw await explained(cause).finally(close);
    } finally {
      clearTimeout(timer);
    }
  }

  async function listTools(): Promise<unknown[]> {
    traffic = { bytes: 0, lines: 0 };
    if (!client.getServerCapabilities()?.tools) return [];
    const signal = AbortSignal.any([closed.signal, AbortSignal.timeout(Math.ceil(timeout))]);
    try {
      return await (isModern() ? lister.listModern(signal) : lister.listLegacy(signal));
    } catch (cause) {
      throw await explained(cause);
    }
  }

  async function send({ name, inputSchema }: Listed, input: unknown, stop: AbortSignal) {
    traffic = { bytes: 0, lines: 0 };
    const params = { name, arguments: Object(input) };
    const bounds = { timeout, signal: AbortSignal.any([stop, closed.signal]) };
    if (!isModern()) return await client.request({ method: "tools/call", params }, answer, bounds);
    // The library needs the input schema to copy arguments into headers. The output schema is left
    // out, so that the result of a call that has run is never rejected.
    const toolDefinition = { name, inputSchema: { ...inputSchema, type: "object" as const } };
    return answer.parse(await client.callTool(params, { ...bounds, toolDefinition }));
  }

  /** Sends the call once. A call that fails may still have run, unless the error is a `NotRunError`. */
  async function call(tool: Listed, input: unknown, stop: AbortSignal): Promise<Answer> {
    const sent = send(tool, input, stop).catch(async (cause): Promise<Answer> => {
      stop.throwIfAborted();
      if (cause instanceof ProtocolError) {
        return { content: [{ type: "text", text: cause.message }], isError: true };
      }
      const error = await explained(cause);
      if (error instanceof NotRunError) throw error;
      // Disconnect only if a ping fails too, as that loses the server's state and its other calls.
      await ping().catch((failure) => {
        if (!(failure instanceof ProtocolError)) lost(error.message);
      });
      throw error;
    });
    calls.add(sent);
    return await sent.finally(() => calls.delete(sent));
  }

  const version = () => client.getNegotiatedProtocolVersion();
  return { open, listTools, call, version, retire, close };
}
