// Downloads a package and its dependencies with npm, with every kind of install script disabled.
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { type Running, runProgram } from "../../lib/run-program.ts";
import { readManifest } from "./contents.ts";
import type { Source } from "./source.ts";

/** Downloads into `folder`, which is empty. Returns the file. */
export async function archiveFromNpm({ kind, place, pin }: Source, folder: string, run: Running) {
  const spec = kind === "npm" ? `${place}@${pin ?? "latest"}` : place;
  await npm(["pack", "--prefer-online", "--", spec], folder, run);
  return join(folder, readdirSync(folder)[0] ?? "");
}

/**
 * Installs the dependencies in `parent`, where Node finds them from the package inside it. So npm
 * never reads the package's own .npmrc or lockfile. A `file:` path is relative to `origin`.
 */
export async function addDependencies(parent: string, own: string, origin: string, run: Running) {
  const manifest = readManifest(own);
  const missingFrom = (listed: Record<string, string>) => {
    const absent = Object.entries(listed).filter(
      ([name]) => !existsSync(join(own, "node_modules", name)),
    );
    const located = (spec: string) =>
      spec.replace(/^(?:file:|(?=\.))(.*)/, (_, path) => `file:${resolve(origin, path)}`);
    return Object.fromEntries(absent.map(([name, spec]) => [name, located(spec)]));
  };
  const dependencies = missingFrom(manifest.dependencies);
  const optionalDependencies = missingFrom(manifest.optionalDependencies);
  const all = { private: true, dependencies, optionalDependencies };
  // Written even if empty, so that no package.json further up decides how the package's files load.
  writeFileSync(join(parent, "package.json"), JSON.stringify(all));
  if (Object.keys({ ...dependencies, ...optionalDependencies }).length === 0) return;

  const flags = ["--legacy-peer-deps", "--install-links", "--no-bin-links", "--no-package-lock"];
  await npm(["install", "--no-audit", "--no-fund", ...flags], parent, run);
}

async function npm(words: string[], folder: string, run: Running): Promise<void> {
  const absent = join(folder, "not-allowed");
  // Some versions of npm build a dependency that is a folder or a repository in spite of
  // ignore-scripts, so they get no shell and no git either. An npm that they start inherits these.
  const guards = {
    npm_config_ignore_scripts: "true",
    npm_config_allow_git: "none",
    npm_config_script_shell: absent,
    npm_config_git: absent,
  };
  const kept = Object.entries(run.env).filter(([name]) => !(name.toLowerCase() in guards));
  const env = { ...Object.fromEntries(kept), ...guards };
  const quiet = ["--loglevel=error", "--no-update-notifier", "--no-global", `--prefix=${folder}`];
  await runProgram(["npm", ...quiet, ...words], folder, { ...run, env });
}
