// The HTTP routes under /crons: the jobs, their runs, and a way to run one now.

import { basename, dirname } from "node:path";
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { definitionRoutes, idParams, nullRemoves, readOnly } from "../../http/definition-routes.ts";
import { Refusal, type Routes } from "../../http/routes.ts";
import { editDefinition } from "../../lib/edit-definition.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { bodyFrom, parseJob } from "./job.ts";
import type { JobFiles } from "./job-files.ts";
import { zoneToSave } from "./zones.ts";

const TIMING = ["schedule", "at", "every"];

export function cronRoutes(
  { folders, reading, agents, zones, now }: App,
  { library, runs, zones: jobZones, view, deletions, withLock }: JobFiles,
): Routes {
  return (api, serving) => {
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
      one_off: z.boolean().optional(),
      enabled: z.boolean().optional(),
    });
    const run = z.object({ time: z.string(), status: z.string(), text: z.string() });
    const computed = {
      words: z.string(),
      next_run: z.string(),
      last_run: run.nullable(),
      created_by: text,
      to: text,
    };

    const { fileOf } = definitionRoutes(api, serving, {
      name: "crons",
      folder: folders.crons_path,
      fileName: "CRON.md",
      maxBytes: reading.maxBytes,
      shown: fields.extend(computed),
      given: z.strictObject({ ...fields.shape, ...readOnly(...Object.keys(computed)) }),
      inTurn: withLock,
      afterRemoving: deletions.markDeleted,

      show(id, file) {
        const job = jobZones.apply(
          parseJob(id, readTextFile(file, reading.maxBytes), file, reading),
        );
        const absent = { agent: null, schedule: null, at: null, every: null, timezone: null };
        const last_run = runs.of(id).at(-1) ?? null;
        const body = job.reminder ? { prompt: null, message: job.prompt } : { message: null };
        const timing = { words: view.whenOf(job, TERMINAL), next_run: view.nextOf(job, TERMINAL) };
        return { ...absent, ...job, ...body, ...timing, last_run };
      },

      edit({ id, file, text: old, fields: { prompt, message, ...given } }) {
        const { body, keys: kind } = bodyFrom(prompt, message);
        if (!body && (!old || prompt === null || message === null)) {
          throw new Refusal(422, "Give a prompt, or a message for a reminder.", ["body", "prompt"]);
        }
        const keys: Record<string, unknown> = { ...nullRemoves(given), ...kind };
        if (given.agent) keys.agent = agents.load(given.agent).id;
        // One kind of timing takes the place of another.
        if (TIMING.some((key) => keys[key])) for (const key of TIMING) keys[key] ??= undefined;
        if ([...TIMING, "timezone", "enabled"].some((key) => key in keys)) {
          keys.since = now().toISOString();
          keys.timezone = zoneToSave(given, old ? library.get(id) : undefined, zones.of(TERMINAL));
        }
        const text = editDefinition(old, file, keys, body);
        const job = parseJob(id, text, file, reading);
        if (given.at && !job.timing.next(now().getTime()))
          throw new Error("The time given as at has passed.");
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

    api.post("/crons/:id/run", { schema: about("Run a job now") }, ({ params }, reply) => {
      const id = idOf(params.id);
      if (!library.get(id)) throw new Refusal(409, `crons/${id} is broken. Fix it first.`);
      runs.ask(id);
      return reply.code(202).send({ id });
    });
  };
}
