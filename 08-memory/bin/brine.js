#!/usr/bin/env node
// Starts Brine quickly. Plain JavaScript, so that the caches are on before any TypeScript loads.
import module from "node:module";

if (Number.parseInt(process.versions.node, 10) < 24) {
  console.error(
    `Brine needs Node 24, and this is ${process.version}. Run \`npm run chat\` in the step's folder, which brings its own.`,
  );
  process.exit(1);
}

module.enableCompileCache();
const { prebundled } = await import("./prebundle.js");
const fromSource = () => import("../src/main.ts");

// The source is slower, but its errors name real files and lines. So it also has the last word
// when joining fails, whether for a mistake in an edit or for a folder that cannot be written to.
const loading = process.env.BRINE_DEBUG === "1" ? fromSource() : prebundled().catch(fromSource);
const { start } = await loading;
start();
