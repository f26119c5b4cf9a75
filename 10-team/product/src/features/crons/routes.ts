// The HTTP routes under /crons: the jobs, their runs, and a way to run one now.

import { basename, dirname } from "node:path";
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { definitionRoutes, idParams, nullRemoves, readOnly } from "../../http/definition-routes.ts";
import { Refusal, type Routes } from "../../http/routes.ts";
import { editDefinition } from "../../lib/edit-definition.ts";
import { describeError } from "../../lib/errors.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { cardRoutes } from "./card-routes.ts";
import { bodyFrom, parseJob } from "./job.ts";
import type { JobFiles } from "./job-files.ts";
import { nextRun } from "./next-run.ts";
import { movesToPast, retimed } from "./retiming.ts";
import { runNow } from "./run-now.ts";
import { zoneToSave } from "./zones.ts";

export function cronRoutes(app: App, files: JobFiles): Routes {
  const { folders, reading, agents, people, zones, now } = app;
  const { library, runs, zones: jobZones, view, deletions, withLock } = files;
  return async (api, serving) => {
    const manual = runNow(app, files);
    cardRoutes(api, app, files, manual);

    const text = z.string().nullish();
    const fields = z.object({
      name: z.string().min(1),
      description: z.string().optional(),
      agent: text,
      schedule: text,
      at: text,
      every: text,
      timezone: text,
      prompt: z.string().min(1).nullish(),
      message: z.string().min(1).nullish(),
      to: text,
      one_off: z.boolean().optional(),
      enabled: z.boolean().optional(),
      created_by: text,
    });
    const run = z.object({
      time: z.string(),
      status: z.string(),
      text: z.string(),
      session: z.string().optional(),
    });
    const computed = {
      words: z.string(),
      next_run: z.string(),
      next_at: text,
      last_run: run.nullable(),
    };

    /** A name can pass to someone else, so the file gets the person's identity. */
    function recipient(name: string): string {
      try {
        return people.find(name, TERMINAL).identity;
      } catch (error) {
        throw new Refusal(422, describeError(error), ["body", "to"]);
      }
    }

    const { fileOf } = definitionRoutes(api, serving, {
      name: "crons",
      folder: folders.crons_path,
      fileName: "CRON.md",
      maxBytes: reading.maxBytes,
      shown: fields.extend(computed),
      given: z.strictObject({ ...fields.shape, ...readOnly(...Object.keys(computed)) }),
      inTurn: withLock,
      beforeCreating: deletions.closeLog,
      afterRemoving: deletions.markDeleted,

      show(id, file) {
        const job = jobZones.apply(
          parseJob(id, readTextFile(file, reading.maxBytes), file, reading),
        );
        const absent = { agent: null, schedule: null, at: null, every: null, timezone: null };
        const log = runs.of(id);
        const last_run = log.at(-1) ?? null;
        const next = nextRun(job, log, now().getTime());
        const next_at = next ? new Date(next.time).toISOString() : null;
        const body = job.reminder ? { prompt: null, message: job.prompt } : { message: null };
        const timing = { words: view.whenOf(job, TERMINAL), next_run: view.nextOf(job, TERMINAL) };
        return { ...absent, ...job, ...body, ...timing, next_at, last_run };
      },

      edit({ id, file, text: old, fields: { prompt, message, ...given } }) {
        const { body, keys: kind } = bodyFrom(prompt, message);
        if (!body && (!old || prompt === null || message === null)) {
          throw new Refusal(422, "Give a prompt, or a message for a reminder.", ["body", "prompt"]);
        }
        // A job runs with its creator's role, which an edit must not raise by mistake.
        if (old && given.created_by !== undefined) {
          throw new Refusal(422, "A job's creator cannot be changed.", ["body", "created_by"]);
        }
        const keys: Record<string, unknown> = { ...nullRemoves(given), ...kind };
        if (given.to) keys.to = recipient(given.to);
        if (given.agent) keys.agent = agents.load(given.agent).id;
        const before = old ? library.get(id) : undefined;
        // A field that is left out is unchanged, so a new time is in the zone that the job names.
        const zoned = { timezone: before?.timezone, ...given };
        const zone = zoneToSave(zoned, before, zones.of(TERMINAL));
        Object.assign(keys, retimed(given, before, zone, now()));
        const text = editDefinition(old, file, keys, body);
        if (movesToPast(given, before, parseJob(id, text, file, reading), now())) {
          if (given.at) throw new Refusal(422, "That time has passed.", ["body", "at"]);
          throw new Refusal(422, "In that zone, its time has passed.", ["body", "timezone"]);
        }
        return { text };
      },
    });

    const about = (summary: string) => ({ tags: ["crons"], summary, params: idParams });
    const idOf = (id: string) => basename(dirname(fileOf(id)));

    const log = {
      ...about("List a job's latest runs, newest first"),
      response: { 200: z.array(run) },
    };
    api.get("/crons/:id/runs", { schema: log }, ({ params }) => runs.of(idOf(params.id)).reverse());

    api.post("/crons/:id/run", { schema: about("Run a job now") }, async ({ params }, reply) => {
      const id = idOf(params.id);
      const job = library.get(id);
      if (!job) throw new Refusal(409, `The file of "${id}" has an error. Fix it first.`);
      await manual.start(job);
      return reply.code(202).send({ id });
    });
  };
}
