// /team, /inbox and /board, and the tool that shows the team to the model.
import * as z from "zod";
import type { Command } from "../../../../src/core/command.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import { columns } from "../../lib/columns.ts";
import { count } from "../../lib/text.ts";
import type { Activity } from "./activity.ts";
import { forTeam } from "./board-tools.ts";
import { boardText } from "./board-view.ts";
import type { Mail } from "./mail.ts";
import type { Members } from "./member.ts";
import type { Personas } from "./personas.ts";
import { heldBy, LEAD, memberNamed, type Team, type Teams } from "./store.ts";

interface Options {
  teams: Teams;
  mail: Mail;
  personas: Personas;
  activity: Activity;
  retire: Members["retire"];
}

export function teamCommands({ teams, mail, personas, activity, retire }: Options) {
  async function roster(team: Team): Promise<string> {
    const rows: [string, string][] = [];
    for (const member of team.members) {
      const { name, state, note, plan, worktree } = member;
      const unread = (await mail.unread(team, name)).length;
      const facts = [
        state === "stopped" ? `has ${note}` : ((await activity.of(member))?.text ?? "idle"),
        plan === "proposed" && "its plan awaits the lead",
        ...heldBy(team, name).map(({ story, task }) => `${story.id}/${task.id} ${task.status}`),
        unread > 0 && `${count(unread, "letter")} unread`,
        worktree && `in ${worktree.folder}`,
      ];
      rows.push([name, facts.filter(Boolean).join("; ")]);
    }
    const listed = (title: string, items: [string, string][]) =>
      items.length > 0 ? `${title}\n${columns(items)}` : [];
    const models = personas
      .models()
      .map(({ id, description }): [string, string] => [id, description]);
    const parts = [
      columns(rows) || "There are no teammates.",
      listed("Personas:", personas.list(team.agent)),
      listed("Models:", models),
    ];
    return parts.flat().join("\n\n");
  }

  const status = defineTool({
    name: "team_status",
    description: "Show teammates, personas and models.",
    input: z.strictObject({}),
    readOnly: true,
    offeredTo: forTeam,
    run: (_input, context) => roster(teams.of(context)),
  });

  const commands: Command[] = [
    {
      name: "team",
      usage: "[stop [name]]",
      description: "Show what each teammate is doing, or stop them",
      readOnly: (args) => !args,
      complete: () => ["stop"],
      async execute(args, session, { sender }) {
        const team = teams.of({ sender, session });
        if (!args) return await roster(team);
        const [whole, name] = /^stop(?:\s+(\S+))?$/i.exec(args) ?? [];
        if (!whole) throw new Error("Write /team, /team stop, or /team stop and a name.");
        const said: string[] = [];
        // Includes stopped teammates with a worktree, which may have become removable.
        const chosen = name
          ? [memberNamed(team, name)]
          : team.members.filter((each) => each.state !== "stopped" || each.worktree);
        for (const member of chosen) {
          said.push(await retire(team, member.name, "been stopped"));
          await activity.abort(member);
        }
        return said.join("\n") || "Nobody is at work.";
      },
    },
    {
      name: "inbox",
      description: "Show the team's unread mail",
      readOnly: true,
      alone: true,
      async execute(_args, session, { sender }) {
        const team = teams.of({ sender, session });
        const letters: string[] = [];
        for (const name of [LEAD, ...team.members.map((each) => each.name)]) {
          for (const { data } of await mail.unread(team, name))
            letters.push(`For ${name}: ${data.message.notes?.join("\n")}`);
        }
        return letters.join("\n") || "There is no unread mail.";
      },
    },
    {
      name: "board",
      usage: "[story]",
      description: "Show the task board",
      readOnly: true,
      execute: async (args, session, { sender }) =>
        boardText(teams.of({ sender, session }), args || undefined),
    },
  ];
  return { tools: [status], commands: () => commands };
}
