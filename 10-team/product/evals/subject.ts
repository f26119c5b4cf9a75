// The agent that is measured: the user's instructions, model and key, and nothing else of theirs.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { settingsOf } from "../src/base/settings.ts";
import type { Options } from "../src/cli/arguments.ts";
import { foldersOf } from "../src/config/folders.ts";
import { PROVIDER_NAMES, providerOf } from "../src/core/providers.ts";
import type { Env } from "../src/lib/env.ts";
import { variablesIn } from "../src/workspace/env-file/apply.ts";
import { readSettings } from "../src/workspace/open.ts";
import { readFiles } from "./files.ts";
import { copyInstructions } from "./instructions.ts";

/** The sections of the config that shape how an agent thinks. None of them reaches outside. */
const KEPT_SECTIONS = [
  ...["llm", "default_agent", "prices", "retry", "limits"],
  ...["compaction", "compact_threshold", "compact_micro_age"],
];
/** Ends a run that goes round in circles. */
const MOST_CALLS_FOR_A_MESSAGE = 40;

/** It holds keys, so it is passed in memory and never written. */
export interface Subject {
  /** A copy of the instructions, from which each run's workspace is made. */
  template: string;
  config: Record<string, unknown>;
  env: Env;
  agent?: string;
  model?: string;
  practice: boolean;
  shell: "sandboxed" | "unsandboxed" | "none";
}

export function readSubject(
  options: Options,
  real: Env,
  scratch: string,
  warn: (text: string) => void,
): Pick<Subject, "template" | "config" | "env"> {
  const { workspace, definitions, envFiles } = options;
  const { config, env, spares } = readSettings(options, settingsOf(definitions), real, warn);
  const template = join(scratch, "template");
  copyInstructions(foldersOf(workspace, config), template);

  const sections: Record<string, unknown> = config;
  const model_calls = Math.min(config.limits.model_calls, MOST_CALLS_FOR_A_MESSAGE);
  // Embeddings would call another service, outside the spending cap.
  const memory = sections.memory ? { memory: { ...sections.memory, embeddings: undefined } } : {};
  const kept = Object.fromEntries(KEPT_SECTIONS.map((key) => [key, sections[key]]));

  const definitionTexts = Object.values(readFiles(join(template, "agents"))).join("\n");
  const isForModel = (name: string) =>
    definitionTexts.includes(`\${${name}}`) ||
    PROVIDER_NAMES.some((provider) => name.startsWith(`${providerOf(provider).env}_`));
  const isProxy = (name: string) => /^(https?|no)_proxy$/i.test(name);
  return {
    template,
    config: { ...kept, ...memory, limits: { ...config.limits, model_calls } },
    env: {
      ...pick(env, isForModel),
      // As everywhere, a proxy is not taken from the folder where the command was typed.
      ...pick(variablesIn(envFiles[0] ?? ""), isProxy),
      ...pick(real, isProxy),
      KEYS_FILE_PATH: existsSync(spares) ? spares : undefined,
      PATH: real.PATH,
    },
  };
}

function pick(env: Env, isWanted: (name: string) => boolean): Env {
  return Object.fromEntries(Object.entries(env).filter(([name, value]) => value && isWanted(name)));
}
