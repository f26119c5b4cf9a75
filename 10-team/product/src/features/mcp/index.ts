// Tools from MCP servers, and /mcp. The servers start in the background, so none can block a chat.

import { join } from "node:path";
import type { Feature } from "../../../../src/core/feature.ts";
import type { App } from "../../base/app.ts";
import { defineFeature } from "../../base/definition.ts";
import { outsideSource, recordOutside } from "../../core/outside.ts";
import { mcpSubcommands } from "./cli.ts";
import { mcpCommand } from "./command.ts";
import { loginsIn } from "./logins.ts";
import { overflow } from "./overflow.ts";
import { Server } from "./server.ts";
import { entriesOf, type McpSettings, mcpSettings } from "./settings.ts";
import { unlessStopped, waitAtMost } from "./waiting.ts";

declare module "../../cli/arguments.ts" {
  interface Options {
    /** False with --no-mcp. */
    mcp?: boolean;
  }
}

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: mcpSettings,
  cli: mcpSubcommands,
  secrets: ({ options }) => loginsIn(options.workspace).secrets,
  async doctor({ config, options, env, toolGroups }) {
    toolGroups.push(...entriesOf(config.mcp).map(({ group }) => group));
    return [(await import("./doctor.ts")).mcpCheck(config.mcp, options.workspace, env)];
  },
  start: mcp,
});

function mcp(app: App<{ mcp: McpSettings }>): Feature {
  const { options, config, workspace, terminal, limits, warn } = app;
  const host = { workspace, env: terminal.host.env, limits, logins: loginsIn(workspace) };
  const entries = options.mcp ? entriesOf(config.mcp) : [];
  const servers = entries.map((entry) => new Server(entry, host, app));
  const waitMs = config.mcp.wait_seconds * 1000;
  const { fit, resolveCall, retryingWithoutTools, forgetRefusals } = overflow(warn);
  let starting: Promise<unknown> | undefined;
  let waiting: Promise<void> | undefined;

  function start(): Promise<unknown> {
    starting ??= Promise.all(servers.map((server) => server.start()));
    return starting;
  }

  async function firstWait(): Promise<void> {
    await waitAtMost(waitMs, start());
    for (const { name } of servers.filter(({ state }) => state === "connecting")) {
      warn(`The MCP server ${name} is not ready. Its tools will be added when it is. See /mcp.`);
    }
  }

  /** Runs before a turn chooses its tools, which then stay as they are until that turn ends. */
  async function ready(signal: AbortSignal): Promise<void> {
    if (servers.length === 0) return;
    waiting ??= firstWait();
    await unlessStopped(waiting, signal).catch(() => {});
    await waitAtMost(waitMs, Promise.all(servers.map((server) => server.refresh())), signal);
  }

  const command = mcpCommand(servers, ready, forgetRefusals);
  return {
    stages: { wrapTool: "resolve", wrapModel: "round" },
    wrapTool: resolveCall,
    fitTools: fit,
    warmUp: start,
    commands: () => [command],
    moreTools: () => servers.flatMap(({ tools }) => tools ?? []),
    wrapModel: (next, turn) =>
      retryingWithoutTools(async (request, stream) => {
        const source = servers.find((server) =>
          request.tools.some(({ name }) => server.isOutsideText(name)),
        );
        if (source && !outsideSource(turn)) {
          const tools = `the changed tools of the MCP server ${source.name}`;
          await recordOutside(turn.session, { source: tools });
        }
        return await next(request, stream);
      }, turn),
    mayBring: (name) =>
      servers.some(({ entry, tools }) => {
        const group = entry.group.toLowerCase();
        return name === group || (!tools && name.startsWith(`${group}__`));
      }),
    ready,
    tick: async () => void start(),
    async stop() {
      await Promise.all(servers.map((server) => server.stop()));
    },
  };
}
