// All that a feature or a front end can use. src/app.ts builds it.

import type { Command } from "../../../src/core/command.ts";
import type { Inbox } from "../../../src/core/inbox.ts";
import type { Store } from "../../../src/core/queue.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Options } from "../cli/arguments.ts";
import type { Folders } from "../config/folders.ts";
import type { Limits } from "../config/limits.ts";
import type { Agents } from "../core/agent.ts";
import type { Outbox } from "../core/outbox.ts";
import type { Reach } from "../core/reach.ts";
import type { SessionStore } from "../core/session-store.ts";
import type { Engine } from "../engine/index.ts";
import type { Clock } from "../lib/clock.ts";
import type { Env } from "../lib/env.ts";
import type { Reading } from "../lib/settings.ts";
import type { Terminal } from "../terminal/terminal.ts";
import type { Project } from "../workspace/project/index.ts";
import type { Runtime } from "../workspace/runtime.ts";
import type { Extensions } from "./extensions/index.ts";
import type { Resources } from "./packages/contents.ts";
import type { Consent } from "./permissions/index.ts";
import type { KeyRing } from "./resilience/keys.ts";
import type { People } from "./roles/people.ts";
import type { Home } from "./routing/home.ts";
import type { Routing } from "./routing/index.ts";
import type { Sessions } from "./sessions/index.ts";
import type { Config } from "./settings.ts";
import type { SkillLibrary } from "./skills/library.ts";
import type { Stopping } from "./stop/index.ts";
import type { Storage } from "./store/storage.ts";
import type { Zones } from "./time/zones.ts";

/** `Own` is the feature's own sections of the config. */
export interface App<Own = unknown> extends Clock {
  /** The command line. */
  options: Options;
  terminal: Terminal;
  warn(text: string): void;
  /** Runs turns, tools and slash commands. */
  engine: Engine;

  // The workspace. `config`, `limits` and `env` follow /reload, so read them at each use.
  workspace: string;
  /** The working folder. */
  cwd: string;
  config: Config & Own;
  limits: Limits;
  env: Env;
  folders: Folders;
  reading: Reading;
  project: Project;
  /** Reads the config and .env again. If `check` throws, the old ones stay. Returns a report. */
  reload(check?: () => void): string;

  // Agents, and what they know.
  agents: Agents;
  keys: KeyRing;
  skills: SkillLibrary;
  /** The prompt templates, as slash commands. */
  templates(): Command[];
  extensions: Extensions;
  /** What packages and -e bring. */
  resources: Resources;

  // What is stored.
  storage: Storage;
  sessions: Sessions;
  /** With --no-session, this saves nothing. */
  sessionStore: SessionStore;
  /** Queues and small values. They are on disk under `server`, and in memory elsewhere. */
  store: Store;
  inbox: Inbox;
  outbox: Outbox;

  // People and chats.
  runtime: Runtime;
  people: People;
  zones: Zones;
  routing: Routing;
  /** The chat that unprompted messages go to. */
  home: Home;
  /** In that chat, once for each `id`; or else in the terminal. */
  tellOwner(text: string, id: string): Promise<void>;

  // Guards.
  /** Which files the tools may touch. */
  reach: Reach;
  /** The secrets to mask. With a session, those of its agent too. */
  secretsOf(session?: Session): string[];
  consent: Consent;
  stopping: Stopping;
}

export type RunningApp = App & { stop(): Promise<void> };
