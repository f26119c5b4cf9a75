// `doctor`: runs the checks of the base, and then those of each feature.

import { existsSync } from "node:fs";
import type { Site } from "../../base/definition.ts";
import { extensionsCheck } from "../../base/extensions/doctor.ts";
import { packagesCheck } from "../../base/packages/doctor.ts";
import { VERSION } from "../../base/store/database.ts";
import { describeError } from "../../lib/errors.ts";
import { secretsIn } from "../../lib/secrets.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { scaffoldOf } from "../../workspace/open.ts";
import type { Options } from "../arguments.ts";
import { chatChecks } from "./channels.ts";
import { type Check, runChecks } from "./checks.ts";
import { definitionChecks } from "./definitions.ts";
import { modelSettingsChecks } from "./models.ts";
import { pickleBotCheck } from "./pickle-bot.ts";
import { createReport } from "./report.ts";
import { serverCheck, stateCheck } from "./server.ts";
import { type Subject, subjectOf } from "./subject.ts";
import { defaultsCheck, nodeCheck, workspaceCheck } from "./system.ts";
import type { ChatOpener } from "./test-chat.ts";
import { toolsCheck } from "./tools.ts";

interface Flags {
  live?: boolean;
  test?: boolean;
  json?: boolean;
}

/** The checks that need the config. */
async function checksOf(subject: Subject, flags: Flags, terminal: Terminal): Promise<Check[]> {
  const { options, folders } = subject;
  const ofFeatures = await Promise.all(
    options.definitions.map((each) => each.doctor?.(subject) ?? []),
  );
  const storage = storageChecks(options.workspace);
  const isAboutStorage = (check: Check) => storage.some(({ name }) => name === check.name);
  const replaced = ofFeatures.flat().filter(isAboutStorage);
  return [
    defaultsCheck(scaffoldOf(options, folders)),
    ...definitionChecks(subject),
    extensionsCheck(subject),
    packagesCheck(subject),
    ...modelSettingsChecks(subject, flags, terminal),
    ...chatChecks(subject),
    ...ofFeatures.flat().filter((check) => !isAboutStorage(check)),
    toolsCheck(subject),
    pickleBotCheck(subject),
    ...(replaced.length > 0 ? replaced : storage),
  ];
}

function storageChecks(workspace: string): Check[] {
  return [stateCheck(workspace, VERSION), serverCheck(workspace)];
}

/** Each feature's stored logins. */
function loginsOf(site: Site): unknown[] {
  return site.options.definitions.map(({ secrets }) => secrets?.(site)());
}

export async function doctor(
  flags: Flags,
  options: Options,
  terminal: Terminal,
  openChat: ChatOpener,
) {
  const { host, screen } = terminal;
  const { workspace } = options;
  let subject: Subject | undefined;
  const secrets = () =>
    secretsIn([host.env, subject?.env, subject?.config, subject && loginsOf(subject)]);
  const report = createReport(screen, secrets, Boolean(flags.json));
  report.add(await runChecks([nodeCheck(process.versions.node), workspaceCheck(workspace)]));

  const configCheck: Check = {
    name: "config",
    fix: "Mend that line. config.example.yaml shows every key.",
    run(say) {
      try {
        subject = subjectOf(options, host.env, say.warning, openChat);
        say.ok("It is valid");
      } catch (error) {
        say.fault(describeError(error));
        say.note("The checks that need the config were not run.");
      }
    },
  };
  if (existsSync(workspace)) {
    report.add(await runChecks([configCheck]));
    const checks = subject ? await checksOf(subject, flags, terminal) : storageChecks(workspace);
    report.add(await runChecks(checks));

    if (subject && flags.live) {
      if (flags.json) terminal.ui = undefined;
      const { runLive } = await import("./live.ts");
      const server = checks.filter(({ name }) => name === "server");
      if (!(await runLive(subject, terminal, report, server))) return report.end(true);
    }
  }
  return report.end(false);
}
