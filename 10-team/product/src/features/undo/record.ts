// Records what tools change, for /undo. The code that does so is loaded when it is first needed.
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Entry } from "../../../../src/core/entries.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { ToolCall, ToolContext } from "../../../../src/core/tool.ts";
import type { Replacement } from "../../base/files/save.ts";
import { HOUR } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import type { InTurn } from "../../lib/in-turn.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { authors } from "./authors.ts";
import { undoCommands } from "./commands.ts";
import type { Engine } from "./engine.ts";
import type { StoreOptions } from "./store.ts";

interface Options extends StoreOptions {
  /** Where it keeps everything. Without one, a temporary folder lasts as long as the process. */
  folder?: string;
  /** The lock that is held while files are changed. */
  inTurn: InTurn;
  /** Whether a call may change files by means of its own, as most calls of `bash` may. */
  isCommand(call: ToolCall): Promise<boolean>;
  isRecorded(context: ToolContext): boolean;
  entriesOf(session: string): Promise<Entry[]>;
  secretsOf(session: Session): string[];
  tell(text: string, to: Sender): Promise<void>;
}

export function undo(options: Options): Feature {
  const { settings, secretsOf } = options;
  const { observe, authorOf } = authors(options.entriesOf);
  const problems = new Set<string>();
  let temporary: string | undefined;
  let started: Promise<Engine> | undefined;
  let prunedAt = Number.NEGATIVE_INFINITY;

  async function start(): Promise<Engine> {
    const { startEngine } = await import("./engine.ts");
    if (options.folder) return await startEngine(options.folder, options);
    temporary ??= realPath(mkdtempSync(join(tmpdir(), "brine-undo-")));
    const root = temporary;
    function hiding() {
      const isHidden = options.hiding();
      return (path: string) => isInside(root, path) || isHidden(path);
    }
    return await startEngine(root, { ...options, hiding });
  }

  function engine(): Promise<Engine> {
    started ??= start().catch((error) => {
      started = undefined;
      throw error;
    });
    return started;
  }

  /** If undo itself fails, as on a full disk, the person is told and the work goes on. */
  async function orTell<Result>({ sender }: ToolContext, work: () => Promise<Result>) {
    try {
      return await work();
    } catch (error) {
      const cause = sender.group ? "" : ` ${describeError(error)}`;
      const text = `Changes cannot be recorded for /undo.${cause}`;
      const key = `${sender.conversation} ${text}`;
      if (!problems.has(key)) await options.tell(text, sender).catch(() => {});
      problems.add(key);
      return undefined;
    }
  }

  const isOn = (context: ToolContext) => settings.enabled && options.isRecorded(context);

  async function beforeSave(replacement: Replacement, context: ToolContext): Promise<void> {
    if (!isOn(context)) return;
    await orTell(context, async () => {
      await (await engine()).recordSave(
        replacement,
        await authorOf(context),
        secretsOf(context.session),
      );
    });
  }

  async function watch(background: boolean, context: ToolContext) {
    const { sender, session, signal } = context;
    const [{ watch, isNews }, author] = [await engine(), await authorOf(context)];
    const { gap, end } = await watch(author, background, secretsOf(session), signal);
    if (gap && !sender.schedule && isNews(`${author.conversation} ${author.folder} ${gap}`)) {
      await options.tell(
        `/undo covers write and edit here, but not shell commands: ${gap}.`,
        sender,
      );
    }
    return end;
  }

  const commands = undoCommands(async (session, caller, act) => {
    if (!settings.enabled) throw new Error("Undo is off. Set undo.enabled to true to use it.");
    const request = { session, caller, secrets: secretsOf(session) };
    return await options.inTurn(async () => await act(await engine(), request));
  });

  return {
    stages: { wrapTool: "snapshot" },
    beforeSave,
    commands: () => commands,
    observe,

    wrapTool: (next) => async (call, context) => {
      const isWatched = !call.tool.readOnly && isOn(context) && (await options.isCommand(call));
      if (!isWatched) return await next(call, context);
      const background = call.tool.name === "bash" && Object(call.input).background === true;
      const end = await orTell(context, () => watch(background, context));
      try {
        if (context.signal.aborted) throw new Error("Not run: the user stopped this turn.");
        return await next(call, context);
      } finally {
        if (end) await orTell(context, end);
      }
    },

    // A server may change nothing for weeks, and old copies must still go.
    async tick() {
      const time = options.now().getTime();
      if (Math.abs(time - prunedAt) < 6 * HOUR) return;
      prunedAt = time;
      if (options.folder && existsSync(options.folder)) (await engine()).prune();
    },

    async stop() {
      (await started?.catch(() => undefined))?.stop();
      if (temporary) rmSync(temporary, { recursive: true, force: true });
    },
  };
}
