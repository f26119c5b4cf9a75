// A project can bring its own settings and skills. They are used only once the user trusts it.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { ancestorsOf } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { isTrusted, type Person } from "./trust.ts";

const SKILL_FOLDERS = [".agents/skills", ".brine/skills"];

export interface Project {
  /** The project's root. Undefined if there is none, or it is not trusted. */
  trusted?: string;
  skillFolders: string[];
  promptFolders: string[];
  /** Hidden from the tools, so that an agent cannot rewrite its own settings. */
  privatePaths: string[];
}

export async function openProject(
  options: { cwd: string; workspace: string; trust?: boolean },
  person: Person,
): Promise<Project> {
  const root = findRoot(realPath(options.cwd), realPath(options.workspace));
  const trusted = root && (options.trust ?? (await isTrusted(root, options.workspace, person)));
  const settings = join(root ?? options.cwd, ".brine");
  const own = existsSync(settings) ? ["config.yaml", "config.yml", "extensions"] : [];
  return {
    trusted: trusted ? root : undefined,
    skillFolders: trusted ? SKILL_FOLDERS.map((path) => join(root, path)) : [],
    promptFolders: trusted ? [join(root, ".brine/prompts")] : [],
    privatePaths: own.map((name) => join(settings, name)),
  };
}

/** The nearest folder that has .brine or .agents/skills, up to the root of the repository. */
export function findRoot(cwd: string, workspace: string): string | undefined {
  const folders = ancestorsOf(cwd).filter(
    (folder) => !isInside(workspace, cwd) || isInside(workspace, folder),
  );
  const top = folders.findIndex((folder) => existsSync(join(folder, ".git")));
  return folders.slice(0, Math.max(top, 0) + 1).find((folder) => {
    const offers = [".brine", ".agents/skills"].map((path) => join(folder, path));
    return offers.some((path) => path !== workspace && existsSync(path));
  });
}
