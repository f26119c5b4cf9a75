// Loads the bundle that build.js made, with cached V8 bytecode. Node's own compile cache is saved
// as a file loads, so it lacks lazily compiled functions. This cache is saved at exit.
const fs = process.getBuiltinModule("node:fs");
const { join } = process.getBuiltinModule("node:path");
const { createRequire } = process.getBuiltinModule("node:module");
const { Script } = process.getBuiltinModule("node:vm");

const CHUNKS = join(import.meta.dirname, "../dist/command");
const KEPT_MILLISECONDS = 30 * 24 * 60 * 60 * 1000;

/** Returns what product/src/main.ts exports, or undefined if this copy was installed with no bundle. */
export function packed() {
  if (!fs.existsSync(join(CHUNKS, "main.cjs"))) return undefined;
  const folder = cacheFolder();
  const requireOutside = createRequire(import.meta.url);
  const chunks = new Map();

  function loadChunk(name) {
    if (!name.startsWith("./")) return requireOutside(name);
    if (chunks.has(name)) return chunks.get(name).module.exports;

    const filename = join(CHUNKS, name);
    const source = fs.readFileSync(filename, "utf8");
    // V8 would accept the cache of any source of the same length, so a chunk ends in its hash.
    const cache = folder && join(folder, `${source.slice(-32)}-${process.version}-${process.arch}`);
    const cachedData = cache && readIfThere(cache);
    const script = new Script(source, { filename, cachedData });
    const module = { exports: {} };
    const cachedBytes = cachedData && !script.cachedDataRejected ? cachedData.length : 0;
    chunks.set(name, { module, script, cache, cachedBytes });
    script.runInThisContext()(module.exports, loadChunk, module, filename, CHUNKS, importOutside);
    return module.exports;
  }

  if (folder) process.on("exit", () => save(folder, [...chunks.values()]));
  return loadChunk("./main.cjs");
}

function importOutside(name, options) {
  return import(name, options);
}

/** The cache is executed, so it must be in a folder that no other user can write to. */
function cacheFolder() {
  const { XDG_CACHE_HOME, LOCALAPPDATA, HOME } = process.env;
  const caches = XDG_CACHE_HOME || LOCALAPPDATA || (HOME && join(HOME, ".cache"));
  if (!caches) return undefined;
  const folder = join(caches, "brine");
  try {
    fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
    const { uid, mode } = fs.statSync(folder);
    const isPrivate = !process.getuid || (uid === process.getuid() && (mode & 0o022) === 0);
    return isPrivate ? folder : undefined;
  } catch {
    return undefined;
  }
}

function readIfThere(file) {
  try {
    return fs.readFileSync(file);
  } catch {
    return undefined;
  }
}

/** Saves only if some chunk had no cache. Such a run has also compiled more of the other chunks. */
function save(folder, chunks) {
  if (chunks.every(({ cachedBytes }) => cachedBytes > 0)) return;
  try {
    for (const name of fs.readdirSync(folder)) {
      const file = join(folder, name);
      if (fs.statSync(file).mtimeMs < Date.now() - KEPT_MILLISECONDS) fs.rmSync(file);
    }
    for (const { script, cache, cachedBytes } of chunks) {
      const data = script.createCachedData();
      // A process that ran for long has dropped the code that it no longer used.
      if (data.length <= cachedBytes) continue;
      const draft = `${cache}.${process.pid}`;
      fs.writeFileSync(draft, data, { flush: true });
      fs.renameSync(draft, cache);
    }
  } catch {
    // With no cache, the next start is only slower.
  }
}
