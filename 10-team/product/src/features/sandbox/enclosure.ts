// Starts commands in the operating system's sandbox, or refuses. It never falls back to no sandbox.

import { existsSync } from "node:fs";
import { devNull, homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute } from "node:path";
import { startCommand } from "../../base/shell/command.ts";
import type {
  Finished,
  GitPlace,
  Place,
  RunOptions,
  StartCommand,
} from "../../base/shell/sandbox.ts";
import type { Reach } from "../../core/reach.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { capture } from "./capture.ts";
import { controlsIn, type GitControls, gitControls } from "./git.ts";
import { linux } from "./linux.ts";
import { macos } from "./macos.ts";
import { isWritable, namesOnTheWay, type Policy, policyFor } from "./policy.ts";
import { type HostProxy, proxyEnvironment, startProxy } from "./proxy.ts";

/** How one system confines one command. */
export interface Launch {
  /** The program and arguments that the command is started through. */
  launcher: string[];
  temporary: string;
  /** The proxy's port, as the command sees it. */
  proxyPort?: number;
  /** Folders within the working folder in which the command cannot add or remove an entry. */
  frozen: string[];
  cleanUp?(): Promise<void>;
}

export interface System {
  launch(policy: Policy, env: Env, proxy?: HostProxy): Launch;
  /** What to try when the sandbox does not start. */
  advice: string;
}

const SYSTEMS: Partial<Record<NodeJS.Platform, System>> = { linux, darwin: macos };
const TRIAL = { seconds: 30, limits: { output_lines: 10, output_bytes: 1000 } };

interface Settings {
  hosts: string[];
  reach: Reach;
  onlyRead?: string[];
  /** Brine's own working folder. */
  cwd: string;
  /** The folder that holds teammates' working folders. */
  worktrees: string;
}

export class Enclosure {
  readonly #settings: Settings;
  /** For each folder that a running command can write to, what is protected of git's there. */
  readonly #active = new Set<{ folder: string; git: GitControls }>();
  #proxy?: Promise<HostProxy>;
  #proven = false;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  async enclose(start: StartCommand, place: Place): Promise<StartCommand> {
    const launch = await this.#launcher();
    const enclosed: StartCommand = (command, options) => {
      options.signal?.throwIfAborted();
      const { launcher, env, frozen, release } = launch(options);
      const running = start(command, { ...options, launcher, env });
      const ended = running.ended.finally(release);
      return { ...running, ended, report: () => explained(running.report(), frozen) };
    };

    // Without a trial, a sandbox that cannot start would look like a command that failed.
    if (!this.#proven) {
      const trial = enclosed("true", { ...place, ...TRIAL });
      this.#proven = await trial.ended;
      place.signal?.throwIfAborted();
      if (!this.#proven) throw refusal(`It said:\n${trial.report()}\n${thisSystem().advice}`);
    }
    return enclosed;
  }

  async runGit(words: string[], place: GitPlace, options: RunOptions): Promise<Finished> {
    await this.enclose(startCommand, place);
    const { launcher, env, release } = (await this.#launcher())(place);
    const all = [...(options.through ?? []), ...launcher, "git", ...words];
    return await capture(all, { ...place, env }, options).finally(release);
  }

  async closedToGit(paths: string[], place: GitPlace): Promise<string[]> {
    const { policy, frozen, release } = (await this.#launcher())(place);
    await release();
    // Adding a path also adds any folders on the way to it that are missing.
    const changedFolder = (path: string): string =>
      existsSync(dirname(path)) ? dirname(path) : changedFolder(dirname(path));
    return paths.filter(
      (path) => !isWritable(path, policy) || frozen.includes(changedFolder(path)),
    );
  }

  trustedEnv({ cwd, env }: Place): Env {
    const open = [cwd, this.#settings.cwd, this.#settings.worktrees].map(realPath);
    const isTrusted = (folder: string) =>
      isAbsolute(folder) &&
      existsSync(folder) &&
      !namesOnTheWay(folder).some((passed) => open.some((top) => isInside(top, passed)));
    const folders = (env.PATH ?? "").split(delimiter).filter(isTrusted);
    // An empty PATH would mean the current folder.
    return { ...env, PATH: folders.join(delimiter) || devNull };
  }

  async stop(): Promise<void> {
    (await this.#proxy)?.stop();
  }

  /** Returns a function that prepares one command. Call its `release` when the command has ended. */
  async #launcher() {
    const system = thisSystem();
    const { hosts } = this.#settings;
    if (hosts.length > 0) this.#proxy ??= startProxy(hosts);
    const proxy = await this.#proxy;

    const prepare = (place: Place | GitPlace) => {
      const { policy, guards } = this.#policyAt(place);
      const launch = system.launch(policy, this.trustedEnv(place), proxy);
      const { proxyPort, temporary, cleanUp } = launch;
      const env = { ...place.env, ...proxyEnvironment(hosts, proxyPort), TMPDIR: temporary };
      for (const guard of guards) this.#active.add(guard);
      const release = async () => {
        await Promise.allSettled([...guards.map(({ git }) => git.undoRedirects()), cleanUp?.()]);
        for (const guard of guards) this.#active.delete(guard);
      };
      return { ...launch, policy, env, release };
    };
    return (place: Place | GitPlace) => {
      try {
        return prepare(place);
      } catch (error) {
        throw refusal(describeError(error));
      }
    };
  }

  #policyAt(place: Place | GitPlace) {
    const { reach, onlyRead } = this.#settings;
    const cwd = realPath(place.cwd);
    const forGit = "writable" in place ? place : undefined;
    const guards = [this.#guard(cwd, gitControls)];
    if (forGit?.gitFolder) guards.push(this.#guard(forGit.gitFolder, (top) => controlsIn([top])));
    // Brine's git adds and removes worktrees, and commits in them.
    const readOnly = guards
      .flatMap(({ git }) => git.readOnly)
      .filter((path) => !forGit || basename(path) !== "worktrees");
    // Otherwise a command could replace a teammate's working folder with a link to any other.
    const worktrees = realPath(this.#settings.worktrees);
    if (worktrees !== cwd && isInside(cwd, worktrees)) readOnly.push(worktrees);

    const wanted = {
      cwd,
      writable: [...guards.map(({ folder }) => folder), ...(forGit?.writable ?? [])],
      readable: forGit?.readable ?? [],
      readOnly,
      onlyRead: onlyRead?.map(realPath),
    };
    return { policy: policyFor(wanted, place.env.HOME ?? homedir(), reach.hidden), guards };
  }

  /**
   * A running command could replace a repository that it made with a link, between our check and
   * the mount. So while one runs, reuse its list of paths, which it cannot move.
   */
  #guard(folder: string, find: (folder: string) => GitControls) {
    const running = [...this.#active].find((other) => other.folder === folder);
    return { folder, git: running?.git ?? find(folder) };
  }
}

function thisSystem(): System {
  const system = SYSTEMS[process.platform];
  if (system) return system;
  throw refusal(`It needs Linux or macOS. On Windows, run ${NAME} in WSL 2.`);
}

function refusal(reason: string): Error {
  return new Error(
    `Not run: the sandbox is on, and cannot start. ${reason}\n` +
      "To run commands without it, the user can set sandbox: false in config.user.yaml.",
  );
}

function explained(report: string, frozen: string[]): string {
  if (frozen.length === 0 || !/read-only file system|resource busy/i.test(report)) return report;
  return (
    `${report}\n[To guard private files, the sandbox lets nothing be added, removed or renamed ` +
    `directly in ${frozen.join(" or ")}. Use a subfolder, or the write tool.]`
  );
}
