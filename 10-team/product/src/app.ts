// The table of contents: builds each part in turn, and then adds the features to the engine.

import type { Feature } from "../../src/core/feature.ts";
import { TERMINAL } from "../../src/core/sender.ts";
import { loadAgents } from "./base/agents/load.ts";
import type { App, RunningApp } from "./base/app.ts";
import { createChats, ownerNotices } from "./base/channels/index.ts";
import type { Definition } from "./base/definition.ts";
import type { Added } from "./base/extensions/index.ts";
import { lazyExtensions } from "./base/extensions/index.ts";
import { base } from "./base/index.ts";
import { resourcesFor } from "./base/packages/index.ts";
import { createConsent } from "./base/permissions/index.ts";
import { fileStore } from "./base/sessions/file-store.ts";
import { createSessions } from "./base/sessions/index.ts";
import { unsaved } from "./base/sessions/memory-store.ts";
import { settingsFor } from "./base/settings.ts";
import { skillLibrary } from "./base/skills/library.ts";
import { createStopping } from "./base/stop/index.ts";
import { openStorage, openStore, queuesIn } from "./base/store/storage.ts";
import { templatesOf } from "./base/templates/index.ts";
import type { Options } from "./cli/arguments.ts";
import { Reach } from "./core/reach.ts";
import { createEngine } from "./engine/index.ts";
import * as features from "./features/index.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { openWorkspace } from "./workspace/open.ts";

export const DEFINITIONS: Definition[] = [base, ...Object.values<Definition>(features)];

/** What a program that embeds Brine adds to it. */
export interface Additions extends Added {
  features?: Feature[];
  /** Laid over config.user.yaml. */
  config?: object;
}

export async function createApp(
  options: Options,
  terminal: Terminal,
  added: Additions = {},
): Promise<RunningApp> {
  const { workspace, cwd, now, sleep, definitions } = options;
  const { warn } = terminal.screen;
  // Closes what has been opened, if a later step fails.
  await using opened = new AsyncDisposableStack();

  // 1. The workspace. Extensions come first, since one may decide whether to trust the project.
  for (const { beforeStart } of definitions) await beforeStart?.(options, terminal);
  const extensions = lazyExtensions(options, terminal, added);
  const schema = settingsFor(options, added.config, warn);
  const found = await openWorkspace(options, schema, terminal, extensions.decideTrust);
  const { config, env, limits, folders, reading, project, reload } = found;
  const site = { options, config, env };
  const resources = await resourcesFor(site, terminal, project);

  // 2. The agents, and the model that they call.
  const { agents, keys, secretsOf, model } = loadAgents(site, found, terminal);

  // 3. The engine, with no features yet.
  const engine = createEngine({ model, config, limits, flags: options, secretsOf, warn, now });
  const { hooks, monitor } = engine;

  // 4. Storage, queues, people and sessions.
  const files = fileStore(folders.history_path, warn);
  const storage = opened.use(await openStorage(config, { options, files, warn }));
  const store = await openStore(storage, options);
  opened.defer(() => store.close());
  const { inbox, outbox } = queuesIn(store, hooks);
  const { runtime, people, zones, routing, home } = createChats(site, reading, agents);
  const sessionStore = options.session === false ? unsaved(storage.sessions) : storage.sessions;
  const sessions = createSessions({
    store: extensions.watching(sessionStore),
    defaultAgent: await routing.agentFor(TERMINAL),
    agents,
    cwd,
    workspace,
    now,
    warn,
  });

  // 5. What agents can read and run, and the guards on that.
  const { brought } = extensions;
  const skills = skillLibrary(
    folders,
    options.skills && project.skillFolders,
    reading,
    brought.skills,
  );
  const templates = templatesOf(options, found, hooks, brought.prompts);
  const hidden = [...found.hidden, ...resources.extensions, ...agents.linkedPaths()];
  const reach = new Reach(workspace, hidden, (asker) => hooks().openFolders(asker));
  const consent = createConsent({ options, config, store, runtime, warn, hooks, monitor });
  const stopping = createStopping(hooks);

  // 6. The base and the features. Each gets `app`, and returns its hooks.
  const app: App = {
    options,
    terminal,
    warn,
    now,
    sleep,
    engine,
    workspace,
    cwd,
    config,
    limits,
    env,
    folders,
    reading,
    project,
    resources,
    reload: (check = () => agents.load(config.default_agent)) => reload(check),
    agents,
    keys,
    skills,
    templates,
    extensions,
    storage,
    sessions,
    sessionStore,
    store,
    inbox,
    outbox,
    runtime,
    people,
    zones,
    routing,
    home,
    tellOwner: ownerNotices(options, home, outbox, warn),
    reach,
    secretsOf,
    consent,
    stopping,
  };
  for (const { start } of definitions) engine.add(...[start?.(app) ?? []].flat());
  engine.add(...(added.features ?? []), ...extensions.features);
  await extensions.start(app);
  await engine.start();

  const held = opened.move();
  async function stop(): Promise<void> {
    await hooks().stop();
    await held.disposeAsync();
  }
  return { ...app, stop };
}
