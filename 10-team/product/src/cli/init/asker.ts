// Two ways to get an answer: from a person at a terminal, or by taking the default.
import type { Writable } from "node:stream";
import type { Host } from "../../lib/host.ts";
import { printable } from "../../lib/text.ts";
import { inquirerOutput } from "../../terminal/inquirer-output.ts";

export interface TextQuestion {
  message: string;
  /** How a script would answer it, such as `--model`. */
  source: string;
  /** The default answer. */
  offered?: string;
  /** What is wrong with an answer, if anything. It never quotes the answer, which may be secret. */
  faultIn(answer: string): string | undefined;
}

export interface Asker {
  isPerson: boolean;
  confirm(message: string, offered: boolean): Promise<boolean>;
  one<Name extends string>(message: string, names: readonly Name[], offered: Name): Promise<Name>;
  some<Name extends string>(message: string, all: readonly Name[], on: Name[]): Promise<Name[]>;
  text(question: TextQuestion): Promise<string>;
  /** Hides what is typed. */
  secret(question: TextQuestion): Promise<string>;
}

export class Cancelled extends Error {}

/** Validates an answer that cannot be asked for again, such as a flag's value. */
export function checked(answer: string, { source, faultIn }: TextQuestion): string {
  const fault = faultIn(answer.trim());
  if (fault) throw new Error(`${fault} Set it with ${source}. Nothing was changed.`);
  return answer.trim();
}

/** Takes each default. */
export const unattended: Asker = {
  isPerson: false,
  confirm: async (_message, offered) => offered,
  one: async (_message, _names, offered) => offered,
  some: async (_message, _all, on) => on,
  text: async (question) => checked(question.offered ?? "", question),
  secret: async (question) => checked("", question),
};

export async function interactive(host: Host): Promise<Asker> {
  const { checkbox, confirm, input, password, select } = await import("@inquirer/prompts");
  const screen = host.stdout.isTTY ? host.stdout : host.stderr;

  async function ask<Config, Answer>(
    prompt: (
      config: Config,
      streams: { input: Host["stdin"]; output: Writable },
    ) => Promise<Answer>,
    config: Config,
  ): Promise<Answer> {
    const output = inquirerOutput(screen, screen.columns, screen.rows);
    try {
      return await prompt(config, { input: host.stdin, output });
    } catch (error) {
      throw error instanceof Error && error.name === "ExitPromptError" ? new Cancelled() : error;
    }
  }

  function typed({ message, faultIn }: TextQuestion) {
    return { message, validate: (answer: string) => faultIn(answer.trim()) ?? true };
  }

  return {
    isPerson: true,
    confirm: (message, offered) => ask(confirm, { message, default: offered }),
    one<Name extends string>(message: string, names: readonly Name[], offered: Name) {
      const choices = names.map((value) => ({ value }));
      return ask(select<Name>, { message, choices, default: offered, pageSize: names.length });
    },
    some<Name extends string>(message: string, all: readonly Name[], on: Name[]) {
      const choices = all.map((value) => ({ value, checked: on.includes(value) }));
      return ask(checkbox<Name>, { message, choices });
    },
    async text(question) {
      const offered = question.offered && printable(question.offered);
      return (await ask(input, { ...typed(question), default: offered })).trim();
    },
    async secret(question) {
      return (await ask(password, { ...typed(question), mask: true, toggleMask: false })).trim();
    },
  };
}
