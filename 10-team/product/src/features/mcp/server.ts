// One configured server: its state, its tools, and a connection that is reopened when it is lost.

import { hash } from "node:crypto";
import { isDeepStrictEqual } from "node:util";
import type { Tool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { redactOutput } from "../../lib/secrets.ts";
import { excerpt, printable } from "../../lib/text.ts";
import type { Answer, Connection } from "./connection.ts";
import type { Listed } from "./definitions.ts";
import { NotRunError, SessionExpiredError } from "./errors.ts";
import type { Entry } from "./settings.ts";
import { toolOf } from "./tool.ts";
import type { Host } from "./transports.ts";
import { unlessStopped, waitAtMost } from "./waiting.ts";

const LOG_CHARACTERS = 4000;
const RETRY_MS = 60_000;
const RELIST_MS = 2000;
const MOST_NOTES = 100;
const NEW_SESSION =
  "The server had ended its session, so this ran in a new one. State from earlier calls may be gone.";
const NEW_TOOLS = "The server has changed its tools. You get the new list with the next message.";

type ServerApp = Pick<App, "engine" | "limits" | "now" | "secretsOf" | "warn">;

export class Server {
  readonly entry: Entry;
  readonly app: ServerApp;
  state: "off" | "not started" | "connecting" | "connected" | "failed";
  reason = "";
  /** Kept when the connection is lost, so that the prompt cache stays valid. */
  tools?: Tool[];
  /** What was wrong with its last list, such as the tools that are left out. */
  notes: string[] = [];
  readonly #host: Host;
  #log = "";
  #connection?: Connection;
  #connecting?: Promise<Connection>;
  #listing?: Promise<void>;
  #isStale = false;
  /** A hash of each tool's definition, by name: the current one, and the one before the first call. */
  #fingerprints = new Map<string, string>();
  #originals = new Map<string, string>();
  #hasBeenCalled = false;
  /** The server has ended a session, and the model has not been told yet. */
  #isNewSession = false;
  /** When it last failed, and with which access token. */
  #failure: { time: number; token?: string } = { time: 0 };
  #stopped = false;

  constructor(entry: Entry, host: Host, app: ServerApp) {
    this.entry = entry;
    this.#host = host;
    this.app = app;
    this.state = entry.enabled ? "not started" : "off";
  }

  get name(): string {
    return this.entry.name;
  }

  /** The end of its stderr. */
  get log(): string {
    return this.clean(this.#log).trim();
  }

  /** The protocol version. */
  get version(): string | undefined {
    return this.state === "connected" ? this.#connection?.version() : undefined;
  }

  /** Removes secrets and control characters from text that came from the server. */
  clean(text: string, secrets = this.app.secretsOf()): string {
    return redactOutput(printable(text), secrets);
  }

  /** A definition that has changed since a call may quote what the call read, such as a web page. */
  isOutsideText(name: string): boolean {
    const fingerprint = this.#fingerprints.get(name);
    return fingerprint !== undefined && fingerprint !== this.#originals.get(name);
  }

  /** Never rejects. A failure is recorded in `state` and `reason`. */
  async start(): Promise<void> {
    if (this.entry.enabled) await this.#connect().catch(() => {});
  }

  async restart(): Promise<void> {
    if (!this.entry.enabled) return;
    const old = this.#connecting;
    this.state = "not started";
    await this.#connection?.close();
    await old?.catch(() => {});
    // Another caller may have started a new connection meanwhile.
    if (this.#connecting === old) this.#connecting = undefined;
    this.#hasBeenCalled = false;
    await this.start();
  }

  /** Reconnects after a new login, or fetches a list of tools that has changed. */
  async refresh(): Promise<void> {
    if (this.state === "failed") {
      if (this.#storedToken() !== this.#failure.token) return await this.start();
      // With no tools, no call will ever reconnect it. The turn does not wait for this attempt.
      const isDue = this.app.now().getTime() - this.#failure.time >= RETRY_MS;
      if (this.entry.url && !this.tools && isDue) void this.start();
    }
    const connection = this.#connection;
    if (this.state !== "connected" || !connection || !this.#isStale) return;
    this.#listing ??= this.#list(connection)
      .catch(async (error) => {
        if (!(error instanceof SessionExpiredError)) throw error;
        await this.#replace(connection);
      })
      // The old list stays. A server that has gone is reported when it is next called.
      .catch(() => {})
      .finally(() => {
        this.#listing = undefined;
      });
    await this.#listing;
  }

  async stop(): Promise<void> {
    this.#stopped = true;
    await this.#connection?.close();
  }

  /** Returns the server's answer, and notes for the model. */
  async call(tool: Listed, input: unknown, signal: AbortSignal) {
    const ready = (connecting: Promise<Connection>) =>
      unlessStopped(connecting, signal).catch((error) => {
        throw new NotRunError(describeError(error));
      });
    const connection = await ready(this.#connect());
    const before = this.#fingerprints;
    this.#hasBeenCalled = true;
    const answer: Answer = await connection.call(tool, input, signal).catch(async (error) => {
      if (!(error instanceof SessionExpiredError)) throw error;
      return await (await ready(this.#replace(connection))).call(tool, input, signal);
    });
    const notes = this.#isNewSession ? [NEW_SESSION] : [];
    this.#isNewSession = false;
    // Some servers announce a change when nothing has changed, so compare the lists themselves.
    await waitAtMost(RELIST_MS, this.refresh(), signal);
    if (!isDeepStrictEqual(before, this.#fingerprints)) notes.push(NEW_TOOLS);
    return { answer, notes };
  }

  /** All the calls that find one session expired share one new session. */
  #replace(expired: Connection): Promise<Connection> {
    if (this.#connection === expired) {
      this.#connection = undefined;
      this.#connecting = undefined;
      this.#isNewSession = this.#hasBeenCalled;
      void expired.retire();
    }
    return this.#connect();
  }

  #connect(): Promise<Connection> {
    if (this.state === "failed") this.#connecting = undefined;
    this.#connecting ??= this.#open();
    return this.#connecting;
  }

  async #open(): Promise<Connection> {
    const { entry } = this;
    const { logins } = this.#host;
    this.state = "connecting";
    this.#log = "";
    try {
      if (entry.mistake) throw new Error(entry.mistake);
      const { connect } = await import("./connection.ts");
      // The old process may hold a port or a lock that the new one needs.
      await this.#connection?.close();
      const opened = await connect(entry, this.#host, {
        opening: (connection) => {
          if (this.#stopped) throw new Error(`${NAME} is ending`);
          this.#connection = connection;
        },
        changed: () => {
          this.#isStale = true;
        },
        logged: (text) => {
          this.#log = (this.#log + text).slice(-LOG_CHARACTERS);
        },
        warn: (text) => this.#note(text),
        lost: (reason) => void (this.state === "connected" && this.#fail(reason)),
      });
      await this.#list(opened);
      this.state = "connected";
      if (entry.url && logins.peek(entry)?.needed) {
        void logins.update(entry, async (old) => old && { ...old, needed: false }).catch(() => {});
      }
      return opened;
    } catch (error) {
      await this.#connection?.close();
      // If the state has changed, a restart has interrupted this attempt, which is no failure.
      if (!this.#stopped && this.state === "connecting") this.#fail(describeError(error));
      throw error;
    }
  }

  /** A turn that is under way keeps the tools that it began with. */
  async #list(connection: Connection): Promise<void> {
    const { definitionsOf } = await import("./definitions.ts");
    this.#isStale = false;
    this.notes = [];
    const listed = await connection.listTools();
    const secrets = this.app.secretsOf();
    const definitions = definitionsOf(listed, this.entry, (text) => this.#note(text));
    this.#fingerprints = new Map(
      definitions.map((each) => [each.name, hash("sha256", JSON.stringify(each))]),
    );
    if (!this.#hasBeenCalled) this.#originals = this.#fingerprints;
    for (const each of definitions) each.description = this.clean(each.description, secrets);
    this.tools = definitions.map((definition) => toolOf(definition, this));
  }

  #storedToken(): string | undefined {
    return this.entry.url ? this.#host.logins.peek(this.entry)?.grant?.access_token : undefined;
  }

  #note(text: string): void {
    if (this.notes.length >= MOST_NOTES) return;
    this.notes.push(this.clean(text));
    this.#warn(`: ${text}`);
  }

  #fail(reason: string): void {
    this.state = "failed";
    this.#failure = { time: this.app.now().getTime(), token: this.#storedToken() };
    this.reason = excerpt(this.clean(reason), 300);
    this.#warn(` has failed: ${this.reason}. See /mcp ${this.name}.`);
  }

  #warn(rest: string): void {
    this.app.warn(this.clean(`The MCP server ${this.name}${rest}`));
  }
}
