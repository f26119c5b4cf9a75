import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { standInApp } from "../../../../test/support/app.ts";
import { folder } from "../../../../test/support/files.ts";
import { Reach } from "../../../core/reach.ts";
import team from "../index.ts";
import { teamStore } from "../store.ts";

/**
 * The team's tools with no model, so that a test can call them for anyone, in any order.
 * `others` are the hooks of other features, and `env` is added to the environment.
 */
export function board(cwd = folder(), workspace = folder(), { others, env } = {}) {
  const letters = [];
  const inbox = {
    add: async (job) => letters.push(job.data.message.notes[0]),
    waiting: async () => [],
  };
  const limits = { mail_hops: 30, teammates: 8 };
  const folders = { workspace, agents_path: workspace };
  const features = team.start(
    standInApp(
      {
        workspace,
        inbox,
        limits,
        folders,
        reading: {},
        reach: new Reach(workspace, [], () => []),
        terminal: { screen: {}, host: { env: { PATH: process.env.PATH, ...env } } },
      },
      others,
    ),
  );
  const session = {
    id: "s",
    agent: { id: "pickle" },
    cwd,
    messages: [],
    log: { entries: [] },
    choices: {},
  };
  const state = () => teamStore(join(workspace, ".state/teams")).of({ sender: TERMINAL, session });
  const member = (name) => state().members.find((each) => each.name === name);

  function use(name, input, who = "lead") {
    const tool = features.flatMap(({ tools = [] }) => tools).find((each) => each.name === name);
    const sender = who === "lead" ? TERMINAL : member(who).from;
    return tool
      .run(tool.input.parse(input), { sender, session })
      .catch((error) => `Refused: ${error.message}`);
  }
  const command = (name, args = "") =>
    features[1]
      .commands()
      .find((each) => each.name === name)
      .execute(args, session, { sender: TERMINAL });
  const create = (story, ...tasks) =>
    use("task_create", {
      story,
      tasks: tasks.map(([id, ...blocked_by]) => ({ id, title: `Do ${id}`, blocked_by })),
    });
  const set = (id, changes, story = "s") =>
    use("task_update", { story, tasks: [{ id, ...changes }] });
  const own = (tool) => (task_id, who) => use(tool, { story: "s", task_id }, who);
  return {
    /** Runs a shell command in the folder where the teammate works. */
    shell: (name, text) =>
      execFileSync("bash", ["-c", text], { cwd: member(name).from.delegate.cwd }),
    whyCancelled: features.find((each) => each.whyCancelled).whyCancelled,
    use,
    command,
    create,
    set,
    claim: own("claim_task"),
    submit: own("task_submit"),
    state,
    member,
    letters,
    cwd,
    workspace,
  };
}

/** A story with three tasks, and teammates. With `cwd`, they get worktrees if they can. */
export async function started(cwd, names = ["ann", "bob"], workspace = undefined, beside = {}) {
  const made = board(cwd, workspace, beside);
  const worktree = cwd ? undefined : false;
  await made.create(undefined, ["s"]);
  await made.create("s", ["a"], ["b"], ["c", "a", "b"]);
  for (const name of names) await made.use("team_spawn", { name, prompt: "Go", worktree });
  return { ...made, folderOf: (name) => made.member(name).worktree.folder };
}
