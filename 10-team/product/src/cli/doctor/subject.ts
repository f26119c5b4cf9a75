// The workspace that `doctor` checks. It is read with the same code as at start-up.

import type { Site } from "../../base/definition.ts";
import { keyRing } from "../../base/resilience/keys.ts";
import { settingsOf } from "../../base/settings.ts";
import { chooseLlm, keepGoingSettings } from "../../config/config.ts";
import { type Folders, foldersOf } from "../../config/folders.ts";
import { Agents } from "../../core/agent.ts";
import type { Env } from "../../lib/env.ts";
import type { Reading } from "../../lib/settings.ts";
import { readSettings } from "../../workspace/open.ts";
import type { Options } from "../arguments.ts";
import type { Say } from "./checks.ts";

/** Matches a loader's warning that it skipped a whole file, which `doctor` reports as a fault. */
const LOST = /^(The|A) .*? (left out|not used)\. /;

export interface Subject<Own = unknown> extends Site<Own> {
  folders: Folders;
  /** The file of spare keys. */
  spares: string;
  /** Each warning of a loader becomes a finding. */
  reading(say: Say): Reading;
  agents(say: Say): Agents;
  /** The known tools. A check adds those that it finds, for the `tools` check, which runs later. */
  toolNames: string[];
  /** Known prefixes: `a` stands for every tool named `a__…`. */
  toolGroups: string[];
}

export function subjectOf(options: Options, real: Env, warn: Reading["warn"]): Subject {
  const schema = settingsOf(options.definitions);
  const { env, config, spares } = readSettings(options, schema, real, warn);
  const folders = foldersOf(options.workspace, config);

  function reading(say: Say): Reading {
    const warn = (text: string) => (LOST.test(text) ? say.fault(text) : say.warning(text));
    return { env, maxBytes: config.limits.file_bytes, warn };
  }

  function agents(say: Say): Agents {
    const { spareKey } = keyRing(spares, reading(say), options.now);
    return new Agents(folders.agents_path, reading(say), (own, choices) => {
      const layers = [keepGoingSettings.parse(config), config.llm, ...own, options.llm, choices];
      return chooseLlm(env, layers, { spareKey });
    });
  }

  const toolNames = options.definitions.flatMap(({ tools }) => tools ?? []);
  return { options, config, env, folders, spares, reading, agents, toolNames, toolGroups: [] };
}
