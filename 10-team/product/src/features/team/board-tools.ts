// The tools of the board. The lead plans and accepts; anyone on the team claims and hands in.

import * as z from "zod";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool, type Tool, type ToolContext } from "../../../../src/core/tool.ts";
import { kindOf } from "../../core/origins.ts";
import { outsideSource } from "../../core/outside.ts";
import { describeError } from "../../lib/errors.ts";
import { checkGraph, find, isHeld, STATUSES } from "./board.ts";
import { boardText, taskText } from "./board-view.ts";
import { writerOf } from "./mail.ts";
import { nameOf, type Team, type Teams } from "./store.ts";
import type { Tasks, Work } from "./tasks.ts";

const ID = /^[a-z\d][\w-]{0,63}$/i;

/** Only a person's turn leads a team: a job or a subagent ends before any mail could arrive. */
export const forLead = (_session: Session, sender: Sender) => kindOf(sender) === "person";
export const forTeam = (session: Session, sender: Sender) =>
  forLead(session, sender) || kindOf(sender) === "teammate";

export function boardTools(teams: Teams, tasks: Tasks) {
  const text = z.string();
  const ids = z.array(text).optional();
  const taskRef = z.strictObject({ story: text, task_id: text });

  const change = (context: ToolContext, edit: (team: Team) => string | Promise<string>) =>
    teams.change(teams.of(context), async (team) => {
      const result = await edit(team);
      team.outside = team.stories.length > 0 ? (team.outside ?? outsideSource(context)) : undefined;
      return result;
    });

  function workOn(team: Team, context: ToolContext, storyId: string, taskId: string): Work {
    const story = find(team.stories, storyId, "story");
    return { team, sender: writerOf(context), story, task: find(story.tasks, taskId, "task") };
  }

  const create = defineTool({
    name: "task_create",
    description: "Add tasks to a story. With no story, add stories.",
    input: z.strictObject({
      story: text.optional(),
      tasks: z.array(
        z.strictObject({ id: text, title: text, description: text.optional(), blocked_by: ids }),
      ),
    }),
    offeredTo: forLead,
    run: (input, context) =>
      change(context, ({ stories }) => {
        const items = input.tasks.map(({ blocked_by = [], ...item }) => ({ ...item, blocked_by }));
        const bad = items.find(({ id, title }) => !ID.test(id) || !title.trim());
        if (bad)
          throw new Error(
            `"${bad.id}" needs a title, and an id of up to 64 letters, digits, - and _.`,
          );
        const story = input.story ? find(stories, input.story, "story") : undefined;
        if (story)
          story.tasks.push(...items.map((item) => ({ ...item, status: "pending" as const })));
        else stories.push(...items.map((item) => ({ ...item, tasks: [] })));
        checkGraph(story?.tasks ?? stories, story ? "task" : "story");
        return `Added ${items.map(({ id }) => id).join(", ")}.`;
      }),
  });

  const edits = z.strictObject({
    id: text,
    status: z.enum(STATUSES).optional(),
    owner: text.optional(),
    note: text.optional(),
    title: text.optional(),
    blocked_by: ids,
  });
  type Edits = z.infer<typeof edits>;

  async function edit(
    team: Team,
    context: ToolContext,
    storyId: string | undefined,
    { id, status, owner, note, ...plain }: Edits,
  ) {
    if (!storyId) {
      if (status || owner)
        throw new Error("A story's status comes from its tasks. To change a task, give story.");
      Object.assign(find(team.stories, id, "story"), plain);
      checkGraph(team.stories, "story");
      return `${id} is changed.`;
    }
    const work = workOn(team, context, storyId, id);
    Object.assign(work.task, plain, (note || status) && { note });
    checkGraph(work.story.tasks, "task");
    const assigns = owner && (work.task.status === "pending" || owner !== work.task.owner);
    if (assigns && (status ?? "in_progress") !== "in_progress")
      throw new Error("Give an owner only to start a task.");
    if (assigns) return await tasks.claim(work, owner.toLowerCase());
    return status ? await tasks.set(work, status) : `${id} is changed.`;
  }

  const update = defineTool({
    effect: "records",
    name: "task_update",
    // Completing a task merges its work into the working folder.
    changesFiles: () => true,
    description:
      "Change tasks, or with no story, stories. owner assigns; completed accepts and merges; in_progress with a note sends back.",
    input: z.strictObject({ story: text.optional(), tasks: z.array(edits) }),
    offeredTo: forLead,
    async run({ story, tasks: all }, context) {
      // One at a time, since a merge cannot be rolled back if a later change is refused.
      const done: string[] = [];
      for (const each of all) {
        try {
          done.push(await change(context, (team) => edit(team, context, story, each)));
        } catch (error) {
          done.push(`${each.id} is unchanged, as are any after it. ${describeError(error)}`);
          throw new Error(done.join("\n"));
        }
      }
      return done.join("\n");
    },
  });

  const remove = defineTool({
    name: "task_remove",
    description: "Remove tasks, or with no story, stories.",
    input: z.strictObject({ story: text.optional(), task_ids: z.array(text) }),
    offeredTo: forLead,
    run: ({ story: storyId, task_ids }, context) =>
      change(context, (team) => {
        const story = storyId ? find(team.stories, storyId, "story") : undefined;
        const removed = task_ids.flatMap((id) =>
          story ? find(story.tasks, id, "task") : find(team.stories, id, "story").tasks,
        );
        const busy = removed.find(isHeld);
        if (busy)
          throw new Error(
            `${busy.id} is ${busy.status}, with ${busy.owner}. Mark it failed first.`,
          );
        const stays = ({ id }: { id: string }) => !task_ids.includes(id);
        if (story) story.tasks = story.tasks.filter(stays);
        else team.stories = team.stories.filter(stays);
        checkGraph(story?.tasks ?? team.stories, story ? "task" : "story");
        return `Removed ${task_ids.join(", ")}.`;
      }),
  });

  const claim = defineTool({
    name: "claim_task",
    description: "Take a ready task.",
    input: taskRef,
    offeredTo: forTeam,
    run: ({ story, task_id }, context) =>
      change(context, (team) =>
        tasks.claim(workOn(team, context, story, task_id), nameOf(context.sender)),
      ),
  });

  const submit = defineTool({
    name: "task_submit",
    effect: "records",
    description: "Commit a task's work, and hand it in.",
    input: taskRef,
    offeredTo: forTeam,
    run: ({ story, task_id }, context) =>
      change(context, (team) => tasks.submit(workOn(team, context, story, task_id))),
  });

  const overview = defineTool({
    name: "task_board_overview",
    description: "Show the board.",
    input: z.strictObject({}),
    readOnly: true,
    offeredTo: forTeam,
    run: async (_input, context) => boardText(teams.of(context)),
  });

  const detail = defineTool({
    name: "task_board_detail",
    description: "Show one task.",
    input: taskRef,
    readOnly: true,
    offeredTo: forTeam,
    run: async ({ story, task_id }, context) =>
      taskText(workOn(teams.of(context), context, story, task_id)),
  });

  /** The board may quote outside text, which then counts as read by whoever reads the board. */
  function outside(_input: unknown, context: ToolContext) {
    const source = teams.of(context).outside;
    return source ? { source, relayed: true } : undefined;
  }

  const tools: Tool[] = [create, update, remove, claim, submit, overview, detail];
  return tools.map((tool) => ({ ...tool, outside }));
}
