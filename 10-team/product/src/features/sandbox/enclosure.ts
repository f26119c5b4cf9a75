// Starts commands inside this system's sandbox, or refuses. No path here leads to a bare command.
import { homedir } from "node:os";
import type { Running } from "../../base/shell/command.ts";
import type { Place, StartCommand } from "../../base/shell/sandbox.ts";
import type { Reach } from "../../core/reach.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { realPath } from "../../lib/real-path.ts";
import { type GitControls, gitControls } from "./git.ts";
import { linux } from "./linux.ts";
import { macos } from "./macos.ts";
import { type Policy, policyFor } from "./policy.ts";
import { type HostProxy, proxyEnvironment, startProxy } from "./proxy.ts";

/** How one system confines one command. */
export interface Launch {
  /** The words that go before the command's own. */
  launcher: string[];
  temporary: string;
  /** Where on its loopback the command finds the proxy. */
  proxyPort?: number;
  /** Folders in which it can neither add nor remove a name, though they are its own. */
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

export class Enclosure {
  readonly #hosts: string[];
  readonly #reach: Reach;
  readonly #active = new Set<{ cwd: string; git: GitControls }>();
  #proxy?: Promise<HostProxy>;
  #proven = false;

  constructor(hosts: string[], reach: Reach) {
    this.#hosts = hosts;
    this.#reach = reach;
  }

  async enclose(start: StartCommand, place: Place): Promise<StartCommand> {
    const system = SYSTEMS[process.platform];
    if (!system) throw refusal("It needs Linux or macOS. On Windows, run Brine in WSL 2.");
    if (this.#hosts.length > 0) this.#proxy ??= startProxy(this.#hosts);
    const proxy = await this.#proxy;

    const enclosed: StartCommand = (command, options) => {
      options.signal?.throwIfAborted();
      try {
        return this.#run(system, proxy, options, (launcher, env) =>
          start(command, { ...options, launcher, env }),
        );
      } catch (error) {
        throw refusal(describeError(error));
      }
    };

    // Without a trial, a sandbox that cannot start would look like a command that failed.
    if (!this.#proven) {
      const trial = enclosed("true", { ...place, ...TRIAL });
      this.#proven = await trial.ended;
      place.signal?.throwIfAborted();
      if (!this.#proven) throw refusal(`It said:\n${trial.report()}\n${system.advice}`);
    }
    return enclosed;
  }

  async stop(): Promise<void> {
    (await this.#proxy)?.stop();
  }

  #run(
    system: System,
    proxy: HostProxy | undefined,
    place: Place,
    start: (launcher: string[], env: Env) => Running,
  ): Running {
    const cwd = realPath(place.cwd);
    // A running command could swap a repository of its own making for a link, between our look and
    // the mount. So while one runs, only the paths that it cannot move are trusted.
    const git = [...this.#active].find((other) => other.cwd === cwd)?.git ?? gitControls(cwd);
    const policy = policyFor(cwd, place.env.HOME ?? homedir(), this.#reach.hidden, git.readOnly);
    const launch = system.launch(policy, place.env, proxy);
    const running = start(launch.launcher, {
      ...place.env,
      ...proxyEnvironment(this.#hosts, launch.proxyPort),
      TMPDIR: launch.temporary,
    });
    const entry = { cwd, git };
    this.#active.add(entry);

    const ended = running.ended.then(async (succeeded) => {
      await Promise.allSettled([git.undoRedirects(), launch.cleanUp?.()]);
      this.#active.delete(entry);
      return succeeded;
    });
    return { ...running, ended, report: () => explained(running.report(), launch.frozen) };
  }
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
