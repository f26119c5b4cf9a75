// Decides which agent answers a source, and which messages belong to one conversation.
import * as z from "zod";
import type { Origin } from "../../../../src/core/sender.ts";
import { dmScope } from "../../config/config.ts";
import type { Agents } from "../../core/agent.ts";
import { keyFor, sourceOf } from "../../core/origins.ts";
import type { Runtime } from "../../workspace/runtime.ts";
import { patterns, specificity } from "./patterns.ts";

const binding = z.object({ agent: z.string(), value: z.string() });

const settings = z.object({
  routing: z.object({ bindings: z.array(binding).default([]) }).prefault({}),
  dm_scope: dmScope.default("per-guild"),
});
export const routingSettings = settings.shape;

type Config = z.infer<typeof settings> & { default_agent: string };
type Source = Omit<Origin, "conversation">;

export type Routing = ReturnType<typeof routing>;

export function routing(
  config: Config,
  runtime: Runtime,
  agents: Agents,
  warn: (text: string) => void,
) {
  const { matches, check } = patterns(warn);

  /** Most specific first. In a tie, a binding from /route comes before one from the config. */
  function bindings() {
    const all = [...runtime.read().routing.bindings.toReversed(), ...config.routing.bindings];
    const ranked = all.map((each) => ({ ...each, rank: specificity(each.value) }));
    return ranked.sort((first, second) => second.rank - first.rank);
  }

  async function agentFor(from: Source): Promise<string> {
    const source = sourceOf(from);
    const all = bindings();
    const exact = all.find(({ value }) => value === source);
    if (exact) return exact.agent;
    for (const { agent, value } of all) if (await matches(value, source)) return agent;
    return config.default_agent;
  }

  async function conversationOf(from: Source): Promise<string> {
    const agent = await agentFor(from);
    const scope = scopeOfAgent(agent) ?? config.dm_scope;
    if (scope === "main") return keyFor("main", agent.toLowerCase());
    const person = from.group && scope === "per-guild-peer" ? from.user : undefined;
    return keyFor(from.platform, from.chat, from.thread ?? (person && ""), person);
  }

  function scopeOfAgent(agent: string) {
    try {
      return agents.load(agent).dmScope;
    } catch {
      // The agent's file is broken. The message is still stored, and its turn reports the error.
      return undefined;
    }
  }

  return { bindings, check, agentFor, conversationOf };
}
