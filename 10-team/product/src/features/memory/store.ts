// What every part of this feature works with: the scopes, their files, search, and the current settings.

import { memoryFiles } from "./files.ts";
import { memoryScopes } from "./scope.ts";
import { searcher } from "./searcher.ts";
import { type MemoryApp, settingsReader } from "./settings.ts";

export type MemoryStore = ReturnType<typeof openMemory>;

export function openMemory(app: MemoryApp) {
  const { config, folders, reading, now } = app;
  const scopes = memoryScopes(folders, () => config.default_agent);
  const files = memoryFiles(scopes, folders.workspace, reading, now);
  const settings = settingsReader(app);
  return { scopes, files, learned: files.learned, settings, ...searcher(app, scopes, files) };
}
