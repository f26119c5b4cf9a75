// `brine mcp`, and --no-mcp.

import type { Command } from "commander";
import type { Options, Run } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { coreSettings } from "../../config/config.ts";
import { loadEnv } from "../../lib/env.ts";
import { unknownName } from "../../lib/nearest.ts";
import { useProxy } from "../../lib/proxy.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { loginsIn } from "./logins.ts";
import { entriesOf, isNamed, mcpSettings } from "./settings.ts";

export function mcpCommands(program: Command, choose: (run: Run) => void): void {
  program.option("--no-mcp", "connect to no MCP server");
  const parent = program.command("mcp").description("log in to MCP servers, and out");
  parent
    .command("login")
    .description("log in to a remote server, with a browser on any machine")
    .argument("<server>", "its name under mcp.servers")
    .action((name: string) => choose((options, terminal) => login(name, options, terminal)));
  parent
    .command("logout")
    .description("delete the login to a server, and revoke its tokens")
    .argument("<server>")
    .action((name: string) => choose((options, terminal) => logout(name, options, terminal)));
}

async function login(name: string, options: Options, terminal: Terminal): Promise<number> {
  const { logIn } = await import("./login.ts");
  const { workspace } = options;
  const { host, screen, ui } = terminal;
  const { entries, limits } = serversOf(options, terminal);
  const entry = entries.find((each) => isNamed(each, name));
  const names = entries.map((each) => each.name);
  if (!entry) throw new Error(unknownName("MCP server", name, names));
  const logins = loginsIn(workspace);
  const around = { workspace, env: host.env, maxBytes: limits.request_bytes, logins };

  await logIn(entry, around, {
    untilInterrupted: (work) => terminal.untilInterrupted(work),
    say: (text) => screen.write(`${text}\n`),
    async ask(question, until) {
      if (ui) return await ui.input(question, until);
      screen.note(question);
      return await terminal.readMessage(limits.message_bytes);
    },
  });
  screen.write(`Logged in to ${entry.name}. A Brine that is running uses it from its next turn.\n`);
  return 0;
}

async function logout(name: string, options: Options, terminal: Terminal): Promise<number> {
  const { logOut } = await import("./login.ts");
  const logins = loginsIn(options.workspace);
  const { entries } = serversOf(options, terminal);
  const entry = entries.find((each) => isNamed(each, name));
  const names = [...new Set([...entries.map((each) => each.name), ...logins.all().keys()])];
  if (!entry && !names.includes(name)) throw new Error(unknownName("MCP server", name, names));
  terminal.screen.write(`${await logOut(entry?.name ?? name, logins, entry)}\n`);
  return 0;
}

function serversOf(options: Options, terminal: Terminal) {
  // As in a chat, only the workspace's own `.env` may name a proxy.
  useProxy(loadEnv(terminal.host.env, options.envFiles.slice(0, 1), terminal.screen.warn));
  const { config } = readSections(
    { limits: coreSettings.limits, ...mcpSettings },
    options,
    terminal,
  );
  return { entries: entriesOf(config.mcp), limits: config.limits };
}
