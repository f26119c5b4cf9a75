// Finds extensions, and loads the code that runs them only if there is one. Until then, each hook
// here passes everything straight on. A `/reload` may find the first.

import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Options } from "../../cli/arguments.ts";
import type { Change } from "../../core/changes.ts";
import type { Log, SessionStore } from "../../core/session-store.ts";
import { resolvePath } from "../../lib/paths.ts";
import { realPath } from "../../lib/real-path.ts";
import { secretsIn } from "../../lib/secrets.ts";
import { count } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { App } from "../app.ts";
import { entryFiles } from "./find.ts";
import { type Embedder, frontOf } from "./front.ts";
import type { Running } from "./index.ts";
import type { Front, Parts } from "./parts.ts";

const KINDS = ["skills", "prompts", "themes"] as const;

interface Given extends Parts {
  /** From packages and `-e`. Those that are `needed` stop the start if they fail. */
  resources: Record<"extensions" | (typeof KINDS)[number], string[]> & { needed?: string[] };
  trustedProject?: string;
  secrets: Front["secrets"];
}

type Started = Pick<
  App,
  "engine" | "config" | "resources" | "inbox" | "project" | "secretsOf" | "sessions" | "folders"
>;

export interface Added {
  embedder?: Embedder;
  /** The app is built only to look at its sessions, so no extension is run. */
  looksOnly?: boolean;
}

export type Extensions = ReturnType<typeof lazyExtensions>;

export function lazyExtensions(options: Options, terminal: Terminal, added: Added) {
  const { workspace } = options;
  const { warn } = terminal.screen;
  const isWanted = ["chat", "server"].includes(options.command) && !added.looksOnly;
  /** What packages and extensions bring. These lists are changed in place. */
  const brought: Record<(typeof KINDS)[number], string[]> = { skills: [], prompts: [], themes: [] };
  let given: Given | undefined;
  let running: Running | undefined;

  /** Loads the host too, if there is anything for it to run. */
  async function filesIn(paths: string[]): Promise<string[]> {
    const skip = (path: string, problem: string) =>
      warn(`The extension ${path} is not used. ${problem}`);
    const files = isWanted ? entryFiles(paths, skip) : [];
    if (files.length === 0 || running) return files;
    const secrets: Front["secrets"] = (session) =>
      given?.secrets(session) ?? secretsIn(terminal.host.env);
    const front = { ...frontOf(options, terminal, added.embedder), secrets };
    const host = await import("./index.ts");
    running = host.running(front, parts, join(workspace, ".state", "compiled"));
    return files;
  }

  function parts(): Given {
    if (given) return given;
    throw new Error("That cannot be done until Brine has started.");
  }

  function fromPackages({ resources }: Given): string[] {
    return options.findsExtensions ? resources.extensions : (resources.needed ?? []);
  }

  function folders(): string[] {
    if (!options.findsExtensions) return [];
    const project = given?.trustedProject && join(given.trustedProject, ".brine", "extensions");
    return [join(workspace, "extensions"), project || []].flat().filter((path) => existsSync(path));
  }

  async function discover(reason: "startup" | "reload"): Promise<void> {
    const found = await running?.discover(reason);
    for (const kind of KINDS) {
      brought[kind].splice(0, Infinity, ...parts().resources[kind], ...(found?.[kind] ?? []));
    }
  }

  /** Only the user's own extensions have a say: the workspace's, and files that `-e` names. */
  async function decideTrust(folder: string) {
    const named = options.extensions.map((path) => resolvePath(options.typedIn, path));
    const isFile = (path: string) =>
      /\.[cm]?[jt]s$/.test(path) && existsSync(path) && statSync(path).isFile();
    const needed = named.filter(isFile).map(realPath);
    const files = await filesIn([...folders(), ...needed]);
    await running?.load(files, needed);
    return await running?.decideTrust(folder);
  }

  async function start(app: Started): Promise<void> {
    const { engine } = app;
    const all: Given = {
      config: app.config,
      resources: app.resources,
      inbox: app.inbox,
      now: options.now,
      trustedProject: app.project.trusted,
      secrets: app.secretsOf,
      sessions: app.sessions,
      sessionFolder: app.folders.history_path,
      isSaved: options.session !== false,
      builtIn: engine.builtIn(),
      systemPrompt: (session, sender) =>
        engine.hooks().prompt(session, engine.toolsFor(session, sender), sender),
    };
    given = all;
    const files = await filesIn([...folders(), ...fromPackages(all)]);
    await running?.load(files, all.resources.needed?.map(realPath));
    await discover("startup");
  }

  async function reload(session: Session, { sender, signal }: Caller): Promise<string> {
    const files = await filesIn([...folders(), ...fromPackages(parts())]);
    if (!running) return "";
    const { failed, kept } = await running.reload(files);
    await discover("reload");
    await running.enter(session, sender, "reload", signal);
    const old = kept > 0 ? `, and ${kept} of those will go on as before` : "";
    const trouble = failed > 0 ? `; ${failed} failed${old}` : "";
    return `${count(files.length - failed, "extension")} loaded${trouble}.`;
  }

  function watched(inner: Log): Log {
    const log: Log = {
      ...inner,
      append: (entry) =>
        running?.append(log, entry, () => inner.append(entry)) ?? inner.append(entry),
      close: () => running?.close(log).finally(() => inner.close()) ?? inner.close(),
    };
    return log;
  }

  const guard: Feature = {
    addedBy: "extension",
    stages: { wrapTool: "rewrite" },
    wrapTool: (next) => (call, context) => (running?.guard.wrapTool(next) ?? next)(call, context),
  };
  const feature: Feature = {
    addedBy: "extension",
    stages: { prompt: "extensions", wrapTool: "extensions", wrapModel: "extensions" },
    wrapSend: (next) => running?.wrapSend(next) ?? next,
    wrapCommand: (next) => running?.wrapCommand(next) ?? next,
    moreTools: () => running?.feature.moreTools() ?? [],
    commands: () => running?.feature.commands() ?? [],
    prompt: (session, tools) => running?.feature.prompt(session, tools) ?? [],
    wrapTool: (next) => (call, context) => (running?.feature.wrapTool(next) ?? next)(call, context),
    wrapModel: (next, turn) => running?.feature.wrapModel(next, turn) ?? next,
    observe: (event, session) => running?.feature.observe(event, session),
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
    // For a front end that opens a session, or leaves one, with no command.
    commands: () => feature.commands?.() ?? [],
    enter: async (session: Session, signal?: AbortSignal) =>
      await running?.enter(session, TERMINAL, "startup", signal),
    before: async (session: Session, change: Change) => await running?.before(session, change),
    move: async (from: Session, to: Session) => await running?.move(from, to, TERMINAL),
  };
}
