// Tools from MCP servers, and /mcp. The servers start in the background, and none can hold up a chat.

import { join } from "node:path";
import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineFeature } from "../../base/definition.ts";
import { outsideSource, recordOutside } from "../../core/outside.ts";
import { columns } from "../../lib/columns.ts";
import { unknownName } from "../../lib/nearest.ts";
import { count, excerpt } from "../../lib/text.ts";
import { mcpCommands } from "./cli.ts";
import { loginsIn } from "./logins.ts";
import { overflow } from "./overflow.ts";
import { type Parts, Server } from "./server.ts";
import { entriesOf, isNamed, type McpSettings, mcpSettings, whereIs } from "./settings.ts";
import { unlessStopped } from "./tool.ts";

declare module "../../cli/arguments.ts" {
  interface Options {
    /** False with --no-mcp. */
    mcp?: boolean;
  }
}

export default defineFeature({
  defaults: join(import.meta.dirname, "default_workspace"),
  settings: mcpSettings,
  cli: mcpCommands,
  secrets: ({ options }) => loginsIn(options.workspace).secrets,
  async doctor({ config, options, env, toolGroups }) {
    toolGroups.push(...entriesOf(config.mcp).map(({ group }) => group));
    return [(await import("./check.ts")).mcpCheck(config.mcp, options.workspace, env)];
  },
  start: ({ options, config, workspace, terminal, limits, now, secretsOf, warn }) =>
    mcp(options.mcp ? config.mcp : { ...config.mcp, servers: {} }, {
      workspace,
      env: terminal.host.env,
      limits,
      maxBytes: limits.request_bytes,
      logins: loginsIn(workspace),
      now,
      secrets: secretsOf,
      warn,
    }),
});

function mcp(settings: McpSettings, parts: Parts): Feature {
  const servers = entriesOf(settings).map((entry) => new Server(entry, parts));
  const { fit, resolveCall, retryingWithoutTools, forgetRefusals } = overflow(parts.warn);
  let starting: Promise<unknown> | undefined;
  let waiting: Promise<void> | undefined;

  function start(): Promise<unknown> {
    starting ??= Promise.all(servers.map((server) => server.start()));
    return starting;
  }

  const patience = () => AbortSignal.timeout(Math.ceil(settings.wait_seconds * 1000));

  async function wait(): Promise<void> {
    await unlessStopped(start(), patience()).catch(() => {});
    for (const { entry } of servers.filter(({ state }) => state === "connecting")) {
      parts.warn(`The MCP server ${entry.name} is not ready. Its tools come when it is. See /mcp.`);
    }
  }

  /** Runs before a turn chooses its tools, which then stay as they are until that turn ends. */
  async function ready(signal: AbortSignal): Promise<void> {
    if (servers.length === 0) return;
    waiting ??= wait();
    await unlessStopped(waiting, signal).catch(() => {});
    const refreshing = Promise.all(servers.map((server) => server.refresh()));
    await unlessStopped(refreshing, AbortSignal.any([signal, patience()])).catch(() => {});
  }

  function named(name: string): Server {
    const found = servers.find(({ entry }) => isNamed(entry, name));
    if (found) return found;
    throw new Error(
      unknownName(
        "MCP server",
        name,
        servers.map(({ entry }) => entry.name),
      ),
    );
  }

  function summary(server: Server): string {
    const { entry, state, reason, tools } = server;
    const facts = [
      state === "failed" ? `failed: ${reason}` : state,
      tools && count(tools.length, "tool"),
    ];
    const where = whereIs(entry) && ` (${server.clean(whereIs(entry))})`;
    return `${entry.name}${where}: ${facts.filter(Boolean).join("; ")}`;
  }

  function overview(shown: Server[]): string {
    const lines = shown.map((server) => {
      const names = server.tools?.map(({ name }) => name.slice(server.entry.group.length + 2));
      return `${summary(server)}\n  ${names?.join(", ") ?? ""}`.trimEnd();
    });
    return `${lines.join("\n")}\n\nFor more, /mcp <server>. To start one afresh, /mcp reconnect [server].`;
  }

  function details(server: Server): string {
    const tools = columns(
      (server.tools ?? []).map((tool) => [tool.name, excerpt(tool.description, 60)]),
    );
    const log = server.log && `The end of its stderr:\n${server.log}`;
    const head = [summary(server), server.version && `Protocol ${server.version}`];
    return [head.filter(Boolean).join("\n"), tools, server.notes.join("\n"), log]
      .filter(Boolean)
      .join("\n\n");
  }

  const command: Command = {
    name: "mcp",
    usage: "[reconnect] [server]",
    description: "Show the MCP servers and their tools, or reconnect",
    complete: () => servers.flatMap(({ entry }) => [entry.name, `reconnect ${entry.name}`]),
    async execute(args, _session, { signal }) {
      if (servers.length === 0)
        return "No MCP servers. Add one to mcp.servers in config.user.yaml.";
      await ready(signal);
      if (!args) return overview(servers);
      const [reconnects, name] = /^reconnect(?:\s+(.+))?$/is.exec(args) ?? [];
      if (!reconnects) return details(named(args));

      const chosen = name ? [named(name)] : servers;
      await unlessStopped(Promise.all(chosen.map((server) => server.restart())), signal);
      forgetRefusals();
      const failed = chosen.some(({ state }) => state === "failed");
      return { text: overview(chosen), failed };
    },
  };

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
          const tools = `the changed tools of the MCP server ${source.entry.name}`;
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
