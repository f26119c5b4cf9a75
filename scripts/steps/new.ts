// `steps new`: starts the next step as a copy of the last one's small program.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { STARTER } from "../exercise/starter.ts";
import { writeSource } from "../exercise/working-copy.ts";
import { loadMemory, saveMemory } from "./carry/memory.ts";
import { openPair, rememberAllAsCarried } from "./carry/pair.ts";
import { createScanner } from "./check/references.ts";
import { isInherited, listSteps, type Print, type Step } from "./course.ts";
import { StepsError } from "./errors.ts";
import { copyFiles } from "./files.ts";
import { type Manifest, readManifest, writeManifest } from "./manifest.ts";
import { hasProduct } from "./product.ts";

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

  const manifest = { ...smallManifest(last), name: `@brine/${number}` };
  const files = last.files.filter(isInherited);
  copyFiles(files, last.folder, folder);
  writeManifest(folder, manifest);
  writeSource(folder, STARTER);

  // The copy already holds the last step's uncommitted changes, so they must not travel again.
  memory.carried[last.name] = {};
  rememberAllAsCarried(openPair(last, { number, name, folder, files, previous: last }, memory));
  saveMemory(root, memory);

  print(`Created ${name} from ${last.name}. Next:`);
  print("  1. Run `pnpm install`.");
  print("  2. Build the capability, with its tests.");
  print(`  3. In ${name}/, write README.md and demo.ts, and fill in exercise/.`);
  print(`  4. Run \`pnpm steps check ${number}\`.`);
}

/**
 * The package.json of the product's step describes the product. Its small program needs that of the
 * step before, and any other libraries that it imports.
 */
function smallManifest(step: Step): Manifest {
  const own = readManifest(step.folder);
  if (!hasProduct(step) || !step.previous) return own;

  const imports = createScanner()(step).libraries.filter(({ from }) => isInherited(from));
  const isImported = (library: string) =>
    imports.some(({ written }) => `${written}/`.startsWith(`${library.replace("@types/", "")}/`));

  const manifest = readManifest(step.previous.folder);
  for (const section of ["dependencies", "devDependencies"] as const) {
    const needed = Object.entries(own[section] ?? {}).filter(
      ([library]) => manifest[section]?.[library] || isImported(library),
    );
    if (needed.length > 0) manifest[section] = Object.fromEntries(needed);
  }
  return manifest;
}
