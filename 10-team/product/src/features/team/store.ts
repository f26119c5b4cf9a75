// A team, with its members and its board, is one JSON file. Changes are locked and atomic.

import { hash } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod";
import { identityOf, type Origin } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { type InTurn, takingTurns } from "../../lib/in-turn.ts";
import { isMap, parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { unknownName } from "../../lib/nearest.ts";
import { entriesOf } from "../../lib/paths.ts";
import { isHeld, story } from "./board.ts";

const VERSION = 1;
export const LEAD = "lead";
/** Folders in the workspace. */
export const TEAMS = join(".state", "teams");
export const WORKTREES = ".worktrees";

const origin = z.custom<Origin>(isMap);
const worktree = z.object({
  repository: z.string(),
  base: z.string(),
  branch: z.string(),
  folder: z.string(),
  /** A task (`story/task`) that was taken from the teammate, and whose work is still here. */
  dropped: z.string().optional(),
});
const member = z.looseObject({
  name: z.string(),
  state: z.enum(["active", "stopping", "stopped"]),
  /** Why it stopped. Completes the sentence "ann has …". */
  note: z.string().optional(),
  /** The sender of its turns: the person who started it, with the teammate's lane and persona. */
  from: origin,
  max_turns: z.int(),
  plan: z.enum(["required", "proposed"]).optional(),
  worktree: worktree.optional(),
});
const team = z.looseObject({
  version: z.literal(VERSION),
  id: z.string(),
  agent: z.string(),
  cwd: z.string(),
  /** Where mail for the lead goes. */
  lead: origin,
  members: z.array(member),
  stories: z.array(story),
  /** Where outside text came from, if the board was changed by a session that held some. */
  outside: z.string().optional(),
});

export type Worktree = z.infer<typeof worktree>;
export type Member = z.infer<typeof member>;
export type Team = z.infer<typeof team>;
export interface Speaker {
  sender: Origin;
  session: Session;
}

export type Teams = ReturnType<typeof teamStore>;

export function teamStore(folder: string) {
  const locks = new Map<string, InTurn>();
  const fileOf = (id: string) => join(folder, `${id}.json`);

  function read(id: string): Team | undefined {
    const file = fileOf(id);
    if (!existsSync(file)) return undefined;
    const value = parseJson(readFileSync(file, "utf8"));
    if (Object(value).version > VERSION)
      throw new Error(`${file} is from a newer ${NAME}. Upgrade to use it.`);
    const found = team.safeParse(value).data;
    if (found) return found;
    throw new Error(`${file} is damaged. Repair it, or move it away to start a new team.`);
  }

  function of({ sender, session }: Speaker): Team {
    // The role is looked up again for each letter, so that a revoked role takes effect.
    const { role: _role, agent: _agent, ...lead } = { role: "", ...sender };
    const { agent, cwd } = session;
    const id = teamIdOf({ sender, session });
    const found = read(id);
    if (!found && sender.delegate) throw new Error("Your team is gone.");
    return found ?? { version: VERSION, id, agent: agent.id, cwd, lead, members: [], stories: [] };
  }

  /** `edit` changes the team in place. If it throws, the file stays as it was. */
  function change<Result>(known: Team, edit: (team: Team) => Result | Promise<Result>) {
    const withLock = locks.get(known.id) ?? takingTurns(join(folder, ".locks", known.id));
    locks.set(known.id, withLock);
    return withLock(async () => {
      const current = read(known.id) ?? structuredClone(known);
      const result = await edit(current);
      replaceFile(fileOf(known.id), `${JSON.stringify(current, null, 2)}\n`, 0o600);
      return result;
    });
  }

  const ids = () => entriesOf(folder).flatMap((name) => /^(\w+)\.json$/.exec(name)?.[1] ?? []);
  return { read, of, change, ids };
}

/** One team for each agent, person, chat and folder, so that nobody commands another's team. */
export function teamIdOf({ sender, session }: Speaker): string {
  if (sender.delegate?.member) return sender.delegate.member.team;
  const key = [session.agent.id, identityOf(sender), sender.conversation, session.cwd];
  return hash("sha256", JSON.stringify(key)).slice(0, 12);
}

/** The teammates that have not stopped. */
export function running({ members }: Team): Member[] {
  return members.filter(({ state }) => state !== "stopped");
}

export function nameOf({ delegate }: Origin): string {
  return delegate?.member?.name ?? LEAD;
}

export function memberNamed({ members }: Team, name: string): Member {
  const found = members.find((each) => each.name === name.toLowerCase());
  if (found) return found;
  throw new Error(unknownName("teammate", name, [LEAD, ...members.map((each) => each.name)]));
}

export function activeMember(team: Team, name: string): Member {
  const found = memberNamed(team, name);
  if (found.state === "active") return found;
  throw new Error(
    `${found.name} has ${found.note ?? "stopped"}. The lead can start it again with team_spawn.`,
  );
}

/** The tasks that `name` is working on, or has handed in. */
export function heldBy({ stories }: Team, name: string) {
  return stories.flatMap((story) =>
    story.tasks
      .filter((task) => task.owner === name && isHeld(task))
      .map((task) => ({ story, task })),
  );
}
