// /mcp: shows the servers and their tools, or reconnects them.
import type { Command } from "../../../../src/core/command.ts";
import { columns } from "../../lib/columns.ts";
import { count, excerpt } from "../../lib/text.ts";
import type { Server } from "./server.ts";
import { findNamed } from "./settings.ts";
import { unlessStopped } from "./waiting.ts";

export function mcpCommand(
  servers: Server[],
  ready: (signal: AbortSignal) => Promise<void>,
  onReconnect: () => void,
): Command {
  return {
    name: "mcp",
    usage: "[reconnect] [server]",
    description: "Show the MCP servers and their tools, or reconnect",
    readOnly: (args) => !/^reconnect\b/i.test(args),
    complete: () => servers.flatMap(({ name }) => [name, `reconnect ${name}`]),
    async execute(args, _session, { signal }) {
      if (servers.length === 0)
        return "No MCP servers. Add one to mcp.servers in config.user.yaml.";
      await ready(signal);
      if (!args) return overview(servers);
      const [reconnects, name] = /^reconnect(?:\s+(.+))?$/is.exec(args) ?? [];
      if (!reconnects) return details(findNamed(servers, args));

      const chosen = name ? [findNamed(servers, name)] : servers;
      await unlessStopped(Promise.all(chosen.map((server) => server.restart())), signal);
      onReconnect();
      return { text: overview(chosen), failed: chosen.some(({ state }) => state === "failed") };
    },
  };
}

function summary(server: Server): string {
  const { entry, state, reason, tools } = server;
  const status = state === "failed" ? `failed: ${reason}` : state;
  const where = entry.where && ` (${server.clean(entry.where)})`;
  return `${entry.name}${where}: ${status}${tools ? `; ${count(tools.length, "tool")}` : ""}`;
}

function overview(shown: Server[]): string {
  const lines = shown.map((server) => {
    const names = server.tools?.map(({ name }) => name.slice(server.entry.group.length + 2));
    return `${summary(server)}\n  ${names?.join(", ") ?? ""}`.trimEnd();
  });
  return `${lines.join("\n")}\n\nFor more, /mcp <server>. To start one afresh, /mcp reconnect [server].`;
}

function details(server: Server): string {
  const tools = server.tools ?? [];
  const table = columns(tools.map(({ name, description }) => [name, excerpt(description, 60)]));
  const log = server.log && `The end of its stderr:\n${server.log}`;
  const head = summary(server) + (server.version ? `\nProtocol ${server.version}` : "");
  return [head, table, server.notes.join("\n"), log].filter(Boolean).join("\n\n");
}
