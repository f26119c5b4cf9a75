// Works out what one /stop covers, and what to say about it.

import type { Origin, Sender } from "../../../../src/core/sender.ts";
import { isOwnerOnly, kindOf } from "../../core/origins.ts";
import type { WaitingMessage, WorkSource } from "../../core/stopping.ts";
import { count } from "../../lib/text.ts";
import { isFromChat, listOf, mayStop, type Task, visibleTo } from "./visible.ts";

export interface Plan {
  report: string;
  stop(): Promise<void>;
}

interface Options {
  sources: WorkSource[];
  dismiss(teammate: Origin): Promise<void>;
}

/** `target` is what follows /stop: nothing, `turn`, `all` or an id. */
export async function planStop(target: string, sender: Sender, options: Options): Promise<Plan> {
  const isById = !["", "turn", "all"].includes(target);
  const isHere = ({ conversation }: Origin) => conversation === sender.conversation;
  const isOwnTurn = ({ isTurn, from }: Task) => Boolean(isTurn) && isHere(from);

  function isChosen(task: Task): boolean {
    if (isById) return task.id.toLowerCase() === target;
    if (target === "turn") return isOwnTurn(task);
    return target === "all" || isFromChat(task.from, sender);
  }

  const all = await visibleTo(sender, options.sources);
  const chosen = all.filter(isChosen);
  if (isById && chosen.length === 0) {
    const report = "Nothing with that id is running. /running lists the ids.";
    return { report, async stop() {} };
  }

  // Messages that wait behind a stopped turn are dropped too, or they would start at once.
  const conversations = new Set(
    chosen.flatMap((each) => (each.isTurn ? each.from.conversation : [])),
  );
  if (!isById) conversations.add(sender.conversation);
  const waiting: WaitingMessage[] = [];
  for (const conversation of conversations) {
    for (const source of options.sources) {
      const found = (await source.waiting?.(conversation)) ?? [];
      waiting.push(...found.filter(({ from }) => mayStop(sender, from)));
    }
  }

  function report(): string {
    const left = all.length - chosen.length;
    const ends = [
      waiting.length > 0 && `Dropped ${count(waiting.length, "waiting message")}.`,
      left > 0 && `Still running: ${count(left, "other task")}. See /running.`,
    ].filter(Boolean);
    if (chosen.length === 0 && waiting.length === 0) {
      const nothing = target === "turn" ? "No turn is" : "Nothing from this chat is";
      return left === 0 ? "There is nothing to stop." : `${nothing} under way. ${ends[0]}`;
    }
    if (chosen.every(isOwnTurn))
      return [chosen.length > 0 && "Stopped.", ...ends].filter(Boolean).join(" ");
    const isPrivate = sender.group && chosen.some(({ from }) => !isFromChat(from, sender));
    if (isPrivate) return [`Stopped ${count(chosen.length, "task")}.`, ...ends].join(" ");
    return ["Stopped:", listOf(chosen), ...ends].join("\n");
  }

  /** One step that fails, as on a full disk, does not keep the rest from stopping. */
  async function stop(): Promise<void> {
    const errors: unknown[] = [];
    const attempt = async (step?: Promise<void>) =>
      await step?.catch((error) => errors.push(error));
    const teammates = chosen.filter(({ isTurn, from }) => isTurn && kindOf(from) === "teammate");

    for (const message of waiting) await attempt(message.drop());
    // Stop a lead first, so that it starts no new teammate. Dismiss a teammate before stopping it,
    // or the report of its failure would wake its lead.
    const others = chosen.filter((task) => !teammates.includes(task));
    await Promise.all(others.map((task) => attempt(task.stop())));
    for (const teammate of teammates) {
      await attempt(options.dismiss(teammate.from));
      await attempt(teammate.stop());
    }

    // This chat gets only the report. Other chats, and API clients, get a reply to each message.
    const unanswered = [...chosen, ...waiting.filter(({ from }) => isOwnerOnly(from.platform))];
    for (const each of unanswered.filter(({ from }) => isById || !isHere(from))) {
      await attempt(each.tell?.("That was stopped, along with any messages waiting behind it."));
    }
    if (errors.length > 0) throw errors[0];
  }

  return { report: report(), stop };
}
