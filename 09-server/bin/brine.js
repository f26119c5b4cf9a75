#!/usr/bin/env node
// Starts Brine quickly. Plain JavaScript, so that the caches are on before any TypeScript loads.
import { enableCompileCache } from "node:module";
import { prebundled } from "./prebundle.js";

enableCompileCache();
const fromSource = () => import("../src/main.ts");

// The source is slower, but its errors name real files and lines. So it also has the last word
// when joining fails, whether for a mistake in an edit or for a folder that cannot be written to.
const loading = process.env.BRINE_DEBUG === "1" ? fromSource() : prebundled().catch(fromSource);
const { start } = await loading;
start();
