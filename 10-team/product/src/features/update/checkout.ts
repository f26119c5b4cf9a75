// Updates a git checkout: by fast-forward only, and never over local changes.
import { existsSync, mkdtempDisposableSync, readFileSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, relative } from "node:path";
import { describeError } from "../../lib/errors.ts";
import { type Running, runProgram } from "../../lib/run-program.ts";
import { tryCopy, withUpdateLock } from "./trial.ts";

const MANIFESTS = ["package.json", "package-lock.json", "pnpm-lock.yaml"];

export async function fromCheckout(own: string, how: Running) {
  const failing = (text: string) => () => Promise.reject(new Error(text));
  const inOwn = (...words: string[]) => runProgram(["git", ...words], own, how);
  await inOwn("ls-files", "--error-unmatch", "package.json").catch(
    failing(`${own} is neither a git checkout nor installed by npm. Replace it by hand.`),
  );
  const top = await inOwn("rev-parse", "--show-toplevel");
  const step = relative(top, own);
  // The command's signal is already aborted by the time the update is applied.
  const later = { ...how, signal: new AbortController().signal };
  const git = (words: string[], running = how) => runProgram(["git", ...words], top, running);

  async function requireClean(running: Running): Promise<void> {
    const changes = await git(["status", "--short", "--untracked-files=no"], running);
    if (changes) throw new Error(`${top} has local changes. Commit or stash them.\n${changes}`);
  }

  const lock = join(await git(["rev-parse", "--absolute-git-dir"]), "brine-update.lock");
  return await withUpdateLock(lock, async () => {
    await requireClean(how);
    await git(["rev-parse", "--verify", "@{upstream}"]).catch(
      failing(
        `${top} is not on a branch with an upstream. Use \`git switch\`, or \`git branch -u\`.`,
      ),
    );
    await git(["fetch", "--quiet"]);
    const [old = "", next = ""] = (await git(["rev-parse", "HEAD", "@{upstream}"])).split("\n");
    const shared = await git(["merge-base", old, next]).catch(() => "");
    if (shared === next) return undefined;
    if (shared !== old) {
      throw new Error(`${top} has commits that its upstream lacks. Merge or rebase by hand.`);
    }
    // Fails if an untracked file is in the way.
    await git(["read-tree", "--dry-run", "-m", "-u", old, next]);

    const watched = [...MANIFESTS, ...MANIFESTS.map((name) => join(step, name))];
    const needsInstall = Boolean(await git(["diff", "--name-only", old, next, "--", ...watched]));
    using stage = mkdtempDisposableSync(join(tmpdir(), "brine-update-"));
    await git(["clone", "--quiet", "--shared", "--no-checkout", "--", top, stage.path]);
    await git(["-C", stage.path, "checkout", "--quiet", "--detach", next]);
    if (needsInstall) await installLibraries(stage.path, step, how);
    else symlinkSync(join(own, "node_modules"), join(stage.path, step, "node_modules"), "junction");
    await tryCopy(join(stage.path, step), how);

    async function apply(): Promise<void> {
      await requireClean(later);
      await git(["merge", "--quiet", "--ff-only", "--no-overwrite-ignore", next], later);
      if (!needsInstall) return;
      try {
        await installLibraries(top, step, later);
        await tryCopy(own, later);
      } catch (error) {
        await git(["reset", "--quiet", "--keep", old], later);
        const advice = await installLibraries(top, step, later).then(
          () => "",
          () => `\nThe old code is back. If it does not start, install its dependencies in ${top}.`,
        );
        throw new Error(describeError(error) + advice);
      }
    }
    return { name: await git(["rev-parse", "--short", next]), apply };
  });
}

async function installLibraries(top: string, step: string, how: Running): Promise<void> {
  // Without CI, pnpm may stop to ask a question.
  const inCi = { ...how, env: { ...how.env, CI: "1" } };
  if (existsSync(join(top, "pnpm-lock.yaml"))) {
    const { packageManager = "" } = JSON.parse(readFileSync(join(top, "package.json"), "utf8"));
    const pnpm = /^pnpm@[\d.]+/.exec(packageManager)?.[0] ?? "pnpm";
    const flags = ["--frozen-lockfile", "--ignore-scripts"];
    await runProgram(["npx", "--yes", pnpm, "install", ...flags], top, inCi);
  } else {
    const flags = ["--no-save", "--ignore-scripts", "--no-audit", "--no-fund"];
    await runProgram(["npm", "install", ...flags], join(top, step), inCi);
  }
}
