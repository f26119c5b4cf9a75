// Prompt templates: the file prompts/explain.md is the command /explain.

import { basename, join } from "node:path";
import * as z from "zod";
import { type Command, namesOf } from "../../../../src/core/command.ts";
import type { Options } from "../../cli/arguments.ts";
import { PROMPT_LIMITS } from "../../config/limit-settings.ts";
import type { Limits } from "../../config/limits.ts";
import type { Hooks } from "../../engine/combine.ts";
import { describeError } from "../../lib/errors.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { readDefinition } from "../../lib/front-matter.ts";
import { lastGood } from "../../lib/last-good.ts";
import { entriesOf } from "../../lib/paths.ts";
import type { Reading } from "../../lib/settings.ts";
import { excerpt } from "../../lib/text.ts";
import type { Workspace } from "../../workspace/open.ts";
import { expand } from "./expand.ts";

const frontMatter = z.looseObject({
  description: z.string().optional(),
  "argument-hint": z.string().optional(),
});

/** A template in a later folder replaces one in an earlier. None replaces a built-in command. */
export function promptTemplates(
  folders: string[],
  builtIn: () => Command[],
  reading: Reading,
  limits: Limits,
  /** From packages and extensions. Any of `folders` replaces these. */
  added: string[] = [],
) {
  const parse = (file: string) =>
    readDefinition(file, frontMatter, { ...reading, env: undefined, limitKeys: PROMPT_LIMITS });
  const read = lastGood(fileCache(parse), reading);

  function commandFor(file: string): Command {
    const { data, body } = read(file);
    if (body === "") throw new Error(`${file} is empty. Write the prompt in it.`);
    return {
      name: basename(file).slice(0, -".md".length).toLowerCase().replace(/\s+/g, "-"),
      description: data.description ?? excerpt(body.split("\n", 1)[0] ?? "", 80),
      usage: data["argument-hint"],
      role: "user",
      async execute(args) {
        const prompt = expand(body, args, limits.message_bytes);
        if (prompt === "")
          throw new Error(`Add ${data["argument-hint"] ?? "some words"} after it.`);
        return { prompt };
      },
    };
  }

  return (): Command[] => {
    const taken = new Set(builtIn().flatMap(namesOf));
    const byName = new Map<string, Command>();
    const files = [...added, ...folders].flatMap((folder) => markdownIn(folder, reading.warn));
    for (const file of files) {
      try {
        const command = commandFor(file);
        if (taken.has(command.name))
          throw new Error(`/${command.name} is built in. Rename ${file}.`);
        byName.set(command.name, command);
      } catch (error) {
        reading.warn(`A prompt template is left out. ${describeError(error)}`);
      }
    }
    return [...byName.values()];
  };
}

function markdownIn(folder: string, warn: Reading["warn"]): string[] {
  // An extension may name one template, in place of a folder of them.
  if (/\.md$/i.test(folder)) return [folder];
  try {
    const files = entriesOf(folder).filter((name) => !name.startsWith("."));
    return files.flatMap((name) => {
      if (/\.md$/i.test(name)) return join(folder, name);
      warn(`${join(folder, name)} is left out. A template is a .md file, directly in that folder.`);
      return [];
    });
  } catch (error) {
    warn(`The templates in ${folder} are left out. ${describeError(error)}`);
    return [];
  }
}

/** The templates of the workspace, of a trusted project, and those that packages add. */
export function templatesOf(
  options: Options,
  workspace: Workspace,
  hooks: () => Hooks,
  added: string[],
) {
  const { folders, project, reading, limits } = workspace;
  const own = options.promptTemplates ? [folders.prompts_path, ...project.promptFolders] : [];
  return promptTemplates(own, () => hooks().commands(), reading, limits, added);
}
