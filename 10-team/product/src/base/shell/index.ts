// The `bash` tool. A command can do whatever the user can, so by default it asks first.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineTool, textResult } from "../../../../src/core/tool.ts";
import type { UpdatingContext } from "../../core/tool-updates.ts";
import { withoutSecrets } from "../../lib/secrets.ts";
import type { App } from "../app.ts";
import { backgroundJobs } from "./background.ts";
import { shellEnvironment, startCommand } from "./command.ts";
import { liveOutput } from "./live-output.ts";

const DAY = 24 * 60 * 60;

/** Commands that usually fetch from the network. Their output is outside text. */
const FETCHES = /https?:\/\/|\b(curl|wget|lynx|w3m|gh|glab|ssh|nc|git +(clone|fetch|pull))\b/;
const FETCHED = { source: "a command that uses the network", relayed: true };

export function shell({ engine, terminal, inbox, limits, secretsOf }: App): Feature {
  const jobs = backgroundJobs(inbox);
  const sandbox = () => engine.hooks().all("sandbox")[0];

  const aboutTimeout = `Seconds until it is killed. Default: ${limits.shell_seconds}, or a day in the background`;
  const bash = defineTool({
    name: "bash",
    step: "Running a command",
    get description() {
      return (
        "Run a shell command in the working folder, and get its output and exit code. " +
        "Each call is a new shell with no input, and whatever it starts ends when it does." +
        (sandbox()?.description ?? "")
      );
    },
    input: z.strictObject({
      command: z.string().min(1),
      timeout: z.number().positive().max(DAY).optional().describe(aboutTimeout),
      background: z.boolean().optional().describe("Return at once. For servers and slow work"),
    }),
    asks: true,
    async changesFiles({ command }) {
      const { isReadOnlyLine } = await import("../permissions/shell/index.ts");
      return !isReadOnlyLine(command);
    },
    outside: ({ command }) => (FETCHES.test(command) ? FETCHED : undefined),
    async run(
      { command, timeout, background },
      { sender, session, signal, onUpdate }: UpdatingContext,
    ) {
      const { cwd } = session;
      const secrets = secretsOf(session);
      const env = shellEnvironment(withoutSecrets(terminal.host.env, secrets), cwd);
      const launch = (await sandbox()?.enclose(startCommand, { cwd, env, signal })) ?? startCommand;
      const seconds = timeout ?? (background ? DAY : limits.shell_seconds);
      const options = { cwd, env, seconds, limits };
      if (background) return jobs.add(session, sender, command, () => launch(command, options));

      using live = onUpdate && liveOutput(secrets, onUpdate);
      const running = launch(command, { ...options, signal, onOutput: live?.write });
      const succeeded = await running.ended;
      return { ...textResult(running.report()), isError: !succeeded };
    },
  });

  return {
    stages: { input: "attach", stop: "commands" },
    tools: [bash, jobs.tool],
    input: jobs.reportFinished,
    running: jobs.running,
    stop: jobs.killAll,
  };
}
