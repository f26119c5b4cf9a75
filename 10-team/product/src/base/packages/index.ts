// Packages bring extensions, skills, prompts and themes. The other files here load on demand.

import { join } from "node:path";
import type { Command } from "commander";
import type { Options, Run } from "../../cli/arguments.ts";
import type { OpenFolder } from "../../core/reach.ts";
import { NAME } from "../../lib/name.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Project } from "../../workspace/project/index.ts";
import type { Site } from "../definition.ts";
import type { Request } from "./commands.ts";
import type { Resources } from "./contents.ts";

export async function resourcesFor(
  { options, config, env }: Site,
  terminal: Terminal,
  project: Project,
): Promise<Resources> {
  const isUnused =
    config.packages.length === 0 && options.extensions.length === 0 && !project.trusted;
  const found = isUnused
    ? { extensions: [], skills: [], prompts: [], themes: [] }
    : await (await import("./resources.ts")).gather(options, terminal, project, env);
  const { skill = [], promptTemplate = [] } = options;
  return {
    ...found,
    skills: [...(options.skills ? found.skills : []), ...skill],
    prompts: [...(options.promptTemplates ? found.prompts : []), ...promptTemplate],
  };
}

/** Lets the model read installed skills' files, though they are in the private .state folder. */
export function packageFolders({ workspace }: Options, { skills }: Resources): OpenFolder[] {
  const packages = join(workspace, ".state", "packages");
  const installed = skills.filter((folder) => isInside(realPath(packages), realPath(folder)));
  return installed.map((folder) => ({ folder, writable: false, unhides: true }));
}

export function packageCommands(program: Command, choose: (run: Run) => void): void {
  function action(name: Request["name"]) {
    return (typed?: string, flags?: { local?: boolean }) =>
      choose(async (options, terminal) => {
        const { run } = await import("./commands.ts");
        return await run({ name, typed, local: flags?.local }, options, terminal);
      });
  }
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
    .description(`fetch the packages again (this does not update ${NAME} itself)`)
    .argument("[source]", "only this one")
    .action(action("update"));
  program
    .command("list")
    .description("list the packages")
    .action(() => action("list")());
}
