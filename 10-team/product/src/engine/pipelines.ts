// The order in which features' hooks run. A feature names its stage for a hook in `stages`, and a
// hook with no stage runs at "other". test/pipelines.test.ts has a test for each rule below.

import type { Feature } from "../../../src/core/feature.ts";

export const PIPELINES = {
  /** A message, before it is stored. First to last. */
  input: [
    "sender", // Says who wrote it, and defuses forged <sender> tags in what was typed.
    "attach", // Adds files and the reports of background commands.
    "outside", // After "attach", since an attached file may be outside text.
    "news", // Adds what was posted to the chat since its last turn.
    "recall",
    "time",
    "other",
    "mask", // Last, so that no stage can add a secret after it.
  ],

  /** The layers of the system prompt. First to last. A change of order loses the prompt cache. */
  prompt: [
    "persona",
    "project",
    "skills",
    "schedule",
    "notes",
    "delegation",
    "runtime",
    "channel",
    "other",
    "extensions",
  ],

  /** A call to the model. Outermost first. */
  wrapModel: [
    "test", // Limits the test chat of `init` and `doctor`.
    "cancel", // Ends the turn of work that is no longer wanted.
    "pause", // Ends a turn that waits for the owner. Outside "allowance", as it makes no call.
    "round", // Sees each round once, however many calls the stages below make for it.
    "compact", // Outside the next three, so that a summary is counted, retried and paid for.
    "allowance", // Outside "retry", so that a retry does not use up the allowance.
    "retry",
    "usage", // Inside "retry", so that it records the model that really answered.
    "other",
    "extensions", // Innermost, so that an extension sees the request as it is sent.
  ],

  /** A tool call. Outermost first: the call goes down this list, and its result comes back up. */
  wrapTool: [
    "mask", // Outermost, so that no stage can add a secret to a result after it.
    "test", // In a test chat, refuses every tool but the test's own.
    "resolve", // Turns an indirect call into a call of the real tool, which the rest must see.
    "measure", // After "resolve", so that the log and the metrics name the real tool.
    "authorize", // Before "consent", so that nobody is asked about a call that a role forbids.
    "correct", // Corrects a file's name, so that the stages below judge the file that is used.
    "rewrite", // Extensions change the input here, so that a person allows the call that runs.
    "refuse", // Before "consent", so that nobody is asked about a call that would be refused.
    "sensitive", // These two attach a reason to ask,
    "outside",
    "consent", // and this one asks.
    "snapshot", // After "consent", so that a snapshot is taken only for a call that runs.
    "record", // After "consent", since a refused call brings in no outside text.
    "other",
    "extensions",
    "mask-output", // Innermost, so that the stages above never see a secret that a tool printed.
  ],

  /** A call's result, even if the call was refused. First to last. */
  reviewResult: ["other", "mask"],

  /** A turn's answer, before the server sends it. First to last. */
  output: [
    "record", // Logs the answer, before a later stage can drop it.
    "forward", // Passes a helper's answer to its lead.
    "filter", // Drops an answer that the person need not get.
    "other",
    "publish", // Last, so that those who watch see what is really sent.
  ],

  /** The end of the program. First to last. */
  stop: [
    "turns", // Turns end first, as they use everything else.
    "commands",
    "other",
    "export", // After all work has ended, so that it has all been measured.
    "restart", // Last, since it replaces the process.
  ],
} as const;

export type Stages = { [Hook in keyof typeof PIPELINES]?: (typeof PIPELINES)[Hook][number] };

/** The features that have this hook, by stage. Within a stage they keep their order. */
export function inOrder(features: Feature[], hook: keyof Stages): Feature[] {
  const hooked = features.filter((feature) => feature[hook]);
  const byStage = Map.groupBy(hooked, (feature) => feature.stages?.[hook] ?? "other");
  return PIPELINES[hook].flatMap((stage) => byStage.get(stage) ?? []);
}
