// The entry point: arguments in, app built, front end run.

import { type Additions, createApp, DEFINITIONS } from "./app.ts";
import type { App } from "./base/app.ts";
import { describeSessions, pickSession } from "./base/sessions/browse.ts";
import { type Options, parseArguments } from "./cli/arguments.ts";
import type { ChatOpener } from "./cli/doctor/test-chat.ts";
import { setupCommands } from "./cli/setup-commands.ts";
import type { Host } from "./lib/host.ts";
import { loadSdk } from "./providers/anthropic.ts";
import { openingMessage } from "./terminal/opening.ts";
import { palette } from "./terminal/palette.ts";
import { print } from "./terminal/print.ts";
import { repl } from "./terminal/repl.ts";
import { Terminal } from "./terminal/terminal.ts";
import { applyEnvFile } from "./workspace/env-file/apply.ts";

const openTestChat: ChatOpener = async (...given) =>
  await (await import("./sdk/test-chat.ts")).openTestChat(...given);

/** Runs Brine and returns its exit code. `host` is `process`, or a test's stand-in for it. */
export async function main(host: Host, definitions = DEFINITIONS): Promise<number> {
  const terminal = new Terminal(host);
  try {
    const options = parseArguments(host, definitions, setupCommands(definitions, openTestChat));
    if (typeof options === "number") return options;
    applyEnvFile(options, host.env, terminal.screen.warn);
    // That file may have set NO_COLOR.
    terminal.screen.paint = palette(host);
    return await (options.run ?? run)(options, terminal);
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
    if (options.command === "chat") return await chat(app, options, terminal);
    if (options.command === "server") {
      const { serve } = await import("./server/serve.ts");
      return await serve(app);
    }
    terminal.screen.write(
      `${await describeSessions(app.sessions, options.message, options.json)}\n`,
    );
    return 0;
  } finally {
    await app.stop();
  }
}

async function chat(app: App, options: Options, terminal: Terminal): Promise<number> {
  const piped = options.print ? await terminal.readAll(app.limits.message_bytes) : "";
  const opening = await openingMessage({ ...options, piped }, app.limits);
  const id = options.resume ? await pickSession(app.sessions, terminal.ui) : options.session;
  if (options.resume && !id) return 0;

  const session = await app.sessions.open({ ...options, session: id });
  // At a keyboard, a team's mail starts turns of its own. A script has to wait for it.
  const isScript = options.print || !terminal.editorFor;
  const { engine, inbox, workspace, limits, stopping } = app;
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
