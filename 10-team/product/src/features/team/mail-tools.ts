// The mail tools. A letter's type can also change what its recipient may do.
import * as z from "zod";
import { defineTool } from "../../../../src/core/tool.ts";
import { count } from "../../lib/text.ts";
import { forTeam } from "./board-tools.ts";
import { type Mail, writerOf } from "./mail.ts";
import { activeMember, LEAD, nameOf, type Team, type Teams } from "./store.ts";

const TYPES = ["message", "plan", "approve_plan", "reject_plan", "shutdown"] as const;

export function mailTools(teams: Teams, mail: Mail, startWorker: () => Promise<void>) {
  function recipients(team: Team, from: string, to: string): string[] {
    if (to === from) throw new Error("That is you.");
    if (to !== "all") return [to === LEAD ? LEAD : activeMember(team, to).name];
    const active = team.members.filter(({ state }) => state === "active").map(({ name }) => name);
    const others = [LEAD, ...active].filter((name) => name !== from);
    if (others.length === 0)
      throw new Error("Nobody is at work. Start a teammate with team_spawn.");
    return others;
  }

  function applyType(team: Team, from: string, to: string, type: (typeof TYPES)[number]): void {
    if (type === "message") return;
    if (type === "plan" && to !== LEAD) throw new Error("A plan goes to the lead.");
    if (type !== "plan" && from !== LEAD) throw new Error(`Only the lead can send ${type}.`);
    const member = activeMember(team, type === "plan" ? from : to);
    if (type === "plan") member.plan = "proposed";
    else if (type === "shutdown")
      Object.assign(member, { state: "stopping", note: "been shut down" });
    else if (member.plan !== "proposed")
      throw new Error(`${to} has no plan waiting for an answer.`);
    else member.plan = type === "approve_plan" ? undefined : "required";
  }

  const send = defineTool({
    name: "team_send",
    effect: "sends",
    description: 'Mail a teammate, "lead" or "all".',
    input: z.strictObject({
      to: z.string(),
      content: z.string().max(50_000),
      type: z.enum(TYPES).optional(),
    }),
    offeredTo: forTeam,
    async run({ to, content, type = "message" }, context) {
      const sender = writerOf(context);
      const known = teams.of(context);
      // A shutdown ends a chain of mail, so the hop limit does not apply to it.
      if (type !== "shutdown") await mail.checkChain(known, sender);
      const { team, names } = await teams.change(known, async (team) => {
        const names = recipients(team, nameOf(sender), to.toLowerCase());
        for (const name of names) applyType(team, nameOf(sender), name, type);
        await startWorker();
        return { team, names };
      });
      const post = type === "shutdown" ? mail.notify : mail.send;
      for (const name of names) await post(team, sender, { to: name, content, type });
      return `Sent to ${names.join(", ")}.`;
    },
  });

  const read = defineTool({
    name: "team_read_inbox",
    polls: true,
    description: "Get your unread mail. It also comes by itself.",
    input: z.strictObject({}),
    offeredTo: forTeam,
    async run(_input, context) {
      // A letter must be stored as a message before it leaves the queue, so only count them here.
      const { length } = await mail.unread(teams.of(context), nameOf(context.sender));
      if (length === 0) return "There is none. End your turn, and mail will wake you.";
      return `${count(length, "letter")} unread. Any not shown below will come when you end your turn.`;
    },
  });

  return [send, read];
}
