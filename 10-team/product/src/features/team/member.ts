// What makes a session a teammate's: its part of the prompt, its limits, and where its last words go.
// All else that it has (compaction, retries, permissions, budgets) it has by being a session.

import type { Feature } from "../../../../src/core/feature.ts";
import type { Answer } from "../../../../src/core/inbox.ts";
import type { Origin } from "../../../../src/core/sender.ts";
import { kindOf } from "../../core/origins.ts";
import { describeError } from "../../lib/errors.ts";
import { count } from "../../lib/text.ts";
import type { Mail } from "./mail.ts";
import { heldBy, LEAD, type Member, type Team, type Teams } from "./store.ts";
import type { Worktrees } from "./worktrees.ts";

const ADVICE =
  "## Team\n\nYou are a teammate, and get your work by mail from the lead. If there is a board, claim " +
  "one ready task, do it, check it, and hand it in with task_submit, which also commits. When you " +
  "have finished, or are stuck or waiting, end your turn with a few lines: they go to the lead, and " +
  "mail will wake you. Do not send thanks or acknowledgements. If you are told to shut down, say where things stand.";

/** What a teammate may still do while it may change nothing. */
const ALWAYS = ["team_send", "team_read_inbox"];

export type Members = ReturnType<typeof members>;

export function members(teams: Teams, mail: Mail, trees: Worktrees) {
  /** From the roster as it is now. A subagent of a teammate's has no entry of its own. */
  function find(from: Origin) {
    const team = from.delegate?.member && teams.read(from.delegate.member.team);
    const member = team?.members.find((each) => each.from.conversation === from.conversation);
    return team && member && { team, member };
  }

  /** A teammate's subagents work in its conversation, whose key is `team:<id>:<name>:<run>`. */
  function whyCancelled({ delegate, conversation }: Origin): string | undefined {
    const [, id, name] = (delegate && /^team:(\w+):([^:]+):/.exec(conversation)) ?? [];
    if (!id) return undefined;
    try {
      const member = teams.read(id)?.members.find(({ from }) => from.conversation === conversation);
      if (member && member.state !== "stopped") return undefined;
      return `The teammate ${name} has ${member?.note ?? "been stopped"}.`;
    } catch {
      // The team's file is damaged. Its teammates' turns report that, and it may yet be mended.
      return undefined;
    }
  }

  /** Returns what is left behind. */
  async function retire(known: Team, name: string, note: string): Promise<string> {
    return await teams.change(known, async (team) => {
      const member = team.members.find((each) => each.name === name);
      if (!member) return "";
      Object.assign(member, { state: "stopped", note, plan: undefined });
      const held = heldBy(team, name).map(({ story, task }) => `${story.id}/${task.id}`);
      const unread = await mail.take(team, name);
      return [
        `${name} has ${note}.`,
        held.length > 0 && `It still has ${held.join(", ")}.`,
        await tidy(member, held.length > 0),
        unread.length > 0 && `It never read:\n${unread.join("\n")}`,
      ]
        .filter(Boolean)
        .join(" ");
    });
  }

  async function tidy(member: Member, isNeeded: boolean): Promise<string> {
    const tree = member.worktree;
    if (!tree) return "";
    const removed = !isNeeded && (await trees.remove(tree).catch(describeError));
    if (removed !== true)
      return `Its work is kept in ${tree.folder}, on ${tree.branch}. ${removed || ""}`.trim();
    member.worktree = undefined;
    return "";
  }

  /** Whether it ends with a report, in plain text or in an error, the lead hears of it. */
  async function output({ job, text, failed, outside }: Answer): Promise<string> {
    const from = { ...job.data.from, hops: job.data.message.hops ?? 0, outsideIn: () => outside };
    if (kindOf(from) !== "teammate") return text;
    const { team, member } = find(from) ?? {};
    if (!team || !member || member.state === "stopped") return "";

    const isSpent = failed && text.endsWith(spent(member));
    const isLeaving =
      member.state === "stopping" && (await mail.unread(team, member.name)).length === 0;
    const note = isSpent ? `used its ${count(member.max_turns, "turn")}` : (member.note ?? "");
    const letter = { to: LEAD, type: failed ? "error" : "report", id: `${job.id}:last` };
    if (!isSpent)
      await mail.notify(team, from, { ...letter, content: text || "(It said nothing.)" });
    if (isSpent || isLeaving) {
      // The letter quotes the mail that the teammate never read.
      const unread = (await mail.unread(team, member.name)).map(({ data }) => data.message.outside);
      await mail.notify(
        team,
        { ...from, outsideIn: () => outside ?? unread.find(Boolean) },
        {
          to: LEAD,
          id: `${job.id}:gone`,
          content: await retire(team, member.name, note),
        },
      );
    }
    return "";
  }

  const feature: Feature = {
    prompt: (_session, _tools, sender) => (kindOf(sender) === "teammate" ? [ADVICE] : []),
    output,
    whyCancelled,
  };

  const guard: Feature = {
    wrapTool: (next) => async (call, context) => {
      const { member } = find(context.sender) ?? {};
      const isHarmless = call.tool.readOnly || ALWAYS.includes(call.tool.name);
      if (whyCancelled(context.sender)) throw new Error("Not run: you have been stopped.");
      if (member?.plan && !isHarmless) {
        throw new Error(
          "Not run: the lead has not approved a plan. Send one with team_send, and end your turn.",
        );
      }
      if (member?.state === "stopping" && !isHarmless && call.tool.name !== "task_submit") {
        throw new Error("Not run: you have been told to shut down.");
      }
      return await next(call, context);
    },

    // Counted over its whole session, so that to be woken again is no way to get more.
    wrapModel:
      (next, { sender, session }) =>
      async (request, stream) => {
        if (kindOf(sender) !== "teammate") return await next(request, stream);
        const { member } = find(sender) ?? {};
        if (!member || member.state === "stopped")
          throw new Error("This teammate has been stopped.");
        const used = session.messages.filter(
          (each) => each.role === "assistant" && !each.limit,
        ).length;
        if (used >= member.max_turns) throw new Error(spent(member));
        return await next(request, stream);
      },
  };
  return { feature, guard, retire };
}

function spent({ name, max_turns }: Member): string {
  return `${name} has used its ${count(max_turns, "turn")}.`;
}
