// The registry of slash commands. Beyond the kernel's, it has commands that come from files, hints for
// a mistyped name, and the masking of secrets.

import {
  type Command,
  findCommand,
  namesOf,
  type Outcome,
  parseCommand,
  runCommand,
} from "../../../src/core/command.ts";
import type { Caller } from "../../../src/core/loop.ts";
import type { Session } from "../../../src/core/session.ts";
import { describeError } from "../lib/errors.ts";
import { didYouMean } from "../lib/nearest.ts";
import type { Hooks } from "./combine.ts";

export type Execute = (session: Session, caller: Caller) => Promise<Outcome>;
type Wrapper = (next: Execute) => Execute;
type Looker = Pick<Caller, "sender" | "signal" | "turnStatus">;

export class Commands {
  readonly #hooks: () => Hooks;
  readonly #sources: (() => Command[])[] = [() => this.#hooks().commands()];
  readonly #hideSecrets: (args: string, session: Session) => string;

  /** A command may store or send what follows its name, so secrets are masked there too. */
  constructor(hooks: () => Hooks, hideSecrets: (args: string, session: Session) => string) {
    this.#hooks = hooks;
    this.#hideSecrets = hideSecrets;
  }

  /** Pass a function for commands that depend on files. It is called at each lookup. */
  register(source: Command | (() => Command[])): void {
    this.#sources.push(typeof source === "function" ? source : () => [source]);
  }

  list(): Command[] {
    return this.#sources.flatMap((source) => source());
  }

  find(name: string): Command | undefined {
    return findCommand(this.list(), name);
  }

  /** Runs a line if it is a command. Null means that it is not, and belongs to the model. */
  dispatch(line: string, session: Session, caller: Caller): Promise<Outcome | null> {
    return this.#run(line, session, caller, this.#hooks().all("wrapCommand"));
  }

  /** Runs a read-only command beside a turn. It gets a copy of the session, and no wrappers. */
  async look(line: string, session: Session, caller: Looker): Promise<Outcome> {
    return (await this.#run(line, session.readOnlyCopy(), { ...caller, emit() {} }, [])) ?? {};
  }

  async #run(line: string, session: Session, caller: Caller, wrapAll: readonly Wrapper[]) {
    const typed = parseCommand(line);
    if (!typed) return null;
    const { name, args } = typed;

    const command = this.find(name);
    if (!command) {
      const hint = didYouMean(name, this.list().flatMap(namesOf), "/");
      // "/home is full" is a sentence. A word alone, or a near miss, was meant as a command.
      const nearMiss = hint.includes(`/${name[0]?.toLowerCase()}`) || name.includes(":");
      if (args && !nearMiss) return null;
      const advice = "See /help, or put a space first to send the line as it is.";
      return { text: `There is no command /${name}.${hint} ${advice}`, failed: true };
    }

    const execute: Execute = async (...within) => {
      const outcome = await command.execute(this.#hideSecrets(args, session), ...within);
      return typeof outcome === "string" ? { text: outcome } : outcome;
    };
    const wrapped = async () => {
      try {
        const wrappers = command.urgent ? [] : wrapAll;
        return await wrappers.reduceRight((next, wrap) => wrap(next), execute)(session, caller);
      } catch (error) {
        return { text: describeError(error), failed: true };
      }
    };
    return await runCommand({ ...command, execute: wrapped }, args, session, caller);
  }
}
