// The entry point: parses the arguments, builds the app, and runs a front end.

import { type Additions, createApp, DEFINITIONS } from "./app.ts";
import type { App } from "./base/app.ts";
import { describeSessions, pickSession } from "./base/sessions/browse.ts";
import { type Options, parseArguments } from "./cli/arguments.ts";
import { doctorCommand } from "./cli/doctor/command.ts";
import { initCommand } from "./cli/init/command.ts";
import type { Host } from "./lib/host.ts";
import { loadSdk } from "./providers/anthropic.ts";
import { openingMessage } from "./terminal/opening.ts";
import { palette } from "./terminal/palette.ts";
import { print } from "./terminal/print.ts";
import { repl } from "./terminal/repl.ts";
import { Terminal } from "./terminal/terminal.ts";
import { applyEnvFile } from "./workspace/env-file/apply.ts";

/** Runs Brine and returns its exit code. `host` is `process`, or a test's stand-in for it. */
export async function main(host: Host, definitions = DEFINITIONS): Promise<number> {
  const terminal = new Terminal(host);
  try {
    const options = parseArguments(host, definitions, [initCommand(definitions), doctorCommand]);
    if (typeof options === "number") return options;
    applyEnvFile(options, host.env, terminal.screen.warn);
    // The .env file may have set NO_COLOR.
    terminal.screen.paint = palette(host);
    return await (options.run ?? run)({ ...options, createApp }, terminal);
  } catch (error) {
    terminal.screen.error(error);
    return 1;
  } finally {
    terminal.close();
  }
}

export async function run(
  options: Options,
  terminal: Terminal,
  added?: Additions,
): Promise<number> {
  if (options.mode === "rpc") {
    const { serveRpc } = await import("./rpc/serve.ts");
    return await serveRpc(options, terminal.host, added);
  }
  const unattended = options.command === "server" && !options.chat && !options.logsIn;
  if (options.print || unattended) terminal.ui = undefined;
  const app = await createApp(options, terminal, added);
  try {
    if (options.command === "chat") return await chat(app);
    if (options.command === "server") {
      const { serve } = await import("./server/serve.ts");
      return await serve(app);
    }
    const list = await describeSessions(app, options.message, options.json);
    terminal.screen.write(`${list}\n`);
    return 0;
  } finally {
    await app.stop();
  }
}

async function chat(app: App): Promise<number> {
  const { options, terminal, engine, inbox, workspace, limits, stopping, now } = app;
  const piped = options.print ? await terminal.readAll(limits.message_bytes) : "";
  const [converter] = engine.hooks().all("converter");
  const opening = await openingMessage({ ...options, piped }, limits, converter);
  const id = options.resume ? await pickSession(app, terminal.ui) : options.session;
  if (options.resume && !id) return 0;

  const session = await app.sessions.open({ ...options, session: id });
  // A script must wait for the work that its turn started. An interactive chat gets the results later.
  const isScript = options.print || !terminal.editorFor;
  const waiters = isScript ? engine.hooks().all("untilDone") : [];
  const send = waiters.reduce((next, wrap) => wrap(next), engine.send);
  function warmUp(): void {
    if (session.llm.provider === "anthropic") void loadSdk();
    for (const hook of engine.hooks().all("warmUp")) hook();
  }
  const { commands } = engine;
  const job = {
    session,
    send,
    inbox,
    commands,
    terminal,
    workspace,
    limits,
    stopping,
    now,
    opening,
    warmUp,
  };
  try {
    await terminal.untilInterrupted((signal) => app.extensions.enter(session, signal));
    return await (options.print ? print(job, options) : repl(job));
  } finally {
    await job.session.log.close();
  }
}

export async function start(): Promise<void> {
  process.exitCode = await main(process);
}

if (import.meta.main) void start();
