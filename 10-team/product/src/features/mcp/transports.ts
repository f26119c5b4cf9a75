// The stdio and HTTP transports. Each counts what it receives, and says why a connection was lost.
import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import {
  ReadBuffer,
  StreamableHTTPClientTransport,
  serializeMessage,
  type Transport,
} from "@modelcontextprotocol/client";
import { DEFAULT_INHERITED_ENV_VARS } from "@modelcontextprotocol/client/stdio";
import type { Limits } from "../../config/limits.ts";
import type { Env } from "../../lib/env.ts";
import { rootCause } from "../../lib/errors.ts";
import { resolvePath } from "../../lib/paths.ts";
import { killGroup, spawnGroup } from "../../lib/process-group.ts";
import type { Logins } from "./logins.ts";
import type { Entry } from "./settings.ts";
import type { Credentials } from "./tokens.ts";
import { waitAtMost } from "./waiting.ts";

const INHERITED = [...DEFAULT_INHERITED_ENV_VARS, "LANG", "TMPDIR"];
const GRACE_MS = 1000;
/** The exit code of a shell that cannot find a program. */
const NOT_FOUND = 127;

export interface Watcher {
  /** Returns false once the server has sent too much. */
  received(bytes: number, lines?: number): boolean;
  logged(text: string): void;
  lost(reason: string): void;
  /** The server's notification stream has ended, so notifications may have been missed. */
  notificationsEnded(): void;
}

/** What a connection needs from Brine. */
export interface Host {
  workspace: string;
  env: Env;
  limits: Limits;
  logins: Logins;
}

/** The library's stdio transport would leave child processes running, and the server after `kill -9`. */
export function overStdio(entry: Entry, host: Host, watcher: Watcher): Transport {
  const buffer = new ReadBuffer({ maxBufferSize: host.limits.request_bytes });
  let child: ChildProcess | undefined;

  function read(chunk: Buffer): void {
    if (!watcher.received(chunk.length, chunk.toString("latin1").split("\n").length - 1)) return;
    try {
      buffer.append(chunk);
    } catch {
      watcher.lost("it sent a message over limits.request_bytes");
    }
    while (true) {
      try {
        const message = buffer.readMessage();
        if (!message) return;
        transport.onmessage?.(message);
      } catch {
        // Skip JSON that is not a protocol message, such as a log line.
      }
    }
  }

  const transport: Transport = {
    async start() {
      const cwd = resolvePath(host.workspace, entry.cwd ?? ".");
      if (!existsSync(cwd)) throw new Error(`its cwd, ${cwd}, does not exist`);
      const inherited = Object.fromEntries(INHERITED.map((name) => [name, host.env[name]]));
      const env = { ...inherited, ...entry.env };
      const started = spawnGroup([entry.command ?? "", ...entry.args], { cwd, env, talks: true });
      child = started;
      started.stdout?.on("data", read);
      started.stderr?.setEncoding("utf8").on("data", (text: string) => {
        if (watcher.received(text.length)) watcher.logged(text);
      });
      // Ignore a failed write to a server that has exited. The exit is reported below.
      started.stdin?.on("error", () => {});
      started.on("error", (error) => watcher.lost(error.message));
      // Kill the server's children, which would hold the pipes open and so delay `close`.
      started.on("exit", () => killGroup(started));
      started.on("close", (code, signal) => {
        if (code === NOT_FOUND) watcher.lost("its command was not found");
        else watcher.lost(`it ended with ${signal ?? `code ${code}`}`);
      });
      await once(started, "spawn");
    },

    async send(message) {
      child?.stdin?.write(serializeMessage(message));
    },

    async close() {
      const ending = child;
      child = undefined;
      transport.onclose?.();
      if (!ending) return;
      ending.stdin?.end();
      ending.stdout?.pause();
      ending.stderr?.pause();
      if (ending.exitCode === null && ending.signalCode === null) {
        const signal = AbortSignal.timeout(GRACE_MS);
        await once(ending, "exit", { signal }).catch(() => killGroup(ending));
      }
      for (const pipe of ending.stdio) pipe?.destroy();
    },
  };
  return transport;
}

export function overHttp(entry: Entry, watcher: Watcher, credentials?: Credentials): Transport {
  /** The token that each 401 response refused. Another call may have refreshed it since. */
  const refused = new WeakMap<Response, string | undefined>();

  async function watched(address: string | URL, init?: RequestInit): Promise<Response> {
    const sent = new Headers(init?.headers);
    const response = await fetch(address, init);
    if (response.status === 401) {
      await response.body?.cancel();
      const bare = new Response(null, response);
      refused.set(bare, sent.get("authorization")?.replace(/^Bearer /, ""));
      return bare;
    }
    if (!response.body) return response;
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(chunk, onward) {
        if (watcher.received(chunk.length)) onward.enqueue(chunk);
      },
    });
    const isAnswer = init?.method === "POST" && sent.get("mcp-method") !== "subscriptions/listen";
    const isNotifications = init?.method === "GET" && response.ok;
    response.body
      .pipeTo(counter.writable)
      .catch((error) => {
        // Otherwise a call whose answer was cut off would wait until its timeout.
        const wasCut = isAnswer && error instanceof TypeError;
        if (wasCut) watcher.lost(`its answer broke off: ${rootCause(error)}`);
      })
      .finally(() => isNotifications && watcher.notificationsEnded());
    return new Response(counter.readable, response);
  }

  const transport = new StreamableHTTPClientTransport(new URL(entry.url), {
    requestInit: { headers: entry.headers },
    fetch: watched,
    authProvider: credentials && {
      token: async () => credentials.token(),
      onUnauthorized: ({ response }) => credentials.renew(response, refused.get(response)),
    },
  });
  const close = transport.close.bind(transport);
  transport.close = async () => {
    await waitAtMost(GRACE_MS, transport.terminateSession());
    await close();
  };
  return transport;
}
