// Much of a start goes on finding and reading the hundreds of files that a few libraries come in.
// This joins each of them into one file, once, for Node to load instead. Brine's own source is not
// touched, and `node src/main.ts` runs just the same without it, only later.
import { registerHooks } from "node:module";
import { fileURLToPath } from "node:url";

// To import node:fs would load all of Node's streams along with it.
const fs = process.getBuiltinModule("node:fs");

const LIBRARIES = ["@anthropic-ai/sdk", "chalk", "commander", "gray-matter", "yaml", "zod"];
const SOURCE = new URL("../src/", import.meta.url).href;
const INSTALLED = new URL("../node_modules/", import.meta.url);
const CACHE = new URL(".cache/brine/", INSTALLED);

export async function usePrebundled() {
  const bundles = new Map();
  for (const name of LIBRARIES) {
    const { version } = JSON.parse(fs.readFileSync(new URL(`${name}/package.json`, INSTALLED)));
    const file = new URL(`${name}@${version}.mjs`.replace(/[^\w.@-]/g, "_"), CACHE);
    if (!fs.existsSync(file)) await bundle(name, file);
    bundles.set(name, file.href);
  }

  registerHooks({
    resolve(specifier, context, next) {
      const url = context.parentURL?.startsWith(SOURCE) && bundles.get(specifier);
      return url ? { url, format: "module", shortCircuit: true } : next(specifier, context);
    },
  });
}

async function bundle(name, file) {
  fs.mkdirSync(CACHE, { recursive: true });
  fs.accessSync(CACHE, fs.constants.W_OK);
  const { build } = await import("rolldown");
  // Named one by one, because a bundler cannot see what a CommonJS library exports.
  const names = Object.keys(await import(name)).filter((key) => /^[\w$]+$/.test(key));
  const input = fileURLToPath(new URL("entry.js", import.meta.url));
  const entry = {
    resolveId: (id) => (id === input ? id : null),
    load: (id) => (id === input ? `export { ${names.join(", ")} } from "${name}";` : null),
  };
  const { output } = await build({
    input,
    plugins: [entry],
    platform: "node",
    logLevel: "silent",
    write: false,
    output: { codeSplitting: false, comments: false },
  });
  // Another Brine may be starting at the same moment, and must not find half of a file.
  const draft = new URL(`${file.href}.${process.pid}`);
  fs.writeFileSync(draft, output[0].code, { flush: true });
  fs.renameSync(draft, file);
}
