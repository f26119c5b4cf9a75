// Loaded with `--import`. Node still finds each library itself, so a missing one still fails.
// It is JavaScript because the first TypeScript file that a process reads can cost more than it saves.

import { readFileSync } from "node:fs";
import { registerHooks } from "node:module";

const list = new URL("../../node_modules/.cache/bundles/redirects.json", import.meta.url);
const redirects = JSON.parse(readFileSync(list, "utf8"));

registerHooks({
  resolve(specifier, context, next) {
    const found = next(specifier, context);
    const url = context.conditions.includes("import") && redirects[found.url];
    return url ? { url, format: "module" } : found;
  },
});
