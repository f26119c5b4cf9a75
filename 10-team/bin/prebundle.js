// Halves the start-up time of a checkout, most of which goes on reading hundreds of small files.
// Bundles Brine's source and a few libraries into chunks, and rebuilds them after any edit. A
// module that is loaded with `import()` gets its own chunk, so it stays lazy.
import { registerHooks } from "node:module";
import { dirname, isAbsolute, join, relative } from "node:path";
import { pathToFileURL } from "node:url";

// An `import` of these would also load their lazy parts.
const fs = process.getBuiltinModule("node:fs");
const v8 = process.getBuiltinModule("node:v8");

/** The libraries that every chat needs. Most others are loaded from node_modules, as usual. */
const LIBRARIES = ["@anthropic-ai/sdk", "chalk", "commander", "gray-matter", "yaml", "zod"];
/** These are bundled too, if installed, since a traced turn cannot begin until they have loaded. */
const TRACING = "@opentelemetry/*";
const STEP = dirname(import.meta.dirname);
const CACHE = join(STEP, "node_modules/.cache/brine/joined.bin");
/**
 * A virtual folder. Chunks are held in memory, so a rebuild by another process cannot affect them.
 */
const JOINED = pathToFileURL(join(STEP, "joined/")).href;

/** Returns what product/src/main.ts exports. */
export async function prebundled() {
  const { chunks } = readCache() ?? writeCache(await bundle());
  registerHooks({
    resolve(specifier, context, next) {
      const url = URL.parse(specifier, context.parentURL)?.href;
      return chunks.has(url) ? { url, shortCircuit: true } : next(specifier, context);
    },
    load(url, context, next) {
      const source = chunks.get(url);
      return source ? { source, format: "module", shortCircuit: true } : next(url, context);
    },
  });
  return await import(`${JOINED}main.js`);
}

function stampOf(file) {
  const { size, mtimeMs } = fs.statSync(file);
  return `${size} ${mtimeMs}`;
}

/** Undefined if the cache is missing, damaged, stale, or was copied from another folder. */
function readCache() {
  try {
    const cache = v8.deserialize(fs.readFileSync(CACHE));
    const fresh = Object.entries(cache.stamps).every(([file, stamp]) => stampOf(file) === stamp);
    return fresh && cache.step === STEP ? cache : undefined;
  } catch {
    return undefined;
  }
}

function writeCache(cache) {
  // Another Brine may be starting at the same moment, and must not find half of a file.
  const draft = `${CACHE}.${process.pid}`;
  try {
    fs.writeFileSync(draft, v8.serialize(cache), { flush: true });
    fs.renameSync(draft, CACHE);
  } finally {
    fs.rmSync(draft, { force: true });
  }
  return cache;
}

async function bundle() {
  fs.mkdirSync(dirname(CACHE), { recursive: true });
  fs.accessSync(dirname(CACHE), fs.constants.W_OK);
  const { build } = await import("rolldown");
  const { transformSync } = await import("rolldown/utils");
  const installed = join(STEP, "node_modules");
  const libraries = [...LIBRARIES, ...fs.globSync(TRACING, { cwd: installed })];
  const manifests = libraries.map((name) => join(installed, name, "package.json"));
  const stamps = {};
  for (const file of [import.meta.filename, ...manifests]) stamps[file] = stampOf(file);

  function load(file) {
    if (!isOurs(file)) return null;
    // Stamped before it is read, so that an edit made meanwhile is seen at the next start.
    stamps[file] = stampOf(file);
    if (file.endsWith(".json")) return null;
    const define = {
      "import.meta.url": JSON.stringify(pathToFileURL(file)),
      "import.meta.filename": JSON.stringify(file),
      "import.meta.dirname": JSON.stringify(dirname(file)),
    };
    const options = { define, typescript: { onlyRemoveTypeImports: true } };
    const { code, errors } = transformSync(file, fs.readFileSync(file, "utf8"), options);
    if (errors.length > 0) throw errors[0];
    return code;
  }

  const { output } = await build({
    input: join(STEP, "product/src/main.ts"),
    external: (name, importer) => importer && isOurs(importer) && staysOutside(name, libraries),
    plugins: [{ name: "source", load }],
    platform: "node",
    logLevel: "silent",
    write: false,
    output: { comments: false, chunkFileNames: "[name].js" },
  });
  // As bytes, so that only the chunks that are used have to be decoded.
  const chunks = new Map(
    output.map(({ fileName, code }) => [JOINED + fileName, Buffer.from(code)]),
  );
  return { step: STEP, stamps, chunks };
}

function isOurs(file) {
  return isAbsolute(file) && !relative(STEP, file).includes("node_modules");
}

function staysOutside(name, libraries) {
  const isBundled = libraries.some((library) => `${name}/`.startsWith(`${library}/`));
  return !name.startsWith(".") && !isAbsolute(name) && !isBundled;
}
