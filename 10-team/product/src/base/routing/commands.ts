// /route, /bindings and /unbind.

import type { Command } from "../../../../src/core/command.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Agents } from "../../core/agent.ts";
import { sourceOf } from "../../core/origins.ts";
import { columns } from "../../lib/columns.ts";
import { NAME } from "../../lib/name.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import type { Routing } from "./index.ts";

export function routingCommands(routing: Routing, runtime: Runtime, agents: Agents): Feature {
  const route: Command = {
    name: "route",
    usage: "[pattern] <agent>",
    description: "Send matching sources, or this one, to an agent",
    complete: () => agents.ids(),
    async execute(args, _session, { sender }) {
      const [, value = sourceOf(sender), wanted] = /^(?:(\S+)\s+)?(\S+)$/.exec(args) ?? [];
      if (!wanted) throw new Error("Write it like /route platform-<name>:123:.* pickle");
      if (value !== sourceOf(sender)) await routing.check(value);
      const agent = agents.load(wanted).id;
      await runtime.change((old) => {
        const others = old.routing.bindings.filter((binding) => binding.value !== value);
        return { routing: { bindings: [...others, { agent, value }] } };
      });
      return `\`${value}\` now goes to ${agent}. A chat that has begun keeps its agent until /clear.`;
    },
  };

  const bindings: Command = {
    name: "bindings",
    description: "List the bindings, in the order they are tried",
    readOnly: true,
    async execute(_args, _session, { sender }) {
      const list = columns(routing.bindings().map(({ agent, value }) => [agent, value]));
      const here = `This is ${sourceOf(sender)}, which goes to ${await routing.agentFor(sender)}.`;
      return `${list || "There are no bindings."}\n${here}`;
    },
  };

  const unbind: Command = {
    name: "unbind",
    usage: "[pattern]",
    description: "Remove a binding that /route made",
    complete: () => runtime.read().routing.bindings.map(({ value }) => value),
    async execute(args, _session, { sender }) {
      const value = args || sourceOf(sender);
      await runtime.change((old) => {
        const others = old.routing.bindings.filter((binding) => binding.value !== value);
        if (others.length < old.routing.bindings.length) return { routing: { bindings: others } };
        throw new Error(
          routing.bindings().some((binding) => binding.value === value)
            ? `That binding is in config.user.yaml, which ${NAME} never writes. Remove it there.`
            : `There is no binding \`${value}\`. /bindings lists them.`,
        );
      });
      return `\`${value}\` is no longer bound.`;
    },
  };

  return { commands: () => [route, bindings, unbind] };
}
