// Extensions as features. This file and all that it imports load only once an extension is found.

import type { Entry } from "../../../../src/core/entries.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { type Sender, TERMINAL } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Change } from "../../core/changes.ts";
import type { Log } from "../../core/session-store.ts";
import type { Execute } from "../../engine/command-registry.ts";
import type { Send } from "../../engine/turn.ts";
import { describeError } from "../../lib/errors.ts";
import { resolvePath } from "../../lib/paths.ts";
import { guardCall, guidelinesOf, patchResult, toolsOf } from "./calls.ts";
import { beforeIn } from "./changes.ts";
import { commandsOf, wrapCommand } from "./commands.ts";
import { afterStoring, beforeStoring } from "./entries.ts";
import { type Extension, Host, type Scope } from "./host.ts";
import { loadExtension } from "./load.ts";
import type { Front, Parts } from "./parts.ts";
import { within } from "./patience.ts";
import { wrapModel } from "./requests.ts";
import { observe, wrapSend } from "./turns.ts";

const DISCOVERY_SECONDS = 10;

export type Running = ReturnType<typeof running>;

export function running(front: Front, parts: () => Parts, cache: string | false) {
  const host = new Host(front, parts);
  const { visits } = host;
  /** Each file is tried once, until the next reload. */
  const tried = new Map<string, Promise<Extension>>();
  const outside = (signal: AbortSignal): Scope => ({ sender: TERMINAL, ui: front.ui(), signal });

  /** Returns those that failed. One that is `needed` throws instead. */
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
        const why = host.filtered(describeError(cause));
        if (needed.includes(file))
          throw new Error(`The extension ${file} failed to load. ${why}`, { cause });
        if (isNew) host.report(file, "load", cause);
        failed.push(file);
        // A slip in an edit to a guard must not leave the agent unguarded.
        loaded.push(...host.extensions.filter((earlier) => earlier.file === file));
      }
    }
    host.extensions = loaded;
    return failed;
  }

  /** Every open session ends and starts again, as the extensions see it. */
  async function reload(files: string[]) {
    const open = [...visits.open.values()];
    await Promise.all(open.map(({ session }) => visits.end(session.log, "reload")));
    tried.clear();
    const failed = await load(files);
    for (const { session } of open) visits.restart(session.log);
    const kept = host.extensions.filter(({ file }) => failed.includes(file));
    return { failed: failed.length, kept: kept.length };
  }

  async function decideTrust(cwd: string) {
    let decided: { trusted: boolean; remember?: boolean } | undefined;
    await host.emit(
      "project_trust",
      outside(new AbortController().signal),
      () => ({ cwd }),
      (result) => {
        if (!result || result.trusted === "undecided") return false;
        decided = { trusted: result.trusted === "yes", remember: result.remember };
        return true;
      },
    );
    return decided;
  }

  async function discover(reason: "startup" | "reload") {
    const found = { skills: [] as string[], prompts: [] as string[], themes: [] as string[] };
    const { cwd } = front;
    const absolute = (paths: string[] = []) => paths.map((path) => resolvePath(cwd, path));
    await within(DISCOVERY_SECONDS, (signal) =>
      host.emit(
        "resources_discover",
        outside(signal),
        () => ({ cwd, reason }),
        (result) => {
          found.skills.push(...absolute(result?.skillPaths));
          found.prompts.push(...absolute(result?.promptPaths));
          found.themes.push(...absolute(result?.themePaths));
        },
      ),
    ).catch(() => {});
    return found;
  }

  const guard = { wrapTool: (next) => guardCall(host, next) } satisfies Feature;
  const feature = {
    moreTools: () => toolsOf(host),
    commands: () => commandsOf(host),
    prompt: (_session, tools) => guidelinesOf(host, tools),
    wrapTool: (next) => patchResult(host, next),
    wrapModel: (next, turn) => wrapModel(host, next, turn),
    observe: (event, session) => observe(host, event, session),
  } satisfies Feature;

  return {
    load,
    toolNames: () => host.extensions.flatMap(({ tools }) => [...tools.keys()]),
    reload,
    decideTrust,
    discover,
    guard,
    feature,
    move: (from: Session, to: Session, sender: Sender) => visits.move(from, to, sender),
    async before(session: Session, change: Change) {
      const scope = visits.open.get(session.log);
      if (scope) await beforeIn(host, scope)(change);
    },
    wrapSend: (next: Send) => wrapSend(host, next),
    wrapCommand: (next: Execute) => wrapCommand(host, next),
    close: (log: Log) => visits.end(log, "quit"),
    async append(log: Log, entry: Entry, store: () => Promise<void>) {
      await beforeStoring(host, log, entry);
      await store();
      afterStoring(host, log, entry);
    },
    async enter(
      session: Session,
      sender: Sender,
      reason: "startup" | "reload",
      stopped?: AbortSignal,
    ) {
      visits.start(session, sender, { reason });
      const signal = AbortSignal.any([visits.of(session).closing.signal, stopped ?? []].flat());
      await visits.atRest({ session, sender, signal });
    },
  };
}
