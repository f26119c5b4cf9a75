// The rules for a teammate's turns: its prompt, its limits, and forwarding its answers to the lead.
// Compaction, retries, permissions and budgets apply to it as to any session.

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

/** Still allowed while a teammate awaits approval of its plan, or is shutting down. */
const MAIL_TOOLS = ["team_send", "team_read_inbox"];

export type Members = ReturnType<typeof members>;

export function members(teams: Teams, mail: Mail, trees: Worktrees) {
  /** Reads the current roster. Finds nothing for a teammate's subagent. */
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
      // The team's file is damaged, and may yet be repaired. The teammate's own turn reports it.
      return undefined;
    }
  }

  /** Stops a teammate. Returns a report of the tasks, work and mail that it leaves. */
  async function retire(known: Team, name: string, note: string): Promise<string> {
    return await teams.change(known, async (team) => {
      const member = team.members.find((each) => each.name === name);
      if (!member) return "";
      Object.assign(member, { state: "stopped", note, plan: undefined });
      const held = heldBy(team, name).map(({ story, task }) => `${story.id}/${task.id}`);
      const unread = await mail.take(team, name);
      const report = [
        `${name} has ${note}.`,
        held.length > 0 && `It still has ${held.join(", ")}.`,
        await removeWorktree(team, member, held.length > 0),
        unread.length > 0 && `It never read:\n${unread.join("\n")}`,
      ];
      return report.filter(Boolean).join(" ");
    });
  }

  async function removeWorktree(team: Team, member: Member, isNeeded: boolean): Promise<string> {
    const tree = member.worktree;
    if (!tree) return "";
    const removed = !isNeeded && (await trees(team.cwd).remove(tree).catch(describeError));
    if (removed !== true)
      return `Its work is kept in ${tree.folder}, on ${tree.branch}. ${removed || ""}`.trim();
    member.worktree = undefined;
    return "";
  }

  /** Mails a teammate's final answer, or its error, to the lead. */
  async function output({ job, text, failed, outside }: Answer): Promise<string> {
    const from = { ...job.data.from, hops: job.data.message.hops ?? 0, outsideIn: () => outside };
    if (kindOf(from) !== "teammate") return text;
    const { team, member } = find(from) ?? {};
    if (!team || !member || member.state === "stopped") return "";

    const isOutOfTurns = failed && text.endsWith(outOfTurns(member));
    const isLeaving =
      member.state === "stopping" && (await mail.unread(team, member.name)).length === 0;
    const note = isOutOfTurns ? `used its ${count(member.max_turns, "turn")}` : (member.note ?? "");
    const letter = { to: LEAD, type: failed ? "error" : "report", id: `${job.id}:last` };
    if (!isOutOfTurns)
      await mail.notify(team, from, { ...letter, content: text || "(It said nothing.)" });
    if (isOutOfTurns || isLeaving) {
      // The notice quotes the teammate's unread mail, so it inherits any outside text in that mail.
      const unread = (await mail.unread(team, member.name)).map(({ data }) => data.message.outside);
      const writer = { ...from, outsideIn: () => outside ?? unread.find(Boolean) };
      const content = await retire(team, member.name, note);
      await mail.notify(team, writer, { to: LEAD, id: `${job.id}:gone`, content });
    }
    return "";
  }

  const feature: Feature = {
    stages: { prompt: "delegation", wrapTool: "refuse", wrapModel: "cancel", output: "forward" },
    prompt: (_session, _tools, sender) => (kindOf(sender) === "teammate" ? [ADVICE] : []),
    output,
    whyCancelled,

    async dismiss(helper) {
      const found = find(helper);
      if (found) await retire(found.team, found.member.name, "been stopped");
    },

    wrapTool: (next) => async (call, context) => {
      const { member } = find(context.sender) ?? {};
      const isHarmless = call.tool.readOnly || MAIL_TOOLS.includes(call.tool.name);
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

    // Turns are counted over the whole session, so waking a teammate again gives it no more.
    wrapModel:
      (next, { sender, session }) =>
      async (request, stream) => {
        if (kindOf(sender) !== "teammate") return await next(request, stream);
        const { member } = find(sender) ?? {};
        if (!member || member.state === "stopped")
          throw new Error("This teammate has been stopped.");
        const replies = session.messages.filter((each) => each.role === "assistant" && !each.limit);
        if (replies.length >= member.max_turns) throw new Error(outOfTurns(member));
        return await next(request, stream);
      },
  };
  return { feature, retire };
}

function outOfTurns({ name, max_turns }: Member): string {
  return `${name} has used its ${count(max_turns, "turn")}.`;
}
