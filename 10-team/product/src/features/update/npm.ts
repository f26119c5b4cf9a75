// Updates a copy that npm installed: installs a new copy beside it, and swaps the two folders.

import { accessSync, constants, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { readJsonFile } from "../../lib/json-file.ts";
import { type Running, runProgram } from "../../lib/run-program.ts";
import { removeFolder, swapFolder } from "../../lib/swap-folder.ts";
import { asSource, ORIGIN, type Origin, originOf, revisionIn } from "./origin.ts";
import { tryCopy, withUpdateLock } from "./trial.ts";

const FORMS = "such as git+https://host/path.git, or the path of a tarball";
/** Installs the libraries inside the package, so that one rename moves everything. */
const FLAGS = ["--install-strategy=shallow", "--install-links", "--no-global", "--prefer-online"];
const QUIET = ["--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"];

export async function fromNpm(own: string, typed: string, typedIn: string, how: Running) {
  const { holder, name } = placeOf(own);
  const modules = join(holder, "node_modules");
  const root = join(modules, name);
  const known = originOf(root, holder, name);
  const source = typed ? asSource(typed, typedIn) : known.source;
  if (!source) {
    const cause = typed ? "That is not an address or a path." : "npm kept no note of its source.";
    throw new Error(`${cause} Type /update and the source, ${FORMS}. It is remembered.`);
  }

  const stage = join(modules, ".brine-update");
  const fresh = join(stage, "node_modules", name);
  async function fetchAndTry() {
    removeFolder(stage);
    mkdirSync(stage);
    const words = ["npm", "install", `--prefix=${stage}`, ...FLAGS, ...QUIET, "--", `${source}`];
    await runProgram(words, stage, how);
    if (!existsSync(fresh)) throw new Error(`${source} is not the package ${name}.`);

    const origin: Origin = { version: 1, source: `${source}`, exactly: revisionIn(stage, name) };
    const isSame = origin.exactly !== "" && origin.exactly === known.exactly;
    if (!isSame) await tryCopy(join(fresh, relative(root, own)), how);
    writeFileSync(join(isSame ? root : fresh, ORIGIN), JSON.stringify(origin));
    if (isSame) return undefined;

    const apply = async () => swapFolder(fresh, root, join(modules, ".brine-old"));
    const commit = /^[\da-f]{40}$/.test(origin.exactly) ? `, ${origin.exactly.slice(0, 7)}` : "";
    return { name: Object(readJsonFile(join(fresh, "package.json"))).version + commit, apply };
  }

  return await withUpdateLock(`${stage}.lock`, fetchAndTry, () => removeFolder(stage));
}

/** The package may be the whole course, with the product inside it. */
function placeOf(own: string): { holder: string; name: string } {
  const parts = own.split(sep);
  const at = parts.lastIndexOf("node_modules");
  if (parts.includes(".pnpm")) throw new Error("pnpm installed it, so upgrade it with pnpm.");
  const holder = parts.slice(0, at).join(sep) || sep;
  try {
    accessSync(join(holder, "node_modules"), constants.W_OK);
  } catch {
    throw new Error(
      `It cannot write to ${own}. Stop it, and install it again as you did at first.`,
    );
  }
  const length = parts[at + 1]?.startsWith("@") ? 2 : 1;
  return { holder, name: parts.slice(at + 1, at + 1 + length).join("/") };
}
