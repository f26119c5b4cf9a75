// Finds extensions, and loads runtime.ts only if there is one. Until then, each hook here does
// nothing. A /reload may find the first extension.

import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Options } from "../../cli/arguments.ts";
import type { Change } from "../../core/changes.ts";
import type { Log, SessionStore } from "../../core/session-store.ts";
import { NAME } from "../../lib/name.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isFile } from "../../lib/plain-file.ts";
import { realPath } from "../../lib/real-path.ts";
import { secretsIn } from "../../lib/secrets.ts";
import { count } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { App } from "../app.ts";
import { entryFiles } from "./find.ts";
import { type Embedder, frontOf } from "./front.ts";
import type { Runtime } from "./runtime.ts";

const KINDS = ["skills", "prompts", "themes"] as const;

export interface Added {
  embedder?: Embedder;
  /** The app is built only to read its sessions, so no extension is loaded. */
  looksOnly?: boolean;
}

export type Extensions = ReturnType<typeof lazyExtensions>;

export function lazyExtensions(options: Options, terminal: Terminal, added: Added) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const isWanted = ["chat", "server"].includes(options.command) && !added.looksOnly;
  /** The paths that packages and extensions add. These lists are changed in place. */
  const brought: Record<(typeof KINDS)[number], string[]> = { skills: [], prompts: [], themes: [] };
  let started: App | undefined;
  let runtime: Runtime | undefined;

  function app(): App {
    if (started) return started;
    throw new Error(`That cannot be done until ${NAME} has started.`);
  }

  /** The entry files in the extension folders and in `more`. Loads the runtime if there are any. */
  async function find(more: string[]): Promise<string[]> {
    if (!isWanted) return [];
    const trusted = started?.project.trusted;
    const parents = trusted ? [workspace, join(trusted, ".brine")] : [workspace];
    const folders = options.findsExtensions ? parents.map((each) => join(each, "extensions")) : [];
    const skip = (path: string, problem: string) =>
      warn(`The extension ${path} is not used. ${problem}`);
    const files = entryFiles([...folders.filter((path) => existsSync(path)), ...more], skip);
    if (files.length === 0 || runtime) return files;

    const secrets = (session?: Session) =>
      started?.secretsOf(session) ?? secretsIn(terminal.host.env);
    const front = frontOf(options, terminal, secrets, added.embedder);
    const { createRuntime } = await import("./runtime.ts");
    runtime = createRuntime(front, app, join(workspace, ".state", "compiled"));
    return files;
  }

  function fromPackages(): string[] {
    const { extensions, needed = [] } = app().resources;
    return options.findsExtensions ? extensions : needed;
  }

  async function discover(reason: "startup" | "reload"): Promise<void> {
    const found = await runtime?.discover(reason);
    for (const kind of KINDS) {
      brought[kind].splice(0, Infinity, ...app().resources[kind], ...(found?.[kind] ?? []));
    }
  }

  /** Only the user's own extensions may decide: the workspace's, and files that `-e` names. */
  async function decideTrust(folder: string) {
    const named = options.extensions.map((path) => resolvePath(options.typedIn, path));
    const isScript = (path: string) => /\.[cm]?[jt]s$/.test(path) && isFile(path);
    const needed = named.filter(isScript).map(realPath);
    const files = await find(needed);
    await runtime?.load(files, needed);
    return await runtime?.decideTrust(folder);
  }

  async function start(built: App): Promise<void> {
    started = built;
    const files = await find(fromPackages());
    await runtime?.load(files, built.resources.needed?.map(realPath));
    await discover("startup");
  }

  async function reload(session: Session, { sender, signal }: Caller): Promise<string> {
    const files = await find(fromPackages());
    if (!runtime) return "";
    const { failed, kept } = await runtime.reload(files);
    await discover("reload");
    await runtime.enter(session, sender, "reload", signal);
    const old = kept > 0 ? `, and ${kept} of those will go on as before` : "";
    const trouble = failed > 0 ? `; ${failed} failed${old}` : "";
    return `${count(files.length - failed, "extension")} loaded${trouble}.`;
  }

  /** Tells extensions of each entry that is added to a session, and of the session's end. */
  function watched(inner: Log): Log {
    const log: Log = {
      ...inner,
      append: (entry) =>
        runtime?.append(log, entry, () => inner.append(entry)) ?? inner.append(entry),
      close: () => runtime?.close(log).finally(() => inner.close()) ?? inner.close(),
    };
    return log;
  }

  const guard: Feature = {
    addedBy: "extension",
    stages: { wrapTool: "rewrite" },
    wrapTool: (next) => (call, context) => (runtime?.guardCall(next) ?? next)(call, context),
  };
  const feature: Feature = {
    addedBy: "extension",
    stages: { prompt: "extensions", wrapTool: "extensions", wrapModel: "extensions" },
    wrapSend: (next) => runtime?.wrapSend(next) ?? next,
    wrapCommand: (next) => runtime?.wrapCommand(next) ?? next,
    moreTools: () => runtime?.tools() ?? [],
    commands: () => runtime?.commands() ?? [],
    prompt: (_session, tools) => runtime?.guidelines(tools) ?? [],
    wrapTool: (next) => (call, context) => (runtime?.patchResult(next) ?? next)(call, context),
    wrapModel: (next, turn) => runtime?.wrapModel(next, turn) ?? next,
    rewritesReplies: () => runtime?.rewritesReplies() ?? false,
    observe: (event, session) => runtime?.observe(event, session),
  };

  return {
    features: [guard, feature],
    brought,
    decideTrust,
    start,
    reload,
    watching: (store: SessionStore): SessionStore => ({
      ...store,
      create: async (contents) => watched(await store.create(contents)),
      open: async (id) => watched(await store.open(id)),
    }),
    // For a front end that opens or leaves a session without a slash command.
    commands: () => runtime?.commands() ?? [],
    enter: async (session: Session, signal?: AbortSignal) =>
      await runtime?.enter(session, TERMINAL, "startup", signal),
    before: async (session: Session, change: Change) => await runtime?.before(session, change),
    move: async (from: Session, to: Session) => await runtime?.move(from, to, TERMINAL),
  };
}
