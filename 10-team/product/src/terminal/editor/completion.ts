// Tab completion for commands, their arguments and @paths.
import { readdirSync } from "node:fs";
import { namesOf } from "../../../../src/core/command.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Commands } from "../../engine/command-registry.ts";
import { resolvePath } from "../../lib/paths.ts";

export interface Suggestions {
  /** The end of the text, which a choice would replace. */
  typed: string;
  choices: { value: string; hint?: string }[];
  /** What to show when there is no choice to offer. */
  hint?: string;
}

export function suggest(before: string, commands: Commands, session: Session): Suggestions {
  const [path] = /(?<!\S)@(?:"[^"\n]*|[^\s"]*)$/.exec(before.slice(-1024)) ?? [];
  if (path) return starting(path, pathsFor(path, session.cwd));

  const [, name, args] = /^\/([^\s/]*)(?: (.*))?$/.exec(before) ?? [];
  if (name === undefined) return { typed: "", choices: [] };
  if (args === undefined) {
    const choices = commands.list().flatMap((command) => {
      const match = namesOf(command).find((each) => each.startsWith(name.toLowerCase()));
      return match ? { value: `/${match} `, hint: command.description } : [];
    });
    return { typed: before, choices };
  }

  const command = commands.find(name);
  const choices = (command?.complete?.(session) ?? []).map((value) => ({ value }));
  const hint = command && `/${command.name} ${command.usage ?? ""}  ${command.description}`;
  return { ...starting(args.trimStart(), choices), hint };
}

/** The longest prefix that all the choices share. */
export function commonStart({ choices }: Suggestions): string {
  let [start = ""] = choices.map(({ value }) => value);
  for (const { value } of choices) {
    while (!value.startsWith(start)) start = [...start].slice(0, -1).join("");
  }
  return start;
}

function starting(typed: string, all: Suggestions["choices"]): Suggestions {
  const plain = (text: string) => text.replace('@"', "@").toLowerCase();
  return { typed, choices: all.filter(({ value }) => plain(value).startsWith(plain(typed))) };
}

function pathsFor(mention: string, cwd: string): Suggestions["choices"] {
  const typed = mention.replace(/^@"?/, "");
  const folder = typed.slice(0, typed.lastIndexOf("/") + 1);
  const showHidden = typed.slice(folder.length).startsWith(".");
  try {
    return readdirSync(resolvePath(cwd, folder), { withFileTypes: true })
      .filter(({ name }) => (showHidden || !name.startsWith(".")) && !/[\p{Cc}"]/u.test(name))
      .map((entry) => {
        const path = folder + entry.name;
        const quote = /\s/.test(path) ? '"' : "";
        return { value: `@${quote}${path}${entry.isDirectory() ? "/" : `${quote} `}` };
      });
  } catch {
    // The folder is half typed or unreadable, so there is nothing to suggest.
    return [];
  }
}
