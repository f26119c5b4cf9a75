// The table of contents: builds each part in turn, and then adds the features to the engine.

import type { Feature } from "../../src/core/feature.ts";
import type { Incoming } from "../../src/core/inbox.ts";
import { TERMINAL } from "../../src/core/sender.ts";
import type { App } from "./base/app.ts";
import { createChats, ownerNotices } from "./base/channels/index.ts";
import type { Definition } from "./base/definition.ts";
import type { Added } from "./base/extensions/lazy.ts";
import { lazyExtensions } from "./base/extensions/lazy.ts";
import { base } from "./base/index.ts";
import { resourcesFor } from "./base/packages/index.ts";
import { createConsent } from "./base/permissions/index.ts";
import { keyRing } from "./base/resilience/keys.ts";
import { knownSecrets } from "./base/secrets/known.ts";
import { fileStore } from "./base/sessions/file-store.ts";
import { createSessions } from "./base/sessions/index.ts";
import { unsaved } from "./base/sessions/memory-store.ts";
import { settingsOf } from "./base/settings.ts";
import { skillLibrary } from "./base/skills/library.ts";
import { createStopping } from "./base/stop/index.ts";
import { openStorage, openStore } from "./base/store/storage.ts";
import { promptTemplates } from "./base/templates/index.ts";
import type { Options } from "./cli/arguments.ts";
import { chooseLlm, keepGoingSettings } from "./config/config.ts";
import { configWithFlags } from "./config/flags.ts";
import { CONFIG_LIMITS } from "./config/limit-settings.ts";
import { Agents } from "./core/agent.ts";
import type { Outgoing } from "./core/outbox.ts";
import { Reach } from "./core/reach.ts";
import { createEngine } from "./engine/index.ts";
import * as features from "./features/index.ts";
import { live } from "./lib/live.ts";
import { overlaid } from "./lib/overlay.ts";
import { anyProvider } from "./providers/index.ts";
import { localWindows } from "./providers/local-window.ts";
import type { Terminal } from "./terminal/terminal.ts";
import { openWorkspace } from "./workspace/open.ts";

export const DEFINITIONS: Definition[] = [base, ...Object.values(features)];

/** What a program that embeds Brine adds to it. */
export interface Additions extends Added {
  features?: Feature[];
  /** Laid over config.user.yaml. */
  config?: object;
}

export type RunningApp = App & { stop(): Promise<void> };

export async function createApp(
  options: Options,
  terminal: Terminal,
  added: Additions = {},
): Promise<RunningApp> {
  const { workspace, cwd, now, sleep, definitions } = options;
  const { warn } = terminal.screen;
  // Closes what has been opened, if a later step fails.
  await using opened = new AsyncDisposableStack();

  // 1. The workspace. Extensions come first, as one may decide whether to trust the project.
  for (const { beforeStart } of definitions) await beforeStart?.(options, terminal);
  const extensions = lazyExtensions(options, terminal, added);
  const schema = overlaid(settingsOf(definitions), configWithFlags(added.config, options), {
    warn,
    limitKeys: CONFIG_LIMITS,
  });
  const { config, env, limits, folders, reading, project, hidden, spareKeys, reload } =
    await openWorkspace(options, schema, terminal, extensions.decideTrust);
  const site = { options, config, env };
  const resources = await resourcesFor(site, terminal, project);

  // 2. Agents and their models.
  const keys = keyRing(spareKeys, reading, now);
  const windows = localWindows();
  const agents = new Agents(folders.agents_path, reading, (own, choices) => {
    const layers = [keepGoingSettings.parse(config), config.llm, ...own, options.llm, choices];
    const flags = { practice: options.practice, spareKey: keys.spareKey };
    return windows.withWindow(chooseLlm(env, layers, flags));
  });
  const secretsOf = knownSecrets(site, agents, keys);

  // 3. The engine, with no features yet.
  const model = anyProvider(options, terminal.screen, windows, secretsOf);
  const engine = createEngine({ model, config, limits, flags: options, secretsOf, warn });
  const { hooks } = engine;

  // 4. Storage, and the people and chats that it serves.
  const files = fileStore(folders.history_path, warn);
  const storage = opened.use(await openStorage(config, { options, files, warn }));
  const store = await openStore(storage, options);
  opened.defer(() => store.close());
  const outbox = store.queue<Outgoing>("outbox");
  const ownInbox = store.queue<Incoming>("inbox");
  const inbox = live(() => hooks().all("localQueues")[0]?.inbox ?? ownInbox);
  const { runtime, people, routing, home } = createChats(site, reading, agents);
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

  // 5. What agents can read and run.
  const { brought } = extensions;
  const skillFolders = options.skills && project.skillFolders;
  const skills = skillLibrary(folders, skillFolders, reading, brought.skills);
  const promptFolders = options.promptTemplates
    ? [folders.prompts_path, ...project.promptFolders]
    : [];
  const templates = promptTemplates(
    promptFolders,
    () => hooks().commands(),
    reading,
    limits,
    brought.prompts,
  );
  const reach = new Reach(
    workspace,
    [...hidden, ...resources.extensions, ...agents.linkedPaths()],
    (asker) =>
      hooks()
        .all("openFolders")
        .flatMap((open) => open(asker)),
  );
  const consent = createConsent({ options, config, store, runtime, warn, hooks });
  const stopping = createStopping(hooks);

  // 6. The features.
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
