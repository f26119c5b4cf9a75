// Loads and runs extensions. This file and its imports load only once an extension is found.

import type { Entry } from "../../../../src/core/entries.ts";
import type { AgentEvent } from "../../../../src/core/events.ts";
import type { Turn } from "../../../../src/core/loop.ts";
import type { Model } from "../../../../src/core/model.ts";
import { type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { RunTool, Tool } from "../../../../src/core/tool.ts";
import type { Change } from "../../core/changes.ts";
import type { Log } from "../../core/session-store.ts";
import type { Execute } from "../../engine/command-registry.ts";
import type { Send } from "../../engine/turn.ts";
import { describeError } from "../../lib/errors.ts";
import { resolvePath } from "../../lib/paths.ts";
import type { App } from "../app.ts";
import { guardCall, guidelinesOf, patchResult, toolsOf } from "./calls.ts";
import { beforeHook } from "./changes.ts";
import { commandsOf, wrapCommand } from "./commands.ts";
import { afterStoring, beforeStoring } from "./entries.ts";
import type { Front } from "./front.ts";
import { type Extension, Host, type Scope } from "./host.ts";
import { loadExtension } from "./load.ts";
import { wrapModel } from "./requests.ts";
import { withTimeout } from "./timeouts.ts";
import { observe, wrapSend } from "./turns.ts";

const DISCOVERY_SECONDS = 10;

type Start = "startup" | "reload";
export type Runtime = ReturnType<typeof createRuntime>;

export function createRuntime(front: Front, app: () => App, cache: string | false) {
  const host = new Host(front, app);
  const { sessions } = host;
  /** Each file is tried once, until the next reload. */
  const tried = new Map<string, Promise<Extension>>();
  const noSession = (signal: AbortSignal): Scope => ({ sender: TERMINAL, ui: front.ui(), signal });

  /** Returns the files that failed to load. If one of `needed` fails, throws instead. */
  async function load(files: string[], needed: string[] = []): Promise<string[]> {
    const loaded: Extension[] = [];
    const failed: string[] = [];
    for (const file of files) {
      const isNew = !tried.has(file);
      const loading = tried.get(file) ?? loadExtension(host, file, cache);
      tried.set(file, loading);
      try {
        loaded.push(await loading);
      } catch (cause) {
        const why = host.redacted(describeError(cause));
        if (needed.includes(file))
          throw new Error(`The extension ${file} failed to load. ${why}`, { cause });
        if (isNew) host.report(file, "load", cause);
        failed.push(file);
        // Keep the last good version: a typo in a guard must not leave the agent unguarded.
        loaded.push(...host.extensions.filter((earlier) => earlier.file === file));
      }
    }
    host.extensions = loaded;
    return failed;
  }

  /** Every open session ends and starts again, as the extensions see it. */
  async function reload(files: string[]) {
    const open = [...sessions.open.values()];
    await Promise.all(open.map(({ session }) => sessions.end(session.log, "reload")));
    tried.clear();
    const failed = await load(files);
    for (const { session } of open) sessions.restart(session.log);
    const kept = host.extensions.filter(({ file }) => failed.includes(file));
    return { failed: failed.length, kept: kept.length };
  }

  async function decideTrust(cwd: string) {
    let decided: { trusted: boolean; remember?: boolean } | undefined;
    const scope = noSession(new AbortController().signal);
    await host.emit("project_trust", scope, { cwd }, (result) => {
      if (!result || result.trusted === "undecided") return false;
      decided = { trusted: result.trusted === "yes", remember: result.remember };
      return true;
    });
    return decided;
  }

  async function discover(reason: Start) {
    const found = { skills: [] as string[], prompts: [] as string[], themes: [] as string[] };
    const { cwd } = front;
    const absolute = (paths: string[] = []) => paths.map((path) => resolvePath(cwd, path));
    await withTimeout(DISCOVERY_SECONDS, (signal) =>
      host.emit("resources_discover", noSession(signal), { cwd, reason }, (result) => {
        found.skills.push(...absolute(result?.skillPaths));
        found.prompts.push(...absolute(result?.promptPaths));
        found.themes.push(...absolute(result?.themePaths));
      }),
    ).catch(() => {});
    return found;
  }

  return {
    load,
    toolNames: () => host.extensions.flatMap(({ tools }) => [...tools.keys()]),
    reload,
    decideTrust,
    discover,
    rewritesReplies: () => host.handles("message_end"),
    tools: () => toolsOf(host),
    commands: () => commandsOf(host),
    guidelines: (tools: Tool[]) => guidelinesOf(host, tools),
    guardCall: (next: RunTool) => guardCall(host, next),
    patchResult: (next: RunTool) => patchResult(host, next),
    wrapModel: (next: Model, turn: Omit<Turn, "model">) => wrapModel(host, next, turn),
    observe: (event: AgentEvent, session: Session) => observe(host, event, session),
    move: (from: Session, to: Session, sender: Sender) => sessions.move(from, to, sender),
    async before(session: Session, change: Change) {
      const scope = sessions.open.get(session.log);
      if (scope) await beforeHook(host, scope)(change);
    },
    wrapSend: (next: Send) => wrapSend(host, next),
    wrapCommand: (next: Execute) => wrapCommand(host, next),
    close: (log: Log) => sessions.end(log, "quit"),
    async append(log: Log, entry: Entry, store: () => Promise<void>) {
      await beforeStoring(host, log, entry);
      await store();
      afterStoring(host, log, entry);
    },
    async enter(session: Session, sender: Sender, reason: Start, stopped?: AbortSignal) {
      sessions.start(session, sender, { reason });
      const signal = AbortSignal.any([sessions.of(session).closing.signal, stopped ?? []].flat());
      await sessions.settle({ session, sender, signal });
    },
  };
}
