// The routes under /cron-cards, from which the console draws its screen. It edits through /crons.
import * as z from "zod";
import { TERMINAL } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { type Api, Refusal } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";
import { jobCards } from "./cards.ts";
import { isHeartbeat } from "./heartbeat.ts";
import type { CronJob } from "./job.ts";
import type { JobFiles } from "./job-files.ts";
import { retimed } from "./retiming.ts";
import type { RunNow } from "./run-now.ts";
import type { JobCards, Preview, RunCard } from "./shapes.ts";
import { timingOf } from "./timing.ts";

export function cardRoutes(api: Api, app: App, files: JobFiles, runNow: RunNow): void {
  const { zones, now } = app;
  const { library, runs, finished, withLock } = files;
  const cards = jobCards(app, files, runNow);
  const params = z.object({ id: z.string() });
  const route = <Schema extends object>(schema: Schema) => ({ schema: { hide: true, ...schema } });

  /** Looks among the listed jobs, so that no part of a URL is used as a path. */
  function jobNamed(id: string): CronJob {
    const job = library.list().jobs.find((each) => each.id === id);
    if (job) return job;
    throw new Refusal(404, "That job is gone. It has finished, or has been deleted.");
  }

  api.get("/cron-cards", route({}), (): Promise<JobCards> => cards.all());

  const latest = route({
    params,
    querystring: z.object({ limit: z.coerce.number().int().min(1) }),
  });
  api.get("/cron-cards/:id/runs", latest, ({ params, query }): Promise<RunCard[]> => {
    const { id } = jobNamed(params.id);
    const wanted = runs.of(id).reverse().slice(0, query.limit);
    return Promise.all(wanted.map((run) => cards.runCard(id, run)));
  });

  api.post("/cron-cards/:id/run", route({ params }), async ({ params }, reply) => {
    await runNow.start(jobNamed(params.id));
    return reply.code(204).send();
  });

  const switching = route({ params, body: z.object({ enabled: z.boolean() }) });
  api.put("/cron-cards/:id", switching, async ({ params, body }, reply) => {
    await withLock(async () => {
      const job = jobNamed(params.id);
      const fault = library.faultIn(job.id);
      if (fault) throw new Refusal(409, `${fault} Mend the file first.`);
      if (job.enabled === body.enabled) return;
      const timing = isHeartbeat(job.id) ? {} : retimed(body, job, job.zone, now());
      library.draft(job.id, { ...body, ...timing }).save();
    });
    return reply.code(204).send();
  });

  const done = route({ querystring: z.object({ run: z.string() }) });
  api.delete("/cron-cards/finished", done, async ({ query }, reply) => {
    await withLock(async () => finished.remove(query.run));
    return reply.code(204).send();
  });

  const key = z.string().max(200).optional();
  const timing = z.object({ schedule: key, at: key, every: key, timezone: key });
  api.get("/cron-cards/preview", route({ querystring: timing }), ({ query }): Preview => {
    try {
      const timezone = query.timezone ?? zones.of(TERMINAL);
      const { words, next } = timingOf({ ...query, timezone, since: now().toISOString() });
      const time = next(now().getTime());
      if (!time) return { problem: "That time has passed." };
      return { words: words.replace(` (${timezone})`, ""), next: new Date(time).toISOString() };
    } catch (error) {
      return { problem: describeError(error) };
    }
  });
}
