// The commands that go back in a session: within it (/tree), or into a copy of it (/fork, /clone).

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Caller } from "../../../../src/core/loop.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Ui } from "../../../../src/core/tool.ts";
import { audienceOf } from "../../core/audience.ts";
import { copyOfBranch, labelsIn, moveLeaf, setLabel } from "../../core/session-tree.ts";
import { excerpt } from "../../lib/text.ts";
import type { branchSummariser } from "../compaction/commands.ts";
import type { Sessions } from "./index.ts";
import { drawTree, findPoint, type Point, pointsIn } from "./tree-view.ts";

const ROWS_SHOWN = 40;

type Summariser = ReturnType<typeof branchSummariser>;

export function treeCommands(sessions: Sessions, summariseLeft: Summariser): Feature {
  async function copy(old: Session, leafId: string | null): Promise<Session> {
    const entries = copyOfBranch(old.log.entries, leafId);
    return await sessions.create(old.agent.id, entries, old.id);
  }

  const tree: Command = {
    name: "tree",
    usage: "[n [summary]]",
    description: "Draw the session, go back to a message, or label one",
    readOnly: (args) => /^(all)?$/i.test(args),
    complete({ log }) {
      const labels = [...labelsIn(log.entries).values()].flatMap((label) => label ?? []);
      return ["all", "label", ...labels];
    },
    async execute(typed, session, caller) {
      const args = typed.replace(/ summary$/i, "");
      if (/^(all)?$/i.test(args))
        return drawTree(session, args ? Number.POSITIVE_INFINITY : ROWS_SHOWN);

      if (/^label$/i.test(args)) throw new Error("Write /tree label <n> <text>.");
      const [, target, label = ""] = /^label\s+(\S+)\s*(.*)/is.exec(args) ?? [];
      const point = findPoint(session, target ?? args);
      if (target) {
        await setLabel(session, point.entry.id, label);
        return label ? `Labelled ${point.number}.` : `Cleared the label of ${point.number}.`;
      }
      const { leafId, draft } = returnTo(point);
      // The summary comes first, so that nothing has moved if it fails.
      const wanted = args !== typed || (await offerSummary(session, leafId, caller));
      const targetId = point.entry.id;
      const given = await caller.before?.({ type: "tree", targetId, leafId, wantsSummary: wanted });
      const summary =
        wanted && (given?.summary ?? (await summariseLeft(session, leafId, caller, given?.focus)));
      const left = { fromId: session.leafId, audience: audienceOf(caller.sender) };
      if (summary) await session.add({ type: "branch_summary", summary, ...left }, leafId);
      else await moveLeaf(session, leafId);
      if (given?.label) await setLabel(session, targetId, given.label);
      const where = `${draft === undefined ? "after" : "before"} ${point.number}`;
      return { draft, text: `Back to just ${where}. The rest stays in /tree.` };
    },
  };

  const fork: Command = {
    name: "fork",
    usage: "[n]",
    description: "Go back to a message, in a new session",
    async execute(args, old, { ui, before }) {
      const point = args ? findPoint(old, args) : await pickQuestion(old, ui);
      if (!point) return {};
      const { leafId, draft } = returnTo(point);
      const position = draft === undefined ? "at" : "before";
      await before?.({ type: "fork", entryId: point.entry.id, position });
      const session = await copy(old, leafId);
      return { session, draft, text: `This is a fork, at ${point.number}.` };
    },
  };

  const clone: Command = {
    name: "clone",
    description: "Go on from here, in a copy of this session",
    alone: true,
    async execute(_args, old, { before }) {
      await before?.({ type: "fork", entryId: old.leafId, position: "at" });
      return { session: await copy(old, old.leafId), text: "This is a copy of the session." };
    },
  };

  return { commands: () => [tree, fork, clone] };
}

/** Asks only when enough is being left behind to be worth a call to the model. */
async function offerSummary(session: Session, leafId: string | null, { ui, signal }: Caller) {
  const kept = new Set(session.branch(leafId));
  const left = session.branch().filter((entry) => entry.type === "message" && !kept.has(entry));
  if (!ui || left.length < 4) return false;
  const choice = await ui.select("Take a summary of what you are leaving?", ["yes", "no"], signal);
  if (signal.aborted) throw new Error("Stopped.");
  return choice === 0;
}

/** Going back to a user's message returns to just before it, and offers its text as a draft. */
function returnTo({ entry, text }: Point): { leafId: string | null; draft?: string } {
  return entry.message.role === "user"
    ? { leafId: entry.parentId, draft: text }
    : { leafId: entry.id };
}

/** Asks which of the user's messages to fork before. With nobody to ask, takes the latest. */
async function pickQuestion(session: Session, ui?: Ui): Promise<Point | undefined> {
  const onBranch = new Set(session.branch());
  const questions = pointsIn(session)
    .filter(({ entry }) => onBranch.has(entry) && entry.message.role === "user")
    .reverse();
  if (questions.length === 0) throw new Error("There is no message to go back to yet.");
  const lines = questions.map(({ number, text }) => `${number}  ${excerpt(text, 70)}`);
  const picked = ui ? await ui.pick("Fork before which message?", lines) : 0;
  return picked === undefined ? undefined : questions[picked];
}
