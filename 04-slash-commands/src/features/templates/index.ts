// Prompt templates: the file prompts/explain.md is the command /explain.
import { basename, join } from "node:path";
import * as z from "zod";
import { type Command, namesOf } from "../../core/command.ts";
import { describeError } from "../../lib/errors.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { readDefinition } from "../../lib/front-matter.ts";
import { entriesOf } from "../../lib/paths.ts";
import type { Reading } from "../../lib/settings.ts";
import { excerpt } from "../../lib/text.ts";
import { expand } from "./expand.ts";

const frontMatter = z.looseObject({
  description: z.string().optional(),
  "argument-hint": z.string().optional(),
});

/** A template in a later folder replaces one in an earlier. None replaces a built-in command. */
export function templates(folders: string[], builtIn: () => Command[], reading: Reading) {
  const read = fileCache((file) =>
    readDefinition(file, frontMatter, { ...reading, env: undefined }),
  );

  function commandFor(file: string): Command {
    const { data, body } = read(file);
    if (body === "") throw new Error(`${file} is empty. Write the prompt in it.`);
    return {
      name: basename(file).slice(0, -".md".length).toLowerCase().replace(/\s+/g, "-"),
      description: data.description ?? excerpt(body.split("\n", 1)[0] ?? "", 80),
      usage: data["argument-hint"],
      execute: async (args) => ({ prompt: expand(body, args) }),
    };
  }

  return (): Command[] => {
    const taken = new Set(builtIn().flatMap(namesOf));
    const byName = new Map<string, Command>();
    for (const file of folders.flatMap(markdownIn)) {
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

function markdownIn(folder: string): string[] {
  const names = entriesOf(folder).filter((name) => /^[^.].*\.md$/i.test(name));
  return names.map((name) => join(folder, name));
}
