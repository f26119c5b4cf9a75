// `brine mcp login`, `brine mcp logout` and --no-mcp.

import type { Options, Subcommand } from "../../cli/arguments.ts";
import { readSections } from "../../cli/sections.ts";
import { coreSettings } from "../../config/config.ts";
import { loadEnv } from "../../lib/env.ts";
import { NAME } from "../../lib/name.ts";
import { useProxy } from "../../lib/proxy.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { loginsIn } from "./logins.ts";
import { entriesOf, findNamed, mcpSettings } from "./settings.ts";

export const mcpSubcommands: Subcommand = (program, choose) => {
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
};

async function login(name: string, options: Options, terminal: Terminal): Promise<number> {
  const { logIn } = await import("./login.ts");
  const { entries, host } = load(options, terminal);
  const entry = findNamed(entries, name);
  await logIn(entry, host, terminal);
  terminal.screen.write(
    `Logged in to ${entry.name}. A running ${NAME} uses it from its next turn.\n`,
  );
  return 0;
}

async function logout(typed: string, options: Options, terminal: Terminal): Promise<number> {
  const { logOut } = await import("./login.ts");
  const { entries, host } = load(options, terminal);
  // A login can outlive its server's entry in the config.
  const names = new Set([...entries.map(({ name }) => name), ...host.logins.all().keys()]);
  const known = [...names].map((name) => entries.find((each) => each.name === name) ?? { name });
  terminal.screen.write(`${await logOut(findNamed(known, typed), host.logins)}\n`);
  return 0;
}

function load(options: Options, terminal: Terminal) {
  const { workspace, envFiles } = options;
  const { env } = terminal.host;
  // As in a chat, only the workspace's own `.env` may name a proxy.
  useProxy(loadEnv(env, envFiles.slice(0, 1), terminal.screen.warn));
  const sections = { limits: coreSettings.limits, ...mcpSettings };
  const { mcp, limits } = readSections(sections, options, terminal).config;
  return { entries: entriesOf(mcp), host: { workspace, env, limits, logins: loginsIn(workspace) } };
}
