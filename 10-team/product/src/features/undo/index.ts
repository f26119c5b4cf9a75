// /undo, /redo and /diff: what a turn changed in the working folder can be put back.

import { join } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { undo } from "./record.ts";
import { undoSettings } from "./settings.ts";

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: undoSettings,
  start: undo,
});
