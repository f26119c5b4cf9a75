// The tools that make and change jobs. They write the same files as a person would.

import * as z from "zod";
import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import type { Session } from "../../../../src/core/session.ts";
import { defineTool, type Tool, type ToolContext } from "../../../../src/core/tool.ts";
import type { People } from "../../base/roles/people.ts";
import type { Agents } from "../../core/agent.ts";
import { kindOf } from "../../core/origins.ts";
import { parseDuration } from "../../lib/duration.ts";
import type { InTurn } from "../../lib/in-turn.ts";
import { count } from "../../lib/text.ts";
import type { Deletions } from "./deletions.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { CronJob } from "./job.ts";
import { bodyFrom } from "./job.ts";
import type { JobLibrary } from "./library.ts";
import { FROM_JOB, isForeign, mayBeDictated, whyAsk } from "./outside.ts";
import type { RunLog } from "./runs.ts";
import { wallTime } from "./timing.ts";
import type { JobView } from "./view.ts";

const fields = z.strictObject({
  name: z.string().min(1).max(80),
  message: z.string().min(1).optional().describe("A reminder: the words to send, as they are"),
  prompt: z
    .string()
    .min(1)
    .optional()
    .describe("Work for the model. It runs in a new session, so say all that it needs"),
  schedule: z.string().optional().describe("Cron, with 5 fields"),
  at: z.string().optional().describe('Once: "2031-01-31 09:30" or "in 20m"'),
  every: z.string().optional().describe('"30m", "2h"'),
  timezone: z.string().optional(),
  description: z.string().optional(),
  agent: z.string().optional(),
  one_off: z.boolean().optional(),
});
type Changes = Partial<z.infer<typeof fields>> & { enabled?: boolean };

export interface ToolOptions {
  library: JobLibrary;
  view: JobView;
  runs: RunLog;
  people: People;
  deletions: Deletions;
  /** The lock that every process holds while it reads and then changes a job. */
  inTurn: InTurn;
  agents: Agents;
  limits: { jobs_per_user: number };
  now(): Date;
  /** What to add when no server is there to run a job. */
  serverWarning(): Promise<string>;
}

export function cronTools(options: ToolOptions) {
  const { library, view, deletions, inTurn, agents, limits, now, serverWarning } = options;
  // A job that could make jobs would turn "remind me in a minute" into a loop.
  const common = {
    role: "user",
    offeredTo: (_session: Session, sender: Sender) => kindOf(sender) === "person",
  } as const;

  async function save(id: string, wanted: Changes, context: ToolContext, more = {}) {
    const { prompt, message, ...given } = wanted;
    const { body, keys } = bodyFrom(prompt, message);
    const changes: Record<string, unknown> = { ...given, ...keys, ...more };
    if (mayBeDictated(wanted, context)) changes.outside = true;
    if (given.agent) changes.agent = allowedAgent(given.agent, context);
    const { schedule, at, every, timezone, enabled } = given;
    if (schedule || at || every) Object.assign(changes, { schedule, every, at: at && fixed(at) });
    if (schedule || at || every || timezone || enabled) changes.since = now().toISOString();

    const { job, save } = library.draft(id, changes, body);
    if (at && !job.timing.next(now().getTime())) {
      throw new Error(
        `That time has passed: it is ${wallTime(now().getTime(), job.timezone)} now.`,
      );
    }
    save();
    return `Saved ${id}. ${job.timing.words}. Next run: ${view.nextOf(job)}.${await serverWarning()}`;
  }

  function fixed(at: string): string {
    const wait = parseDuration(at.replace(/^(in |\+)/i, ""));
    return wait ? new Date(now().getTime() + wait).toISOString() : at;
  }

  function allowedAgent(wanted: string, { sender, session }: ToolContext): string {
    if (sender.role !== "user") return agents.load(wanted).id;
    if (wanted.toLowerCase() === session.agent.id.toLowerCase()) return session.agent.id;
    throw new Error("Only the owner and admins can give a job to another agent. Leave agent out.");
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
    ...common,
    name: "cron_add",
    description:
      "Schedule a reminder or a job for this chat, with one of schedule, at and every. For every " +
      "reminder give message, which needs no model. Give prompt only if there is work to do then.",
    input: fields,
    afterOutsideText: (input, context) => whyAsk(input, undefined, context),
    run: (input, context) =>
      inTurn(async () => {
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
        return await save(freeId(input.name), job, context, { created_by, deliver_to });
      }),
  });

  const update = defineTool({
    ...common,
    name: "cron_update",
    description: "Change a job, or turn it off or on.",
    input: fields.partial().extend({ id: z.string(), enabled: z.boolean().optional() }),
    afterOutsideText: whyAskToChange,
    run: ({ id, ...changes }, context) =>
      inTurn(async () => await save(ownId(id, context.sender), changes, context)),
  });

  const remove = defineTool({
    ...common,
    name: "cron_remove",
    description: "Delete a job, which also stops its runs.",
    input: z.strictObject({ id: z.string() }),
    afterOutsideText: whyAskToChange,
    run: ({ id: wanted }, { sender }) =>
      inTurn(async () => {
        const id = ownId(wanted, sender);
        library.remove(id);
        await deletions.noteDeleted(id);
        return `Removed ${id}.`;
      }),
  });

  const list = defineTool({
    ...common,
    name: "cron_list",
    description: "List the scheduled jobs, or show one in full.",
    input: z.strictObject({ id: z.string().optional() }),
    readOnly: true,
    outside({ id }, { sender }) {
      const jobs = id ? [view.find(id, sender)] : view.visibleTo(sender).jobs;
      const holdsSome = (job: CronJob) =>
        isForeign(job, sender, options.people) ||
        options.runs.of(job.id).some(({ outside }) => outside);
      return jobs.some(holdsSome) ? FROM_JOB : undefined;
    },
    run: async ({ id }, { sender }) => (id ? view.show(id, sender) : view.list(sender)),
  });

  return [add, update, remove, list] satisfies Tool[];
}
