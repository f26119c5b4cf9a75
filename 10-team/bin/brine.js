#!/usr/bin/env node
// The `brine` command: picks the quickest way to load Brine. Plain JavaScript that Node 20 can run.
const [major, minor] = process.versions.node.split(".").map(Number);

if (major < 24 || (major === 24 && minor < 15)) {
  const { relaunch } = await import("./relaunch.js");
  relaunch();
} else {
  const { start } = await load();
  start();
}

/** Returns what product/src/main.ts exports. */
async function load() {
  // The source is slower, but its errors name real files and lines.
  const debugging = process.env.BRINE_DEBUG === "1";
  const installed = import.meta.url.includes("/node_modules/");

  // A checkout never looks at dist/, which could be older than its source.
  if (installed && !debugging) {
    const { packed } = await import("./packed.js");
    const main = packed();
    if (main) return main;
  }

  process.getBuiltinModule("node:module").enableCompileCache();
  const fromSource = () => import("../product/src/main.ts");
  if (installed) await import("./strip-types.js");
  if (installed || debugging) return await fromSource();

  // Bundling fails if the source has an error or the cache folder is read-only.
  const { prebundled } = await import("./prebundle.js");
  return await prebundled().catch(fromSource);
}
