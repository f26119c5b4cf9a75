// Gives the packages' code what it needs of the workspace, the project and the terminal.
import { join } from "node:path";
import type { Options } from "../../cli/arguments.ts";
import { type Env, loadEnv } from "../../lib/env.ts";
import { realPath } from "../../lib/real-path.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { findRoot, openProject, type Project } from "../../workspace/project/index.ts";
import { add, type Desk, describe, named, refresh, remove } from "./commands.ts";
import { alone } from "./install.ts";
import { type List, projectList, userList } from "./lists.ts";
import { gather } from "./resources.ts";
import { findCopy } from "./shelf.ts";
import { parseSource } from "./source.ts";

interface Change {
  name: "install" | "remove" | "update";
  typed?: string;
  local?: boolean;
}

export function listsOf(workspace: string, { trusted }: Project, env: Env): List[] {
  return [userList(workspace, env), ...(trusted ? [projectList(trusted)] : [])];
}

export function resources(options: Options, terminal: Terminal, project: Project, env: Env) {
  const once = options.extensions.map((written) => {
    return { written, source: parseSource(written, options.typedIn), scope: "run" };
  });
  const lists = listsOf(options.workspace, project, env);
  return atDesk(options, terminal, (desk) => gather(lists, once, desk));
}

export async function list(options: Options, terminal: Terminal): Promise<number> {
  const project = await openProject(options, { warn: terminal.screen.warn });
  const lists = trustedLists(options, terminal, project);
  terminal.screen.write(`${describe(lists, options.workspace)}\n`);
  return 0;
}

export async function change({ name, typed, local }: Change, options: Options, terminal: Terminal) {
  const { workspace } = options;
  const locked = (work: (desk: Desk) => Promise<number>) =>
    atDesk(options, terminal, (desk) => alone(workspace, () => work(desk)));

  if (typed !== undefined && name !== "update") {
    return await locked(async (desk) => {
      const list = local
        ? projectList(rootOf(options))
        : userList(workspace, envOf(options, terminal));
      await (name === "install" ? add : remove)(typed, list, desk);
      if (local && name === "install") desk.say("It is used once the project is trusted.");
      return 0;
    });
  }

  const project = await openProject(options, { ui: terminal.ui, warn: terminal.screen.warn });
  return await locked(async (desk) => {
    const lists = trustedLists(options, terminal, project).slice(local ? 1 : 0);
    const all = typed ? named(typed, lists, desk) : lists.flatMap((each) => each.packages);
    const wanted = all.filter((each) => name === "update" || !findCopy(workspace, each));
    const allWell = await refresh(wanted, desk);
    return allWell && lists.every(({ problems }) => problems.length === 0) ? 0 : 1;
  });
}

function trustedLists(options: Options, terminal: Terminal, project: Project): List[] {
  const lists = listsOf(options.workspace, project, envOf(options, terminal));
  for (const problem of lists.flatMap((each) => each.problems)) terminal.screen.warn(problem);
  return lists;
}

function envOf({ envFiles }: Options, { host, screen }: Terminal): Env {
  return loadEnv(host.env, envFiles, screen.warn);
}

function rootOf(options: Options): string {
  const [cwd, workspace] = [realPath(options.cwd), realPath(options.workspace)];
  const root = findRoot(cwd, workspace) ?? cwd;
  if (join(root, ".brine") !== workspace) return root;
  throw new Error(`${root} is not a project. Run this in one, or leave out -l.`);
}

/** git and npm get the real environment, without the secrets in .env. */
function atDesk<Result>(
  options: Options,
  terminal: Terminal,
  work: (desk: Desk) => Promise<Result>,
) {
  const { workspace, typedIn } = options;
  const { host, screen } = terminal;
  const say = (text: string) => screen.write(`${text}\n`);
  return terminal.untilInterrupted((signal) =>
    work({ workspace, typedIn, env: host.env, signal, say, warn: screen.warn }),
  );
}
