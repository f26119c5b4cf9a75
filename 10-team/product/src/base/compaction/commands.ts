// /compact and /context, and the summary that /tree can bring back from a branch.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Session } from "../../../../src/core/session.ts";
import { contextOf } from "../../core/branch-context.ts";
import { windowOf } from "../../core/catalogue.ts";
import type { Engine } from "../../engine/index.ts";
import { buildRequest } from "../../engine/request.ts";
import { columns } from "../../lib/columns.ts";
import { compact } from "./compact.ts";
import { cutWithin, type Settings, thresholdOf } from "./index.ts";
import { partsOf } from "./parts.ts";
import { sizeOf } from "./size.ts";
import { summarise } from "./summarise.ts";

const BAR = { cells: 30, marks: [..."█▓▒#=·"] };

export function compactionCommands(settings: Settings, turnFor: Engine["turnFor"]): Feature {
  const compactNow: Command = {
    name: "compact",
    usage: "[focus]",
    description: "Summarise the older part of the chat now",
    role: "user",
    async execute(focus, session, caller) {
      const turn = turnFor(session, caller);
      const cut = cutWithin(turn, thresholdOf(session.llm, settings), settings);
      if (!cut) return "There is too little to compact.";
      return { failed: !(await compact(cut, turn, "manual", focus)) };
    },
  };

  const context: Command = {
    name: "context",
    description: "Show what fills the model's window",
    readOnly: true,
    role: "user",
    async execute(_args, session, caller) {
      const turn = turnFor(session, caller);
      const request = buildRequest(turn);
      const size = sizeOf(request, turn.session);
      const threshold = thresholdOf(request.llm, settings);
      const share = `${Math.round((100 * size) / threshold)}% of the ${figure(threshold)}`;
      const when = settings.enabled ? "at which it is compacted" : "threshold (compaction is off)";
      const heading = `${figure(size)} tokens: ${share} ${when}. The window is ${figure(windowOf(request.llm))}.`;
      return `${heading}\n${chart(partsOf(request), size, threshold)}`;
    },
  };

  return { commands: () => [compactNow, context] };
}

/** The parts are estimates, so they are scaled to add up to the size that is known. */
function chart(parts: [string, number][], size: number, full: number): string {
  const scale = size / parts.reduce((sum, [, tokens]) => sum + tokens, 0);
  let bar = "";
  let soFar = 0;
  const rows = parts.map(([name, estimated], index): [string, string] => {
    const mark = BAR.marks[index] ?? " ";
    soFar += estimated * scale;
    bar = bar.padEnd(Math.round((BAR.cells * soFar) / Math.max(size, full)), mark);
    return [`${mark} ${name}`, figure(estimated * scale)];
  });
  return `[${bar.padEnd(BAR.cells, BAR.marks.at(-1))}]\n${columns(rows)}`;
}

const figure = (tokens: number) => Math.round(tokens).toLocaleString("en");

/** Summarises what the current branch has that the branch to `leafId` has not. */
export function branchSummariser(turnFor: Engine["turnFor"]) {
  return async (session: Session, leafId: string | null, caller: Caller, focus?: string) => {
    const shared = new Set(session.branch(leafId).map(({ id }) => id));
    const turn = turnFor(session, caller);
    const left = contextOf(turn.session.view().entries.filter(({ id }) => !shared.has(id)));
    const messages = left.map(({ message }) => message);
    return await summarise(messages, turn, focus);
  };
}
