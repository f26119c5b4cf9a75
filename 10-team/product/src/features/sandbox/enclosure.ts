// Starts commands in the operating system's sandbox, or refuses. It never falls back to no sandbox.

import { homedir } from "node:os";
import type { Place, StartCommand } from "../../base/shell/sandbox.ts";
import type { Reach } from "../../core/reach.ts";
import type { Env } from "../../lib/env.ts";
import { describeError } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { realPath } from "../../lib/real-path.ts";
import { type GitControls, gitControls } from "./git.ts";
import { linux } from "./linux.ts";
import { macos } from "./macos.ts";
import { type Policy, policyFor } from "./policy.ts";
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

export class Enclosure {
  readonly #hosts: string[];
  readonly #reach: Reach;
  readonly #onlyRead?: string[];
  readonly #active = new Set<{ cwd: string; git: GitControls }>();
  #proxy?: Promise<HostProxy>;
  #proven = false;

  constructor(hosts: string[], reach: Reach, onlyRead?: string[]) {
    this.#hosts = hosts;
    this.#reach = reach;
    this.#onlyRead = onlyRead;
  }

  async enclose(start: StartCommand, place: Place): Promise<StartCommand> {
    const system = SYSTEMS[process.platform];
    if (!system) throw refusal(`It needs Linux or macOS. On Windows, run ${NAME} in WSL 2.`);
    if (this.#hosts.length > 0) this.#proxy ??= startProxy(this.#hosts);
    const proxy = await this.#proxy;

    const confined: StartCommand = (command, options) => {
      const cwd = realPath(options.cwd);
      // A running command could replace a repository that it made with a link, between our check and
      // the mount. So while one runs, reuse its list of paths, which it cannot move.
      const git = [...this.#active].find((other) => other.cwd === cwd)?.git ?? gitControls(cwd);
      const home = options.env.HOME ?? homedir();
      const policy = policyFor(cwd, home, this.#reach.hidden, git.readOnly);
      const { launcher, temporary, proxyPort, frozen, cleanUp } = system.launch(
        { ...policy, onlyRead: this.#onlyRead?.map(realPath) },
        options.env,
        proxy,
      );
      const env = {
        ...options.env,
        ...proxyEnvironment(this.#hosts, proxyPort),
        TMPDIR: temporary,
      };
      const running = start(command, { ...options, launcher, env });
      const entry = { cwd, git };
      this.#active.add(entry);

      const ended = running.ended.then(async (succeeded) => {
        await Promise.allSettled([git.undoRedirects(), cleanUp?.()]);
        this.#active.delete(entry);
        return succeeded;
      });
      return { ...running, ended, report: () => explained(running.report(), frozen) };
    };

    const enclosed: StartCommand = (command, options) => {
      options.signal?.throwIfAborted();
      try {
        return confined(command, options);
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
