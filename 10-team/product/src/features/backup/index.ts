// Saves a workspace in one archive, and restores it.

import { defineFeature } from "../../base/definition.ts";
import { backupCommands, finishRestore } from "./cli.ts";

export default defineFeature({ cli: backupCommands, beforeStart: finishRestore });
