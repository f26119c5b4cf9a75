// `doctor`: runs the checks of the base, and then those of each feature.

import { existsSync } from "node:fs";
import { extensionsCheck } from "../../base/extensions/doctor.ts";
import { packagesCheck } from "../../base/packages/doctor.ts";
import { describeError } from "../../lib/errors.ts";
import { secretsIn } from "../../lib/secrets.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { scaffoldOf } from "../../workspace/open.ts";
import type { Options } from "../arguments.ts";
import { chatChecks } from "./channels.ts";
import { type Check, runChecks } from "./checks.ts";
import type { DoctorFlags } from "./command.ts";
import { definitionChecks } from "./definitions.ts";
import { modelCheck } from "./models.ts";
import { pickleBotCheck } from "./pickle-bot.ts";
import { createReport } from "./report.ts";
import { serverCheck, stateCheck } from "./server.ts";
import { type Subject, subjectOf } from "./subject.ts";
import { defaultsCheck, nodeCheck, workspaceCheck } from "./system.ts";
import { timeCheck } from "./time.ts";
import { toolsCheck } from "./tools.ts";

/** The checks that need the config. */
async function checksOf(
  subject: Subject,
  flags: DoctorFlags,
  terminal: Terminal,
): Promise<Check[]> {
  const { options, folders } = subject;
  const loading = options.definitions.map((each) => each.doctor?.(subject) ?? []);
  const ofFeatures = (await Promise.all(loading)).flat();
  // A feature that provides other storage replaces the checks of the usual storage.
  const storage = storageChecks(options.workspace);
  const isAboutStorage = (check: Check) => storage.some(({ name }) => name === check.name);
  const replaced = ofFeatures.filter(isAboutStorage);
  return [
    defaultsCheck(scaffoldOf(options, folders)),
    ...definitionChecks(subject),
    extensionsCheck(subject),
    packagesCheck(subject),
    modelCheck(subject, flags, terminal),
    ...chatChecks(subject),
    timeCheck(subject),
    ...ofFeatures.filter((check) => !isAboutStorage(check)),
    toolsCheck(subject),
    pickleBotCheck(subject),
    ...(replaced.length > 0 ? replaced : storage),
  ];
}

function storageChecks(workspace: string): Check[] {
  return [stateCheck(workspace), serverCheck(workspace)];
}

export async function doctor(flags: DoctorFlags, options: Options, terminal: Terminal) {
  const { host, screen } = terminal;
  const { workspace } = options;
  let subject: Subject | undefined;
  function secrets(): string[] {
    const logins = options.definitions.map((each) => subject && each.secrets?.(subject)());
    return secretsIn([host.env, subject?.env, subject?.config, logins]);
  }
  const report = createReport(screen, secrets, Boolean(flags.json));
  report.add(await runChecks([nodeCheck(process.versions.node), workspaceCheck(workspace)]));

  const configCheck: Check = {
    name: "config",
    fix: "Correct that line. config.example.yaml shows every key.",
    run(say) {
      try {
        subject = subjectOf(options, host.env, say.warning);
        say.ok("The config is valid");
      } catch (error) {
        say.fault(describeError(error));
        say.note("The checks that need the config were not run.");
      }
    },
  };
  if (!existsSync(workspace)) return report.end(false);
  report.add(await runChecks([configCheck]));
  const checks = subject ? await checksOf(subject, flags, terminal) : storageChecks(workspace);
  report.add(await runChecks(checks));
  if (!subject || !flags.live) return report.end(false);

  if (flags.json) terminal.ui = undefined;
  const { runLive } = await import("./live.ts");
  const serverChecks = checks.filter(({ name }) => name === "server");
  const finished = await runLive(subject, terminal, report, serverChecks);
  return report.end(!finished);
}
