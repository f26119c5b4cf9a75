// Slash commands: lines that are for Brine itself. They run before the model, which never sees them.
import { describeError } from "../lib/errors.ts";
import { didYouMean } from "../lib/nearest.ts";
import type { Caller } from "./loop.ts";
import { mayUse, type Role } from "./sender.ts";
import type { Session } from "./session.ts";

export type CommandCaller = Pick<Caller, "sender" | "ui" | "emit" | "signal" | "before">;

export interface Command {
  name: string;
  aliases?: string[];
  description: string;
  /** What may follow the name, such as `[id]`. */
  usage?: string;
  /** It refuses words after its name, which would otherwise be lost. */
  alone?: boolean;
  /** The least role that may use it. Without this, plain users may not. */
  role?: Role;
  /** In a chat app it runs at once, and does not wait behind a turn. It must not use the session. */
  urgent?: boolean;
  /** The arguments that Tab can complete to. */
  complete?(session: Session): string[];
  execute(args: string, session: Session, caller: CommandCaller): Promise<string | Outcome>;
}

/** A command never touches the front end. It says what should happen, so it works in any of them. */
export interface Outcome {
  text?: string;
  failed?: boolean;
  /** Carry on in this session. */
  session?: Session;
  /** Send this to the model, in place of the line that was typed. A list is several blocks. */
  prompt?: string | string[];
  /** Offer this as the next message, to be edited. */
  draft?: string;
  exit?: boolean;
}

export type Execute = (session: Session, caller: CommandCaller) => Promise<Outcome>;

export class Commands {
  /** Sees each command that is run in a session. */
  wrap = (next: Execute): Execute => next;
  readonly #sources: (() => Command[])[] = [];
  readonly #hideSecrets: (args: string, session: Session) => string;

  /** A command may store or send what follows its name, so that is filtered like any message. */
  constructor(hideSecrets = (args: string, _session: Session) => args) {
    this.#hideSecrets = hideSecrets;
  }

  /** A function stands for commands that come and go with files on disk. */
  register(source: Command | (() => Command[])): void {
    this.#sources.push(typeof source === "function" ? source : () => [source]);
  }

  list(): Command[] {
    return this.#sources.flatMap((source) => source());
  }

  find(name: string): Command | undefined {
    return this.list().find((command) => namesOf(command).includes(name.toLowerCase()));
  }

  /** Runs a line if it is a command. Null means that it is not, and belongs to the model. */
  async dispatch(line: string, session: Session, caller: CommandCaller): Promise<Outcome | null> {
    const [, name, args = ""] =
      /^\/(\?|[\p{L}\p{N}][^\s/]{0,99})(?:\s+(.*))?$/su.exec(line.trimEnd()) ?? [];
    if (!name) return null;

    const command = this.find(name);
    if (!command) {
      const hint = didYouMean(name, this.list().flatMap(namesOf), "/");
      // "/home is full" is a sentence. A word alone, or a near miss, was meant as a command.
      const nearMiss = hint.includes(`/${name[0]?.toLowerCase()}`) || name.includes(":");
      if (args && !nearMiss) return null;
      const advice = "See /help, or put a space first to send the line as it is.";
      return { text: `There is no command /${name}.${hint} ${advice}`, failed: true };
    }

    try {
      if (!mayUse(caller.sender, command)) {
        const who = command.role === "owner" ? "the owner" : "the owner and admins";
        throw new Error(`/${name} is only for ${who}. /help lists what you can use.`);
      }
      if (args && command.alone) throw new Error(`/${name} takes nothing after it.`);
      const execute: Execute = async (...within) => {
        const outcome = await command.execute(this.#hideSecrets(args, session), ...within);
        return typeof outcome === "string" ? { text: outcome } : outcome;
      };
      return await (command.urgent ? execute : this.wrap(execute))(session, caller);
    } catch (error) {
      return { text: describeError(error), failed: true };
    }
  }
}

export function namesOf({ name, aliases = [] }: Command): string[] {
  return [name, ...aliases].map((each) => each.toLowerCase());
}
