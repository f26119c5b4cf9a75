#!/usr/bin/env node
// Starts Brine. Plain JavaScript, so that the compile cache is on before any TypeScript loads.
import { createRequire, enableCompileCache } from "node:module";

enableCompileCache();
// `require` reads a tree of modules in one go, which is quicker than `import` reading it by turns.
const { start } = createRequire(import.meta.url)("../src/main.ts");
start();
