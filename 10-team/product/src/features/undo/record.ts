// Records what tools change, for /undo. The code that does so is loaded when it is first needed.

import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import { placeOf, type Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { ToolCall, ToolContext } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { fileLock } from "../../base/files/lock.ts";
import type { Replacement } from "../../base/files/save.ts";
import { kindOf } from "../../core/origins.ts";
import { post } from "../../core/outbox.ts";
import { HOUR } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import { live } from "../../lib/live.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { authors } from "./authors.ts";
import { type Act, undoCommands } from "./commands.ts";
import type { Service } from "./service.ts";
import type { Settings } from "./settings.ts";

const BUTTONS = [
  { label: "Diff", line: "/diff" },
  { label: "Undo", line: "/undo" },
];

export function undo(app: App<{ undo: Settings }>): Feature {
  const { options, workspace, terminal, limits, secretsOf, now } = app;
  const settings = live(() => app.config.undo);
  /** With --no-session there is none, and a temporary folder lasts as long as the process. */
  const folder = options.session === false ? undefined : join(workspace, ".state", "undo");
  const worktrees = () => realPath(join(workspace, ".worktrees"));
  const withFileLock = fileLock(workspace);
  const { observe, authorOf } = authors(app.sessionStore);
  const problems = new Set<string>();
  let temporary: string | undefined;
  let started: Promise<Service> | undefined;
  let prunedAt = Number.NEGATIVE_INFINITY;

  function hiding() {
    const [isPrivate, trees] = [app.reach.hiding(), worktrees()];
    return (path: string) => path === trees || path === temporary || isPrivate(path);
  }

  async function start(): Promise<Service> {
    const { startService } = await import("./service.ts");
    const root = folder ?? temporary ?? realPath(mkdtempSync(join(tmpdir(), "brine-undo-")));
    if (!folder) temporary = root;
    // Its git runs outside the sandbox, so it must not be one that a command has put on PATH.
    const place = { cwd: app.cwd, env: terminal.host.env };
    const env = (await app.engine.hooks().all("sandbox")[0]?.trustedEnv(place)) ?? place.env;
    return await startService(root, { settings, limits, env, hiding, now });
  }

  function service(): Promise<Service> {
    started ??= start().catch((error) => {
      started = undefined;
      throw error;
    });
    return started;
  }

  async function warn(text: string, sender: Sender): Promise<void> {
    const to = options.command === "server" && placeOf(sender);
    if (to) await post(app.outbox, to, { text });
    else terminal.screen.note(text, "warning");
  }

  /** If recording fails, as on a full disk, the person is warned once and the tool still runs. */
  async function orWarn<Result>({ sender }: ToolContext, work: () => Promise<Result>) {
    try {
      return await work();
    } catch (error) {
      const cause = sender.group ? "" : ` ${describeError(error)}`;
      const text = `Changes cannot be recorded for /undo.${cause}`;
      const key = `${sender.conversation} ${text}`;
      if (!problems.has(key)) await warn(text, sender).catch(() => {});
      problems.add(key);
      return undefined;
    }
  }

  function isOn({ sender, session }: ToolContext): boolean {
    // After `-p --no-session`, nobody could undo.
    if (!settings.enabled || (!folder && options.print)) return false;
    // Work in a git worktree is on its own branch, and does not touch the user's files.
    return !(kindOf(sender) === "teammate" && isInside(worktrees(), realPath(session.cwd)));
  }

  /** Whether a call may change files without `beforeSave`, as most calls of `bash` may. */
  async function isCommand({ tool, input }: ToolCall): Promise<boolean> {
    if (app.engine.isAdded(tool.name)) return true;
    return (await tool.changesFiles?.(input)) ?? tool.asks ?? false;
  }

  async function beforeSave(replacement: Replacement, context: ToolContext): Promise<void> {
    if (!isOn(context)) return;
    await orWarn(context, async () => {
      const { recordSave } = await service();
      await recordSave(replacement, await authorOf(context), secretsOf(context.session));
    });
  }

  async function watch(background: boolean, context: ToolContext) {
    const { sender, session, signal } = context;
    const [{ watch, isFirstTime }, author] = [await service(), await authorOf(context)];
    const { gap, end } = await watch(author, background, secretsOf(session), signal);
    if (gap && !sender.schedule && isFirstTime(`${author.conversation} ${author.folder} ${gap}`))
      await warn(`/undo covers write and edit here, but not shell commands: ${gap}.`, sender);
    return end;
  }

  async function run(session: Session, caller: Caller, act: Act): Promise<string> {
    if (!settings.enabled) throw new Error("Undo is off. Set undo.enabled to true to use it.");
    const showTime = (time: number) => app.zones.show(time, caller.sender);
    const request = { session, caller, secrets: secretsOf(session), showTime };
    return await withFileLock(async () => await act(await service(), request));
  }
  const commands = undoCommands(run);

  async function undoableTurn(session: Session, caller: Caller) {
    if (!settings.enabled || !(started || (folder && existsSync(folder)))) return undefined;
    const opening = await run(session, caller, (service, request) =>
      service.openingOfLatest(request),
    );
    return opening ? { opening, buttons: BUTTONS } : undefined;
  }

  return {
    stages: { wrapTool: "snapshot" },
    beforeSave,
    commands: () => commands,
    observe,
    undoableTurn,

    wrapTool: (next) => async (call, context) => {
      const isWatched = !call.tool.readOnly && isOn(context) && (await isCommand(call));
      if (!isWatched) return await next(call, context);
      const background = call.tool.name === "bash" && Object(call.input).background === true;
      const end = await orWarn(context, () => watch(background, context));
      try {
        if (context.signal.aborted) throw new Error("Not run: the user stopped this turn.");
        return await next(call, context);
      } finally {
        if (end) await orWarn(context, end);
      }
    },

    // A server may change nothing for weeks, and old copies must still go.
    async tick() {
      const time = now().getTime();
      if (Math.abs(time - prunedAt) < 6 * HOUR) return;
      prunedAt = time;
      if (folder && existsSync(folder)) (await service()).prune();
    },

    async stop() {
      (await started?.catch(() => undefined))?.stop();
      if (temporary) rmSync(temporary, { recursive: true, force: true });
    },
  };
}
