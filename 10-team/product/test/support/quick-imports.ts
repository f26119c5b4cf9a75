// A setup file that makes imports cheaper. For each one, Node searches the disk again, and vitest
// sends a message to its main process, which only watch mode needs.
import { registerHooks, setSourceMapsSupport } from "node:module";

const PRODUCT = new URL("../../", import.meta.url).href;
const DONE = Symbol.for("brine.quickImports");
const resolved = new Map();

function resolve(specifier, context, next) {
  const { parentURL = "", conditions } = context;
  // Files that a test writes may come and go. They lie elsewhere, and are imported by a full path.
  const isFixed = parentURL.startsWith(PRODUCT) || parentURL.includes("/node_modules/");
  if (!isFixed || /^(\/|file:)/.test(specifier)) return next(specifier, context);
  const key = `${parentURL.slice(0, parentURL.lastIndexOf("/"))} ${specifier} ${conditions}`;
  if (!resolved.has(key)) resolved.set(key, { ...next(specifier, context), shortCircuit: true });
  return resolved.get(key);
}

// This file runs again before each test file.
if (!globalThis[DONE]) {
  globalThis[DONE] = true;
  // Node keeps every position as it strips the types, so a stack trace needs no map.
  setSourceMapsSupport(false);
  if (process.env.VITEST_MODE !== "WATCH") registerHooks({ resolve });
}
