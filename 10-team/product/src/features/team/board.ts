// The task board's rules: stories, their tasks, and the dependencies between them. Callers apply them
// to a copy of the team, and save it only if nothing here throws.
import * as z from "zod";
import { unknownName } from "../../lib/nearest.ts";

export const STATUSES = ["pending", "in_progress", "in_review", "completed", "failed"] as const;
export type Status = (typeof STATUSES)[number];

const TRANSITIONS: Record<Status, Status[]> = {
  pending: ["in_progress", "failed"],
  in_progress: ["in_review", "completed", "failed", "pending"],
  in_review: ["completed", "in_progress", "failed"],
  failed: ["pending"],
  completed: [],
};
const MAX_ITEMS = 1000;

const item = z.looseObject({
  id: z.string(),
  title: z.string(),
  description: z.string().optional(),
  blocked_by: z.array(z.string()),
});
const task = item.extend({
  status: z.enum(STATUSES),
  owner: z.string().optional(),
  /** The reason for its status. */
  note: z.string().optional(),
  /** The commit that was submitted. Accepting the task merges it. */
  commit: z.string().optional(),
});
export const story = item.extend({ tasks: z.array(task) });

type Kind = "story" | "task";
type Item = Pick<z.infer<typeof item>, "id" | "blocked_by">;
export type Task = z.infer<typeof task>;
export type Story = z.infer<typeof story>;

export function find<Found extends Item>(items: Found[], id: string, kind: Kind): Found {
  const found = items.find((each) => each.id === id);
  if (found) return found;
  const ids = items.map((each) => each.id);
  throw new Error(unknownName(kind, id, ids));
}

export const isHeld = ({ status }: Task) => status === "in_progress" || status === "in_review";

export function isDone({ tasks }: Story): boolean {
  return tasks.length > 0 && tasks.every(({ status }) => status === "completed");
}

/** Computed from the statuses each time, so that no dependency ever has to be erased. */
export function blockersOf(stories: Story[], story: Story, task?: Task): string[] {
  const others = story.blocked_by.filter((id) => !isDone(find(stories, id, "story")));
  const own = task?.blocked_by.filter((id) => find(story.tasks, id, "task").status !== "completed");
  return [...others.map((id) => `the story ${id}`), ...(own ?? [])];
}

export function readyIn(stories: Story[]): string[] {
  return stories.flatMap((story) =>
    story.tasks
      .filter((task) => task.status === "pending" && blockersOf(stories, story, task).length === 0)
      .map((task) => `${story.id}/${task.id}`),
  );
}

/** Every change of a task's status goes through here. */
export function move(stories: Story[], story: Story, task: Task, to: Status): void {
  const allowed = TRANSITIONS[task.status];
  if (!allowed.includes(to)) {
    const ways = allowed.length > 0 ? `It can become ${allowed.join(" or ")}.` : "That is final.";
    throw new Error(`${task.id} is ${task.status}, and cannot become ${to}. ${ways}`);
  }
  const blockers =
    task.status === "pending" && to === "in_progress" ? blockersOf(stories, story, task) : [];
  if (blockers.length > 0) throw new Error(`${task.id} is waiting for ${blockers.join(" and ")}.`);
  task.status = to;
  if (to === "pending") task.owner = undefined;
}

/** Throws unless the ids are unique, every dependency exists, and there is no cycle. */
export function checkGraph(items: Item[], kind: Kind): void {
  if (items.length > MAX_ITEMS)
    throw new Error(`A list holds at most ${MAX_ITEMS}. Remove some that are done.`);
  const byId = new Map<string, Item>();
  for (const each of items) {
    if (byId.has(each.id)) throw new Error(`There is a ${kind} ${each.id} already.`);
    byId.set(each.id, each);
  }

  const checked = new Set<string>();
  function visit({ id, blocked_by }: Item, path: string[]): void {
    if (checked.has(id)) return;
    if (path.includes(id)) {
      const cycle = [...path.slice(path.indexOf(id)), id];
      throw new Error(`That makes a cycle: ${cycle.join(" waits for ")}.`);
    }
    for (const other of blocked_by) {
      const next = byId.get(other);
      if (!next)
        throw new Error(`${id} would wait for the ${kind} ${other}, which would not exist.`);
      visit(next, [...path, id]);
    }
    checked.add(id);
  }
  for (const each of items) visit(each, []);
}
