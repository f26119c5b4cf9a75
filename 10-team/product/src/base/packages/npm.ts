// Asks npm for a package and for its dependencies, in a way that lets none of them run anything.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Running, runProgram } from "../../lib/run-program.ts";
import { readManifest } from "./contents.ts";
import type { Source } from "./source.ts";

/** Downloads into `folder`, which is empty. Returns the file. */
export async function archiveFromNpm({ kind, place, pin }: Source, folder: string, how: Running) {
  const wanted = kind === "npm" ? `${place}@${pin ?? "latest"}` : place;
  await npm(["pack", "--prefer-online", "--", wanted], folder, how);
  return join(folder, readdirSync(folder)[0] ?? "");
}

/**
 * They go in `parent`, where Node finds them from the package inside it. So npm never works in the
 * package's own folder, and reads neither its .npmrc nor its lockfile. `file:` is meant from `origin`.
 */
export async function addDependencies(parent: string, own: string, origin: string, how: Running) {
  const manifest = readManifest(own);
  const wanted = (listed: Record<string, string>) => {
    const absent = Object.entries(listed).filter(
      ([name]) => !existsSync(join(own, "node_modules", name)),
    );
    const located = (spec: string) =>
      spec.replace(/^(?:file:|(?=\.))(.*)/, (_, path) => `file:${resolve(origin, path)}`);
    return Object.fromEntries(absent.map(([name, spec]) => [name, located(spec)]));
  };
  const dependencies = wanted(manifest.dependencies);
  const optionalDependencies = wanted(manifest.optionalDependencies);
  const all = { private: true, dependencies, optionalDependencies };
  // Even with none, so that a package.json further up does not decide how the package's files load.
  writeFileSync(join(parent, "package.json"), JSON.stringify(all));
  if (Object.keys({ ...dependencies, ...optionalDependencies }).length === 0) return;

  const flags = ["--legacy-peer-deps", "--install-links", "--no-bin-links", "--no-package-lock"];
  await npm(["install", "--no-audit", "--no-fund", ...flags], parent, how);
}

async function npm(words: string[], folder: string, how: Running): Promise<void> {
  const absent = join(folder, "not-allowed");
  // Some versions of npm build a dependency that is a folder or a repository in spite of
  // ignore-scripts, so they get no shell and no git either. An npm that they start inherits these.
  const guards = {
    npm_config_ignore_scripts: "true",
    npm_config_allow_git: "none",
    npm_config_script_shell: absent,
    npm_config_git: absent,
  };
  const kept = Object.entries(how.env).filter(([name]) => !(name.toLowerCase() in guards));
  const env = { ...Object.fromEntries(kept), ...guards };
  const quiet = ["--loglevel=error", "--no-update-notifier", "--no-global", `--prefix=${folder}`];
  await runProgram(["npm", ...quiet, ...words], folder, { ...how, env });
}
