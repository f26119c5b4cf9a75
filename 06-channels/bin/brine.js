#!/usr/bin/env node
// Starts Brine quickly. Plain JavaScript, so that the caches are on before any TypeScript loads.
import { createRequire, enableCompileCache } from "node:module";
import { usePrebundled } from "./prebundle.js";

enableCompileCache();
await usePrebundled().catch((error) => {
  if (process.env.BRINE_DEBUG === "1")
    console.error("Starting without prebundled libraries:", error);
});
createRequire(import.meta.url)("../src/main.ts").start();
