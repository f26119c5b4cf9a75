// Defends against prompt injection. `recorder` notes when a session takes in outside text. `guard`
// then requires consent for any call that could send text out, or instruct a later turn.

import { existsSync } from "node:fs";
import { join, parse, relative } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import { textOf } from "../../../../src/core/messages.ts";
import type { Tool, ToolCall, ToolContext, ToolResult } from "../../../../src/core/tool.ts";
import { noteTools } from "../../core/addresses.ts";
import { fileUse, isInReach, type ShowsPaths } from "../../core/file-use.ts";
import { outsideSource, recordOutside, withOutside } from "../../core/outside.ts";
import { isMentioned } from "../../core/own-words.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { App } from "../app.ts";
import { outsideCommand } from "./command.ts";
import {
  instructionFolders,
  instructsLater,
  missingFolders,
  outsideAmong,
  outsideAt,
  outsideNamedIn,
} from "./files.ts";

import { fileMarks } from "./marks.ts";

/** Only a search's or a command's output shows which files it has read. */
function readsManyFiles({ name, fileAccess }: Tool): boolean {
  return fileAccess === "search" || fileAccess === "list" || /^(bash|check_background)$/.test(name);
}

export function outsideText(app: App): Feature[] {
  const { workspace, cwd, reach } = app;
  const marks = fileMarks(workspace);

  function whyAsk(call: ToolCall, context: ToolContext) {
    const use = fileUse(call, context);
    if (use && !isInReach(use, context, reach)) return undefined;
    const { cwd } = context.session;
    if (use?.access === "write" && instructsLater(use, cwd, instructionFolders(app))) {
      return "This file would instruct later turns.";
    }
    const isShown = context.sender.group && (use?.access === "read" || use?.access === "search");
    if (isShown && !isMentioned(parse(relative(realPath(cwd), use.path)).name, context)) {
      return "Nobody asked for this file by name, and the whole group sees the answer.";
    }
    return call.tool.afterOutsideText?.(call.input, context);
  }

  const guard: Feature = {
    stages: { wrapTool: "outside" },
    wrapTool: (next) => async (call, context) => {
      const source = outsideSource(context);
      const found = source && whyAsk(call, context);
      const why = typeof found === "string" ? { reason: found } : found;
      if (!source || !(why || call.concern || call.tool.asks)) return await next(call, context);
      const held = `This session holds outside text, from ${source}, which may be steering the agent.`;
      const reason = [call.concern?.reason, why?.reason, held].filter(Boolean).join(" ");
      // Consent that was given for the chat before the text came in does not cover this kind.
      const kind = [call.concern?.kind, "outside text"].filter(Boolean).join(", ");
      return await next({ ...call, concern: { ...call.concern, ...why, kind, reason } }, context);
    },
  };

  /** Marks a file before it is written, so that no crash leaves it unmarked. */
  async function writeMarked(
    real: string,
    { session, sender }: ToolContext,
    write: () => Promise<ToolResult>,
  ) {
    const own = realPath(session.cwd);
    // A helper's file may later be merged into the main working folder, so mark that path too.
    const withMerged = (path: string) =>
      sender.delegate && isInside(own, path)
        ? [path, join(realPath(cwd), relative(own, path))]
        : [path];
    const folders = missingFolders(real);
    const added = [real, ...folders].flatMap(withMerged).filter((path) => !marks.all().has(path));
    for (const path of added) marks.set(path, true);
    return await write().catch((error) => {
      // A write that fails may have made its folders first.
      const made = folders.filter((folder) => existsSync(folder)).flatMap(withMerged);
      for (const path of added) if (!made.includes(path)) marks.set(path, false);
      throw error;
    });
  }

  const recorder: Feature = {
    stages: { wrapTool: "record", input: "outside" },
    commands: () => [outsideCommand(marks)],

    wrapModel(next, { session, tools }) {
      noteTools(session, tools);
      return next;
    },
    // Records before the call runs, since even its error may quote what it has read.
    wrapTool: (next) => async (call, context) => {
      const { id, tool, input } = call;
      const { session } = context;
      const use = fileUse(call, context);
      // A call with a concern has had consent, and so the owner has seen what it writes.
      const isUnseenWrite = use?.access === "write" && !call.concern;
      if (isUnseenWrite && outsideSource(context) && isInReach(use, context, reach)) {
        return await writeMarked(use.real, context, () => next(call, context));
      }
      const read =
        use && use.access !== "write" ? outsideAt(use.real, session.cwd, marks) : undefined;
      const known = tool.outside?.(input, context) ?? read;
      if (known) await recordOutside(session, known, id);

      if (known?.relayed || !readsManyFiles(tool)) return await next(call, context);
      const shown = new Set<string>();
      const watched: ShowsPaths = { ...context, onShown: (path) => shown.add(path) };
      const result = await next(call, watched);
      // Even in a folder of received files, a search may show one that the model wrote.
      const text = `${use ? "" : JSON.stringify(input)}\n${textOf(result)}`;
      const named =
        outsideAmong(shown, marks) ?? (!known && outsideNamedIn(text, session.cwd, marks));
      if (named) await recordOutside(session, named, id);
      return result;
    },

    input(message, session) {
      const attached = message.content.flatMap((block) => {
        const name = block.type === "text" && /^<file name="(.*)">\n/.exec(block.text)?.[1];
        return name ? name.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code)) : [];
      });
      const reports = message.notes?.filter((note) => note.startsWith("<finished-job")) ?? [];
      return [
        ...attached.map((name) =>
          outsideAt(realPath(resolvePath(session.cwd, name)), session.cwd, marks),
        ),
        ...reports.map((note) => outsideNamedIn(note, session.cwd, marks)),
      ].reduce(withOutside, message);
    },
  };

  return [guard, recorder];
}
