// `steps new`: starts the next step as a copy of the last one.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadMemory, saveMemory } from "./carry/memory.ts";
import { openPair, rememberAllAsCarried } from "./carry/pair.ts";
import { isInherited, listFiles, listSteps, type Print } from "./course.ts";
import { StepsError } from "./errors.ts";
import { copyFiles } from "./files.ts";
import { mirror } from "./mirror.ts";

export function newStep(root: string, name: string, print: Print): void {
  const last = listSteps(root).at(-1);
  if (!last) throw new StepsError(`${root} has no step to copy. Write step 00 by hand.`);

  const number = String(Number(last.number) + 1).padStart(2, "0");
  if (!new RegExp(`^${number}(-[a-z0-9]+)+$`).test(name)) {
    throw new StepsError(
      `"${name}" cannot follow ${last.name}. ` +
        `Use the number ${number} and lower-case words with hyphens, like ${number}-my-feature.`,
    );
  }
  const folder = join(root, name);
  if (existsSync(folder)) throw new StepsError(`${name} already exists. Remove it and retry.`);
  const memory = loadMemory(root);
  if (memory.conflicts.length > 0) {
    throw new StepsError("A carry stopped at a conflict. Finish it with `pnpm steps carry` first.");
  }

  copyFiles(listFiles(last.folder).filter(isInherited), last.folder, folder);
  replaceIn(join(folder, "package.json"), /("name":\s*")[^"]*/, `@brine/${number}`);
  replaceIn(join(root, "package.json"), /("start":.*--filter )\d\d/, number);
  mirror(root, { name, folder });

  // The copy already holds the last step's uncommitted changes, so they must not travel again.
  memory.carried[last.name] = {};
  rememberAllAsCarried(openPair(last, { number, name, folder, previous: last }, memory));
  saveMemory(root, memory);

  print(`Created ${name} from ${last.name}; \`npm start\` now runs it. Next:`);
  print("  1. Run `pnpm install`.");
  print("  2. Build the capability, with its tests.");
  print(`  3. Write the lesson in ${name}/README.md and the exercise in ${name}/exercise/.`);
  print(`  4. Run \`pnpm steps check ${number}\`.`);
}

/** Keeps the pattern's first group and replaces the rest, leaving the file's layout alone. */
function replaceIn(file: string, pattern: RegExp, value: string): void {
  const text = readFileSync(file, "utf8");
  const replaced = text.replace(pattern, (_match, kept) => kept + value);
  writeFileSync(file, replaced);
}
