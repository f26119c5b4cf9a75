// Combines all features' hooks into one object. Where their order matters, pipelines.ts sets it.

import type { AgentEvent } from "../../../src/core/events.ts";
import { combine as combineInOrder, type Feature } from "../../../src/core/feature.ts";
import type { Incoming } from "../../../src/core/inbox.ts";
import type { Turn } from "../../../src/core/loop.ts";
import type { CallBlock } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Session } from "../../../src/core/session.ts";
import type { Tool, ToolResult } from "../../../src/core/tool.ts";
import type { Activity } from "../core/activity.ts";
import type { Asker } from "../core/reach.ts";
import { oneOfEach } from "../core/toolbox.ts";
import type {} from "./hooks.ts";
import { inOrder, type Stages } from "./pipelines.ts";

export type Hooks = ReturnType<typeof combine>;

export function toolsOf(feature: Feature): Tool[] {
  return [...(feature.tools ?? []), ...(feature.moreTools?.() ?? [])];
}

export function combine(features: Feature[]) {
  const pipeline = (hook: keyof Stages) => combineInOrder(inOrder(features, hook));
  const reviewers = inOrder(features, "reviewResult");
  const { commands, ticks } = combineInOrder(features);

  const byHook = new Map<keyof Feature, unknown[]>();
  const withTools = features.filter((each) => each.tools || each.moreTools);
  let latest = { listed: [] as Tool[], tools: [] as Tool[] };

  /** Every feature's value for a hook whose order does not matter. */
  function all<Hook extends keyof Feature>(hook: Hook) {
    const values = byHook.get(hook) ?? features.map((each) => each[hook]).filter(Boolean);
    byHook.set(hook, values);
    return values as readonly NonNullable<Feature[Hook]>[];
  }

  return {
    all,
    commands,
    ticks,
    input: pipeline("input").input,
    prompt: pipeline("prompt").prompt,
    wrapModel: pipeline("wrapModel").wrapModel,
    runTool: pipeline("wrapTool").runTool,
    output: pipeline("output").output,

    reviewResult(result: ToolResult, call: CallBlock, turn: Omit<Turn, "model">): ToolResult {
      for (const each of reviewers) result = each.reviewResult?.(result, call, turn) ?? result;
      return result;
    },

    /** Returns the same array for as long as the tools are the same. */
    tools(): Tool[] {
      const listed = withTools.flatMap(toolsOf);
      const isSame =
        listed.length === latest.listed.length &&
        listed.every((tool, at) => tool === latest.listed[at]);
      if (!isSame) latest = { listed, tools: oneOfEach(listed) };
      return latest.tools;
    },
    openFolders: (asker: Asker) => all("openFolders").flatMap((open) => open(asker)),
    mayBring: (name: string) => all("mayBring").some((mayBring) => mayBring(name)),

    rewritesReplies: () => features.some(rewritesReplies),
    /** Whether what is sent may differ from the reply that the session keeps. */
    filtersOutput: () => features.some((each) => each.output && rewritesReplies(each)),

    async running(): Promise<Activity[]> {
      return (await Promise.all(all("running").map((running) => running()))).flat();
    },

    whyCancelled(from: Origin): string | undefined {
      return all("whyCancelled")
        .map((why) => why(from))
        .find(Boolean);
    },

    async pauseJob(job: Job<Incoming>): Promise<boolean> {
      for (const pause of all("pauseJob")) if (await pause(job)) return true;
      return false;
    },

    async ready(signal: AbortSignal): Promise<void> {
      await Promise.all(all("ready").map((ready) => ready(signal)));
    },

    observe(event: AgentEvent, session: Session): void {
      for (const observe of all("observe")) observe(event, session);
    },

    async stop(): Promise<void> {
      // Within a stage, the feature that started last stops first.
      for (const feature of inOrder(features.toReversed(), "stop")) await feature.stop?.();
    },
  };
}

function rewritesReplies(feature: Feature): boolean {
  const filters = ["filter", "other"].includes(feature.stages?.output ?? "other");
  return feature.rewritesReplies?.() ?? (filters && feature.output !== undefined);
}
