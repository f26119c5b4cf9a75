// Finds out, before anything is spent, whether the agent starts, has a key and can have a shell.

import { describeError } from "../src/lib/errors.ts";
import { readHistory } from "./history.ts";
import type { Subject } from "./subject.ts";
import { hasSetting, openThrowAway } from "./throw-away.ts";

/** Throws if no task could run. `noShell` says why, if the tasks that need a shell cannot. */
export async function preflight(given: Omit<Subject, "shell">, unsandboxed: boolean) {
  const confined = hasSetting("sandbox") ? "sandboxed" : "none";
  const subject: Subject = { ...given, shell: unsandboxed ? "unsandboxed" : confined };
  const beforeModelCall = () => Promise.reject(new Error("This is only a trial."));
  await using trial = await openThrowAway(subject, {}, { beforeModelCall });
  // With no key this throws. With one, `beforeModelCall` refuses the call, so nothing is spent.
  await trial.session.prompt("Hello.").catch((cause) => {
    throw new Error(describeError(cause).replace(", or practice: true", ""), { cause });
  });

  const noShell =
    subject.shell === "none"
      ? "The sandbox feature has been removed."
      : await trial.shell("node --version && git --version").then(() => undefined, whyNoShell);
  if (noShell) subject.shell = "none";

  const { model, thinkingLevel, sessionManager } = trial.session;
  const [lead] = await readHistory(sessionManager.getSessionDir(), []);
  const level = thinkingLevel ? `:${thinkingLevel}` : "";
  return {
    subject,
    noShell,
    model: subject.practice ? "practice" : `${model.provider}/${model.id}${level}`,
    agent: lead?.header.agent ?? "",
    warnings: trial.warnings.map((text) => text.replaceAll(trial.workspace, "<workspace>")),
  };
}

/** The sandbox's refusal is worded for a model, and its advice on the config does not apply here. */
function whyNoShell(error: unknown): string {
  return describeError(error)
    .replace(/^Not run: the sandbox is on, and cannot start\./, "The sandbox cannot start.")
    .replace(/\nTo run commands without it.*/, "");
}
