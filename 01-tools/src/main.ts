// The entry point: arguments in, app built, front end run.
import { createApp } from "./app.ts";
import { type Options, parseArguments } from "./arguments.ts";
import type { Host } from "./lib/host.ts";
import { repl } from "./terminal/repl.ts";
import { Terminal } from "./terminal/terminal.ts";

/** Runs Brine and returns its exit code. `host` is `process`, or a test's stand-in for it. */
export async function main(host: Host): Promise<number> {
  const terminal = new Terminal(host);
  try {
    const options = parseArguments(host);
    if (typeof options === "number") return options;
    return await run(options, terminal);
  } catch (error) {
    terminal.screen.error(error);
    return 1;
  } finally {
    terminal.close();
  }
}

async function run(options: Options, terminal: Terminal): Promise<number> {
  const app = await createApp(options, terminal);
  try {
    const session = await app.openSession(options);
    return await repl({ ...app, session, terminal });
  } finally {
    await app.stop();
  }
}

export async function start(): Promise<void> {
  process.exitCode = await main(process);
}

if (import.meta.main) void start();
