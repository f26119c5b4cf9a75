// Scheduled jobs and reminders. At each tick, scheduler.ts finds the jobs that are due and start.ts
// queues a run of each. When a run's turn ends, results.ts logs the result and passes it to the chat.

import { join } from "node:path";
import { defineFeature } from "../../base/definition.ts";
import { lazyRoutes } from "../../http/routes.ts";
import { allIsWell } from "./all-is-well.ts";
import { chatNotes } from "./chat-notes.ts";
import { cronsCommand } from "./command.ts";
import { failureHandler } from "./failures.ts";
import { jobFiles } from "./job-files.ts";
import { oneOffJobs } from "./one-offs.ts";
import { jobFolderAccess } from "./outside.ts";
import { jobsPrompt } from "./prompt.ts";
import { results } from "./results.ts";
import { retryQueue } from "./retries.ts";
import { scheduler } from "./scheduler.ts";
import { starter } from "./start.ts";
import { cronTools } from "./tools.ts";
import { watchdog } from "./watchdog.ts";

export default defineFeature({
  tools: ["cron_add", "cron_list", "cron_remove", "cron_update", "post_message"],
  defaults: join(import.meta.dirname, "default_workspace"),
  views: join(import.meta.dirname, "console"),
  doctor: async (subject) => [(await import("./doctor.ts")).jobsCheck(subject)],
  pickleBotNotes: () => [
    "A job's last message is sent to the default chat, whether or not it calls post_message.",
  ],

  start(app) {
    const { store, now, warn } = app;
    const files = jobFiles(app);
    const { library, runs, zones, deletions } = files;
    const chat = chatNotes(app);
    const retries = retryQueue(app, files);
    const failures = failureHandler(app, files, retries);
    const oneOffs = oneOffJobs(app, files);
    const handlers = { chat, retries, failures, oneOffs };
    const start = starter(app, files, handlers);
    const { restore } = oneOffs;
    const startDueJobs = scheduler({ library, runs, zones, store, start, restore, now, warn });
    const command = cronsCommand(app, files);

    return [
      {
        stages: { output: "record" },
        tools: [...cronTools(app, files), chat.postMessage],
        commands: () => [command],
        routes: lazyRoutes(async () => (await import("./routes.ts")).cronRoutes(app, files)),
        output: results(app, files, handlers),
        versionOfJob: (id) => library.get(id)?.version,
        whyCancelled: deletions.whyCancelled,
        async tick() {
          await deletions.noticeMissing(await startDueJobs());
          await retries.tick();
        },
      },
      jobsPrompt(app, files),
      jobFolderAccess(app, files),
      watchdog(app, files, chat),
      allIsWell,
    ];
  },
});
