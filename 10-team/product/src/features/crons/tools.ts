// The tools that make and change jobs. They write the same files as a person would.

import * as z from "zod";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool, type Tool, type ToolContext } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import { kindOf } from "../../core/origins.ts";
import { parseDuration } from "../../lib/duration.ts";
import { count } from "../../lib/text.ts";
import { isHeartbeat } from "./heartbeat.ts";
import { bodyFrom, type CronJob } from "./job.ts";
import type { JobFiles } from "./job-files.ts";
import { FROM_JOB, isUntrusted, mayBeDictated, whyAsk } from "./outside.ts";
import { movesToPast, retimed } from "./retiming.ts";
import { noServerWarning } from "./wording.ts";
import { zoneToSave } from "./zones.ts";

const fields = z.strictObject({
  name: z.string().min(1).max(80),
  message: z.string().min(1).optional(),
  prompt: z.string().min(1).optional(),
  schedule: z.string().optional(),
  at: z.string().optional(),
  every: z.string().optional(),
  timezone: z.string().optional(),
  description: z.string().optional(),
  agent: z.string().optional(),
  one_off: z.boolean().optional(),
});
/** Only `cron_add` describes the fields, so that a request does not carry each description twice. */
const newJob = fields.extend({
  message: fields.shape.message.describe("A reminder: the words to send, as they are"),
  prompt: fields.shape.prompt.describe(
    "Work for the model. It runs in a new session, so say all that it needs",
  ),
  schedule: fields.shape.schedule.describe("Cron, with 5 fields"),
  at: fields.shape.at.describe('Once: "2031-01-31 09:30" or "in 20m"'),
  every: fields.shape.every.describe('"30m", "2h"'),
  timezone: fields.shape.timezone.describe("Default: the sender's"),
  to: z.string().optional().describe("Remind this person instead"),
});
type Changes = Partial<z.infer<typeof fields>> & { enabled?: boolean };

export function cronTools(
  app: App,
  { library, runs, view, deletions, withLock }: JobFiles,
): Tool[] {
  const { agents, people, zones, limits, now } = app;
  // A job that could make jobs would turn "remind me in a minute" into a loop.
  const forPeople = {
    role: "user",
    offeredTo: (_session: Session, sender: Sender) => kindOf(sender) === "person",
  } as const;

  async function save(id: string, wanted: Changes, context: ToolContext, more = {}) {
    const { sender } = context;
    const { prompt, message, ...given } = wanted;
    const { body, keys } = bodyFrom(prompt, message);
    const changes: Record<string, unknown> = { ...given, ...keys, ...more };
    if (mayBeDictated(wanted, context)) changes.outside = true;
    if (given.agent) changes.agent = allowedAgent(given.agent, context);
    const old = library.get(id);
    const timing = { ...given, at: given.at && absoluteTime(given.at) };
    const zone = zoneToSave(given, old, zones.of(sender));
    Object.assign(changes, retimed(timing, old, zone, now()));

    const { job, save } = library.draft(id, changes, body);
    if (movesToPast(given, old, job, now())) {
      const lead = given.at ? "That time has passed" : "In that zone, its time has passed";
      throw new Error(`${lead}: it is ${view.timeFor(now().getTime(), job, sender)} now.`);
    }
    if (!library.has(id)) await deletions.closeLog(id);
    save();
    return `Saved ${id}${view.forWhom(job)}. ${view.whenOf(job, sender)}. Next run: ${view.nextOf(job, sender)}.${await noServerWarning(app)}`;
  }

  function absoluteTime(at: string): string {
    const wait = parseDuration(at.replace(/^(in |\+)/i, ""));
    return wait ? new Date(now().getTime() + wait).toISOString() : at;
  }

  function allowedAgent(wanted: string, { sender, session }: ToolContext): string {
    if (sender.role !== "user") return agents.load(wanted).id;
    if (wanted.toLowerCase() === session.agent.id.toLowerCase()) return session.agent.id;
    throw new Error("Only the owner and admins can give a job to another agent. Leave agent out.");
  }

  function recipient(name: string, sender: Sender): string {
    if (sender.role === "owner") return people.find(name, sender).identity;
    throw new Error("Only the owner can have someone else reminded. Leave to out.");
  }

  function freeId(name: string): string {
    const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["job"];
    const stem = [...words.join("-")].slice(0, 40).join("");
    let id = stem;
    for (let number = 2; library.isTaken(id); number++) id = `${stem}-${number}`;
    return id;
  }

  function ownId(wanted: string, sender: Sender): string {
    const { id } = view.findOwn(wanted, sender);
    if (isHeartbeat(id)) throw new Error("Only the owner can change that, in HEARTBEAT.md.");
    return id;
  }

  const whyAskToChange = (input: Changes & { id: string }, context: ToolContext) =>
    whyAsk(input, view.findOwn(input.id, context.sender), context);

  const add = defineTool({
    ...forPeople,
    name: "cron_add",
    effect: "records",
    description:
      "Schedule a reminder or a job for this chat, with one of schedule, at and every. For every " +
      "reminder give message, not prompt.",
    input: newJob,
    afterOutsideText: (input, context) => whyAsk(input, undefined, context),
    run: ({ to, ...input }, context) =>
      withLock(async () => {
        if (!input.message && !input.prompt) {
          throw new Error("Give message for a reminder, or prompt for work by the model.");
        }
        const { platform, chat, thread, group, role } = context.sender;
        const created_by = identityOf(context.sender);
        const own = library.list().jobs.filter((job) => job.created_by === created_by);
        if (role === "user" && own.length >= limits.jobs_per_user) {
          throw new Error(
            `This person has ${count(own.length, "job")}, the limit. Remove one first.`,
          );
        }
        const job = { ...input, agent: input.agent || context.session.agent.id };
        const deliver_to = { platform, chat, thread, group: group || undefined };
        const more = { created_by, deliver_to, to: to ? recipient(to, context.sender) : undefined };
        return await save(freeId(input.name), job, context, more);
      }),
  });

  const update = defineTool({
    ...forPeople,
    name: "cron_update",
    effect: "records",
    description: "Change a job's fields, as in cron_add, or turn it off or on.",
    input: fields.partial().extend({ id: z.string(), enabled: z.boolean().optional() }),
    afterOutsideText: whyAskToChange,
    run: ({ id, ...changes }, context) =>
      withLock(async () => await save(ownId(id, context.sender), changes, context)),
  });

  const remove = defineTool({
    ...forPeople,
    name: "cron_remove",
    effect: "records",
    description: "Delete a job, which also stops its runs.",
    input: z.strictObject({ id: z.string() }),
    afterOutsideText: whyAskToChange,
    run: ({ id: wanted }, { sender }) =>
      withLock(async () => {
        const id = ownId(wanted, sender);
        library.remove(id);
        await deletions.markDeleted(id);
        return `Removed ${id}.`;
      }),
  });

  const list = defineTool({
    ...forPeople,
    name: "cron_list",
    description: "List the scheduled jobs, or show one in full.",
    input: z.strictObject({ id: z.string().optional() }),
    readOnly: true,
    outside({ id }, { sender }) {
      const jobs = id ? [view.find(id, sender)] : view.visibleTo(sender).jobs;
      const hasOutsideText = (job: CronJob) =>
        isUntrusted(job, sender, people) || runs.of(job.id).some(({ outside }) => outside);
      return jobs.some(hasOutsideText) ? FROM_JOB : undefined;
    },
    run: async ({ id }, { sender }) => (id ? view.show(id, sender) : view.list(sender)),
  });

  return [add, update, remove, list];
}
