// This feature's layer of the system prompt: a list of jobs for a person, or instructions for a run.

import { envelope } from "../../../../src/core/envelope.ts";
import type { Feature } from "../../../../src/core/feature.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { App } from "../../base/app.ts";
import { heldStill } from "../../core/held-still.ts";
import { keyFor, kindOf } from "../../core/origins.ts";
import type { JobFiles } from "./job-files.ts";
import { isUntrusted } from "./outside.ts";

const MOST_LISTED = 20;
const IN_A_RUN =
  "## Scheduled run\n\nThe clock started this turn, and nobody is watching. Do now what the " +
  "message says: if it asks for a reminder, give the reminder. Your last message is sent to the " +
  "job's chat. If there is nothing to say, or post_message has said it, reply only HEARTBEAT_OK.";

export function jobsPrompt({ people }: App, { view }: JobFiles): Feature {
  function layerFor(_session: Session, sender: Sender): string {
    if (kindOf(sender) === "job") return IN_A_RUN;
    if (kindOf(sender) !== "person") return "";
    const jobs = view
      .visibleTo(sender)
      .jobs.filter((job) => job.enabled && !isUntrusted(job, sender, people));
    if (jobs.length === 0) return "";
    const lines = jobs.map((job) => `- ${job.id}: ${job.name}. ${view.whenOf(job, sender)}`);
    const listed = envelope("jobs", lines.slice(0, MOST_LISTED).join("\n"));
    return `## Scheduled jobs\n\nSome of them, as this session began. cron_list has all, as they are now.\n\n${listed}`;
  }

  const audienceOf = (sender: Sender) =>
    view.seesAll(sender) ? "" : keyFor(sender.platform, sender.chat);
  return { ...heldStill(layerFor, audienceOf), stages: { prompt: "schedule" } };
}
