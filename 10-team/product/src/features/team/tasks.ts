// Claims, submits and accepts tasks: first the board's rules, then git, then mail. Each step is
// idempotent, and the board is saved only if all of them succeed.
import { isHeld, move, readyIn, type Status, type Story, type Task } from "./board.ts";
import type { Mail, Writer } from "./mail.ts";
import { activeMember, heldBy, LEAD, nameOf, type Team, type Worktree } from "./store.ts";
import type { Worktrees } from "./worktrees.ts";

export interface Work {
  team: Team;
  sender: Writer;
  story: Story;
  task: Task;
}

export type Tasks = ReturnType<typeof tasks>;

export function tasks(trees: Worktrees, mail: Mail) {
  const treeOf = ({ team, task }: Work) =>
    team.members.find(({ name }) => name === task.owner)?.worktree;
  const labelOf = ({ story, task }: Work) => `${story.id}/${task.id}`;
  const titleOf = (work: Work) => `${labelOf(work)}: ${work.task.title}`;
  const conflictAdvice = (files: string[]) =>
    `These files conflict with work that was merged first: ${files.join(", ")}. ` +
    "Edit each to keep what both sides need, remove its markers, and call task_submit again. " +
    "One that is binary, or that a side deleted, has no markers: replace or delete it, or touch it to keep it.";

  async function mailAssignee(work: Work, content: string): Promise<void> {
    const { team, sender, task } = work;
    if (task.owner) await mail.notify(team, sender, { to: task.owner, content });
  }

  async function claim(work: Work, name: string): Promise<string> {
    const { team, story, task } = work;
    if (task.owner === name && task.status === "in_progress")
      return `${titleOf(work)} is yours already.`;
    if (task.status !== "pending")
      throw new Error(`${task.id} is ${task.status}${task.owner ? `, with ${task.owner}` : ""}.`);
    const member = name === LEAD ? undefined : activeMember(team, name);
    const tree = member?.worktree;
    // With one branch, merging a second task would also merge the first, unreviewed.
    const [held] = tree ? heldBy(team, member.name) : [];
    if (held)
      throw new Error(`${name} has ${held.task.id}. One task at a time, until it is accepted.`);
    move(team.stories, story, task, "in_progress");
    task.owner = member?.name ?? LEAD;

    const aside = tree && (await setAsideDropped(team, tree));
    if (aside) await mail.notify(team, work.sender, { to: LEAD, content: aside });
    const conflicts = tree ? await trees(team.cwd).sync(tree, `Work before ${labelOf(work)}`) : [];
    const about = [
      `${titleOf(work)} is yours.`,
      task.description,
      aside,
      conflicts.length > 0 && conflictAdvice(conflicts),
    ];
    const text = about.filter(Boolean).join("\n");
    await mailAssignee(work, text);
    return task.owner === nameOf(work.sender)
      ? text
      : `${labelOf(work)} is given to ${task.owner}. ${aside ?? ""}`.trim();
  }

  /** Runs at the next claim, since a teammate keeps editing until it reads that the task is off. */
  async function setAsideDropped(team: Team, tree: Worktree): Promise<string | undefined> {
    const { dropped } = tree;
    const branches = dropped ? await trees(team.cwd).setAside(tree, dropped) : [];
    tree.dropped = undefined;
    if (branches.length === 0) return undefined;
    return `The work on ${dropped} is set aside, unmerged, on ${branches.join(" and ")}.`;
  }

  async function submit(work: Work): Promise<string> {
    const { team, sender, story, task } = work;
    if (![LEAD, task.owner].includes(nameOf(sender)))
      throw new Error(`${task.id} is not yours. Claim a task first.`);
    move(team.stories, story, task, "in_review");
    const tree = treeOf(work);
    const conflicts = tree ? await trees(team.cwd).sync(tree, titleOf(work)) : [];
    if (conflicts.length > 0) throw new Error(`Not submitted. ${conflictAdvice(conflicts)}`);

    const tip = tree && (await trees(team.cwd).tipOf(tree));
    task.commit = tip?.commit;
    const where = tip ? `It is on ${tree?.branch}:\n${tip.changes || "(no changes)"}` : "";
    const content = `${titleOf(work)} is ready for review. ${where}`.trim();
    await mail.notify(team, sender, { to: LEAD, content });
    return content;
  }

  async function accept(work: Work): Promise<string> {
    const { team, sender, story, task } = work;
    const [tree, wasSubmitted] = [treeOf(work), task.status === "in_review"];
    move(team.stories, story, task, "completed");
    if (tree && !wasSubmitted)
      throw new Error(`${task.id} has not been handed in. Call task_submit first.`);

    // Merges the commit that was reviewed. Later edits stay in the worktree.
    if (
      tree &&
      task.commit &&
      !(await trees(team.cwd).land(tree, task.commit, `Merge ${titleOf(work)}`))
    ) {
      const conflicts = await trees(team.cwd).sync(tree, titleOf(work));
      task.status = "in_progress";
      task.note =
        conflicts.length > 0
          ? conflictAdvice(conflicts)
          : "The branch has moved on. Call task_submit again.";
      await mailAssignee(work, `${labelOf(work)} is back with you. ${task.note}`);
      return `${labelOf(work)} is not merged, and is back with ${task.owner}. ${task.note}`;
    }

    const ready = readyIn(team.stories);
    const free = team.members.filter(
      ({ name, state }) => state === "active" && heldBy(team, name).length === 0,
    );
    const news = `${labelOf(work)} is completed.${ready.length > 0 ? ` Ready to claim: ${ready.slice(0, 20).join(", ")}.` : ""}`;
    for (const { name } of ready.length > 0 ? free : [])
      await mail.notify(team, sender, { to: name, content: news });
    return news;
  }

  /** Changes a task's status, for the lead. */
  async function set(work: Work, status: Status): Promise<string> {
    const { team, story, task } = work;
    if (status === "completed") return await accept(work);
    if (status === "in_review") return await submit(work);
    if (status === "in_progress" && task.status === "pending") return await claim(work, LEAD);
    const before = { ...work, task: { ...task } };
    const tree = isHeld(task) ? treeOf(work) : undefined;
    move(team.stories, story, task, status);
    task.commit = undefined;
    const news = `${labelOf(work)} is now ${status}.`;
    await mailAssignee(before, `${news} ${task.note ?? ""}`.trim());
    if (!tree || status === "in_progress") return news;
    tree.dropped = labelOf(work);
    return `${news} Its work will not be merged. It stays in ${tree.folder} until ${before.task.owner} takes another task, and then moves to a branch of its own.`;
  }

  return { claim, submit, set };
}
