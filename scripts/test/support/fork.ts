// A small course with a history, and forks of it. Its eject copies `10-team/product/` and fills in the name.

import fs from "node:fs";
import { delimiter, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { stringify } from "yaml";
import { formatOrigin } from "../../steps/eject/origin.ts";
import { upgrade } from "../../steps/upgrade/upgrade.ts";
import { createRepository, json, openRepository, printed, scratchFolder } from "./repository.ts";

/** The small course's eject. Tests call it directly, and `upgrade` runs it as the course's tool. */
function copyProduct(fs, course, target, name, without) {
  const edit = (path, change) =>
    fs.writeFileSync(target + path, change(fs.readFileSync(target + path, "utf8")));
  fs.cpSync(`${course}/10-team/product`, target, { recursive: true });
  for (const path of ["/package.json", "/src/name.ts"]) {
    edit(path, (text) => text.replaceAll("NAME", name));
  }
  for (const feature of without) {
    fs.rmSync(`${target}/src/features/${feature}`, { recursive: true });
    edit("/src/features/index.ts", (text) => text.replace(new RegExp(`.* as ${feature} .*\n`), ""));
  }
}

const EJECT = `
const fs = require("node:fs");
const [, , , target, ...flags] = process.argv;
const { name, without } = Object.fromEntries(flags.map((flag) => flag.slice(2).split("=")));
(${copyProduct})(fs, ".", target, name, without?.split(",") ?? []);
`;

/** Notes its words. With `steps` it runs the tool, which can then tell that it has its own libraries. */
const PNPM = `#!/bin/sh
echo "$*" >> "$(dirname "$0")/calls"
[ -e "$(dirname "$0")/offline" ] && exit 1
[ "$1" = steps ] && shift && OWN_LIBRARIES=1 exec "${process.execPath}" scripts/steps/main.ts "$@"
exit 0
`;

export const lines = (word) => Array.from({ length: 12 }, (_, n) => `${word} ${n}\n`).join("");

export const featureList = (...names) =>
  `// The features.\n\n${names.map((name) => `export { default as ${name} } from "./${name}/index.ts";\n`).join("")}`;

/** package.json and its lockfile. Each library has one dependency, whose version is in `inner` or else 1. */
export function libraries(dependencies, { name = "NAME", inner = {} } = {}) {
  const own = Object.entries(dependencies);
  const snapshots = own.flatMap(([library, version]) => [
    [`${library}@${version}`, { dependencies: { [`in-${library}`]: inner[library] ?? "1" } }],
    [`in-${library}@${inner[library] ?? "1"}`, {}],
  ]);
  const pinned = own.map(([library, version]) => [library, { specifier: version, version }]);
  return {
    "package.json": json({ name, bin: { [name]: "bin/brine.js" }, dependencies }),
    "pnpm-lock.yaml": stringify({
      lockfileVersion: "9.0",
      importers: { ".": { dependencies: Object.fromEntries(pinned) } },
      packages: Object.fromEntries(snapshots.map(([id]) => [id, { resolution: id }])),
      snapshots: Object.fromEntries(snapshots),
    }),
  };
}

export function createUpstream(files = {}) {
  const tools = openRepository(scratchFolder());
  tools.write({ pnpm: PNPM, calls: "" });
  fs.chmodSync(tools.path("pnpm"), 0o755);
  vi.stubEnv("PATH", tools.root + delimiter + process.env.PATH);
  onTestFinished(() => vi.unstubAllEnvs());

  const course = createRepository({
    "package.json": json({ devDependencies: { "@biomejs/biome": "1" } }),
    "node_modules/@biomejs/biome/package.json": json({ version: "1" }),
    "pnpm-lock.yaml": "",
    "pnpm-workspace.yaml": "",
    "scripts/steps/main.js": EJECT,
  });
  // Through a link to JavaScript, Node starts it without loading its TypeScript stripper.
  fs.symlinkSync("main.js", course.path("scripts/steps/main.ts"));
  const product = openRepository(course.path("10-team/product"));
  product.write({
    ".gitignore": ".env\n.workspace/\n",
    "bin/brine.js": "",
    "src/name.ts": "NAME\n",
    "src/app.ts": lines("app"),
    "src/features/index.ts": featureList("team", "web"),
    "src/features/team/index.ts": lines("team"),
    "src/features/web/index.ts": lines("web"),
    ...libraries({ ajv: "1", zod: "1" }),
    ...files,
  });
  course.commit();
  const head = () => course.git("rev-parse", "HEAD").trim();

  /** `inside` is the fork's folder in its repository. */
  function eject({ without = [], inside = ".", recorded = true } = {}) {
    const repository = createRepository({});
    const fork = openRepository(join(repository.root, inside));
    copyProduct(fs, course.root, fork.root, "dill", without);
    const origin = { commit: head(), uncommitted: false, name: "dill", without };
    if (recorded) fork.write({ "forked-from.yaml": formatOrigin(origin) });
    repository.commit();

    function run(options = {}, root = course.root) {
      let isDone;
      const said = printed((print) => {
        isDone = upgrade(root, fork.root, options, print);
      });
      return { isDone, said };
    }
    const status = () => fork.git("status", "--porcelain").split("\n").filter(Boolean);
    return { ...fork, repository, upgrade: run, status, tree: () => fork.git("write-tree") };
  }
  return { course, product, tools, head, eject };
}
