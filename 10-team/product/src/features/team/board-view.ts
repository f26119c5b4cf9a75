// Formats the board as text.
import { columns } from "../../lib/columns.ts";
import { excerpt } from "../../lib/text.ts";
import { blockersOf, find, isDone, type Story, type Task } from "./board.ts";
import type { Team } from "./store.ts";
import type { Work } from "./tasks.ts";

function stateOf(stories: Story[], story: Story, task: Task): string {
  if (task.status !== "pending") return [task.status, task.owner].filter(Boolean).join(", ");
  const blockers = blockersOf(stories, story, task);
  return blockers.length > 0 ? `waits for ${blockers.join(", ")}` : "ready";
}

/** A finished story takes one line, unless `only` names it. */
export function boardText({ stories }: Team, only?: string): string {
  const blocks = (only ? [find(stories, only, "story")] : stories).map((story) => {
    const done = story.tasks.filter(({ status }) => status === "completed").length;
    const blockers = blockersOf(stories, story).map((each) => `, waits for ${each}`);
    const heading = `${story.id}: ${excerpt(story.title, 80)} (${done} of ${story.tasks.length} done${blockers.join("")})`;
    const rows = (isDone(story) && !only ? [] : story.tasks).map((task): [string, string] => [
      `  ${task.id}`,
      `${excerpt(task.title, 60)} [${stateOf(stories, story, task)}]`,
    ]);
    return [heading, columns(rows)].filter(Boolean).join("\n");
  });
  return blocks.join("\n") || "The board is empty.";
}

export function taskText({ team, story, task }: Work): string {
  const lines = [
    `${story.id}/${task.id}: ${task.title} [${stateOf(team.stories, story, task)}]`,
    story.description && `The story: ${story.description}`,
    task.description,
    task.note && `Note: ${task.note}`,
    task.commit && `Handed in as commit ${task.commit}`,
  ];
  return lines.filter(Boolean).join("\n");
}
