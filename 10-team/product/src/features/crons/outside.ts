// How outside text is kept from scheduling work, and from reaching a later session through a job.
import type { Feature } from "../../../../src/core/feature.ts";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { ToolContext } from "../../../../src/core/tool.ts";
import type { People } from "../../base/roles/people.ts";
import { outsideSource, recordOutside } from "../../core/outside.ts";
import { isMentioned, restsOnTyped } from "../../core/own-words.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { type CronJob, isSamePlace } from "./job.ts";
import type { JobLibrary } from "./library.ts";

export const FROM_JOB = { source: "a scheduled job", relayed: true };
const RUNS_MODEL = "This job would instruct later turns, which run with nobody watching.";
/** What a model adds to the person's words when it writes them a reminder. */
const PLEASANTRIES =
  /\b(?:(?:don['’]?t|do not) forget|remember|reminder|friendly|quick|please|hey|hi|hello|heads up|check|due)\b/gi;

interface Words {
  name?: string;
  description?: string;
  message?: string;
  prompt?: string;
}

/** Why this change needs consent once a session holds outside text. With no `job`, it adds one. */
export function whyAsk(changes: Words, job: CronJob | undefined, context: ToolContext) {
  if (changes.prompt) return RUNS_MODEL;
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

/** Whether these are a reminder's words that outside text may have dictated. Nobody is asked about those. */
export function mayBeDictated({ prompt, ...words }: Words, context: ToolContext): boolean {
  if (prompt || !outsideSource(context)) return false;
  const { name = "", description = "", message = "" } = words;
  return ![name, description, message].every((text) =>
    restsOnTyped(text.replace(PLEASANTRIES, ""), context),
  );
}

/** The owner's file tools reach the jobs' folder, and so can read what `cron_list` would show. */
export function readingJobFiles(
  folder: string,
  library: JobLibrary,
  people: People,
): Feature["wrapTool"] {
  return (next) => async (call, context) => {
    const { session, sender } = context;
    const { path } = Object(call.input);
    const isRead = call.tool.readOnly && typeof path === "string";
    if (isRead && isInside(realPath(folder), realPath(resolvePath(session.cwd, path)))) {
      const isMixed = library.list().jobs.some((job) => isForeign(job, sender, people));
      if (isMixed) await recordOutside(session, FROM_JOB, call.id);
    }
    return await next(call, context);
  };
}

/** Whether a job's words are outside text to this sender: dictated, or another guest's. */
export function isForeign(job: CronJob, sender: Sender, people: People): boolean {
  if (job.outside) return true;
  if (!job.created_by || job.created_by === identityOf(sender)) return false;
  const [platform = "", user = ""] = job.created_by.split(/:(.*)/);
  return people.roleOf({ platform, user }) !== "owner";
}
