// Joins packages to a start and to the command line. With none in use, none of their code is loaded.

import { join } from "node:path";
import type { Command } from "commander";
import type { Options, Run } from "../../cli/arguments.ts";
import type { OpenFolder } from "../../core/reach.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Project } from "../../workspace/project/index.ts";
import type { Site } from "../definition.ts";
import type { Resources } from "./contents.ts";

const load = () => import("./run.ts");

export async function resourcesFor(
  { options, config, env }: Site,
  terminal: Terminal,
  project: Project,
): Promise<Resources> {
  const isUnused =
    config.packages.length === 0 && options.extensions.length === 0 && !project.trusted;
  const found = isUnused
    ? { extensions: [], skills: [], prompts: [], themes: [] }
    : await (await load()).resources(options, terminal, project, env);
  const { skill = [], promptTemplate = [] } = options;
  return {
    ...found,
    skills: [...(options.skills ? found.skills : []), ...skill],
    prompts: [...(options.promptTemplates ? found.prompts : []), ...promptTemplate],
  };
}

/** An installed skill lies in a private folder, and its own files must be readable all the same. */
export function packageFolders({ workspace }: Options, { skills }: Resources): OpenFolder[] {
  const shelf = join(workspace, ".state", "packages");
  const installed = skills.filter((folder) => isInside(realPath(shelf), realPath(folder)));
  return installed.map((folder) => ({ folder, writable: false, unhides: true }));
}

export function packageCommands(program: Command, choose: (run: Run) => void): void {
  const action = (name: "install" | "remove" | "update") => {
    return (typed: string | undefined, { local }: { local?: boolean }) =>
      choose(async (options, terminal) =>
        (await load()).change({ name, typed, local }, options, terminal),
      );
  };
  program
    .command("install")
    .description("add a package of extensions, skills, prompts or themes")
    .argument("[source]", "npm:name, git:host/path, an address or a path. Default: what is missing")
    .option("-l, --local", "for this project only")
    .action(action("install"));
  program
    .command("remove")
    .alias("uninstall")
    .description("remove a package")
    .argument("<source>")
    .option("-l, --local", "from this project")
    .action(action("remove"));
  program
    .command("update")
    .description("fetch the packages again (for Brine itself, type /update in a chat)")
    .argument("[source]", "only this one")
    .action(action("update"));
  program
    .command("list")
    .description("list the packages")
    .action(() => choose(async (options, terminal) => (await load()).list(options, terminal)));
}
