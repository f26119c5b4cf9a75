// What a feature's folder exports: everything that the feature adds to Brine. Each field is optional.

import type { Command as Program } from "commander";
import type * as z from "zod";
import type { Feature } from "../../../src/core/feature.ts";
import type { Options, Subcommand } from "../cli/arguments.ts";
import type { Check, Live } from "../cli/doctor/checks.ts";
import type { PickleBotWorkspace } from "../cli/doctor/pickle-bot.ts";
import type { Subject } from "../cli/doctor/subject.ts";
import type { Interview } from "../cli/init/questions.ts";
import type { Env } from "../lib/env.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { App } from "./app.ts";
import type { ChannelDefinition } from "./channels/define.ts";
import type { Config } from "./settings.ts";
import type { Sandbox } from "./shell/sandbox.ts";
import type { Storage, UsualStorage } from "./store/storage.ts";

/** What is known before the app is built. `Own` is the feature's own sections of the config. */
export interface Site<Own = unknown> {
  options: Options;
  config: Config & Own;
  env: Env;
}

export interface Definition<Own = unknown> {
  /** Returns its hooks: tools, commands, prompt, routes and so on. Called once, as the app is built. */
  start?(app: App<Own>): Feature | Feature[];
  /** Called before the workspace is read. */
  beforeStart?(options: Options, terminal: Terminal): Promise<void>;

  /** Its sections of config.user.yaml. Mark one that /reload cannot apply with `NEEDS_RESTART`. */
  settings?: z.ZodRawShape;
  /** The environment variables that it reads, so that they draw no warning in .env. */
  variables?: string[];
  /** The variables that say where data goes. They are never taken from a project's .env. */
  trustedVariables?: string[];
  /** The names of its tools, so that `doctor` can check rules without starting anything. */
  tools?: string[];
  /** Its tools whose permission rules may name a host, to be matched against their `url` input. */
  hostRules?: string[];
  /** A folder of files to add to each workspace. If Brine ships one of the same name, they are joined. */
  defaults?: string;
  /** A folder of browser files. Each module in its `views/` is a view, styled by its `styles/`. */
  views?: string;
  /** Returns a function that gives its stored logins, which are then masked like any secret. */
  secrets?(site: Site<Own>): () => unknown;

  /** Adds subcommands and flags. */
  cli?: Subcommand;
  /** The names of its flags that a restart must not repeat. */
  oneTimeFlags?: string[];
  init?: {
    /** Its questions come before those about chat platforms. */
    early?: boolean;
    flags(init: Program): void;
    ask(interview: Interview, flags: Record<string, unknown>): Promise<void>;
    /** Commands to suggest at the end, each with its purpose. */
    next?(draft: Interview["draft"]): [string, string][];
  };
  /** Its checks. Any named "state" or "server" replace the usual checks of storage. */
  doctor?(subject: Subject<Own>): Promise<Check[]>;
  /** Its checks for `doctor --live`. One that costs money must first ask, with `consents`. */
  liveChecks?(subject: Subject<Own>, live: Live): Promise<Check[]>;
  /** For `doctor`, in a workspace of pickle-bot's: how the feature differs. `false` is skipped. */
  pickleBotNotes?(found: PickleBotWorkspace): (string | false)[];
  /** What a backup needs beyond the files of the workspace. */
  backup?(options: Options, terminal: Terminal): Promise<BackupPart>;

  /** Its `sandbox` hook, for a subcommand that builds no app. Undefined if the config has it off. */
  sandbox?(options: Options, terminal: Terminal): Sandbox | undefined;

  /** A chat platform. See `defineChannel`. */
  channel?: ChannelDefinition;
  /** Another place for sessions and queues. Returns undefined if the config does not ask for it. */
  storage?(config: Own, usual: UsualStorage): Promise<Storage | undefined>;
}

export interface BackupPart {
  /** Folders that may lie outside the workspace. The report names those that are left out. */
  folders?: string[];
  /** Work in progress that cannot be copied file by file. Each returns lines for the report. */
  work?: {
    save(into: string, missed: (text: string) => void): Promise<string[]>;
    restore(from: string): Promise<string[]>;
  };
  /** A last line for the report. */
  note?: string;
}

/** Does nothing, but gives `config` the types of `settings`. */
export function defineFeature<Shape extends z.ZodRawShape = Record<never, never>>(
  definition: Definition<z.infer<z.ZodObject<Shape>>> & { settings?: Shape },
): Definition {
  return definition;
}
