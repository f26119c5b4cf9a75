// Reads the workspace's agents, and connects them to their keys and providers.

import { Agents } from "../../core/agent.ts";
import { llmChooser } from "../../engine/llm-choice.ts";
import { anyProvider } from "../../providers/index.ts";
import { localWindows } from "../../providers/local-window.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Workspace } from "../../workspace/open.ts";
import type { Site } from "../definition.ts";
import { keyRing } from "../resilience/keys.ts";
import { knownSecrets } from "../secrets/known.ts";

export function loadAgents(
  site: Site,
  { folders, reading, spareKeys }: Workspace,
  { screen }: Terminal,
) {
  const keys = keyRing(spareKeys, reading, site.options.now);
  const windows = localWindows();
  const chooseLlm = llmChooser(site, keys, spareKeys);
  const agents = new Agents(folders.agents_path, reading, (own, choices) =>
    windows.withWindow(chooseLlm(own, choices)),
  );
  const secretsOf = knownSecrets(site, agents, keys);
  return { agents, keys, secretsOf, model: anyProvider(site.options, screen, windows, secretsOf) };
}
