// `--watch`: runs the stages again whenever the learner saves.

import { emitKeypressEvents } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { messageOf } from "../steps/errors.ts";
import { type Context, type Result, runCopy } from "./commands.ts";
import { readSource } from "./definition.ts";
import { copyFolderOf } from "./working-copy.ts";

/** Polling sees every way in which an editor may save, and a copy that `--reset` has replaced. */
const POLL_MS = 250;

export async function watch(context: Context, notes: string[], hint: boolean): Promise<never> {
  const hasKeys = process.stdin.isTTY;
  const keys = hasKeys ? "Enter runs again, and q quits." : "Ctrl-C quits.";
  let result: Result | undefined;
  let seen: string | undefined;

  function show(options: { hint?: boolean }): void {
    const paragraphs = result?.render({ ...options, hintKey: hasKeys ? "h" : undefined }) ?? [];
    console.clear();
    const footer = context.chalk.dim(`Watching for changes. ${keys}`);
    console.log([...notes, ...paragraphs, footer].join("\n\n"));
  }

  if (hasKeys) {
    emitKeypressEvents(process.stdin.setRawMode(true));
    process.stdin.on("keypress", (_, { name, ctrl }) => {
      if (name === "q" || (ctrl && ["c", "d"].includes(name))) process.exit();
      if (name === "h" && result) show({ hint: true });
      if (name === "return") seen = undefined;
    });
  }

  for (; ; await setTimeout(POLL_MS)) {
    const now = snapshot(context);
    if (now === seen) continue;
    if (result) notes = [];
    seen = now;
    result = undefined;
    console.log(context.chalk.dim("Running…"));
    result = await runCopy(context).catch((error) => {
      return { succeeded: false, render: () => [messageOf(error)] };
    });
    process.exitCode = result.succeeded ? 0 : 1;
    show({ hint });
    hint = false;
  }
}

function snapshot({ step }: Context): string {
  try {
    return JSON.stringify(readSource(copyFolderOf(step)));
  } catch (error) {
    return messageOf(error); // A file was replaced as it was being read.
  }
}
