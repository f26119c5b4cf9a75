// Many features as one. Where the order of a hook matters, it comes from pipelines.ts.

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
import { oneOfEach } from "../core/toolbox.ts";
import type {} from "./hooks.ts";
import { inOrder, type Stages } from "./pipelines.ts";

export type Hooks = ReturnType<typeof combine>;

export function combine(features: Feature[]) {
  const pipeline = (hook: keyof Stages) => combineInOrder(inOrder(features, hook));
  const reviewers = inOrder(features, "reviewResult");
  const { commands, ticks } = combineInOrder(features);

  /** Every feature's value for a hook whose order does not matter. */
  function all<Hook extends keyof Feature>(hook: Hook): NonNullable<Feature[Hook]>[] {
    return features.map((feature) => feature[hook]).filter((each) => each != null);
  }
  const observers = all("observe");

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
      return reviewers.reduce(
        (soFar, each) => each.reviewResult?.(soFar, call, turn) ?? soFar,
        result,
      );
    },

    tools(): Tool[] {
      return oneOfEach(
        features.flatMap((each) => [each.tools ?? [], each.moreTools?.() ?? []].flat()),
      );
    },
    mayBring: (name: string) => all("mayBring").some((mayBring) => mayBring(name)),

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
      for (const observe of observers) observe(event, session);
    },

    async stop(): Promise<void> {
      // Within a stage, the feature that started last stops first.
      for (const feature of inOrder(features.toReversed(), "stop")) await feature.stop?.();
    },
  };
}
