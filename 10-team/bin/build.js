// Fills dist/ for `npm pack`: the command, the SDK with its types, and the child processes.
import { hash } from "node:crypto";
import { globSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";
import { build } from "rolldown";
import { parseSync, transformSync } from "rolldown/utils";
import { buildTypes } from "./build-types.js";

const STEP = dirname(import.meta.dirname);
const SOURCE = join(STEP, "product/src");
const DIST = join(STEP, "dist");
/** Libraries that read their own files must stay in node_modules. Each feature lists its own. */
const NOT_BUNDLED = globSync("**/not-bundled.json", { cwd: SOURCE }).flatMap((file) =>
  JSON.parse(readFileSync(join(SOURCE, file), "utf8")),
);

rmSync(DIST, { recursive: true, force: true });
await buildCommand();
await buildModules();
buildTypes(STEP);

/** CommonJS, since V8 can cache all of a script. What is loaded with `import()` stays lazy. */
async function buildCommand() {
  const folder = join(DIST, "command");
  const { output } = await build({
    input: join(SOURCE, "main.ts"),
    external: NOT_BUNDLED,
    plugins: [ownSource(), withoutMatterEngines()],
    platform: "node",
    output: {
      dir: folder,
      format: "cjs",
      strict: true,
      minify: true,
      // V8 then holds the source at one byte a character.
      charset: "ascii",
      // Some libraries, such as node-fetch, recognise an AbortSignal by its class name.
      keepNames: true,
      comments: false,
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      codeSplitting: { groups: [{ name: "start", tags: ["$initial"] }] },
    },
  });
  for (const { fileName, code } of output) writeFileSync(join(folder, fileName), asScript(code));
  writeFileSync(join(folder, "LICENSES.txt"), licenses(output.flatMap((chunk) => chunk.moduleIds)));
}

/** Libraries stay outside, so that the SDK and the program that uses it can share them. */
async function buildModules() {
  const children = globSync("**/*-child.ts", { cwd: SOURCE, exclude: ["features/*/test"] });
  await build({
    input: ["index.ts", ...children].map((file) => join(SOURCE, file)),
    external: (name) => !name.startsWith(".") && !isAbsolute(name),
    plugins: [ownSource()],
    platform: "node",
    output: { dir: join(DIST, "modules") },
  });
}

/**
 * A plugin that keeps `import.meta` pointing at each source file, wherever the package is
 * installed.
 */
function ownSource() {
  function load(file) {
    if (!file.startsWith(SOURCE + sep) || !file.endsWith(".ts")) return null;
    const path = JSON.stringify(`../../${relative(STEP, file).replaceAll(sep, "/")}`);
    const paths = 'process.getBuiltinModule("node:path")';
    const filename = `${paths}.join(import.meta.dirname, ${path})`;
    const define = {
      "import.meta.main": "false",
      "import.meta.url": `new URL(${path}, import.meta.url).href`,
      "import.meta.filename": filename,
      "import.meta.dirname": `${paths}.dirname(${filename})`,
    };
    // A child process cannot run its source, which is under node_modules.
    const source = readFileSync(file, "utf8").replace(/"(\.[^"]*-child)\.ts"/g, (_, child) => {
      const built = join(DIST, "modules", `${basename(child)}.js`);
      return JSON.stringify(relative(dirname(file), built).replaceAll(sep, "/"));
    });
    const options = { define, typescript: { onlyRemoveTypeImports: true } };
    const { code, errors } = transformSync(file, source, options);
    if (errors.length > 0) throw errors[0];
    return code;
  }
  return { name: "own-source", load };
}

/**
 * A plugin that leaves out gray-matter's parsers for YAML and JavaScript, which would slow every
 * start. lib/front-matter.ts uses neither: it has gray-matter only find the block.
 */
function withoutMatterEngines() {
  const isEngines = (file) => file.endsWith(join("gray-matter", "lib", "engines.js"));
  return {
    name: "without-matter-engines",
    load: (file) => (isEngines(file) ? "module.exports = {};" : null),
  };
}

/** Wraps a chunk for packed.js. A cached script cannot use `import()`, so it gets `__import`. */
function asScript(code) {
  const found = code.includes("import(") ? parseSync("chunk.cjs", code).module.dynamicImports : [];
  const starts = found.map(({ start }) => start);
  let body = code;
  for (const start of starts.sort((first, second) => second - first)) {
    body = `${body.slice(0, start)}__${body.slice(start)}`;
  }
  const script = `(function(exports,require,module,__filename,__dirname,__import){${body}\n})`;
  return `${script}\n//${hash("sha256", script)}`;
}

function licenses(files) {
  const packageOf = (file) => file.match(/^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/)?.[0] ?? [];
  const notices = [...new Set(files.flatMap(packageOf))].map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    const texts = readdirSync(folder)
      .filter((file) => /^(licen[cs]e|notice)/i.test(file))
      .map((file) => readFileSync(join(folder, file), "utf8"));
    return [`${name} ${version} (${license})`, ...texts].join("\n\n");
  });
  return notices.sort().join("\n\n----\n\n");
}
