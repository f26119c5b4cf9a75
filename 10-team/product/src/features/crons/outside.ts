// Stops outside text, such as a web page, from scheduling work or reaching a later session by a job.

import { existsSync } from "node:fs";
import type { Feature } from "../../../../src/core/feature.ts";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { ToolContext } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import type { People } from "../../base/roles/people.ts";
import { kindOf } from "../../core/origins.ts";
import { outsideSource, recordOutside } from "../../core/outside.ts";
import { isMentioned, restsOnTyped } from "../../core/own-words.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { type CronJob, creatorOf, isSamePlace } from "./job.ts";
import type { JobFiles } from "./job-files.ts";

export const FROM_JOB = { source: "a scheduled job", relayed: true };
const RUNS_MODEL = "This job would instruct later turns, which run with nobody watching.";
/** Filler that a model adds to a reminder. It does not count as more than the person typed. */
const FILLER =
  /\b(?:(?:don['’]?t|do not) forget|remember|reminder|friendly|quick|please|hey|hi|hello|heads up|check|due)\b/gi;

interface JobText {
  name?: string;
  description?: string;
  message?: string;
  prompt?: string;
  to?: string;
}

/** Why a change needs consent in a session that holds outside text. `job` is undefined for a new job. */
export function whyAsk(changes: JobText, job: CronJob | undefined, context: ToolContext) {
  if (changes.prompt) return RUNS_MODEL;
  if (changes.to || job?.to) return "This reminder is for someone else.";
  if (!job) return undefined;
  if (job.deliver_to && !isSamePlace(job.deliver_to, context.sender)) {
    return "This job reports to another chat.";
  }
  const onlyStops = Object.entries(changes).every(
    ([key, value]) => key === "id" || (key === "enabled" && !value),
  );
  if (!job.reminder && !onlyStops) return RUNS_MODEL;
  const isNamed = isMentioned(`${job.name}\n${job.reminder ? job.prompt : ""}`, context);
  return isNamed ? undefined : "Nobody has asked for this job to be changed.";
}

/** Whether outside text may have dictated a reminder. Such a reminder is saved, and marked `outside`. */
export function mayBeDictated({ prompt, ...words }: JobText, context: ToolContext): boolean {
  if (prompt || !outsideSource(context)) return false;
  const { name = "", description = "", message = "" } = words;
  return ![name, description, message].every((text) =>
    restsOnTyped(text.replace(FILLER, ""), context),
  );
}

/** Opens the jobs' folder to the file tools. To read it brings in outside text, as `cron_list` does. */
export function jobFolderAccess({ folders, people }: App, { library }: JobFiles): Feature {
  const folder = folders.crons_path;
  return {
    // A CRON.md says whose role it runs with, so only the owner may write one, and never from a job.
    openFolders: ({ sender }) =>
      sender.role === "owner" && kindOf(sender) === "person"
        ? [{ folder, writable: true, unhides: true }]
        : [],

    wrapTool: (next) => async (call, context) => {
      const { session, sender } = context;
      const { path } = Object(call.input);
      const isRead = call.tool.readOnly && typeof path === "string" && existsSync(folder);
      if (isRead && isInside(realPath(folder), realPath(resolvePath(session.cwd, path)))) {
        const hasUntrusted = library.list().jobs.some((job) => isUntrusted(job, sender, people));
        if (hasUntrusted) await recordOutside(session, FROM_JOB, call.id);
      }
      return await next(call, context);
    },
  };
}

/** A job is outside text if it is marked so, or was made by neither this sender nor the owner. */
export function isUntrusted(job: CronJob, sender: Sender, people: People): boolean {
  if (job.outside) return true;
  if (!job.created_by || job.created_by === identityOf(sender)) return false;
  return people.roleOf(creatorOf(job)) !== "owner";
}
