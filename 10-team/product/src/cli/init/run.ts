// `init`: asks its questions, checks that Brine could start with the answers, and only then saves.

import { basename, join } from "node:path";
import type { Llm } from "../../../../src/core/model.ts";
import { channelsIn } from "../../base/channels/define.ts";
import { keyRing } from "../../base/resilience/keys.ts";
import { settingsOf } from "../../base/settings.ts";
import { chooseLlm } from "../../config/config.ts";
import { foldersOf } from "../../config/folders.ts";
import { keyNameOf } from "../../core/providers.ts";
import { loadEnv } from "../../lib/env.ts";
import { describeError, INTERRUPTED } from "../../lib/errors.ts";
import type { Host } from "../../lib/host.ts";
import { IS_INSTALLED, PACKAGE_FOLDER } from "../../lib/installation.ts";
import { COMMAND } from "../../lib/name.ts";
import { surveyFolder } from "../../lib/scaffold.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { addDefaults, readSettings, scaffoldOf } from "../../workspace/open.ts";
import type { Options } from "../arguments.ts";
import { type Asker, Cancelled, interactive, unattended } from "./asker.ts";
import { askChannels } from "./channels.ts";
import type { InitFlags } from "./command.ts";
import { draftOf } from "./draft.ts";
import { dryRun, save, writtenConfig } from "./files.ts";
import { askModel } from "./model.ts";
import { whatNext } from "./next.ts";
import { askTimezone } from "./timezone.ts";

const LONGEST_KEY = 16_384;

export async function init(flags: InitFlags, options: Options, terminal: Terminal) {
  const isInteractive = terminal.interactive && !options.yes;
  const ask = isInteractive ? await interactive(terminal.host) : unattended;
  const apiKey = flags.apiKey === "-" ? await terminal.readAll(LONGEST_KEY) : flags.apiKey;
  try {
    await setUp(ask, { ...flags, apiKey }, options, terminal);
    return 0;
  } catch (error) {
    if (!(error instanceof Cancelled)) throw error;
    terminal.screen.note("Stopped. Nothing was changed.");
    return INTERRUPTED;
  }
}

async function setUp(ask: Asker, flags: InitFlags, options: Options, terminal: Terminal) {
  const { workspace, definitions } = options;
  const { host, screen } = terminal;
  const { warn } = screen;
  const real = loadEnv(host.env, [], warn);
  const saved = loadEnv({}, [join(workspace, ".env")], warn);
  const draft = draftOf({ written: writtenConfig(workspace), real, saved });
  const interview = { ask, draft };

  const read = () => dryRun(workspace, draft, readCopy);
  function readCopy(copy: string) {
    const env = { ...real, ...draft.variables };
    const start = readSettings(
      { ...options, workspace: copy },
      settingsOf(definitions),
      env,
      () => {},
    );
    // The .env on disk still holds a variable that the answers have removed.
    for (const [name, value] of Object.entries(draft.variables)) {
      if (!value) delete start.env[name];
    }
    const keys = keyRing(join(workspace, "keys.json"), { env: start.env, warn }, options.now);
    return { config: start.config, llm: chooseLlm(start.env, [start.config.llm], keys) };
  }

  if (ask.isPerson) {
    screen.note(`Setting up ${workspace}. Nothing is written until the end, and Ctrl-C leaves.`);
    await read().catch((error) =>
      warn(`${describeError(error)} Until then, nothing can be saved.`),
    );
  }

  const tester = {
    say: (text: string) => screen.note(text),
    tryModel: (chosen: Llm) =>
      terminal.untilInterrupted(async (signal) => {
        // Use the config's other settings, such as the thinking level, unless it is not valid yet.
        const { llm } = await read().catch(() => ({ llm: chosen }));
        const { tryModel } = await import("../test-chat/tool-round.ts");
        screen.note(`Calling ${llm.model}…`);
        await tryModel(llm, options, terminal, signal).catch((error) => {
          throw signal.aborted ? new Cancelled() : error;
        });
      }),
  };
  const { provider, model, thinking } = options;
  await askModel(interview, { ...flags, provider, model, thinking }, tester);
  await askTimezone(interview, flags.timezone);
  for (const { init } of definitions) if (init?.early) await init.ask(interview, flags);
  const channels = await askChannels(interview, channelsIn(definitions), flags.channels);
  for (const { init } of definitions) if (!init?.early) await init?.ask(interview, flags);

  const { config, llm } = await read().catch((cause) => {
    throw new Error(`${describeError(cause)}\nNothing was changed.`, { cause });
  });
  const folders = foldersOf(workspace, config);
  const deleted = surveyFolder(scaffoldOf(options, folders))
    .filter(({ state }) => state === "deleted")
    .map(({ name }) => name);
  const question = `Bring back the default files that were deleted (${deleted.join(", ")})?`;
  const restore = flags.restore ?? (deleted.length > 0 && (await ask.confirm(question, false)));

  addDefaults(options, folders, warn, restore);
  await save(workspace, draft);

  for (const [name, value] of Object.entries({ ...saved, ...draft.variables })) {
    if (!real[name] || real[name].trim() === value) continue;
    warn(
      `${name} is also in the environment, where it differs. The environment's value wins until it is unset.`,
    );
  }
  const missingKey = llm.provider === "practice" ? keyNameOf(llm.wanted) : undefined;
  const command = commandFor(host, workspace);
  screen.write(whatNext({ workspace, draft, definitions, channels, missingKey, command }));
}

/** The command that started Brine this time, for the suggestions at the end. */
function commandFor({ env, argv }: Host, workspace: string): string {
  const word = (text: string) =>
    /^[\w./:\\@-]+$/.test(text) ? text : `'${text.replaceAll("'", `'\\''`)}'`;
  const named = argv.some((each) => /^(-w|--workspace)/.test(each)) ? ` -w ${word(workspace)}` : "";
  if (IS_INSTALLED) return `${COMMAND}${named}`;
  if (!env.npm_lifecycle_event) return `node ${word(join(PACKAGE_FOLDER, "bin/brine.js"))}${named}`;
  const step = /^\d\d/.exec(basename(PACKAGE_FOLDER))?.[0];
  if (!env.npm_config_user_agent?.startsWith("pnpm")) return `npm run ${COMMAND} --${named}`;
  return step ? `pnpm --filter ${step} ${COMMAND}${named}` : `pnpm ${COMMAND}${named}`;
}
