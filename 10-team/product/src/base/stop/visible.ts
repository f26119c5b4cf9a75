// Gathers what is running, and says who may see and stop it.
import { identityOf, type Origin, type Sender } from "../../../../src/core/sender.ts";
import { laneOf } from "../../core/outbox.ts";
import type { TurnActivity, WorkSource } from "../../core/stopping.ts";
import { columns } from "../../lib/columns.ts";
import { excerpt } from "../../lib/text.ts";

const MOST_LISTED = 50;

export type Task = TurnActivity & { isTurn?: boolean };

/** It was started in the sender's conversation, or by a job that reports to the sender's chat. */
export function isFromChat(from: Origin, sender: Sender): boolean {
  const { schedule, delegate } = from;
  if (schedule) return schedule.to !== undefined && laneOf(schedule.to) === laneOf(sender);
  return (delegate ?? from).conversation === sender.conversation;
}

/** The owner may stop anything; an admin their own and this chat's; a plain user only their own. */
export function mayStop(sender: Sender, from: Origin): boolean {
  if (sender.role === "owner" || identityOf(from) === identityOf(sender)) return true;
  return sender.role === "admin" && isFromChat(from, sender);
}

export async function visibleTo(sender: Sender, sources: WorkSource[]): Promise<Task[]> {
  const [turns, others] = await Promise.all([
    Promise.all(sources.map((source) => source.turns?.() ?? [])),
    Promise.all(sources.map((source) => source.activities?.() ?? [])),
  ]);
  const all: Task[] = [
    ...turns.flat().map((turn) => ({ ...turn, isTurn: true })),
    ...others.flat(),
  ];
  // Two processes may list the same thing.
  const unique = new Map<string, Task>();
  for (const task of all) if (!unique.has(task.id)) unique.set(task.id, task);
  return [...unique.values()].filter(({ from }) => mayStop(sender, from));
}

export function listOf(tasks: Task[]): string {
  const rows = columns(tasks.slice(0, MOST_LISTED).map(({ id, what }) => [id, excerpt(what, 120)]));
  return tasks.length > MOST_LISTED ? `${rows}\nand ${tasks.length - MOST_LISTED} more` : rows;
}
