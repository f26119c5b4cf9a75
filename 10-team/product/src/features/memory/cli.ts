// `memory search`: the owner's memory, searched from a shell, with no model.
import type { Folders } from "../../config/folders.ts";
import { jsonForTerminal } from "../../lib/json.ts";
import type { Reading } from "../../lib/settings.ts";
import { memoryFiles } from "./files.ts";
import { listed } from "./recall.ts";
import { OWNER, scopes } from "./scope.ts";

interface Search {
  query: string;
  most: number;
  json?: boolean;
  agent: string;
  defaultAgent: string;
  folders: Folders;
  reading: Reading;
  now(): Date;
}

export async function searchMemory({ folders, reading, now, ...search }: Search): Promise<string> {
  const all = scopes({ folders, defaultAgent: () => search.defaultAgent });
  const files = memoryFiles(all, folders.workspace, reading, now);
  try {
    const hits = await files.search(all.named(search.agent, OWNER), search.query, search.most);
    if (!search.json) return listed(hits);
    return jsonForTerminal(
      hits.map(({ text, path, line, score }) => ({ text, path, line, score })),
    );
  } finally {
    files.close();
  }
}
